//! Settings that are chosen on held-out training users, never on a test set.

use std::sync::OnceLock;

use matinee_engine::math::{RowSlices, add_scaled, top};
use matinee_engine::models::ease::strength;
use matinee_engine::{Engine, Film, Model};
use ndarray::Array2;
use rayon::prelude::*;

use super::ease::Moments;
use crate::corpus::Corpus;
use crate::numeric::{Seed, best_of};
use crate::visitors::{HISTORY_SHARE, HeldOut, Scenario, Visit};

/// The choices are made on at most this many visits.
const MOST_VISITS: usize = 1000;
/// Longer than a shown list, which makes the figure steadier.
const LENGTH: usize = 30;
const MOST_VISITS_PER_USER: usize = 4;
/// Of each visit's hidden ratings, this many are predicted.
const MOST_PREDICTIONS: usize = 20;

/// The ridge that is tried first is this times the cube root of the ratings; the others are a `RIDGE_RATIO` either side.
const RIDGE_SCALE: f32 = 4.0;
const RIDGE_RATIO: f32 = 2.5;
const VOTER_CHOICES: [usize; 5] = [30, 10, 60, 120, 250];
const PREDICTOR_CHOICES: [usize; 3] = [30, 15, 60];

/// For data too small to hold users out of.
const DEFAULT_RIDGE: f32 = 20.0;
const DEFAULT_NEIGHBOURS: Neighbours = Neighbours { voters: 30, predictors: 30 };

/// The first fit of a run chooses each, and the later ones follow it.
#[derive(Debug, Default)]
pub struct Settings {
    pub ease_ridge: OnceLock<f32>,
    pub neighbours: OnceLock<Neighbours>,
}

#[derive(Clone, Copy, Debug)]
pub struct Neighbours {
    /// Rows of the panel that vote on a list.
    pub voters: usize,
    /// Rows of the panel that predict a film's stars.
    pub predictors: usize,
}

fn visits(users: &[HeldOut], scenario: Scenario, seed: Seed) -> Vec<Visit> {
    let visit = |index: usize| users[index % users.len()].visit(scenario, &mut seed.at(index).random());
    (0..MOST_VISITS.min(MOST_VISITS_PER_USER * users.len())).map(visit).collect()
}

/// Summed in order, whatever the threads do.
fn total(visits: &[Visit], figure: impl Fn(&Visit) -> f64 + Sync + Send) -> f64 {
    visits.par_iter().map(figure).collect::<Vec<f64>>().iter().sum()
}

/// The ridge, and the weights that it gives.
pub fn choose_ease_ridge(moments: &Moments, corpus: &Corpus, users: &[HeldOut], seed: Seed) -> (f32, Array2<f32>) {
    if users.is_empty() {
        return (DEFAULT_RIDGE, moments.weights(DEFAULT_RIDGE));
    }
    let typical = RIDGE_SCALE * (corpus.ratings() as f32).cbrt();
    let visits = visits(users, Scenario::History(HISTORY_SHARE), seed);
    let loss = |weights: &Array2<f32>| {
        -total(&visits, |visit| {
            let mut scores = vec![0.0; weights.ncols()];
            for &rated in visit.taste.rated().iter().filter(|rated| (rated.film as usize) < weights.ncols()) {
                add_scaled(&mut scores, strength(rated), weights.row_slice(rated.film as usize));
            }
            visit.ndcg(top(&scores, LENGTH, |film| visit.taste.is_open(film)).iter().map(|it| it.film), LENGTH)
        })
    };
    let ridges = [typical, typical / RIDGE_RATIO, typical * RIDGE_RATIO];
    let mut tried: Vec<(f32, Array2<f32>)> = ridges.par_iter().map(|&ridge| (ridge, moments.weights(ridge))).collect();
    tried.swap_remove(best_of(0..tried.len(), |at| loss(&tried[at].1)))
}

impl Neighbours {
    pub fn choose(mut engine: Engine, users: &[HeldOut], seed: Seed) -> Self {
        if users.is_empty() || engine.models.panel.is_empty() {
            return DEFAULT_NEIGHBOURS;
        }
        let [mut mixed, histories] =
            [Scenario::Favourites(3), Scenario::History(HISTORY_SHARE)].map(|it| visits(users, it, seed));
        let half = mixed.len() / 2;
        mixed.truncate(half);
        mixed.extend(histories.into_iter().take(half));
        let voters = best_of(VOTER_CHOICES, |voters| {
            engine.models.panel.voters = voters;
            -total(&mixed, |visit| {
                visit.ndcg(
                    engine.rank(Model::UserKnn, &visit.taste, &visit.filter, LENGTH).iter().map(|it| it.film),
                    LENGTH,
                )
            })
        });
        let predictors = best_of(PREDICTOR_CHOICES, |predictors| {
            engine.models.panel.predictors = predictors;
            total(&mixed[half..], |visit| {
                let hidden = &visit.hidden[..visit.hidden.len().min(MOST_PREDICTIONS)];
                let films: Vec<Film> = hidden.iter().map(|rated| rated.film).collect();
                let stars = engine.predict(Model::UserKnn, &visit.taste, &films);
                stars.iter().zip(hidden).map(|(stars, rated)| f64::from(stars - rated.stars).powi(2)).sum()
            })
        });
        Self { voters, predictors }
    }
}
