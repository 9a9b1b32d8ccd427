//! Boils the whole chain down to one vector per film.
//!
//! Averaging the sampled vectors would blur them, because the chain is free to rotate. What a rotation leaves alone is
//! the covariance between two films' ratings, so that is averaged, as a running low-rank sketch, and then factored.

use faer::Accum;
use matinee_engine::math::{RowSlices, Steps, add_scaled, dot};
use matinee_engine::models::Factors;
use ndarray::{Array2, aview1};

use super::gibbs::Block;
use super::prior::{BIAS, RANK};
use crate::corpus::Corpus;
use crate::fit::plan::FactorSize;
use crate::numeric::{eigen, from_rows, gram, multiply_into, product, quantised, spd_inverse};

const BIAS_STEP: f32 = 0.02;
const NOISE_STEP: f32 = 0.15;
const VECTOR_STEP: f32 = 0.03;
/// How much more the sketch cares for a film with more ratings.
const IMPORTANCE_POWER: f32 = 0.35;
/// In squared stars, however much of a film's variance its vector explains.
const LEAST_NOISE: f32 = 0.05;

pub struct Posterior {
    size: FactorSize,
    /// How much each row of the sketch matters. After the films comes one row for the average film.
    importance: Vec<f32>,
    sketch: Array2<f32>,
    /// The sums below are over all observed sweeps.
    observed: usize,
    /// Each row's stars as a linear function of a user's side information.
    expectations: Array2<f32>,
    biases: Vec<f32>,
    /// The variance of each film's ratings among users who are alike in their side information.
    variances: Vec<f32>,
    counts: Vec<usize>,
}

impl Posterior {
    pub fn new(corpus: &Corpus, size: FactorSize, user_features: usize) -> Self {
        let rows = size.films + 1;
        let importance = (0..rows)
            .map(|film| if film < size.films { (corpus.count(film) as f32 + 1.0).powf(IMPORTANCE_POWER) } else { 1.0 });
        Self {
            size,
            importance: importance.collect(),
            sketch: Array2::zeros((rows, size.dimensions + RANK)),
            observed: 0,
            expectations: Array2::zeros((rows, user_features)),
            biases: vec![0.0; corpus.films()],
            variances: vec![0.0; size.films],
            counts: (0..size.films).map(|film| corpus.count(film)).collect(),
        }
    }

    pub fn observe(&mut self, users: &Block, films: &Block) {
        let covered = self.size.films;
        let mut loadings = from_rows(RANK, films.centres.row_slices().take(covered));
        let average: Vec<f32> =
            (0..RANK).map(|at| loadings.row_slices().map(|row| row[at]).sum::<f32>() / covered as f32).collect();
        loadings.push_row(aview1(&average)).expect("the average is as wide as a row");
        loadings.column_mut(BIAS).fill(1.0);
        multiply_into(&mut self.expectations, Accum::Add, loadings.view(), users.prior.weights.t());

        let mut usual_user: Vec<f32> = users.prior.weights.row_slice(0).to_vec();
        let usual_bias = std::mem::take(&mut usual_user[BIAS]);
        for (bias, centre) in self.biases.iter_mut().zip(films.centres.row_slices()) {
            *bias += centre[BIAS] + dot(centre, &usual_user) + usual_bias;
        }

        loadings *= &aview1(&users.prior.precisions.map(|precision| precision.sqrt().recip()));
        let usual_precision = users.precisions.len() as f32 / users.precisions.iter().map(|it| it.recip()).sum::<f32>();
        for (film, variance) in self.variances.iter_mut().enumerate() {
            let doubts = films
                .vectors
                .row_slice(film)
                .iter()
                .zip(films.centres.row_slice(film))
                .map(|(drawn, centre)| (drawn - centre).powi(2));
            let doubt = doubts
                .enumerate()
                .map(|(at, doubt)| if at == BIAS { doubt } else { doubt / users.prior.precisions[at] });
            let explained = dot(loadings.row_slice(film), loadings.row_slice(film));
            *variance += explained + doubt.sum::<f32>() + 1.0 / (usual_precision * films.precisions[film]);
        }

        self.absorb(&loadings);
        self.observed += 1;
    }

    fn absorb(&mut self, loadings: &Array2<f32>) {
        let width = self.sketch.ncols();
        let mut joined = Array2::zeros((loadings.nrows(), width + RANK));
        let rows = self.sketch.row_slices().zip(loadings.row_slices()).zip(&self.importance);
        for (joined, ((sketch, loadings), &importance)) in joined.row_slices_mut().zip(rows) {
            joined[..width].copy_from_slice(sketch);
            add_scaled(&mut joined[width..], importance, loadings);
        }
        self.sketch = product(joined.view(), eigen(&gram(&joined), width).1.view());
    }

    pub fn into_model(self, mean: f32) -> Factors {
        let (FactorSize { films, dimensions, .. }, observed) = (self.size, self.observed as f32);
        let scale = observed.sqrt().recip();
        let weighted =
            Array2::from_shape_fn((films + 1, dimensions), |(row, column)| self.sketch.row_slice(row)[column] * scale);
        let vectors = Array2::from_shape_fn((films + 1, dimensions), |(row, column)| {
            weighted.row_slice(row)[column] / self.importance[row]
        });

        // The visitor's prior mean: the expectations, but for their constant, which the biases hold, in these vectors.
        let features = self.expectations.ncols() - 1;
        let expectations = Array2::from_shape_fn((films + 1, features), |(row, column)| {
            self.expectations.row_slice(row)[column + 1] * self.importance[row] / observed
        });
        let mut moments = gram(&weighted);
        let ridge = 1e-5 * moments[(0, 0)] + 1e-6;
        moments.diag_mut().mapv_inplace(|cell| cell + ridge);
        let prior = product(spd_inverse(&moments).view(), product(weighted.t(), expectations.view()).view());

        let noise = |(variance, row): (&f32, &[f32])| (variance / observed - dot(row, row)).max(LEAST_NOISE).ln();
        Factors {
            mean,
            biases: Steps::new(BIAS_STEP, self.biases.iter().map(|bias| bias / observed)),
            // Rounding costs in proportion to how often a film is rated.
            vectors: quantised(&vectors, films, |film| VECTOR_STEP * (self.counts[film] as f32 + 1.0).powf(-0.25)),
            common: vectors.row_slice(films).to_vec(),
            log_noise: Steps::new(NOISE_STEP, self.variances.iter().zip(vectors.row_slices()).map(noise)),
            prior,
            ridge: 1.0,
            ..Factors::default()
        }
    }
}
