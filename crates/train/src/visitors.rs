//! Turns users who were left out of training into visitors: what they tell us, and what they went on to like.

use matinee_engine::{Engine, Film, Filter, Rated, Taste, measure};
use rand::seq::SliceRandom;

use crate::corpus::{Corpus, taste_of};
use crate::dataset::{FilmRecord, Rating};
use crate::numeric::Random;
use crate::timeline::last_heard;

/// The share of their ratings that a visitor with a history gives.
pub const HISTORY_SHARE: f32 = 0.8;
/// One film in this many is too well known to be a discovery, up to `MOST_FAMOUS_FILMS`.
const FILMS_PER_FAMOUS_FILM: u32 = 8;
const MOST_FAMOUS_FILMS: u32 = 200;

/// How many of the best-known films a discovery must not be among.
pub fn discovery_cutoff(engine: &Engine) -> u32 {
    (engine.catalogue.len() as u32 / FILMS_PER_FAMOUS_FILM).min(MOST_FAMOUS_FILMS)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scenario {
    /// That many likes, as favourites.
    Favourites(usize),
    /// That share of their ratings, low ones too.
    History(f32),
    /// That many of the new films that they like. A new film came out after the training ratings end.
    NewFavourites(usize),
    /// All their ratings of older films, for a list of new ones.
    NewFilms,
}

/// A user whom the models never saw.
#[derive(Clone)]
pub struct HeldOut {
    pub ratings: Vec<Rated>,
    /// If the training ratings were cut off at a year.
    pub later: Option<Later>,
}

#[derive(Clone)]
pub struct Later {
    first_new_year: u16,
    last_year: u16,
    /// For each rating, its film's year.
    years: Vec<Option<u16>>,
}

impl HeldOut {
    pub fn new(corpus: &Corpus, films: &[FilmRecord], ratings: &[Rating], first_new_year: Option<u16>) -> Self {
        let later = |first_new_year| Later {
            first_new_year,
            last_year: last_heard(films, ratings) as u16,
            years: ratings.iter().map(|rating| films[rating.film as usize].year).collect(),
        };
        Self { ratings: corpus.translate(ratings), later: first_new_year.map(later) }
    }

    /// Their ratings of new films, and of the others.
    fn new_and_old(&self) -> (Vec<Rated>, Vec<Rated>) {
        let is_new = |place: &usize| self.later.as_ref().is_some_and(|it| it.years[*place] >= Some(it.first_new_year));
        let (new, old): (Vec<usize>, Vec<usize>) = (0..self.ratings.len()).partition(is_new);
        [new, old].map(|places| places.into_iter().map(|place| self.ratings[place]).collect()).into()
    }

    /// They were held out beside later users, but left before the training ratings end.
    pub fn is_from_the_past(&self) -> bool {
        self.later.as_ref().is_some_and(|later| later.last_year < later.first_new_year)
    }

    pub fn new_likes(&self) -> usize {
        self.new_and_old().0.iter().filter(|rated| rated.is_like()).count()
    }

    /// A film that came out after they left is struck from their list, since they never passed it over.
    pub fn visit(&self, scenario: Scenario, random: &mut Random) -> Visit {
        let mut visit = match scenario {
            Scenario::Favourites(count) => Visit::with_favourites(&self.ratings, &[], count, random),
            Scenario::History(share) => Visit::with_history(&self.ratings, share, random),
            Scenario::NewFavourites(count) => {
                let (new, old) = self.new_and_old();
                Visit::with_favourites(&new, &old, count, random)
            }
            Scenario::NewFilms => {
                let (new, old) = self.new_and_old();
                let mut visit = Visit::new(taste_of(&old), new);
                visit.filter.from_year = self.later.as_ref().map(|later| later.first_new_year);
                visit
            }
        };
        visit.filter.to_year = self.later.as_ref().map(|later| later.last_year);
        visit
    }
}

#[derive(Clone)]
pub struct Visit {
    pub taste: Taste,
    pub filter: Filter,
    /// The ratings that the visitor did not give.
    pub hidden: Vec<Rated>,
    /// The hidden likes that pass the filter, in catalogue order.
    pub targets: Vec<Film>,
}

impl Visit {
    pub fn new(taste: Taste, hidden: Vec<Rated>) -> Self {
        let mut targets: Vec<Film> = hidden.iter().filter(|it| it.is_like()).map(|it| it.film).collect();
        targets.sort_unstable();
        Self { taste, filter: Filter::default(), hidden, targets }
    }

    /// The favourites are drawn from `offered`. The rest of those, and all `others`, are hidden.
    pub fn with_favourites(offered: &[Rated], others: &[Rated], count: usize, random: &mut Random) -> Self {
        let mut ratings = offered.to_vec();
        ratings.shuffle(random);
        ratings.sort_by_key(|rated| !rated.is_like());
        let (given, hidden) = ratings.split_at(count.min(ratings.partition_point(|rated| rated.is_like())));
        Self::new(Taste::of_favourites(given.iter().map(|rated| rated.film)), [hidden, others].concat())
    }

    fn with_history(ratings: &[Rated], share: f32, random: &mut Random) -> Self {
        let mut ratings = ratings.to_vec();
        ratings.shuffle(random);
        let hidden = ratings.split_off((ratings.len() as f32 * share).ceil() as usize);
        Self::new(taste_of(&ratings), hidden)
    }

    pub fn admits(&self, engine: &Engine, film: Film) -> bool {
        self.taste.is_open(film) && engine.passes(&self.filter, film)
    }

    /// The same visit, with the best-known films struck from its list and its targets.
    #[must_use]
    pub fn beyond(mut self, cutoff: u32) -> Self {
        self.filter.skip_popular = cutoff;
        self.targets.retain(|&film| film >= cutoff);
        self
    }

    pub fn is_target(&self, film: Film) -> bool {
        self.targets.binary_search(&film).is_ok()
    }

    /// The discounted gain of a perfect list of this length.
    pub fn ideal_gain(&self, length: usize) -> f64 {
        measure::ideal_gain(self.targets.len(), length)
    }

    pub fn ndcg(&self, list: impl IntoIterator<Item = Film>, length: usize) -> f64 {
        measure::ndcg(list.into_iter().map(|film| self.is_target(film)), self.targets.len(), length)
    }
}
