//! EASE: one ridge inverse with a zero diagonal, pruned by magnitude.

use matinee_engine::columns::Lists;
use matinee_engine::math::RowSlices;
use matinee_engine::models::Ease;
use matinee_engine::models::ease::strength;
use matinee_engine::{Engine, Film, Rated};
use ndarray::{Array2, aview1};
use rayon::prelude::*;

use super::job::{Fit, Job};
use super::plan::{FEWEST_EASE_RATINGS, scaled_to_fit};
use super::settings;
use crate::corpus::{Corpus, Disclosure};
use crate::numeric::{ParRowSlices, from_rows, product, quantile, spd_inverse};

/// Users whose ratings are multiplied at a time: few enough to stay in the cache.
const BLOCK_USERS: usize = 4096;
/// The first films have most of the ratings, so threads take few at a time.
const FILMS_PER_TASK: usize = 32;
/// A sample of a much-rated film's raters proves the quorum; a pair that it misses is only withheld needlessly.
const SAMPLED_RATERS: usize = 4000;
const PREVIEW_WEIGHTS_PER_FILM: usize = 20;
/// A row of zeros is no larger than this.
const EMPTY_ROW: f32 = 0.0011;
/// The bar for pruning is a quantile of about this many weights.
const SAMPLED_WEIGHTS: usize = 500_000;
/// The smallest weight that a usual row keeps is this many steps of the quantiser.
const STEPS_TO_THE_BAR: f32 = 1.5;

/// The products of the ratings, on whichever side is smaller. They serve every ridge that is tried.
pub enum Moments {
    Films(Array2<f32>),
    Users { ratings: Array2<f32>, gram: Array2<f32> },
}

/// Adds the products of each row's values, from the diagonal on.
fn add_upper_triangle(gram: &mut Array2<f32>, rows: &Lists<(Film, f32)>) {
    let places: Lists<u32> = (0..rows.len()).map(|row| rows.span(row).map(|place| place as u32)).collect();
    // For each film, the stretches of the rows that begin with it.
    let stretches = places.transposed(gram.nrows(), |row, place| {
        (rows.values()[place as usize].0 as usize, (place, rows.span(row).end as u32))
    });
    gram.par_row_slices_mut().enumerate().with_max_len(FILMS_PER_TASK).for_each(|(film, sums)| {
        for &(start, end) in stretches.row(film) {
            let stretch = &rows.values()[start as usize..end as usize];
            let own = stretch[0].1;
            stretch.iter().for_each(|&(other, value)| sums[other as usize] += own * value);
        }
    });
}

impl Moments {
    pub fn new(corpus: &Corpus, user_weights: &[f32], head: usize) -> Self {
        let strength = |user: usize, rated: Rated| {
            let is_well_rated = corpus.count(rated.film as usize) >= FEWEST_EASE_RATINGS;
            if is_well_rated { user_weights[user] * strength(rated) } else { 0.0 }
        };
        if corpus.users() < head {
            let mut ratings = Array2::zeros((corpus.users(), head));
            for (user, row) in ratings.row_slices_mut().enumerate() {
                corpus.head_of(user, head).iter().for_each(|&rated| row[rated.film as usize] = strength(user, rated));
            }
            return Self::Users { gram: product(ratings.view(), ratings.t()), ratings };
        }
        let mut gram = Array2::zeros((head, head));
        for first in (0..corpus.users()).step_by(BLOCK_USERS) {
            let rows = (first..corpus.users().min(first + BLOCK_USERS))
                .map(|user| corpus.head_of(user, head).iter().map(move |&it| (it.film, strength(user, it))));
            add_upper_triangle(&mut gram, &rows.collect());
        }
        Self::Films(gram)
    }

    /// Dense weights: row `i` is what film `i` says of each other film.
    pub fn weights(&self, ridge: f32) -> Array2<f32> {
        let ridged_inverse = |gram: &Array2<f32>| {
            let mut gram = gram.clone();
            gram.diag_mut().mapv_inplace(|cell| cell + ridge);
            spd_inverse(&gram)
        };
        // Any multiple of the inverse will do, since each column is divided by its diagonal.
        let mut inverse = match self {
            Self::Films(gram) => ridged_inverse(gram),
            Self::Users { ratings, gram } => {
                let dual = product(ridged_inverse(gram).view(), ratings.view());
                let mut negated = product(ratings.t(), dual.view());
                negated.diag_mut().mapv_inplace(|cell| cell - 1.0);
                negated
            }
        };
        let scales: Vec<f32> = inverse.diag().iter().map(|cell| -1.0 / cell).collect();
        inverse *= &aview1(&scales);
        inverse.diag_mut().fill(0.0);
        inverse
    }
}

/// Zeroes the weight between two films that too few users rated both of.
fn withhold_rare_pairs(weights: &mut Array2<f32>, corpus: &Corpus) {
    if corpus.disclosure == Disclosure::Published {
        return;
    }
    let (head, quorum) = (weights.ncols(), corpus.disclosure.quorum());
    weights.par_row_slices_mut().enumerate().for_each(|(film, row)| {
        let mut shared = vec![0; head];
        for &(user, _) in corpus.by_film.row(film).iter().take(SAMPLED_RATERS) {
            corpus.head_of(user as usize, head).iter().for_each(|rated| shared[rated.film as usize] += 1);
        }
        row.iter_mut().zip(shared).filter(|(_, users)| *users < quorum).for_each(|(weight, _)| *weight = 0.0);
    });
}

/// Keeps about `cells` weights, negative ones too.
fn pruned(weights: &Array2<f32>, cells: usize) -> Ease {
    let head = weights.ncols();
    // Part of each row's size is divided out, or rarely rated films would lose their rows to the much-rated ones.
    let size = |row: &[f32]| (row.iter().map(|weight| weight * weight).sum::<f32>() + 1e-12).powf(0.25);
    let sizes: Vec<f32> = weights.row_slices().map(size).collect();
    let stride = (weights.cells().len() / SAMPLED_WEIGHTS) | 1;
    let mut sample: Vec<f32> =
        (0..weights.cells().len()).step_by(stride).map(|at| weights.cells()[at].abs() / sizes[at / head]).collect();
    let bar = quantile(&mut sample, (1.0 - cells as f32 / weights.cells().len() as f32).max(0.0));

    let largest = weights.cells().iter().fold(0.0, |largest, weight| weight.abs().max(largest));
    let usual_size = quantile(&mut Vec::from_iter(sizes.iter().copied().filter(|&size| size > EMPTY_ROW)), 0.5);
    let step = (bar * usual_size / STEPS_TO_THE_BAR).max(largest / f32::from(i8::MAX)).max(1e-9);
    let kept = weights.row_slices().zip(&sizes).map(|(row, &size)| {
        let large = (0..).zip(row).filter(move |(_, weight)| weight.abs() > bar * size);
        large.map(|(film, weight)| (film, (weight / step).round() as i8)).filter(|&(_, steps)| steps != 0)
    });
    Ease::new(&kept.collect(), step)
}

/// Prunes the weights until they fit into `room` bytes.
pub fn pruned_to_fit(weights: &Array2<f32>, planned: usize, room: usize) -> Ease {
    let mut cells = planned;
    while cells > 0 {
        let ease = pruned(weights, cells);
        let bytes = matinee_engine::pack::encode(&ease).1.len();
        if bytes <= room {
            return ease;
        }
        cells = scaled_to_fit(cells, bytes, room);
    }
    Ease::default()
}

impl Fit for Ease {
    fn fit(job: &Job, _: &Engine) -> Self {
        if job.plan.ease_films < 2 {
            return Self::default();
        }
        let moments = Moments::new(job.corpus, &job.audience().user_weights, job.plan.ease_films);
        let chosen = &job.run.settings.ease_ridge;
        let mut weights = chosen.get().map(|&ridge| moments.weights(ridge)).unwrap_or_else(|| {
            let (ridge, weights) =
                settings::choose_ease_ridge(&moments, job.corpus, job.validation_users, job.seed.named("ridge"));
            chosen.get_or_init(|| ridge);
            weights
        });
        withhold_rare_pairs(&mut weights, job.corpus);
        pruned(job.ease_weights.get_or_init(|| weights), job.plan.ease_weights)
    }

    fn preview(&self, job: &Job, films: usize) -> Self {
        let Some(weights) = job.ease_weights.get() else { return Self::default() };
        let head = weights.ncols().min(films / 2);
        pruned(
            &from_rows(head, weights.row_slices().take(head)),
            (PREVIEW_WEIGHTS_PER_FILM * films).min(job.plan.ease_weights),
        )
    }

    fn films(&self) -> Option<usize> {
        Some(self.len())
    }
}
