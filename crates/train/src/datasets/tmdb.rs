//! Extracts of TMDB: TMDB 5000 and Kaggle's The Movies Dataset. Their ids are TMDB's, whatever the column is called,
//! so their rows reach a film only through its link.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use matinee_engine::facts::Votes;
use matinee_engine::titles::Title;
use matinee_table::{Header, Layout, Row, cells};

use super::facts::{runtime, votes};
use super::films::{Films, distinct, fill};
use super::inputs::Input;
use super::literals::{self, Entry};
use super::report::{Report, Skip, Tally};
use crate::dataset::FilmRecord;

const LEADING_CAST: usize = 10;
const WRITING_JOBS: [&str; 5] = ["Screenplay", "Writer", "Story", "Novel", "Author"];

#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    Movies,
    Credits,
    Keywords,
}

impl Table {
    pub fn of(header: &Header) -> Option<Self> {
        let has = |names: &[&str]| names.iter().all(|name| header.has(&[name]));
        let width = header.names().iter().filter(|name| !name.is_empty()).count();
        if has(&["id", "originaltitle", "overview", "productioncompanies"]) {
            Some(Self::Movies)
        } else if has(&["cast", "crew"]) && header.has(&["id", "movieid"]) {
            Some(Self::Credits)
        } else {
            (has(&["id", "keywords"]) && width <= 3 && !header.has(&["title", "name"])).then_some(Self::Keywords)
        }
    }
}

/// Kaggle's edition of the films has posters and collections; TMDB 5000 has not.
pub fn is_kaggle(header: &Header) -> bool {
    header.has(&["belongstocollection"])
}

/// A row's cells by column name.
struct Record<'a> {
    row: &'a Row<'a>,
    columns: &'a HashMap<&'static str, usize>,
    /// How many cells are missing at the start, in the tail of a record that was broken in two.
    shift: usize,
}

const COLUMNS: [&str; 17] = [
    "id",
    "title",
    "originaltitle",
    "releasedate",
    "imdbid",
    "overview",
    "tagline",
    "genres",
    "keywords",
    "belongstocollection",
    "posterpath",
    "runtime",
    "originallanguage",
    "votecount",
    "voteaverage",
    "cast",
    "crew",
];

impl Record<'_> {
    fn column(&self, name: &str) -> Option<usize> {
        self.columns.get(name)?.checked_sub(self.shift)
    }

    fn cell(&self, name: &str) -> &[u8] {
        self.row.cell(self.column(name))
    }

    fn text(&self, name: &str) -> String {
        self.row.text(self.column(name))
    }

    fn entries(&self, name: &str) -> Result<Vec<Entry>, Skip> {
        literals::entries(&self.text(name)).ok_or(Skip::Fault("a list that cannot be read"))
    }

    fn names(&self, name: &str) -> Result<Vec<String>, Skip> {
        Ok(distinct(self.entries(name)?.into_iter().map(|entry| entry.name)))
    }

    fn describe(&self, table: Table, film: &mut FilmRecord) -> Result<(), Skip> {
        let keywords = self.names("keywords")?;
        fill(&mut film.keywords, || keywords);
        match table {
            Table::Movies => self.describe_film(film),
            Table::Credits => self.describe_people(film),
            Table::Keywords => Ok(()),
        }
    }

    fn describe_film(&self, film: &mut FilmRecord) -> Result<(), Skip> {
        film.set_genres(self.names("genres")?);
        let collection = self.names("belongstocollection")?.pop();
        fill(&mut film.collection, || collection.unwrap_or_default());
        let (name, original) = (self.text("title"), self.text("originaltitle"));
        let year = cells::year(self.cell("releasedate"));
        // The head of a broken record has only the original title; its tail brings the usual one.
        if self.shift > 0 && film.aliases.is_empty() && !name.is_empty() {
            let original = std::mem::replace(&mut film.title, name.clone());
            film.set_title(Title { name: original, ..Title::default() });
        }
        film.set_title(Title { name, aliases: vec![original], year });
        let overview = self.text("overview");
        if self.shift > 0 {
            film.overview = format!("{} {overview}", film.overview);
        }
        if film.overview.is_empty() && film.tagline.is_empty() {
            if self.columns.contains_key("belongstocollection") {
                (film.overview, film.tagline) = (overview, self.text("tagline"));
            } else {
                fill(&mut film.restricted_prose, || format!("{overview} {}", self.text("tagline")).trim().into());
            }
        }
        fill(&mut film.imdb, || cells::imdb_id(self.cell("imdbid")));
        fill(&mut film.poster_path, || self.text("posterpath"));
        fill(&mut film.runtime, || runtime(self.cell("runtime")));
        fill(&mut film.language, || self.text("originallanguage").to_lowercase());
        fill(&mut film.tmdb_votes, || votes(self.cell("votecount"), self.cell("voteaverage")));
        Ok(())
    }

    fn describe_people(&self, film: &mut FilmRecord) -> Result<(), Skip> {
        let (cast, crew) = (self.entries("cast")?, self.entries("crew")?);
        let with_job = |jobs: &[&str]| {
            distinct(crew.iter().filter(|member| jobs.contains(&member.job.as_str())).map(|member| member.name.clone()))
        };
        fill(&mut film.directors, || with_job(&["Director"]));
        fill(&mut film.writers, || with_job(&WRITING_JOBS));
        fill(&mut film.cast, || distinct(cast.into_iter().take(LEADING_CAST).map(|member| member.name)));
        Ok(())
    }
}

pub fn read(
    input: &Input,
    table: Table,
    layout: &Layout,
    has_ratings: bool,
    films: &mut Films,
    report: &mut Report,
) -> Result<Tally> {
    // With nothing to join to, the extract is the catalogue, under TMDB's ids.
    let is_catalogue = table == Table::Movies && films.records.is_empty() && !has_ratings;
    let mut linked: HashMap<u32, Vec<u32>> = HashMap::new();
    for (film, record) in (0..).zip(&films.records) {
        record.tmdb.into_iter().for_each(|tmdb| linked.entry(tmdb).or_default().push(film));
    }
    ensure!(
        is_catalogue || !linked.is_empty(),
        "{} has TMDB's ids, which are not those of the ratings; add links.csv (movieId, imdbId, tmdbId)",
        input.name()
    );
    let bytes = input.bytes()?;
    let mut columns: HashMap<_, _> =
        COLUMNS.iter().filter_map(|&name| Some((name, layout.header.find(&[name])?))).collect();
    columns.extend(layout.header.find(&["id", "movieid"]).map(|id| ("id", id)));
    let holds = [(Table::Movies, "TMDB films"), (Table::Credits, "credits")].iter().find(|(known, _)| *known == table);
    let mut tally = Tally::new(input.name(), holds.map_or("keywords", |(_, holds)| holds));
    let (mut seen, mut described) = (HashSet::new(), Vec::new());
    let mut cut_short = None;
    let mut rows = layout.rows(&bytes);
    while let Some(row) = rows.next_row() {
        let mut record = Record { row: &row, columns: &columns, shift: 0 };
        let id = cells::numeric_id(record.cell("id"));
        let mended = cut_short.take().filter(|_| id.is_none() && cells::year(record.cell("id")).is_some());
        if mended.is_some() {
            record.shift = columns["overview"];
            tally.remark(&row, "records mended, which were broken inside the overview");
        }
        let outcome = Skip::if_malformed(&row).and_then(|()| {
            let id = id.or(mended).ok_or(Skip::Fault("the id is not a number"))?;
            if mended.is_none() && !seen.insert(id) {
                return Err(Skip::Expected("duplicate id"));
            }
            cut_short = Some(id).filter(|_| table == Table::Movies && record.cell("title").is_empty());
            if is_catalogue && mended.is_none() {
                let film = films.with_id(id.to_string().as_bytes());
                films.records[film as usize].tmdb = Some(id);
                linked.insert(id, vec![film]);
            }
            let targets = linked.get(&id).ok_or(Skip::Expected("no film links to it"))?;
            described.extend(targets);
            targets.iter().try_for_each(|&film| record.describe(table, &mut films.records[film as usize]))
        });
        tally.count(&row, outcome);
    }
    described.dedup();
    report.change(&format!("Films merged with {}", input.name()), described.len(), None);
    if table == Table::Movies {
        films.is_listed = true;
        report.change("Missing votes filled with the median", fill_votes(&mut films.records, &described), None);
    }
    Ok(tally)
}

fn fill_votes(films: &mut [FilmRecord], described: &[u32]) -> usize {
    let known = described.iter().filter_map(|&film| films[film as usize].tmdb_votes);
    let (mut counts, mut means): (Vec<_>, Vec<_>) = known.map(|votes| (votes.count, votes.mean)).unzip();
    if counts.is_empty() {
        return 0;
    }
    let middle = counts.len() / 2;
    let median = Votes {
        count: *counts.select_nth_unstable(middle).1,
        mean: *means.select_nth_unstable_by(middle, f32::total_cmp).1,
    };
    described.iter().for_each(|&film| fill(&mut films[film as usize].tmdb_votes, || Some(median)));
    described.len() - counts.len()
}
