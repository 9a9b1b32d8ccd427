//! The prior of one side's vectors: a mean that is linear in the side information, and one precision per dimension.

use matinee_engine::math::RowSlices;
use ndarray::{Array2, aview1};
use rand::RngExt;
use rand_distr::Gamma;

use super::side::Side;
use crate::numeric::{Random, cholesky, from_rows, gaussian, gram, product, spd_inverse};

/// Sampled dimensions. The last is the bias.
pub const RANK: usize = 32;
pub const BIAS: usize = RANK - 1;
const INITIAL_PRECISION: f32 = 6.0;
const INITIAL_GROUP_PRECISION: f32 = 5.0;
/// The gamma hyperpriors of a dimension's precision, and of a group's.
const PRECISION_SHAPE: f32 = 2.0;
const PRECISION_RATE: f32 = 0.2;
const GROUP_SHAPE: f32 = 1.0;
const GROUP_RATE: f32 = 0.1;

pub fn gamma(shape: f32, rate: f32, random: &mut Random) -> f32 {
    random.sample(Gamma::new(shape, 1.0 / rate).expect("shape and rate are positive"))
}

pub struct Prior<'a> {
    side: &'a Side,
    /// The rows that have ratings, and their features.
    sampled: Vec<usize>,
    features: Array2<f32>,
    gram: Array2<f32>,
    /// Each group's precision relative to its dimension's: for the factors, then for the bias.
    group_precisions: [Vec<f32>; 2],
    /// One row per feature.
    pub weights: Array2<f32>,
    pub means: Array2<f32>,
    pub precisions: [f32; RANK],
}

impl<'a> Prior<'a> {
    pub fn new(side: &'a Side, sampled: Vec<usize>) -> Self {
        let features = from_rows(side.features.ncols(), sampled.iter().map(|&row| side.features.row_slice(row)));
        Self {
            side,
            sampled,
            gram: gram(&features),
            features,
            group_precisions: std::array::from_fn(|_| vec![INITIAL_GROUP_PRECISION; side.group_widths.len()]),
            weights: Array2::zeros((side.features.ncols(), RANK)),
            means: Array2::zeros((side.features.nrows(), RANK)),
            // Unequal from the start, so that the strong directions of taste settle into the first dimensions.
            precisions: std::array::from_fn(|dimension| {
                INITIAL_PRECISION + if dimension == BIAS { 0.0 } else { dimension as f32 }
            }),
        }
    }

    fn feature_groups(&self) -> Vec<usize> {
        self.side
            .group_widths
            .iter()
            .enumerate()
            .flat_map(|(group, &width)| std::iter::repeat_n(group, width))
            .collect()
    }

    pub fn resample(&mut self, vectors: &Array2<f32>, random: &mut Random) {
        let groups = self.feature_groups();
        let sampled = from_rows(RANK, self.sampled.iter().map(|&row| vectors.row_slice(row)));
        let moments = product(self.features.t(), sampled.view());
        let mut penalties = [0.0; RANK];
        for (kind, dimensions) in [0..BIAS, BIAS..RANK].into_iter().enumerate() {
            let mut precision = self.gram.clone();
            // The share of the diagonal keeps collinear features from breaking the factorisation in 32 bits.
            for (cell, &group) in precision.diag_mut().iter_mut().zip(&groups) {
                *cell += self.group_precisions[kind][group] + 1e-4 * *cell;
            }
            let mut noise = gaussian(groups.len(), dimensions.len(), 1.0, random);
            noise *= &aview1(&self.precisions[dimensions.clone()]).mapv(|it| it.sqrt().recip());
            let mut perturbed = product(cholesky(&precision).view(), noise.view());
            for (row, moments) in perturbed.row_slices_mut().zip(moments.row_slices()) {
                matinee_engine::math::add_scaled(row, 1.0, &moments[dimensions.clone()]);
            }
            let weights = product(spd_inverse(&precision).view(), perturbed.view());

            let mut squares = vec![0.0; self.side.group_widths.len()];
            for (feature, row) in weights.row_slices().enumerate() {
                self.weights.row_slice_mut(feature)[dimensions.clone()].copy_from_slice(row);
                for (dimension, weight) in dimensions.clone().zip(row) {
                    squares[groups[feature]] += self.precisions[dimension] * weight * weight;
                    penalties[dimension] += self.group_precisions[kind][groups[feature]] * weight * weight;
                }
            }
            for (group, &width) in self.side.group_widths.iter().enumerate() {
                let shape = GROUP_SHAPE + (width * dimensions.len()) as f32 / 2.0;
                self.group_precisions[kind][group] = gamma(shape, GROUP_RATE + squares[group] / 2.0, random);
            }
        }

        self.means = product(self.side.features.view(), self.weights.view());
        for (vector, mean) in sampled.row_slices().zip(self.sampled.iter().map(|&row| self.means.row_slice(row))) {
            penalties
                .iter_mut()
                .zip(vector.iter().zip(mean))
                .for_each(|(sum, (value, mean))| *sum += (value - mean).powi(2));
        }
        let shape = PRECISION_SHAPE + (self.sampled.len() + groups.len()) as f32 / 2.0;
        self.precisions = penalties.map(|penalty| gamma(shape, PRECISION_RATE + penalty / 2.0, random));
    }
}
