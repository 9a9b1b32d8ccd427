//! How many users would rate each film if they all came today.
//!
//! A film's share of the users has a gamma prior, whose mean follows from its votes elsewhere. Its ratings, among the
//! users who could have seen it, then update that. So a film with many ratings goes by those, and one that came out
//! after the ratings end goes by the prior alone.

mod outside;

use std::collections::HashMap;

use matinee_engine::math::{dot, mean_and_spread};
use ndarray::{Array1, Array2, arr1};
pub use outside::{OutsideVotes, outside_votes};

use crate::dataset::{FilmRecord, Rating};
use crate::numeric::spd_inverse;
use crate::timeline::{Timeline, reach};

/// The prior is worth this many ratings: more where tastes will have moved on since the ratings end.
const PRIOR_RATINGS: f32 = 1.0;
const LATER_PRIOR_RATINGS: f32 = 4.0;
/// Fewer users are scaled up to this many, so that expected raters tell films apart in a small data set too.
pub const FEWEST_USERS: usize = 300;
/// So few votes say nothing, and a mean counts half with `HALF_TRUST_VOTES`.
const NOISE_VOTES: f32 = 10.0;
const HALF_TRUST_VOTES: f32 = 200.0;
/// The weights of [`features`] where there are no ratings to fit them: the best-known film has half of the users, the
/// others follow in proportion to their votes, and a film without any has one user in a thousand.
const USUAL_WEIGHTS: [f32; FEATURES] = [-0.7, 1.0, 0.0, -6.9];
const FEATURES: usize = 4;
const RIDGE: f32 = 3.0;
const ITERATIONS: usize = 12;
/// A film's prior share of the users levels off towards this, however many votes it has.
const HIGHEST_SHARE: f32 = 0.7;

/// For each film, in the data set's order.
pub struct Fame {
    pub expected_raters: Vec<f32>,
    /// The logarithm of the prior's mean.
    pub prior_shares: Vec<f32>,
}

fn features(films: &[FilmRecord]) -> Vec<[f32; FEATURES]> {
    let votes = outside_votes(films);
    let most = votes.iter().flatten().map(|it| it.count).fold(0.0, f32::max);
    let usual_mean = mean_and_spread(votes.iter().flatten().filter_map(|it| it.mean)).0;
    let row = |votes: &Option<OutsideVotes>| match *votes {
        Some(OutsideVotes { count, mean }) => {
            let acclaim = mean.map_or(0.0, |mean| (mean - usual_mean) * count / (count + HALF_TRUST_VOTES));
            [1.0, ((count + NOISE_VOTES) / (most + NOISE_VOTES)).ln(), acclaim, 0.0]
        }
        None => [0.0, 0.0, 0.0, 1.0],
    };
    votes.iter().map(row).collect()
}

/// Negative binomial regression of the raters on the features, by Fisher scoring.
fn prior_weights(features: &[[f32; FEATURES]], raters: &[f32], exposures: &[f32]) -> Array1<f32> {
    let mut weights = arr1(&USUAL_WEIGHTS);
    for _ in 0..ITERATIONS {
        let (mut information, mut slope) =
            (Array2::<f32>::eye(FEATURES) * RIDGE, (arr1(&USUAL_WEIGHTS) - &weights) * RIDGE);
        let current = weights.to_vec();
        for ((row, raters), exposure) in features.iter().zip(raters).zip(exposures).filter(|(_, it)| **it > 0.0) {
            let expected = exposure * dot(row, &current).exp();
            let damping = 1.0 + expected / LATER_PRIOR_RATINGS;
            for (first, &a) in row.iter().enumerate() {
                slope[first] += a * (raters - expected) / damping;
                row.iter()
                    .enumerate()
                    .for_each(|(second, b)| information[(first, second)] += a * b * expected / damping);
            }
        }
        // The share of the diagonal keeps collinear features from breaking the factorisation in 32 bits.
        information.diag_mut().mapv_inplace(|cell| cell * 1.001);
        let step = spd_inverse(&information).dot(&slope);
        weights.scaled_add(step.fold(1.0, |longest: f32, it| longest.max(it.abs())).recip(), &step);
    }
    weights
}

impl Fame {
    /// Only ratings of films that are `kept` count.
    pub fn new(films: &[FilmRecord], users: &[&[Rating]], kept: &[bool], timeline: Option<&Timeline>) -> Self {
        let mut raters = vec![0.0; films.len()];
        for (user, ratings) in users.iter().enumerate() {
            let weight = timeline.map_or(1.0, |timeline| timeline.weights[user]);
            ratings.iter().filter(|it| kept[it.film as usize]).for_each(|it| raters[it.film as usize] += weight);
        }
        let mut by_year = HashMap::new();
        let mut exposure = |film: &FilmRecord| {
            let Some(Timeline { last_heard, weights, .. }) = timeline else { return users.len() as f32 };
            let reached = || last_heard.iter().zip(weights).map(|(&at, weight)| weight * reach(at, film.year)).sum();
            *by_year.entry(film.year).or_insert_with(reached)
        };
        let exposures: Vec<f32> = films.iter().zip(&raters).map(|(film, &raters)| exposure(film).max(raters)).collect();

        let features = features(films);
        let weights = prior_weights(&features, &raters, &exposures).to_vec();
        let share = |row: &[f32; FEATURES]| ((-dot(row, &weights)).exp() + HIGHEST_SHARE.recip()).recip();
        let shares: Vec<f32> = features.iter().map(share).collect();
        let strength = if timeline.is_some() { LATER_PRIOR_RATINGS } else { PRIOR_RATINGS };
        let crowd = users.len().max(FEWEST_USERS) as f32;
        let expected = |film: usize| crowd * (raters[film] + strength) / (exposures[film] + strength / shares[film]);
        Self {
            expected_raters: (0..films.len()).map(expected).collect(),
            prior_shares: shares.iter().map(|share| share.ln()).collect(),
        }
    }
}
