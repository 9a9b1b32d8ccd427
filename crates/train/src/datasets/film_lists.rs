//! Files with a row per film: `movies.csv`, `links.csv`, `metadata.csv`, an owner's list, and the older editions'.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, ensure};
use matinee_engine::titles::{Title, split_year};
use matinee_import::opinions::{id_column, names_ratings};
use matinee_table::dates::{Dates, Time};
use matinee_table::{Header, Layout, Row, Sample, cells, columns};

use super::facts::{FACTS, Fact, votes};
use super::films::{Films, OutsideId, fill, is_code, parse_title};
use super::inputs::Input;
use super::report::{Skip, Tally, grouped};
use super::{ReadOptions, limits};
use crate::dataset::FilmRecord;

/// The flags at the end of each line of `u.item`, as that edition's README lists them.
const ITEM_GENRES: [&str; 19] = [
    "unknown",
    "Action",
    "Adventure",
    "Animation",
    "Children",
    "Comedy",
    "Crime",
    "Documentary",
    "Drama",
    "Fantasy",
    "Film-Noir",
    "Horror",
    "Musical",
    "Mystery",
    "Romance",
    "Sci-Fi",
    "Thriller",
    "War",
    "Western",
];
const FIRST_ITEM_GENRE: usize = 5;
/// These may hold ids or titles.
const LOOSE_NAMES: &[&str] = &["movie", "film", "item"];

pub enum List {
    Table(Layout),
    /// `1::Toy Story (1995)::Animation|Comedy`
    Dat,
    /// `1|Toy Story (1995)|01-Jan-1995||link|0|0|0|1|…`
    Item,
    /// `1,2003,Dinosaur Planet`
    Netflix,
}

/// The column that a flag names.
pub fn named_column(header: &Header, flag: Option<&str>) -> Option<usize> {
    flag.and_then(|name| header.find(&[name]))
}

/// The column that a flag names, or else one with a usual name.
pub fn column(header: &Header, flag: Option<&str>, usual: &[&str]) -> Option<usize> {
    named_column(header, flag).or_else(|| header.find(usual))
}

/// The columns of a table that name a film or describe it.
#[derive(Default)]
pub struct FilmColumns {
    pub id: Option<usize>,
    pub title: Option<usize>,
    /// The title column's name leaves open whether it holds titles or ids.
    is_loose: bool,
    /// Its cells look like ids.
    has_codes: bool,
    year: Option<usize>,
    facts: Vec<(&'static Fact, usize)>,
    vote_count: Option<usize>,
    vote_mean: Option<usize>,
    services_date: Option<usize>,
}

impl FilmColumns {
    pub fn with_id(column: usize) -> Self {
        Self { id: Some(column), ..Self::default() }
    }

    pub fn find(header: &Header, options: &ReadOptions) -> Self {
        let mut columns = Self::of_ratings(header, options);
        columns.facts = FACTS.iter().filter_map(|fact| Some((fact, header.find(fact.columns)?))).collect();
        columns.id = columns.id.or_else(|| header.find(&["id"]));
        columns.vote_count = header.find(&["votecount"]);
        columns.vote_mean = header.find(&["voteaverage"]);
        columns.services_date = header.find(&["servicesdate"]);
        columns
    }

    /// Beside ratings, `id` is the row's own, and tags or a summary are one person's words and not for a public pack.
    pub fn of_ratings(header: &Header, options: &ReadOptions) -> Self {
        let named = named_column(header, options.film_column.as_deref());
        let listed_title = column(header, options.title_column.as_deref(), columns::TITLE);
        let is_user = |title: &usize| named_column(header, options.user_column.as_deref()) == Some(*title);
        let title = listed_title.filter(|title| !is_user(title)).or(named);
        let loose = named.or_else(|| header.find(LOOSE_NAMES));
        let id = match named {
            Some(_) => named.filter(|_| named != title),
            None => header.find(columns::FILM_ID).or(loose.filter(|_| loose != title)),
        };
        let outside_id = || header.find(columns::IMDB).or_else(|| header.find(columns::TMDB));
        let facts = FACTS.iter().filter(|fact| fact.is_read_beside_ratings);
        Self {
            id: id.or_else(|| if title.is_none() { outside_id() } else { None }),
            title,
            is_loose: loose == title,
            year: header.find(columns::YEAR),
            facts: facts.filter_map(|fact| Some((fact, header.find(fact.columns)?))).collect(),
            ..Self::default()
        }
    }

    /// Settles what the columns' names leave open.
    pub fn look_at(&mut self, header: &Header, sample: &Sample) {
        self.has_codes = self.title.is_some_and(|title| sample.mostly(title, is_code));
        let is_id = |fact: &Fact| [columns::IMDB, columns::TMDB].contains(&fact.columns);
        self.facts.retain(|&(fact, _)| !is_id(fact) || id_column(header, sample, fact.columns).is_some());
    }

    pub fn has_only_titles(&self) -> bool {
        self.id.is_none() && !(self.is_loose && self.has_codes)
    }

    /// The columns that say which film a row is about.
    pub fn identifying(&self) -> Vec<usize> {
        [self.id, self.title, self.year].into_iter().flatten().collect()
    }

    pub fn used(&self) -> impl Iterator<Item = usize> {
        let facts = self.facts.iter().map(|(_, column)| *column);
        [self.id, self.title, self.year, self.vote_count].into_iter().flatten().chain(facts)
    }

    pub fn count(&self) -> usize {
        self.used().collect::<HashSet<_>>().len()
    }

    pub fn is_a_list(&self) -> bool {
        self.title.is_some() || (self.id.is_some() && self.count() > 1)
    }

    /// Which film a row is about.
    #[inline]
    pub fn identify(&self, row: &Row, films: &mut Films) -> Result<u32, Skip> {
        let cell = row.cell(self.id.or(self.title));
        if cell.is_empty() {
            return Err(Skip::Fault("no film"));
        }
        let spelling = || match (row.text(self.title), cells::year(row.cell(self.year))) {
            (title, Some(year)) if split_year(&title).1.is_none() => format!("{title} ({year})"),
            (title, _) => title,
        };
        let outside_id = |&(fact, column): &(&Fact, usize)| match fact.columns {
            _ if self.id != Some(column) => None,
            names if names == columns::IMDB => cells::imdb_id(cell).map(OutsideId::Imdb),
            _ => cells::numeric_id(cell).map(OutsideId::Tmdb),
        };
        match (self.id, self.facts.iter().find_map(outside_id)) {
            (_, Some(id)) if films.before_ratings.is_some() => Ok(films.with_outside_id(id, cell)),
            (Some(_), _) => Ok(films.with_id(cell)),
            _ if self.is_loose => films.with_id_or_title(cell, self.has_codes, spelling),
            _ => films.with_title(&spelling()),
        }
    }

    /// Notes what a row of ratings says of its film, to be weighed against the other rows.
    #[inline]
    pub fn note_mention(&self, row: &Row, film: u32, user: u32, films: &mut Films) {
        let beside_id = [self.title, self.year].into_iter().flatten().filter(|_| self.id.is_some());
        let columns = beside_id.chain(self.facts.iter().map(|(_, column)| *column));
        if columns.clone().any(|column| !row.cell(column).is_empty()) {
            films.mentions.add(film, user, columns.map(|column| row.cell(column)).collect::<Vec<_>>(), || {
                let mut record = FilmRecord::default();
                self.describe(row, &mut record);
                record
            });
        }
    }

    fn is_cut(&self, row: &Row) -> bool {
        let separators = |column| row.cell(column).iter().filter(|byte| b"|,;".contains(byte)).count();
        (row.cell(self.title).len() > limits::TITLE_LETTERS
            && row.text(self.title).chars().count() > limits::TITLE_LETTERS)
            || self.facts.iter().any(|&(fact, column)| fact.is_list && separators(column) >= limits::NAMES_IN_A_CELL)
    }

    /// The film of a row that goes by its title and year, whatever id it has.
    pub fn record(&self, row: &Row) -> FilmRecord {
        let mut film = FilmRecord { year: cells::year(row.cell(self.year)), ..FilmRecord::default() };
        film.set_title(self.plain_title(row));
        self.add_facts(row, &mut film);
        film
    }

    /// Beside a year, a title is as people say it, so its brackets and commas are its own.
    pub fn plain_title(&self, row: &Row) -> Title {
        let title = row.text(self.title);
        match cells::year(row.cell(self.year)) {
            Some(_) if split_year(&title).1.is_none() => Title { name: title, ..Title::default() },
            _ => parse_title(&title),
        }
    }

    pub fn note_services_date(&self, row: &Row, films: &mut Films) {
        if let Some(Time::Certain(day)) = Dates::default().read(row.cell(self.services_date)) {
            films.services_date = Some(films.services_date.map_or(day, |known| known.min(day)));
        }
    }

    /// Adds what the row says of its film.
    pub fn describe(&self, row: &Row, film: &mut FilmRecord) {
        if self.id.is_some() {
            film.set_title(parse_title(&row.text(self.title)));
        }
        self.add_facts(row, film);
    }

    pub fn add_facts(&self, row: &Row, film: &mut FilmRecord) {
        fill(&mut film.year, || cells::year(row.cell(self.year)));
        fill(&mut film.tmdb_votes, || votes(row.cell(self.vote_count), row.cell(self.vote_mean)));
        for &(fact, column) in self.facts.iter().filter(|(_, column)| !row.cell(*column).is_empty()) {
            (fact.read)(film, row.text(column));
        }
    }
}

pub fn read(input: &Input, list: &List, options: &ReadOptions, films: &mut Films) -> Result<Tally> {
    let bytes = input.bytes()?;
    let (layout, mut columns) = match list {
        List::Table(layout) => (layout.clone(), FilmColumns::find(&layout.header, options)),
        List::Dat => (Layout::plain(&bytes, b':'), FilmColumns::with_id(0)),
        List::Item => (Layout::plain(&bytes, b'|'), FilmColumns::with_id(0)),
        List::Netflix => (Layout::plain(&bytes, b','), FilmColumns::with_id(0)),
    };
    columns.look_at(&layout.header, &Sample::new(&layout, &bytes));
    let has_titles = columns.title.is_some() || !matches!(list, List::Table(_));
    let tmdb = layout.header.find(columns::TMDB).filter(|_| !has_titles && columns.count() <= 3);
    let mut tally = Tally::new(input.name(), if has_titles { "films" } else { tmdb.map_or("facts", |_| "links") });
    tally.advice = "If these are ratings, name their columns with --user-column, --film-column and --rating-column.";
    if !layout.header.names().is_empty() {
        tally.note(format!("Columns used: {}", layout.header.quote(columns.used().collect::<BTreeSet<_>>())));
    }
    if names_ratings(&layout.header) {
        tally.note("No column says who rated, so this is a list of films, and its ratings are not used".into());
    }
    let mut seen = HashSet::new();
    let mut rows = layout.rows(&bytes);
    while let Some(row) = rows.next_row() {
        let outcome = Skip::if_malformed(&row).and_then(|()| {
            let film = columns.identify(&row, films)?;
            if !seen.insert(film) {
                return Err(Skip::Fault("duplicate film"));
            }
            let record = &mut films.records[film as usize];
            describe(list, &columns, &row, record);
            if has_titles && record.title.is_empty() { Err(Skip::Fault("no title")) } else { Ok(()) }
        });
        if columns.is_cut(&row) {
            tally.remark(&row, "cut, as a title or a list is longer than its limit");
        }
        if tmdb.is_some() && cells::numeric_id(row.cell(tmdb)).is_none() {
            tally.remark(&row, "links without a TMDB id");
        }
        columns.note_services_date(&row, films);
        tally.count(&row, outcome);
        ensure!(
            seen.len() <= limits::FILMS,
            "{} has more than {} films, the limit",
            input.name(),
            grouped(limits::FILMS)
        );
    }
    films.is_listed |= has_titles && !seen.is_empty();
    Ok(tally)
}

fn describe(list: &List, columns: &FilmColumns, row: &Row, film: &mut FilmRecord) {
    let width = row.cells().len();
    match list {
        List::Table(_) => columns.describe(row, film),
        // Split at single colons, the title lies between two empty cells.
        List::Dat => {
            film.set_title(parse_title(&row.joined(2..width.saturating_sub(2), b':').replace("&#8230;", "… ")));
            film.set_genres(row.text(width - 1).split('|'));
        }
        List::Item => {
            film.set_title(parse_title(&row.text(1)));
            let flagged = (FIRST_ITEM_GENRE..).zip(ITEM_GENRES).filter(|(column, _)| row.cell(*column) == b"1");
            film.set_genres(flagged.map(|(_, genre)| genre));
        }
        List::Netflix => {
            let name = row.joined(2..width, b',');
            // A spreadsheet quotes the titles with commas, or pads the others.
            let name = name.trim_end_matches(',');
            let name = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name);
            film.set_title(Title { name: name.into(), aliases: Vec::new(), year: cells::year(row.cell(1)) });
        }
    }
}
