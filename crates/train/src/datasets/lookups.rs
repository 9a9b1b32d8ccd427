//! What `enrich` looked up: details of the data's own films, by their ids, and notable films that it may lack.
//!
//! It is no list of the owner's. A film that only a few members' ratings name stays private although it has a row here.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use matinee_import::{Match, Matcher, Wanted};
use matinee_table::{Header, Layout, Row, Sample, cells};

use super::film_lists::FilmColumns;
use super::films::{Films, catalogue_of, move_to_end};
use super::inputs::Input;
use super::notes::{Place, place};
use super::report::{Report, Skip, Tally, grouped};
use super::{ReadOptions, limits};
use crate::corpus::rating_counts;
use crate::dataset::{FilmRecord, Rating};
use crate::privacy::QUORUM;

const WIKIDATA_ID: &[&str] = &["wikidataid"];
/// The film belongs in the catalogue whether or not the data has it.
const NOTABLE: &[&str] = &["notable"];

pub fn is_header(header: &Header) -> bool {
    [&["movieid"], WIKIDATA_ID, NOTABLE].iter().all(|names| header.has(names))
}

/// A file whose rows are not all placed until the ratings have named their films.
pub struct Lookups {
    bytes: Vec<u8>,
    layout: Layout,
    columns: FilmColumns,
    waiting_lines: HashSet<usize>,
}

impl Lookups {
    /// Describes the films that are listed already.
    pub fn read(input: &Input, layout: &Layout, films: &mut Films) -> Result<(Self, Tally)> {
        let (bytes, mut tally) = (input.bytes()?, Tally::new(input.name(), "looked-up details"));
        let mut columns = FilmColumns::find(&layout.header, &ReadOptions::default());
        columns.look_at(&layout.header, &Sample::new(layout, &bytes));
        let (mut rows, mut waiting_lines) = (layout.rows(&bytes), HashSet::new());
        while let Some(row) = rows.next_row() {
            let outcome = Skip::if_malformed(&row).map(|()| match films.find(row.text(columns.id).as_bytes()) {
                Some(film) => describe(&columns, &row, &mut films.records[film as usize]),
                None => _ = waiting_lines.insert(row.line()),
            });
            columns.note_services_date(&row, films);
            tally.count(&row, outcome);
            let most = grouped(limits::FILMS);
            ensure!(waiting_lines.len() <= limits::FILMS, "{} has more than {most} films, the limit", input.name());
        }
        drop(rows);
        Ok((Self { bytes, layout: layout.clone(), columns, waiting_lines }, tally))
    }

    /// Describes the films that the ratings name, and adds the notable ones that nothing names.
    pub fn join(&self, films: &mut Vec<FilmRecord>, ratings: &mut [Rating], report: &mut Report) {
        if self.waiting_lines.is_empty() {
            return;
        }
        let Self { columns, layout, .. } = self;
        let [wikidata_id, notable] = [WIKIDATA_ID, NOTABLE].map(|names| layout.header.find(names));
        let mut by_id: HashMap<String, usize> = films.iter().map(|film| film.id.clone()).zip(0..).collect();
        let (raters, catalogue) = (rating_counts(films.len(), &*ratings), catalogue_of(films, 0));
        let matcher = Matcher::new(&catalogue);
        let (mut added, mut doubtful, mut order) = (0, 0, Vec::new());
        let mut rows = layout.rows(&self.bytes);
        while let Some(row) = rows.next_row() {
            if !self.waiting_lines.contains(&row.line()) {
                continue;
            }
            let own = by_id.get(&row.text(columns.id)).copied();
            let record = FilmRecord { id: row.text(wikidata_id), ..columns.record(&row) };
            if cells::truth(&row.text(notable)) != Some(true) || record.title.is_empty() || record.id.is_empty() {
                own.into_iter().for_each(|film| describe(columns, &row, &mut films[film]));
                continue;
            }
            // The data may have gained the film since it was looked up.
            let search = || {
                let FilmRecord { imdb, tmdb, year, .. } = record;
                let wanted = Wanted { imdb, tmdb, year, title: record.title.clone(), ..Wanted::default() };
                place(films, &record, without_others(matcher.find(&catalogue, &wanted), films, &record))
            };
            match own.or(by_id.get(&record.id).copied()).map_or_else(search, Place::Film) {
                // It must look the same whether or not a few people rated it, so it is what this row alone would be.
                Place::Film(film) if films[film].is_unlisted => {
                    let id = if raters[film] >= QUORUM as u32 { films[film].id.clone() } else { record.id.clone() };
                    by_id.insert(record.id.clone(), film);
                    films[film] = FilmRecord { id, ..record };
                    order.push(film);
                }
                Place::Film(film) => describe(columns, &row, &mut films[film]),
                Place::New => {
                    by_id.insert(record.id.clone(), films.len());
                    order.push(films.len());
                    films.push(record);
                    added += 1;
                }
                Place::Doubtful => doubtful += 1,
            }
        }
        move_to_end(films, ratings, &order);
        report.change("Notable films added from Wikidata", added, None);
        report.change("Notable films left out, as they may already be listed", doubtful, None);
    }
}

fn describe(columns: &FilmColumns, row: &Row, film: &mut FilmRecord) {
    film.set_title(columns.plain_title(row));
    columns.add_facts(row, film);
}

/// A namesake with another IMDb id, or that was found as another item, is another film.
fn without_others(found: Match, films: &[FilmRecord], record: &FilmRecord) -> Match {
    let may_be_it = |&film: &u32| {
        let FilmRecord { imdb, is_from_wikidata, .. } = films[film as usize];
        !is_from_wikidata && imdb.zip(record.imdb).is_none_or(|(its, ours)| its == ours)
    };
    match found {
        Match::Matched(film) if !may_be_it(&film) => Match::Missing,
        Match::Ambiguous(offered) => Match::Ambiguous(offered.into_iter().filter(may_be_it).collect()),
        found => found,
    }
}
