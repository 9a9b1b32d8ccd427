//! The films met so far, by id and by title.

use std::collections::{HashMap, HashSet};

use matinee_engine::Catalogue;
use matinee_engine::catalogue::Entry;
use matinee_engine::titles::{Title, normalise, split_year};
use matinee_engine::words::{dated, printable};
use matinee_import::Wanted;
use matinee_table::{Ids, cells};
use rayon::prelude::*;

use super::limits;
use super::mentions::Mentions;
use super::report::Skip;
use crate::dataset::{FilmRecord, Rating};

#[derive(Default)]
pub struct Films {
    pub records: Vec<FilmRecord>,
    /// A file lists the films, so one that it leaves without a title cannot be shown.
    pub is_listed: bool,
    /// The earliest day on which a film's availability was looked up.
    pub services_date: Option<u32>,
    /// How many of the records were known before any rating was read.
    pub before_ratings: Option<usize>,
    pub mentions: Mentions,
    /// The film of each title as it was spelt, and how often it was.
    pub spellings: HashMap<String, (u32, u32)>,
    ids: Ids,
    namesakes: HashMap<String, Vec<u32>>,
    /// How many of the records are in `namesakes`, which only data without ids needs.
    named: usize,
    by_outside_id: HashMap<OutsideId, u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum OutsideId {
    Imdb(u32),
    Tmdb(u32),
}

impl Films {
    pub fn of(records: Vec<FilmRecord>) -> Self {
        let ids = records.iter().map(|film| film.id.as_str()).collect();
        Self { ids, is_listed: !records.is_empty(), records, ..Self::default() }
    }

    /// From here on, films are named by the rows of those who rated them.
    pub fn end_lists(&mut self) {
        if self.before_ratings.replace(self.before_ratings.unwrap_or(self.records.len())).is_none() {
            self.spellings.clear();
            for (film, record) in (0..).zip(&self.records) {
                for id in outside_ids(record.imdb, record.tmdb) {
                    self.by_outside_id.entry(id).or_insert(film);
                }
            }
        }
    }

    pub fn find(&self, id: &[u8]) -> Option<u32> {
        self.ids.get(cells::id(id))
    }

    /// The film with this id, which is added if it is new.
    #[inline]
    pub fn with_id(&mut self, id: &[u8]) -> u32 {
        self.find(id).unwrap_or_else(|| {
            // Two files may spell one id in two encodings.
            let text = cells::decode(cells::id(id));
            self.ids.get(text.as_bytes()).unwrap_or_else(|| self.add(text.into_owned()))
        })
    }

    /// The film with this id of IMDb's or TMDB's, which is never taken for a list's own id of another film.
    pub fn with_outside_id(&mut self, id: OutsideId, cell: &[u8]) -> u32 {
        if let Some(&film) = self.by_outside_id.get(&id) {
            return film;
        }
        let is_other = |film: u32| {
            let record = &self.records[film as usize];
            if matches!(id, OutsideId::Imdb(_)) { record.imdb.is_some() } else { record.tmdb.is_some() }
        };
        let film = if self.find(cell).is_some_and(is_other) {
            self.with_id(&[b"other:", cell].concat())
        } else {
            self.with_id(cell)
        };
        self.by_outside_id.insert(id, film);
        film
    }

    /// The film with this title, such as "Heat (1995)", which is added if it is new. In ratings, only the same title
    /// and year are the same film until all rows are read, so that their order plays no part.
    pub fn with_title(&mut self, spelling: &str) -> Result<u32, Skip> {
        if let Some((film, uses)) = self.spellings.get_mut(spelling) {
            *uses += 1;
            return Ok(*film);
        }
        let title = parse_title(spelling);
        let film = match *self.fitting(&title, self.before_ratings.is_some()).as_slice() {
            [film] => film,
            [] => {
                let film = self.add(self.id_for(spelling));
                self.records[film as usize].set_title(title);
                film
            }
            _ => return Err(Skip::Fault("the title fits several films and needs a year")),
        };
        self.spellings.insert(spelling.into(), (film, 1));
        Ok(film)
    }

    /// A title such as "300" may already be another film's id.
    pub fn id_for(&self, spelling: &str) -> String {
        let spelling = cut(spelling);
        let is_taken = self
            .find(spelling.as_bytes())
            .is_some_and(|film| self.spellings.get(spelling).is_none_or(|(its, _)| *its != film));
        if is_taken { format!("title:{spelling}") } else { spelling.into() }
    }

    /// For a column such as "movie", which may hold ids or titles. Among titles, "1917" is one too.
    pub fn with_id_or_title(
        &mut self,
        cell: &[u8],
        has_codes: bool,
        spelling: impl FnOnce() -> String,
    ) -> Result<u32, Skip> {
        let spelling = match self.find(cell) {
            Some(film) if self.is_listed && (has_codes || cells::whole(cell).is_none()) => return Ok(film),
            _ => spelling(),
        };
        if has_codes
            && is_code(&spelling)
            && (!self.is_listed || self.fitting(&parse_title(&spelling), false).is_empty())
        {
            Ok(self.with_id(cell))
        } else {
            self.with_title(&spelling)
        }
    }

    /// The film of a row of a member's export. Its ids join it to other members' rows in other languages.
    pub fn with_wanted(&mut self, wanted: &Wanted, user: u32) -> u32 {
        let name = if wanted.title.is_empty() { &wanted.original_title } else { &wanted.title };
        let known = wanted.imdb.and_then(|id| self.by_outside_id.get(&OutsideId::Imdb(id)).copied());
        let by_id = |id| format!("tt{id:07}");
        let film = known.unwrap_or_else(|| {
            let spelling =
                if name.is_empty() { wanted.imdb.map(by_id).unwrap_or_default() } else { dated(name, wanted.year) };
            self.with_title(&spelling).expect("in ratings, a title fits one film or none")
        });
        self.by_outside_id.extend(wanted.imdb.map(|id| (OutsideId::Imdb(id), film)));
        let Wanted { imdb, tmdb, .. } = *wanted;
        if imdb.or(tmdb).is_some() {
            self.mentions.add(film, user, (imdb, tmdb), || FilmRecord { imdb, tmdb, ..FilmRecord::default() });
        }
        film
    }

    /// The films of each title, whatever their years.
    pub fn namesakes(&mut self) -> &HashMap<String, Vec<u32>> {
        for (film, record) in self.records.iter().enumerate().skip(self.named) {
            self.namesakes.entry(normalise(&record.title)).or_default().push(film as u32);
        }
        self.named = self.records.len();
        &self.namesakes
    }

    fn fitting(&mut self, title: &Title, is_exact: bool) -> Vec<u32> {
        let namesakes = self.namesakes().get(&normalise(&title.name)).cloned().unwrap_or_default();
        let year = |film: u32| self.records[film as usize].year;
        match namesakes.iter().find(|&&film| year(film) == title.year) {
            Some(&film) => vec![film],
            None => namesakes.into_iter().filter(|&film| !is_exact && title.year.and(year(film)).is_none()).collect(),
        }
    }

    fn add(&mut self, id: String) -> u32 {
        let film = self.records.len() as u32;
        self.ids.insert(id.as_bytes(), film);
        self.records.push(FilmRecord { id, ..FilmRecord::default() });
        film
    }

    /// Lets each film without a title go by its id, and says how many do.
    pub fn title_by_id(&mut self) -> usize {
        let untitled = self.records.iter_mut().filter(|film| film.title.is_empty());
        untitled.map(|film| film.set_title(parse_title(&film.id))).count()
    }
}

/// Takes films in a new order, each with its old number, and makes the ratings follow.
pub fn renumber(numbered: Vec<(u32, FilmRecord)>, ratings: &mut [Rating]) -> Vec<FilmRecord> {
    let mut places = vec![0; numbered.len()];
    (0..).zip(&numbered).for_each(|(place, (film, _))| places[*film as usize] = place);
    ratings.iter_mut().for_each(|rating| rating.film = places[rating.film as usize]);
    numbered.into_iter().map(|(_, record)| record).collect()
}

/// Puts these films last, in this order, so that the place of an added film does not show whether it was rated.
pub fn move_to_end(films: &mut Vec<FilmRecord>, ratings: &mut [Rating], order: &[usize]) {
    let mut turns = vec![0; films.len()];
    order.iter().zip(1..).for_each(|(&film, turn)| turns[film] = turn);
    let mut numbered: Vec<(u32, FilmRecord)> = (0..).zip(std::mem::take(films)).collect();
    numbered.sort_by_key(|(film, _)| turns[*film as usize]);
    *films = renumber(numbered, ratings);
    ratings.par_chunk_by_mut(|a, b| a.user == b.user).for_each(|theirs| theirs.sort_by_key(|rating| rating.film));
}

/// The films as the importer's matcher takes them, each with the same `rating_count`. At 0 it goes by their order to
/// tell which of two namesakes is the better known, and at 1 neither is.
pub fn catalogue_of(films: &[FilmRecord], rating_count: u32) -> Catalogue {
    let mut catalogue = Catalogue::default();
    for FilmRecord { title, aliases, year, imdb, tmdb, .. } in films {
        catalogue.push(&Entry {
            title,
            aliases,
            year: *year,
            imdb: *imdb,
            tmdb: *tmdb,
            rating_count,
            ..Entry::default()
        });
    }
    catalogue
}

fn outside_ids(imdb: Option<u32>, tmdb: Option<u32>) -> impl Iterator<Item = OutsideId> {
    imdb.map(OutsideId::Imdb).into_iter().chain(tmdb.map(OutsideId::Tmdb))
}

/// "tt0113277" and "m12" are; "Heat" and "Apollo 13" are not.
pub fn is_code(text: &str) -> bool {
    !text.contains(' ') && text.bytes().any(|byte| byte.is_ascii_digit())
}

fn cut(title: &str) -> &str {
    title.char_indices().nth(limits::TITLE_LETTERS).map_or(title, |(end, _)| &title[..end])
}

/// Reads a title as MovieLens files it. One past the limit is cut, and keeps its year.
pub fn parse_title(filed: &str) -> Title {
    let title = Title::parse(cut(filed));
    Title { year: title.year.or(split_year(filed).1), ..title }
}

/// Sets a fact that no earlier file gave.
pub fn fill<T: Default + PartialEq>(fact: &mut T, value: impl FnOnce() -> T) {
    if *fact == T::default() {
        *fact = value();
    }
}

impl FilmRecord {
    /// The first title that a film is given stays its name; later ones become aliases.
    pub(super) fn set_title(&mut self, title: Title) {
        fill(&mut self.year, || title.year);
        for name in std::iter::once(title.name).chain(title.aliases).filter(|name| !name.is_empty()) {
            let name = cut(&name).to_owned();
            if self.title.is_empty() {
                self.title = name;
                continue;
            }
            let plain = normalise(&name);
            if self.aliases.iter().chain([&self.title]).all(|known| normalise(known) != plain) {
                self.aliases.push(name);
            }
        }
    }

    pub(super) fn set_genres(&mut self, genres: impl IntoIterator<Item = impl AsRef<str>>) {
        fill(&mut self.genres, || distinct(genres.into_iter().filter_map(|name| genre(name.as_ref()))));
    }
}

/// In their order, without repeats or blanks, up to the limit.
pub fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut known = HashSet::new();
    let names = names.into_iter().map(|name| printable(cut(&name)).into_owned());
    names.filter(|name| !name.is_empty() && known.insert(name.clone())).take(limits::NAMES_IN_A_CELL).collect()
}

/// One name for a genre that MovieLens's editions and TMDB spell differently. IMAX is a format, not a genre.
fn genre(name: &str) -> Option<String> {
    let lower = name.trim().trim_end_matches('.').to_lowercase();
    let known = match lower.as_str() {
        "(no genres listed)" | "unknown" | "imax" | "n/a" | "\\n" => return None,
        "children's" | "family" => "Children",
        "science fiction" | "sci-fi" | "scifi" => "Sci-Fi",
        "film-noir" | "film noir" => "Film-Noir",
        "tv movie" => "TV Movie",
        _ => {
            let mut letters = lower.chars();
            return Some(letters.next()?.to_uppercase().chain(letters).collect());
        }
    };
    Some(known.into())
}
