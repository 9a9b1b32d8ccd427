//! Who watched what, reduced to a unit vector per film.

use matinee_engine::columns::Lists;
use ndarray::{Array1, Array2, ArrayViewMut1, Axis};

use super::cold_start::ColdStart;
use super::leverage::{self, Bounded};
use super::plan::AUDIENCE_DIMENSIONS;
use crate::corpus::Corpus;
use crate::numeric::{Seed, SparseMatrix, Svd, unit_rows};
use crate::timeline::Timeline;

/// With this many ratings, a film's vector is half its own and half predicted.
const HALF_TRUST_RATINGS: f32 = 4.0;
/// Users are cut into this many cohorts by when they were last heard from, and the first few are the earlier ones.
const COHORTS: usize = 5;
const EARLIER_COHORTS: usize = 3;
/// Added to a user's count of ratings, and to a film's, before either is discounted by it.
const USER_RATINGS_PRIOR: f32 = 20.0;
const FILM_RATINGS_PRIOR: f32 = 5.0;
const WHITENING: f32 = 0.7;

pub struct AudienceSpace {
    /// A vector for every film, of length 1 or less: the fewer its ratings, the more it is predicted from content.
    pub films: Array2<f32>,
    /// Less for a user from long ago, and for one of a private pack whose taste is so singular that a model would learn
    /// it by heart. Their squares are what counts in a sum of squares.
    pub user_weights: Vec<f32>,
}

/// Heavy users and much-rated films count less, or they would be all that the leading dimensions describe.
fn raters(corpus: &Corpus) -> Lists<(u32, f32)> {
    let weight = |(user, row): (usize, &[_])| (corpus.recency(user) / (row.len() as f32 + USER_RATINGS_PRIOR)).sqrt();
    let user_weights: Vec<f32> = corpus.by_user.rows().enumerate().map(weight).collect();
    let rows = corpus.by_film.rows().map(|raters| {
        let (film_weight, user_weights) = ((raters.len() as f32 + FILM_RATINGS_PRIOR).powf(-0.25), &user_weights);
        raters.iter().map(move |&(user, _)| (user, film_weight * user_weights[user as usize]))
    });
    rows.collect()
}

fn project_out(mut vector: ArrayViewMut1<f32>, unit: &Array1<f32>) {
    let along = vector.dot(unit);
    vector.scaled_add(-along, unit);
}

/// Films that were in cinemas together were rated by the same people, because those people were there then. This takes
/// out the directions that set each cohort of earlier users apart from the rest.
fn remove_cohorts(svd: &mut Svd, Timeline { last_heard, .. }: &Timeline) {
    let mut users = Vec::from_iter(0..last_heard.len());
    users.sort_by(|&a, &b| last_heard[a].total_cmp(&last_heard[b]));
    let mean = |users: &[usize]| svd.columns.select(Axis(0), users).sum_axis(Axis(0)) / users.len() as f32;
    let mut removed: Vec<Array1<f32>> = Vec::new();
    for cohort in users.chunks(users.len().div_ceil(COHORTS)).take(EARLIER_COHORTS) {
        let mut direction = mean(cohort) - mean(&users);
        removed.iter().for_each(|earlier| project_out(direction.view_mut(), earlier));
        direction /= direction.dot(&direction).sqrt().max(f32::MIN_POSITIVE);
        svd.rows.rows_mut().into_iter().for_each(|film| project_out(film, &direction));
        removed.push(direction);
    }
}

fn unit_vectors(mut svd: Svd) -> Array2<f32> {
    svd.rows *= &svd.whitening(WHITENING);
    unit_rows(svd.rows)
}

/// The corpus must have ratings.
pub fn fit(corpus: &Corpus, cold_start: &ColdStart, seed: Seed) -> AudienceSpace {
    let Bounded { mut svd, mut user_weights } = leverage::svd(raters(corpus), corpus, AUDIENCE_DIMENSIONS, seed);
    user_weights.iter_mut().enumerate().for_each(|(user, weight)| *weight *= corpus.recency(user).sqrt());
    corpus.timeline.iter().for_each(|timeline| remove_cohorts(&mut svd, timeline));
    let mut films = unit_vectors(svd);
    cold_start.complete(corpus, &mut films, HALF_TRUST_RATINGS);
    AudienceSpace { films, user_weights }
}

/// At most this many dimensions, with every user at full weight: not for a pack.
pub fn leading_vectors(corpus: &Corpus, dimensions: usize, seed: Seed) -> Array2<f32> {
    unit_vectors(SparseMatrix::new(raters(corpus), corpus.users()).svd(dimensions.min(AUDIENCE_DIMENSIONS), seed))
}
