//! Turns a data set's film records into the pack's facts.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use matinee_engine::Facts;
use matinee_engine::columns::Lists;
use matinee_engine::facts::Labels;

use super::catalogue::Describer;
use super::keywords::subjects;
use crate::dataset::FilmRecord;

/// How many cast members and keywords a film with full facts keeps, and how many the others keep.
const CAST: (usize, usize) = (5, 3);
const KEYWORDS: (usize, usize) = (14, 4);
/// A tag that only one person ever uses is often a private note, and would make a silly reason.
const FEWEST_TAGGERS: u32 = 2;
/// A keyword on one film links it to no other.
const FEWEST_KEYWORD_FILMS: usize = 2;

/// Numbers names by falling frequency, so that the common ones take one byte.
struct Names<'a, T> {
    names: Vec<&'a T>,
    numbers: HashMap<&'a T, u32>,
}

impl<'a, T: Hash + Ord> Names<'a, T> {
    fn new(mentions: impl Iterator<Item = &'a T>, fewest: usize) -> Self {
        let mut counts = HashMap::<&T, usize>::new();
        mentions.for_each(|name| *counts.entry(name).or_default() += 1);
        let mut names: Vec<(Reverse<usize>, &T)> =
            counts.into_iter().map(|(name, count)| (Reverse(count), name)).collect();
        names.retain(|(Reverse(count), _)| *count >= fewest);
        names.sort_unstable();
        let names: Vec<&T> = names.into_iter().map(|(_, name)| name).collect();
        Self { numbers: names.iter().copied().zip(0..).collect(), names }
    }

    /// The numbers of those `names` that are known, each once.
    fn of(&self, names: impl IntoIterator<Item = &'a T>) -> Vec<u32> {
        let mut numbers = Vec::new();
        for &number in names.into_iter().filter_map(|name| self.numbers.get(name)) {
            if !numbers.contains(&number) {
                numbers.push(number);
            }
        }
        numbers
    }
}

/// Leaves the column empty where no film has a value.
fn column<T: Default + PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    let values: Vec<T> = values.collect();
    if values.iter().all(|value| *value == T::default()) { Vec::new() } else { values }
}

fn lists(rows: impl Iterator<Item = Vec<u32>>) -> Lists<u32> {
    column(rows).into_iter().collect()
}

fn labels(films: &[&FilmRecord], of: fn(&FilmRecord) -> &[String]) -> Labels {
    let names = Names::new(films.iter().flat_map(|film| of(film)), 1);
    Labels { films: lists(films.iter().map(|film| names.of(of(film)))), names: names.names.into_iter().collect() }
}

fn noted_keywords(film: &FilmRecord) -> &[String] {
    &film.noted_keywords
}

fn leading<T>(all: &[T], count: usize) -> &[T] {
    &all[..all.len().min(count)]
}

impl Describer<'_> {
    /// Films past the first `detailed` keep their directors, and a few of the people and keywords named before them.
    pub fn facts(&self, order: &[u32], detailed: usize) -> Facts {
        let records: Vec<&FilmRecord> = order.iter().map(|&film| &self.dataset.films[film as usize]).collect();
        let films = || records.iter().copied();
        let limits = |(full, short): (usize, usize)| (0..).map(move |film| if film < detailed { full } else { short });
        let agreed_tags =
            films().flat_map(|film| &film.tags).filter(|tag| tag.users >= FEWEST_TAGGERS).map(|tag| &tag.text);
        let vocabulary: HashSet<&String> = films().flat_map(|film| &film.keywords).chain(agreed_tags).collect();
        let subjects = |film| subjects(film).filter(|subject| vocabulary.contains(subject));

        let actors = films().take(detailed).flat_map(|film| leading(&film.cast, CAST.0));
        let people = Names::new(films().flat_map(|film| &film.directors).chain(actors), 1);
        let keywords = Names::new(films().take(detailed).flat_map(subjects), FEWEST_KEYWORD_FILMS);
        let keywords_of = |(film, most): (_, usize)| {
            let mut numbers = keywords.of(subjects(film));
            // Notes name only what is central to a film, so theirs are the last to go.
            let noted = keywords.of(noted_keywords(film));
            numbers.sort_unstable_by_key(|number| (!noted.contains(number), *number));
            numbers.truncate(most);
            numbers.sort_unstable();
            numbers
        };
        let languages = Names::new(films().map(|film| &film.language).filter(|code| !code.is_empty()), 1);
        let services = Names::new(films().flat_map(|film| &film.services), 1);
        let tmdb_vote_counts = column(films().map(|film| film.tmdb_votes.map_or(0, |votes| votes.count)));
        let vote_mean = |film: &FilmRecord| film.tmdb_votes.map_or(0, |votes| (votes.mean * 10.0).round() as u8);
        Facts {
            people: people.names.iter().collect(),
            directors: lists(films().map(|film| people.of(&film.directors))),
            cast: lists(films().zip(limits(CAST)).map(|(film, most)| people.of(leading(&film.cast, most)))),
            keyword_names: keywords.names.iter().collect(),
            keywords: lists(films().zip(limits(KEYWORDS)).map(keywords_of)),
            series: column(order.iter().map(|&film| self.series[film as usize])),
            runtimes: column(films().map(|film| film.runtime.unwrap_or(0))),
            language_names: languages.names.iter().collect(),
            languages: column(films().map(|film| languages.numbers.get(&film.language).map_or(0, |&it| it as u16 + 1))),
            service_names: services.names.iter().copied().cloned().collect(),
            services: lists(films().map(|film| services.of(&film.services))),
            services_date: self.dataset.services_date.clone(),
            tmdb_vote_means: films().take(tmdb_vote_counts.len()).map(vote_mean).collect(),
            tmdb_vote_counts,
            countries: labels(&records, |film| &film.countries),
            moods: labels(&records, |film| &film.moods),
            content_notes: labels(&records, |film| &film.content_notes),
            model_labelled: column(films().map(|film| film.is_model_labelled)),
            poor_reasons: keywords.names.iter().map(|name| !self.good_reasons.contains(name)).collect(),
        }
    }
}
