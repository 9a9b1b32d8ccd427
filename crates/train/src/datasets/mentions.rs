//! Settles the films that rows of ratings name and describe. Whatever is taken from those rows can enter a public pack,
//! so it is what several people wrote, and never depends on whose row came first.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, ensure};
use matinee_engine::titles::{Title, normalise};
use matinee_import::{Match, Matcher, Wanted};

use super::films::{Films, catalogue_of, fill, parse_title};
use super::report::{A_FEW, ROWS_PER_FAULT, Report, grouped};
use crate::corpus::rating_counts;
use crate::dataset::{FilmRecord, Rating};
use crate::privacy::QUORUM;

/// A column that differs from row to row is not about the film, and need not be kept.
const MOST_VERSIONS: usize = 16;

/// What some rows say of a film, in the same words.
struct Version {
    key: u64,
    rows: u32,
    /// The first of the users who wrote it, up to a quorum. A rewatch is another row, and the same person.
    writers: Vec<u32>,
    record: FilmRecord,
}

impl Version {
    fn standing(&self) -> (usize, u32) {
        (self.writers.len(), self.rows)
    }
}

/// Each film's versions.
#[derive(Default)]
pub struct Mentions(HashMap<u32, Vec<Version>>);

impl Mentions {
    pub fn add(&mut self, film: u32, user: u32, words: impl Hash, record: impl FnOnce() -> FilmRecord) {
        let mut hasher = DefaultHasher::new();
        words.hash(&mut hasher);
        let (key, versions) = (hasher.finish(), self.0.entry(film).or_default());
        if let Some(Version { rows, writers, .. }) = versions.iter_mut().find(|version| version.key == key) {
            *rows += 1;
            if writers.len() < QUORUM && !writers.contains(&user) {
                writers.push(user);
            }
            return;
        }
        if versions.len() == MOST_VERSIONS {
            // The oldest of the rarest makes way, so that a common version is found however late it starts.
            let rarest = (0..MOST_VERSIONS).min_by_key(|&place| versions[place].standing());
            versions.remove(rarest.unwrap_or_default());
        }
        versions.push(Version { key, rows: 1, writers: vec![user], record: record() });
    }
}

/// What becomes of a film that only ratings name.
#[derive(Clone, Copy, PartialEq)]
enum Resolution {
    Kept,
    SameAs(u32),
    /// It has no year, and could be several films.
    Unclear,
}

impl Films {
    /// Call it once all ratings are read. It renumbers their films.
    pub fn settle(&mut self, ratings: &mut Vec<Rating>, is_one_file: bool, report: &mut Report) -> Result<()> {
        let Some(listed) = self.before_ratings else { return Ok(()) };
        self.mentions.0.values_mut().for_each(|versions| versions.sort_by_key(|it| (Reverse(it.standing()), it.key)));
        let titled = self.take_commonest_spellings(listed);
        let resolutions = self.resolutions(&titled, listed);
        self.describe(ratings, is_one_file, listed);
        if resolutions.iter().all(|&it| it == Resolution::Kept) {
            return Ok(());
        }

        let mut next = 0..;
        let kept: Vec<Option<u32>> =
            resolutions.iter().map(|&it| if it == Resolution::Kept { next.next() } else { None }).collect();
        let number = |mut film: u32| {
            while let Resolution::SameAs(other) = resolutions[film as usize] {
                film = other;
            }
            kept[film as usize]
        };
        let before = ratings.len();
        ratings.retain_mut(|rating| number(rating.film).map(|film| rating.film = film).is_some());
        let (dropped, cause) = (before - ratings.len(), "have no year, and a title that fits several films");
        let unclear =
            resolutions.iter().position(|&it| it == Resolution::Unclear).map(|film| &self.records[film].title);
        ensure!(
            dropped <= A_FEW.max(before / ROWS_PER_FAULT) && !ratings.is_empty(),
            "{} of {} ratings {cause}, such as {:?}; add a column of years",
            grouped(dropped),
            grouped(before),
            unclear.map_or("", String::as_str)
        );
        report.change(&format!("Ratings dropped that {cause}"), dropped, None);
        let mut kept = kept.iter();
        self.records.retain(|_| kept.next().is_some_and(Option::is_some));
        Ok(())
    }

    /// Gives the films that go by a title from the ratings.
    fn take_commonest_spellings(&mut self, listed: usize) -> Vec<u32> {
        let mut spellings: Vec<_> =
            self.spellings.iter().map(|(spelling, &(film, uses))| (film, !uses, spelling)).collect();
        spellings.retain(|&(film, ..)| film as usize >= listed);
        spellings.sort_unstable();
        spellings.dedup_by_key(|(film, ..)| *film);
        let named: Vec<_> = spellings
            .into_iter()
            .map(|(film, _, spelling)| (film, self.id_for(spelling), parse_title(spelling)))
            .collect();
        let rename = |(film, id, title): (u32, String, Title)| {
            self.records[film as usize] = FilmRecord { id, ..FilmRecord::default() };
            self.records[film as usize].set_title(title);
            film
        };
        named.into_iter().map(rename).collect()
    }

    fn resolutions(&mut self, titled: &[u32], listed: usize) -> Vec<Resolution> {
        let mut resolutions = vec![Resolution::Kept; self.records.len()];
        if titled.is_empty() {
            return resolutions;
        }
        let catalogue = catalogue_of(&self.records[..listed], 1);
        let matcher = Matcher::new(&catalogue);
        let namesakes = self.namesakes().clone();
        for &film in titled {
            let FilmRecord { title, year, .. } = &self.records[film as usize];
            let told = self.mentions.0.get(&film).and_then(|versions| versions.first()).map(|version| &version.record);
            let (imdb, tmdb) = told.map(|record| (record.imdb, record.tmdb)).unwrap_or_default();
            let wanted = Wanted { imdb, tmdb, title: title.clone(), year: *year, ..Wanted::default() };
            let mut others = namesakes[&normalise(title)].clone();
            others.retain(|&other| other != film);
            let is_dated = |other: &u32| self.records[*other as usize].year.is_some();
            // A list's film without a year cannot be both an original and its remake.
            let is_contested = |found: u32| !is_dated(&found) && others.iter().any(is_dated);
            resolutions[film as usize] = match (matcher.find(&catalogue, &wanted), others.as_slice()) {
                (Match::Matched(found), _) if imdb.or(tmdb).is_some() => Resolution::SameAs(found),
                (_, [_, _, ..]) if year.is_none() => Resolution::Unclear,
                (_, &[only]) if year.is_none() => Resolution::SameAs(only),
                (Match::Matched(found), _) if !is_contested(found) => Resolution::SameAs(found),
                _ => Resolution::Kept,
            };
        }
        resolutions
    }

    fn describe(&mut self, ratings: &[Rating], is_one_file: bool, listed: usize) {
        if self.mentions.0.is_empty() {
            return;
        }
        let raters = rating_counts(self.records.len(), ratings);
        for (film, versions) in std::mem::take(&mut self.mentions.0) {
            let record = &mut self.records[film as usize];
            // If only one member's file had directors, a director in the pack would show what that member rated.
            let is_undisputed = film as usize >= listed
                && versions.len() == 1
                && (is_one_file || versions[0].rows >= raters[film as usize]);
            for Version { writers, record: told, .. } in versions {
                if writers.len() >= QUORUM || is_undisputed {
                    record.add_facts(told);
                } else if record.title.is_empty() {
                    record.set_title(Title { name: told.title, aliases: Vec::new(), year: told.year });
                }
            }
        }
    }
}

impl FilmRecord {
    fn add_facts(&mut self, told: Self) {
        self.set_title(Title { name: told.title, aliases: told.aliases, year: told.year });
        fill(&mut self.genres, || told.genres);
        fill(&mut self.imdb, || told.imdb);
        fill(&mut self.tmdb, || told.tmdb);
        fill(&mut self.directors, || told.directors);
        fill(&mut self.cast, || told.cast);
        fill(&mut self.runtime, || told.runtime);
    }
}
