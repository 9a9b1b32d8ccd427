//! Cross-validated searches over a model's settings. They see training ratings only.

use anyhow::Result;
use matinee_engine::columns::Lists;
use matinee_engine::models::Panel;
use matinee_engine::{Film, Rated};
use rayon::prelude::*;
use serde::Serialize;

use super::metrics::{Estimate, Mean};
use super::split::Split;
use crate::corpus::{Corpus, Disclosure, by_user, taste_of};
use crate::dataset::{Dataset, Rating};
use crate::fit::factors::sgd;
use crate::fit::ladder::Ladder;
use crate::fit::spectral;
use crate::numeric::Seed;

const GRID_FOLDS: usize = 3;
const SPECTRAL_FOLDS: usize = 10;
const EPOCHS: usize = 30;
/// A study of a larger data set uses its first users, up to this many ratings.
const MOST_RATINGS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct GridPoint {
    pub settings: sgd::Settings,
    /// In stars.
    pub rmse: f64,
}

/// SGD's RMSE over dimensions, penalties and rates.
pub fn sgd_grid(corpus: &Corpus, seed: Seed) -> Vec<GridPoint> {
    let users = (0..corpus.users()).take_while(|&user| corpus.by_user.span(user).end <= MOST_RATINGS).count();
    let side = |fold: usize, tested: bool| -> Lists<Rated> {
        let is_tested =
            move |user: usize, rated: &Rated| seed.at(user << 32 | rated.film as usize).0 as usize % GRID_FOLDS == fold;
        (0..users)
            .map(|user| corpus.by_user.row(user).iter().copied().filter(move |it| is_tested(user, it) == tested))
            .collect()
    };
    let folds: Vec<_> = (0..GRID_FOLDS).map(|fold| (side(fold, false), side(fold, true))).collect();
    let point = |settings: sgd::Settings| {
        let mut squares = Mean::default();
        for (training, test) in &folds {
            let fitted = sgd::fit(training, corpus.films(), settings, seed);
            for (user, ratings) in test.rows().enumerate() {
                ratings
                    .iter()
                    .for_each(|it| squares.add(f64::from(fitted.predict(user, it.film as usize) - it.stars).powi(2)));
            }
        }
        GridPoint { settings, rmse: squares.estimate().unwrap_or_default().value.sqrt() }
    };
    let mut grid = Vec::new();
    for dimensions in [16, 32, 64] {
        for penalty in [0.03, 0.06, 0.1, 0.15] {
            grid.extend([0.015, 0.04].map(|rate| sgd::Settings { dimensions, penalty, rate, epochs: EPOCHS }));
        }
    }
    grid.into_par_iter().map(point).collect()
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SpectralPoint {
    /// `k`
    pub clusters: usize,
    /// `p`
    pub neighbours: usize,
    /// In stars squared.
    pub mse: Estimate,
}

/// The spectral model's MSE over `k` at the usual `p`, and over `p` at the usual `k`, by cross-validation.
pub fn spectral_curves(dataset: &Dataset, ratings: &[Rating], seed: Seed) -> Result<Vec<SpectralPoint>> {
    const VALUES: [usize; 5] = [2, 5, 10, 20, 40];
    let mut points: Vec<(usize, usize, Mean)> = Vec::new();
    for clusters in VALUES {
        let neighbours = VALUES.into_iter().filter(|&it| clusters == spectral::CLUSTERS || it == spectral::NEIGHBOURS);
        points.extend(neighbours.map(|neighbours| (clusters, neighbours, Mean::default())));
    }
    for trial in
        Split::KFold(SPECTRAL_FOLDS).trials(&dataset.films, &ratings[..ratings.len().min(MOST_RATINGS)], seed)?
    {
        let corpus = Corpus::new(&dataset.films, &by_user(&trial.training), Disclosure::Published);
        let biases = Ladder::fit(&dataset.films, &trial.training, seed).model(&corpus.order);
        let visitors: Vec<_> = super::tested_users(&trial)
            .map(|(known, test)| (taste_of(&corpus.translate(known)), corpus.translate(test)))
            .collect();
        points.par_chunk_by_mut(|a, b| a.0 == b.0).for_each(|points| {
            let mut model = spectral::fit(
                &corpus,
                corpus.head_with_ratings(crate::fit::plan::FEWEST_SPECTRAL_RATINGS),
                &Panel::default(),
                points[0].0,
                seed,
            );
            for (_, neighbours, squares) in points {
                model.neighbours = *neighbours;
                for (taste, test) in &visitors {
                    let films: Vec<Film> = test.iter().map(|rated| rated.film).collect();
                    for (stars, rated) in model.predict(&biases, taste, &films).into_iter().zip(test) {
                        squares.add(f64::from(dataset.scale.clamp_stars(stars) - rated.stars).powi(2));
                    }
                }
            }
        });
    }
    let point = |(clusters, neighbours, squares): (_, _, Mean)| SpectralPoint {
        clusters,
        neighbours,
        mse: squares.estimate().unwrap_or_default(),
    };
    Ok(points.into_iter().map(point).collect())
}
