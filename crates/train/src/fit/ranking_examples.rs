//! What the default ranking learns from: visits of users whom the models beneath it never saw.

use std::ops::Range;

use matinee_engine::Engine;
use matinee_engine::math::RowSlices;
use matinee_engine::models::hybrid::{Gates, INPUT_COUNT, MIN_CANDIDATES, Signals};
use ndarray::Array2;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::numeric::{Random, Seed, from_rows};
use crate::visitors::{HeldOut, Scenario, Visit, discovery_cutoff};

pub const SEED_NAME: &str = "ranker";
/// Below this, a network would learn the quirks of a few people, and the fixed blend does better.
const FEWEST_USERS: usize = 60;
const MOST_EXAMPLES: usize = 12_000;
/// Besides, of users from before a fold's ratings end.
const MOST_PAST_EXAMPLES: usize = 8000;
const MOST_EXAMPLES_PER_USER: usize = 12;
/// The share of visits that are about new films, for a user who liked any.
const NEW_FILMS_SHARE: f64 = 0.35;
/// Of the visits about new films, the share that give new favourites.
const NEW_FAVOURITES_SHARE: f64 = 0.6;
/// Of the other visits, the share that give favourites; of the histories that remain, the share that are long.
const FAVOURITES_SHARE: f64 = 0.5;
const LONG_HISTORY_SHARE: f64 = 0.85;
/// The share of a user's ratings that a history gives.
const LONG_HISTORY: Range<f32> = 0.6..0.9;
const SHORT_HISTORY: Range<f32> = 0.02..0.6;
const MOST_FAVOURITES: f32 = 18.0;
/// Above 1, few favourites are drawn more often than on a logarithmic scale.
const FAVOURITES_SKEW: f32 = 1.5;
/// A long list has candidates that a short one never meets, and none may come out on top by accident. So this share of
/// the full examples also have a sample of them.
const DEEP_SHARE: f64 = 0.6;
const DEEP_CANDIDATES: usize = 500;
const DEEP_SAMPLE: usize = 150;
const LEADING_CANDIDATES: usize = 40;

/// One visitor's candidates.
pub struct Example {
    pub inputs: Array2<f32>,
    pub gates: Gates,
    /// Each candidate's score before the network's correction.
    pub blend: Vec<f32>,
    /// What each candidate would add to the visitor's NDCG in first place.
    pub gains: Vec<f32>,
}

fn visit(user: &HeldOut, cutoff: u32, random: &mut Random) -> Visit {
    let likes = user.ratings.iter().filter(|rated| rated.is_like()).count();
    let few = |random: &mut Random| MOST_FAVOURITES.powf(random.random::<f32>().powf(FAVOURITES_SKEW)) as usize;
    let new_likes = user.new_likes();
    // What a few favourites said of someone in the past is mostly when they came, so those users give histories.
    let (scenario, discovery_share) = if new_likes > 0 && random.random_bool(NEW_FILMS_SHARE) {
        if random.random_bool(NEW_FAVOURITES_SHARE) {
            (Scenario::NewFavourites(few(random).min(new_likes)), 0.3)
        } else {
            (Scenario::NewFilms, 0.0)
        }
    } else if !user.is_from_the_past() && random.random_bool(FAVOURITES_SHARE) {
        (Scenario::Favourites(few(random).min(likes * 2 / 3)), 0.1)
    } else if random.random_bool(LONG_HISTORY_SHARE) {
        (Scenario::History(random.random_range(LONG_HISTORY)), 0.5)
    } else {
        (Scenario::History(random.random_range(SHORT_HISTORY)), 0.3)
    };
    let visit = user.visit(scenario, random);
    // Filters and the obscurity control reach deep into the ranking, so it must be right there too.
    if random.random_bool(discovery_share) {
        visit.beyond(random.random_range(cutoff / 2..=cutoff * 3 / 2))
    } else {
        visit
    }
}

fn example(engine: &Engine, user: &HeldOut, random: &mut Random) -> Option<Example> {
    let visit = visit(user, discovery_cutoff(engine), random);
    if visit.targets.is_empty() {
        return None;
    }
    let signals = Signals::new(engine, &visit.taste);
    let candidates = |depth| signals.candidates(depth, |film| visit.admits(engine, film));
    let mut films = candidates(MIN_CANDIDATES);
    // Only the top of a list is seen, so half of the examples are about that alone.
    if random.random_bool(0.5) {
        films = signals.ranked(films).iter().take(LEADING_CANDIDATES).map(|scored| scored.film).collect();
    } else if random.random_bool(DEEP_SHARE) {
        films.extend(candidates(DEEP_CANDIDATES).sample(random, DEEP_SAMPLE));
        films.sort_unstable();
        films.dedup();
    }
    let gain = 1.0 / visit.ideal_gain(10) as f32;
    let gains: Vec<f32> = films.iter().map(|&film| if visit.is_target(film) { gain } else { 0.0 }).collect();
    let inputs = from_rows(INPUT_COUNT, films.iter().map(|&film| signals.inputs(film)));
    gains.contains(&gain).then(|| Example {
        blend: inputs.row_slices().map(|row| row[0]).collect(),
        inputs,
        gates: signals.gates,
        gains,
    })
}

/// None if there are too few to learn from.
pub fn draw(users: &[(&Engine, &HeldOut)], seed: Seed) -> Vec<Example> {
    if users.len() < FEWEST_USERS {
        return Vec::new();
    }
    let (past, others): (Vec<_>, Vec<_>) = users.iter().partition(|(_, user)| user.is_from_the_past());
    let spread = |users: Vec<_>, most: usize| {
        let count = most.min(MOST_EXAMPLES_PER_USER * users.len());
        (0..count).map(move |index| users[index * users.len() / count])
    };
    let drawn: Vec<(&Engine, &HeldOut)> =
        spread(others, MOST_EXAMPLES).chain(spread(past, MOST_PAST_EXAMPLES)).collect();
    let draw = |index: usize| {
        let (engine, user) = drawn[index];
        example(engine, user, &mut seed.at(index).random())
    };
    let examples: Vec<Example> = (0..drawn.len()).into_par_iter().filter_map(draw).collect();
    if examples.len() < FEWEST_USERS { Vec::new() } else { examples }
}
