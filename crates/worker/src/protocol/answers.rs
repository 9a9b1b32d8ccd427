//! Answers, ready to draw: figures are already text.

use matinee_engine::facts::Service;
use matinee_engine::pack::{PartEntry, Stage};
use matinee_engine::profile::{ImportRecord, Mark, Marks};
use matinee_engine::{Film, Model};
use serde::{Deserialize, Serialize};

use super::Filters;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartFile {
    pub file: String,
    pub stage: Stage,
}

/// Enough of a manifest's entry to fetch and check a part that the worker does not read itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartLocation {
    pub file: String,
    pub version: u32,
    pub bytes: u64,
    pub hash: String,
}

impl PartLocation {
    pub fn entry(self, name: &str) -> PartEntry {
        let Self { file, version, bytes, hash } = self;
        PartEntry { name: name.into(), version, stage: Stage::WhenShown, file, bytes, hash, films: None }
    }
}

/// What the loaded parts of the pack can do. The app shows no control that they have no data for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackInfo {
    pub name: String,
    pub credit: String,
    pub terms: String,
    pub films: u32,
    pub users: u32,
    pub ratings: u64,
    /// The first and the last release year, once the whole catalogue has arrived.
    pub years: Option<(u16, u16)>,
    /// How many films have details that a language model wrote.
    pub model_labelled: usize,
    /// See [`Manifest::list_stage`](matinee_engine::pack::Manifest::list_stage).
    pub list_stage: Option<Stage>,
    pub genres: Vec<String>,
    /// All that each filter offers.
    pub filters: Filters,
    pub services: Vec<Service>,
    pub services_date: Option<String>,
    pub models: Vec<Model>,
    /// Whether the data set itself has graded ratings.
    pub has_own_votes: bool,
    pub has_tmdb_votes: bool,
    pub poster_part: Option<String>,
    pub prose_parts: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub film: Film,
    /// The data set's own id.
    pub id: String,
    /// The film's identity in profiles and links.
    pub key: String,
    pub title: String,
    pub year: Option<u16>,
    pub genres: Vec<String>,
    pub poster: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub card: Card,
    /// Predicted stars, or a chart's score.
    pub figure: Option<Figure>,
    pub note: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub value: String,
    pub context: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Films {
    pub items: Vec<Item>,
    /// How many there are in all, where the list has an end.
    pub total: usize,
    /// How many more of the visitor's own entries belong on the list, but have no film in this catalogue.
    pub unmatched: usize,
    pub request: RequestReading,
    /// What must be loaded before the list can be made.
    pub missing_parts: Vec<String>,
    pub caption: String,
}

/// What a search made of its words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RequestReading {
    /// Each thing that was asked for, and the request without it. Empty for a plain description.
    pub understood: Vec<(String, String)>,
    /// The words that found nothing, each in quotation marks.
    pub unmatched: String,
    /// It is no title, so its answer comes before any titles that resemble it.
    pub leads: bool,
    /// The pack has overviews that this search has not looked at, and would.
    pub lacks_overviews: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub title: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub card: Card,
    pub aliases: Vec<String>,
    pub runtime: Option<u16>,
    pub language: Option<String>,
    pub countries: Vec<String>,
    pub moods: Vec<String>,
    pub content_notes: Vec<String>,
    pub is_model_labelled: bool,
    /// Why the visitor may like it, if their taste gives a cause.
    pub reason: String,
    /// Whether it is on their own list.
    pub is_listed: bool,
    pub directors: Vec<String>,
    pub cast: Vec<String>,
    pub keywords: Vec<String>,
    pub services: Vec<Service>,
    pub tagline: String,
    pub overview: String,
    /// The Wikipedia article that the overview is from.
    pub overview_article: Option<String>,
    /// The part that holds those two, until it is loaded.
    pub missing_part: Option<String>,
    pub prediction: Option<Figure>,
    pub crowd: Option<Figure>,
    pub imdb: Option<u32>,
    pub tmdb: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoFilm {
    /// The part of the catalogue that has yet to arrive may have it.
    SoFar,
    AtAll,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Library {
    pub marks: Marks,
    /// How many films are marked, in this catalogue or not.
    pub films: usize,
    /// How many of this catalogue's films are favourites or rated. Until it has all arrived, any film counts.
    pub opinions: usize,
    pub genres: Vec<String>,
    /// The ids of the entries that count for a film under another name.
    pub aliases: Vec<(Film, String)>,
    /// Latest first.
    pub imports: Vec<PastImport>,
    /// The time of the latest change.
    pub changed: u64,
}

/// A profile as JSON, and its key in storage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub key: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastImport {
    /// Of its document.
    pub key: String,
    pub record: ImportRecord,
}

/// Why a file was not read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    Because(String),
    /// The visitor must say which of these they are.
    SeveralPeople(Vec<String>),
}

/// A saved film that this catalogue lacks, or that could be any of the `candidates`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unmatched {
    pub key: String,
    pub title: String,
    pub year: Option<u16>,
    pub mark: Mark,
    pub candidates: Vec<Card>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnmatchedList {
    pub first: Vec<Unmatched>,
    pub total: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ImportReport {
    /// The service that the file came from.
    pub source: String,
    pub matched: usize,
    pub ambiguous: usize,
    pub missing: usize,
    pub not_films: Sample,
    pub unreadable: Sample,
    /// How many films it changes.
    pub changed: usize,
    /// An import that has not been undone said exactly the same.
    pub is_repeat: bool,
    /// What the file says, as a profile; nothing for a repeat.
    pub document: Option<String>,
    pub notes: Vec<String>,
}

impl ImportReport {
    pub fn films(&self) -> u32 {
        (self.matched + self.ambiguous + self.missing) as u32
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub first: Vec<String>,
    pub total: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TasteFigures {
    pub rated: usize,
    pub genres: Vec<Bar>,
    pub decades: Vec<Bar>,
    pub directors: Vec<Bar>,
    pub above_crowd: Vec<Item>,
    pub below_crowd: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub name: String,
    pub films: u32,
    pub mean_stars: String,
}

/// Someone who watches together with the others, or a share that cannot be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guest {
    /// Those of the given shares that are theirs.
    pub tokens: Vec<String>,
    pub name: String,
    /// How many of their ratings are of films in this catalogue.
    pub rated: usize,
    pub is_me: bool,
    /// Their share is of a format that could not hold all that they have seen.
    pub is_partial: bool,
    /// Why their share cannot be read.
    pub fault: Option<String>,
}
