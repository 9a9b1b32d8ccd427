//! Builds a pack in memory, and keeps it in a folder.

pub mod catalogue;
mod facts;
mod folder;
mod keywords;
mod lock;
mod series;
mod wall;

use anyhow::{Context, Result};
use catalogue::Describer;
pub use folder::{check_destination, open, write};
use matinee_engine::pack::{Manifest, Part, PartEntry, Posters, Prose, Stage, encode};
use matinee_engine::{Catalogue, Engine, Facts, Film};
use rayon::prelude::*;

use crate::corpus::Corpus;
use crate::dataset::{Dataset, FilmRecord};

/// The films that the first screen has.
pub const HEAD_FILMS: usize = 1200;
/// Facts are cut no further once so few films have them in full.
const FEW_DETAILED_FILMS: usize = HEAD_FILMS / 3;
const FILMS_PER_PROSE_PART: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// Its list of parts is filled in by [`Pack::manifest`].
    description: Option<Manifest>,
    parts: Vec<(PartEntry, Vec<u8>)>,
}

fn encode_run<P: Part>(part: &P, films: &std::ops::Range<usize>) -> (PartEntry, Vec<u8>) {
    let (entry, bytes) = encode(part);
    (PartEntry { films: Some(films.start as Film..films.end as Film), ..entry }, bytes)
}

/// A preview's facts and models give way to the full ones. Its run of the catalogue stays.
pub(crate) fn is_replaced(entry: &PartEntry) -> bool {
    entry.stage == Stage::Preview && entry.films.is_none()
}

impl Pack {
    /// Replaces any earlier part of its name.
    pub fn add<P: Part>(&mut self, part: &P) {
        self.parts.retain(|(entry, _)| entry.name != P::NAME);
        self.parts.push(encode(part));
    }

    pub fn entries(&self) -> impl Iterator<Item = &PartEntry> {
        self.parts.iter().map(|(entry, _)| entry)
    }

    /// The size of catalogue and models: what a visitor needs for a personal list.
    pub fn essential_bytes(&self) -> usize {
        self.entries()
            .filter(|entry| entry.stage <= Stage::Models && !is_replaced(entry))
            .map(|entry| entry.bytes as usize)
            .sum()
    }

    pub(crate) fn describe(&mut self, description: Manifest) {
        self.description = Some(description);
    }

    pub fn manifest(&self) -> Result<Manifest> {
        let description = self.description.clone().context("the pack is not finished")?;
        let mut parts: Vec<PartEntry> = self.entries().cloned().collect();
        parts.sort_by_key(|part| part.stage);
        Ok(Manifest { parts, ..description })
    }

    /// Reads the pack back from its own bytes, as a visitor would.
    pub fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new(self.manifest()?);
        self.parts
            .iter()
            .filter(|(entry, _)| !is_replaced(entry))
            .try_for_each(|(entry, bytes)| engine.load(entry, bytes))?;
        Ok(engine)
    }

    pub(crate) fn add_catalogue(&mut self, describer: &Describer, corpus: &Corpus, preview_films: usize) {
        let head = HEAD_FILMS.min(corpus.films());
        let tail = head.max(preview_films);
        let runs =
            [(0..head, Stage::FirstScreen), (head..tail, Stage::Preview), (tail..corpus.films(), Stage::Catalogue)];
        for (films, stage) in runs {
            if !films.is_empty() {
                let (entry, bytes) = encode_run(&describer.catalogue(corpus, films.clone()), &films);
                self.parts.push((PartEntry { stage, ..entry }, bytes));
            }
        }
    }

    /// The size of the parts up to and including the preview.
    pub fn preview_bytes(&self) -> usize {
        self.entries().filter(|entry| entry.stage <= Stage::Preview).map(|entry| entry.bytes as usize).sum()
    }

    pub(crate) fn add_preview<P: Part>(&mut self, part: &P) {
        let (entry, bytes) = encode(part);
        self.parts.push((PartEntry { stage: Stage::Preview, ..entry }, bytes));
    }

    /// Takes another pack's catalogue in place of its own, and its other parts besides.
    pub(crate) fn merge_preview(&mut self, mut preview: Self) {
        preview.parts.extend(self.parts.drain(..).filter(|(entry, _)| entry.name != Catalogue::NAME));
        self.parts = preview.parts;
    }

    /// Gives full facts to as many films as fit into `room` bytes, and returns their number.
    pub(crate) fn add_facts(&mut self, describer: &Describer, corpus: &Corpus, room: usize) -> usize {
        let mut detailed = corpus.films();
        loop {
            let part = encode(&describer.facts(&corpus.order, detailed));
            if part.1.len() <= room || detailed <= FEW_DETAILED_FILMS {
                self.parts.push(part);
                return detailed;
            }
            detailed = detailed * 2 / 3;
        }
    }

    pub(crate) fn add_extras(&mut self, dataset: &Dataset, corpus: &Corpus, facts: &Facts) {
        let records: Vec<&FilmRecord> = corpus.order.iter().map(|&film| &dataset.films[film as usize]).collect();
        let prose = records.par_chunks(FILMS_PER_PROSE_PART).enumerate().filter_map(|(run, records)| {
            let column = |text: fn(&FilmRecord) -> &str| records.iter().map(|film| text(film)).collect();
            let first = run * FILMS_PER_PROSE_PART;
            let prose = Prose {
                first: first as Film,
                overviews: column(|it| &it.overview),
                taglines: column(|it| &it.tagline),
                articles: column(|it| &it.overview_article),
                further_keywords: (first..)
                    .zip(records)
                    .map(|(row, film)| keywords::further(film, facts, row))
                    .collect(),
            };
            let columns = [&prose.overviews, &prose.taglines, &prose.further_keywords];
            let has_text = columns.iter().any(|column| column.iter().any(|text| !text.is_empty()));
            has_text.then(|| encode_run(&prose, &(first..first + records.len())))
        });
        self.parts.par_extend(prose);
        if records.iter().any(|film| !film.poster_path.is_empty()) {
            self.add(&Posters(records.iter().map(|film| &film.poster_path).collect()));
        }
    }
}
