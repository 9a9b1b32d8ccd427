//! Reads the exports of other film services, and finds their films in a catalogue. No I/O: bytes in, rows out.
//!
//! ```
//! # let catalogue = matinee_engine::Catalogue::default();
//! use matinee_import::{Match, Matcher};
//!
//! let export = matinee_import::read("films.csv", b"title,year,rating\nHeat,1995,4.5\n")?;
//! assert_eq!(export.rows[0].mark.stars(), Some(4.5));
//! assert_eq!(Matcher::new(&catalogue).find_rows(&catalogue, &export.rows), [Match::Missing]);
//! # Ok::<(), matinee_import::ImportError>(())
//! ```

mod archive;
mod club;
mod collect;
mod error;
mod json;
mod kinds;
mod letterboxd;
mod list;
mod matching;
pub mod opinions;
mod profile;
mod rating_columns;
mod services;
mod sheet;
mod statuses;
#[cfg(feature = "workbooks")]
mod workbook;

use std::fmt;
use std::io::Read;

pub use club::{Club, MatchedClub};
pub use error::ImportError;
pub use letterboxd::letterboxd_csv;
pub use matching::{MOST_YEARS_APART, Match, Matcher, adds_an_article, is_meant_by};
use matinee_engine::profile::{Mark, Profile};
use matinee_engine::titles::normalise;
use serde::{Deserialize, Serialize};
pub use services::Service;
pub use statuses::mark_names;

use crate::collect::Collector;

/// The largest export that is read. The keenest viewers have logged about 30,000 films.
pub mod limits {
    pub const FILE_BYTES: usize = 50_000_000;
    /// Of the files in a zip that are read.
    pub const UNPACKED_BYTES: usize = 100_000_000;
    pub const FILES_IN_ZIP: usize = 5_000;
    /// In all the files of one export.
    pub const ROWS: usize = 200_000;
    /// In a club's sheet.
    pub const MEMBERS: usize = 200;
    /// Longer titles are cut.
    pub const TITLE_LETTERS: usize = 300;
}

/// A film as an export names it. Keep it, and a larger catalogue can be asked later.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wanted {
    pub imdb: Option<u32>,
    pub tmdb: Option<u32>,
    pub title: String,
    /// Empty unless the export gives it beside a translated title.
    pub original_title: String,
    pub year: Option<u16>,
}

/// All that an export says about one film.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub film: Wanted,
    pub mark: Mark,
    /// The export calls it a series, an episode, a game or the like.
    pub is_not_a_film: bool,
    /// When it was rated or logged, in seconds since 1970.
    pub time: Option<u32>,
}

/// A row that was passed over, or read only in part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// Such as "ratings.csv, line 12".
    pub place: String,
    pub cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place, self.cause)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    /// "Letterboxd", or "a spreadsheet".
    pub service: String,
    /// See [`Service::is_personal`].
    pub is_personal: bool,
    /// One per film, in the file's order.
    pub rows: Vec<Row>,
    /// Those that a Matinee profile has picked.
    pub genres: Vec<String>,
    /// The first of `problem_count`.
    pub problems: Vec<Problem>,
    pub problem_count: usize,
    /// Choices that the visitor should know of, as sentences.
    pub notes: Vec<String>,
}

/// Recognises an export by its content. The name only tells a watchlist from a list of films seen or liked.
pub fn read(file_name: &str, bytes: &[u8]) -> Result<Export, ImportError> {
    let mut people = read_people(file_name, bytes)?;
    if people.len() > 1 {
        return Err(ImportError::SeveralPeople(people.into_iter().map(|(name, _)| name).collect()));
    }
    Ok(people.remove(0).1)
}

/// Reads the rows of one of the people that [`ImportError::SeveralPeople`] names.
pub fn read_person(file_name: &str, bytes: &[u8], person: &str) -> Result<Export, ImportError> {
    let found = read_people(file_name, bytes)?.into_iter().find(|(name, _)| normalise(name) == normalise(person));
    found.map(|(_, export)| export).ok_or_else(|| ImportError::NoSuchPerson(person.into()))
}

/// The export of each person in a file, by name. The name is empty where the file gives none.
pub fn read_people(file_name: &str, bytes: &[u8]) -> Result<Vec<(String, Export)>, ImportError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(ImportError::TooLarge);
    }
    let mut collector = Collector::default();
    if is_zip(bytes) {
        read_zip(file_name, bytes, &mut collector)?;
    } else {
        read_text(file_name, &to_text(bytes), &mut collector)?;
    }
    collector.finish()
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK") && bytes.get(2).is_some_and(|&byte| byte < 8)
}

#[cfg_attr(not(feature = "workbooks"), expect(unused_variables))]
fn read_zip(file_name: &str, bytes: &[u8], collector: &mut Collector) -> Result<(), ImportError> {
    #[cfg(feature = "workbooks")]
    if matinee_table::workbook::is_workbook(std::io::Cursor::new(bytes)) {
        return workbook::read(file_name, bytes, collector);
    }
    archive::read(bytes, collector)
}

fn read_text(file_name: &str, text: &[u8], collector: &mut Collector) -> Result<(), ImportError> {
    if !json::is_json(text) {
        sheet::read(file_name, text, collector)
    } else if Profile::is_claimed_by(text) {
        profile::read(text, collector)
    } else {
        if json::read(file_name, text, collector)?.name == services::TRAKT.name {
            collector
                .note("Trakt splits an export into many files. Import the whole zip to get all of your films.".into());
        }
        Ok(())
    }
}

fn to_text(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(bytes.len());
    matinee_table::transcoded(bytes).read_to_end(&mut text).expect("reading from memory cannot fail");
    text
}

/// None outside the scale. The lowest mark of any scale is half a star, since no stars means unrated.
fn half_stars(rating: f32, top: f32) -> Option<u8> {
    (0.0..=top).contains(&rating).then(|| ((rating / top * f32::from(Mark::TOP_HALF_STARS)).round() as u8).max(1))
}
