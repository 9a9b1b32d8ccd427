//! What every screen needs to know of a film: names, year, genres and ids.

use serde::{Deserialize, Serialize};

use crate::columns::Texts;
use crate::math::{Bits, Steps, exp, ln};
use crate::pack::{Part, Stage};
use crate::words::dated;

/// A film's position in the pack, best known first. It changes with every pack: never save or share it.
pub type Film = u32;

/// Bit `n` stands for the `n`th name in [`Catalogue::genre_names`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GenreSet(pub u64);

impl GenreSet {
    pub const CAPACITY: usize = u64::BITS as usize;

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, genre: usize) -> bool {
        genre < Self::CAPACITY && self.0 >> genre & 1 == 1
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn shared(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn intersects(self, other: Self) -> bool {
        !self.shared(other).is_empty()
    }

    /// The share of all their genres that two films have in common.
    pub fn overlap(self, other: Self) -> f32 {
        self.shared(other).len() as f32 / self.union(other).len().max(1) as f32
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        Bits::ones(self.0).map(|genre| genre as usize)
    }
}

impl FromIterator<usize> for GenreSet {
    fn from_iter<I: IntoIterator<Item = usize>>(genres: I) -> Self {
        Self(genres.into_iter().fold(0, |bits, genre| bits | 1 << genre))
    }
}

/// One film, as the trainer hands it to [`Catalogue::push`].
#[derive(Clone, Debug, Default)]
pub struct Entry<'a> {
    pub id: &'a str,
    pub title: &'a str,
    pub aliases: &'a [String],
    pub year: Option<u16>,
    pub genres: GenreSet,
    pub imdb: Option<u32>,
    pub tmdb: Option<u32>,
    pub rating_count: u32,
    pub star_sum: f64,
    /// Given for every film or for none. The rating count then stands for it.
    pub expected_raters: Option<f32>,
}

const ALIAS_SEPARATOR: &str = "\n";
/// Sums are exact for half and quarter stars, so charts match a calculation on the raw ratings.
const STEPS_PER_STAR: f64 = 20.0;
const FAME_STEP: f32 = 0.03;

/// Columns, in which 0 stands for an unknown year or id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    genre_names: Vec<String>,
    /// Stored empty where it is the title with its year.
    ids: Texts,
    titles: Texts,
    aliases: Texts,
    years: Vec<u16>,
    genres: Vec<GenreSet>,
    imdb: Vec<u32>,
    tmdb: Vec<u32>,
    rating_counts: Vec<u32>,
    star_sums: Vec<u64>,
    /// The logarithm of each film's expected raters.
    fames: Steps,
}

impl Catalogue {
    pub fn new(genre_names: Vec<String>) -> Self {
        Self { genre_names, ..Self::default() }
    }

    pub fn push(&mut self, entry: &Entry) {
        self.ids.push(if entry.id == dated(entry.title, entry.year) { "" } else { entry.id });
        self.titles.push(entry.title);
        self.aliases.push(&entry.aliases.join(ALIAS_SEPARATOR));
        self.years.push(entry.year.unwrap_or(0));
        self.genres.push(entry.genres);
        self.imdb.push(entry.imdb.unwrap_or(0));
        self.tmdb.push(entry.tmdb.unwrap_or(0));
        self.rating_counts.push(entry.rating_count);
        self.star_sums.push((entry.star_sum * STEPS_PER_STAR + 0.5) as u64);
        self.fames.append(Steps::new(FAME_STEP, entry.expected_raters.map(ln)));
    }

    /// Adds the films of the next part, and the genres that it names.
    pub fn append(&mut self, part: Self) {
        for film in part.films() {
            match part.id(film) {
                "" => self.ids.push(&part.dated_title(film)),
                id => self.ids.push(id),
            }
        }
        self.genre_names = part.genre_names;
        self.titles.append(part.titles);
        self.aliases.append(part.aliases);
        self.years.extend(part.years);
        self.genres.extend(part.genres);
        self.imdb.extend(part.imdb);
        self.tmdb.extend(part.tmdb);
        self.rating_counts.extend(part.rating_counts);
        self.star_sums.extend(part.star_sums);
        self.fames.append(part.fames);
    }

    pub fn len(&self) -> usize {
        self.years.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn films(&self) -> std::ops::Range<Film> {
        0..self.len() as Film
    }

    /// The data set's own id, which is `movieId` on the command line.
    pub fn id(&self, film: Film) -> &str {
        self.ids.get(film as usize)
    }

    /// As people say it: "The Matrix", without the year.
    pub fn title(&self, film: Film) -> &str {
        self.titles.get(film as usize)
    }

    pub fn dated_title(&self, film: Film) -> String {
        dated(self.title(film), self.year(film))
    }

    pub fn aliases(&self, film: Film) -> impl Iterator<Item = &str> {
        self.aliases.get(film as usize).split_terminator(ALIAS_SEPARATOR)
    }

    pub fn year(&self, film: Film) -> Option<u16> {
        Some(self.years[film as usize]).filter(|&year| year != 0)
    }

    pub fn genres(&self, film: Film) -> GenreSet {
        self.genres[film as usize]
    }

    pub fn genre_names(&self) -> &[String] {
        &self.genre_names
    }

    /// Looks a genre up in any letter case.
    pub fn genre(&self, name: &str) -> Option<usize> {
        self.genre_names.iter().position(|genre| genre.eq_ignore_ascii_case(name))
    }

    /// The number in the IMDb id: 114709 for `tt0114709`.
    pub fn imdb(&self, film: Film) -> Option<u32> {
        Some(self.imdb[film as usize]).filter(|&id| id != 0)
    }

    pub fn tmdb(&self, film: Film) -> Option<u32> {
        Some(self.tmdb[film as usize]).filter(|&id| id != 0)
    }

    /// Zero for a film that nobody rated, and for one whose few ratings were withheld.
    pub fn rating_count(&self, film: Film) -> u32 {
        self.rating_counts[film as usize]
    }

    /// How many of the pack's users would have rated the film, had they all come today. This is its fame, and a film
    /// without ratings has it too. It is an estimate: never show it as a count.
    pub fn expected_raters(&self, film: Film) -> f32 {
        if (film as usize) < self.fames.len() { exp(self.fames.get(film)) } else { self.rating_count(film) as f32 }
    }

    /// The logarithms of those, if the pack has estimated them.
    pub(crate) fn fames(&self) -> impl Iterator<Item = f32> {
        self.fames.iter()
    }

    /// The first and the last release year.
    pub fn years(&self) -> Option<(u16, u16)> {
        let known = self.years.iter().copied().filter(|&year| year != 0);
        known.clone().min().zip(known.max())
    }

    pub fn mean_stars(&self, film: Film) -> Option<f32> {
        let count = self.rating_count(film);
        (count > 0).then(|| (self.star_sums[film as usize] as f64 / STEPS_PER_STAR / f64::from(count)) as f32)
    }
}

impl Part for Catalogue {
    const NAME: &'static str = "films";
    const STAGE: Stage = Stage::Catalogue;

    fn is_sound(&self, films: usize) -> bool {
        let texts = [&self.ids, &self.titles, &self.aliases];
        let numbers = [self.genres.len(), self.imdb.len(), self.tmdb.len(), self.rating_counts.len()];
        self.len() <= films
            && texts.iter().all(|column| column.is_sound() && column.len() == self.len())
            && numbers.iter().chain([&self.star_sums.len()]).all(|&length| length == self.len())
            && self.fames.is_sound(self.len())
            && self.genre_names.len() <= GenreSet::CAPACITY
            && self.genres.iter().flat_map(|set| set.iter()).all(|genre| genre < self.genre_names.len())
    }
}
