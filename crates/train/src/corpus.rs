//! Ratings as the models see them: films in pack order.

use matinee_engine::columns::Lists;
use matinee_engine::{Film, Rated, Taste};
use rayon::prelude::*;

use crate::dataset::{FilmRecord, Rating};
use crate::fame::{FEWEST_USERS, Fame};
use crate::privacy::QUORUM;
use crate::timeline::Timeline;

/// The allocator keeps the memory of small rows, so they are not all made at once.
const USERS_AT_A_TIME: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disclosure {
    Private,
    /// For ratings that are already public.
    Published,
}

impl Disclosure {
    /// How many distinct users a figure must rest on.
    pub fn quorum(self) -> usize {
        match self {
            Self::Private => QUORUM,
            Self::Published => 1,
        }
    }
}

pub struct Corpus {
    /// The data set's position of each film, best known first.
    pub order: Vec<u32>,
    /// The inverse of `order`.
    pub position: Vec<Film>,
    /// Each user's ratings, in pack order. Users without any are left out.
    pub by_user: Lists<Rated>,
    /// Each film's raters and their stars.
    pub by_film: Lists<(u32, f32)>,
    pub disclosure: Disclosure,
    /// For each film, falling. See [`Fame`].
    pub expected_raters: Vec<f32>,
    pub prior_shares: Vec<f32>,
    /// Only where the catalogue goes on after the ratings end.
    pub timeline: Option<Timeline>,
}

pub fn rating_counts<'a>(films: usize, ratings: impl IntoIterator<Item = &'a Rating>) -> Vec<u32> {
    let mut counts = vec![0; films];
    ratings.into_iter().for_each(|rating| counts[rating.film as usize] += 1);
    counts
}

/// One slice per user, of ratings that are sorted by user.
pub fn by_user(ratings: &[Rating]) -> Vec<&[Rating]> {
    ratings.chunk_by(|a, b| a.user == b.user).collect()
}

impl Corpus {
    /// A film below the quorum loses its ratings, so that a model of some of the users is made as the pack is.
    pub fn new(films: &[FilmRecord], users: &[&[Rating]], disclosure: Disclosure) -> Self {
        let mut counts = rating_counts(films.len(), users.iter().copied().flatten());
        counts.iter_mut().filter(|count| (**count as usize) < disclosure.quorum()).for_each(|count| *count = 0);
        let kept: Vec<bool> = counts.iter().map(|&count| count > 0).collect();
        let users =
            Vec::from_iter(users.iter().copied().filter(|theirs| theirs.iter().any(|it| kept[it.film as usize])));
        let timeline = Timeline::new(films, &users);
        let fame = Fame::new(films, &users, &kept, timeline.as_ref());
        let mut order: Vec<u32> = (0..films.len() as u32).collect();
        order.sort_by(|&a, &b| fame.expected_raters[b as usize].total_cmp(&fame.expected_raters[a as usize]));
        let in_order = |values: &[f32]| order.iter().map(|&film| values[film as usize]).collect();
        let (expected_raters, prior_shares) = (in_order(&fame.expected_raters), in_order(&fame.prior_shares));
        let mut position = vec![0; films.len()];
        (0..).zip(&order).for_each(|(place, &film)| position[film as usize] = place);

        let row = |ratings: &&[Rating]| {
            let kept = ratings.iter().filter(|rating| counts[rating.film as usize] > 0);
            let mut row: Vec<Rated> =
                kept.map(|it| Rated { film: position[it.film as usize], stars: it.stars }).collect();
            row.sort_unstable_by_key(|rated| rated.film);
            row
        };
        let rows = users.chunks(USERS_AT_A_TIME).flat_map(|users| users.par_iter().map(row).collect::<Vec<_>>());
        let by_user: Lists<Rated> = rows.collect();
        let by_film = by_user.transposed(films.len(), |user, rated| (rated.film as usize, (user as u32, rated.stars)));
        Self { order, position, by_user, by_film, disclosure, expected_raters, prior_shares, timeline }
    }

    pub fn films(&self) -> usize {
        self.order.len()
    }

    pub fn users(&self) -> usize {
        self.by_user.len()
    }

    pub fn ratings(&self) -> usize {
        self.by_user.values().len()
    }

    pub fn count(&self, film: usize) -> usize {
        self.by_film.row(film).len()
    }

    /// A user's weight for how recent they are; 1 on average.
    pub fn recency(&self, user: usize) -> f32 {
        self.timeline.as_ref().map_or(1.0, |timeline| timeline.weights[user])
    }

    pub fn rated_films(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.films()).filter(|&film| self.count(film) > 0)
    }

    /// How many films, from the first on, it takes to include every one with at least `least` ratings.
    pub fn head_with_ratings(&self, least: usize) -> usize {
        (0..self.films()).rfind(|&film| self.count(film) >= least).map_or(0, |last| last + 1)
    }

    /// How many films, from the first on, have about `least` raters to expect, or more. None without ratings.
    pub fn head_with_raters(&self, least: usize) -> usize {
        // A small data set's expected raters are scaled up.
        let scale = self.users() as f32 / self.users().max(FEWEST_USERS) as f32;
        let head = self.expected_raters.partition_point(|&raters| raters * scale >= least as f32 - 0.5);
        if self.timeline.is_some() { head } else { (0..self.films()).filter(|&film| self.count(film) >= least).count() }
    }

    /// A user's ratings of the first `head` films.
    pub fn head_of(&self, user: usize, head: usize) -> &[Rated] {
        let row = self.by_user.row(user);
        &row[..row.partition_point(|rated| (rated.film as usize) < head)]
    }

    /// The release year of the median rating; 0 if no rated film has one.
    pub fn median_year(&self, records: &[FilmRecord]) -> u16 {
        let dated = |(film, &record): (usize, &u32)| Some((records[record as usize].year?, self.count(film)));
        let mut years: Vec<(u16, usize)> = self.order.iter().enumerate().filter_map(dated).collect();
        years.sort_unstable();
        let (total, mut passed) = (years.iter().map(|(_, count)| count).sum::<usize>(), 0);
        let is_past_half = |(_, count): &&(u16, usize)| {
            passed += count;
            2 * passed > total
        };
        years.iter().find(is_past_half).map_or(0, |&(year, _)| year)
    }

    pub fn mean_stars(&self) -> f32 {
        (self.by_user.values().iter().map(|it| f64::from(it.stars)).sum::<f64>() / self.ratings().max(1) as f64) as f32
    }

    /// Ratings of the data set, such as a held-out user's, in this corpus's numbering.
    pub fn translate(&self, ratings: &[Rating]) -> Vec<Rated> {
        ratings.iter().map(|rating| Rated { film: self.position[rating.film as usize], stars: rating.stars }).collect()
    }
}

pub fn taste_of(ratings: &[Rated]) -> Taste {
    Taste::new(ratings.iter().map(|rated| (rated.film, rated.stars)))
}
