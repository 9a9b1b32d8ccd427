//! One step of Gibbs sampling: all users given the films, or all films given the users, each with a noise level.

use matinee_engine::math::RowSlices;
use ndarray::Array2;
use pulp::bytemuck::Zeroable;
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

use super::conditional::{Observation, Rounded, Systems, Vector, lane, lane_mut};
use super::prior::{Prior, RANK, gamma};
use super::side::Side;
use crate::numeric::{Seed, gaussian, normal};

/// Rows that one thread draws at a time: the most lanes that a processor has.
const GROUP: usize = 16;
/// Ratings that are all the same would otherwise drive the noise to zero.
const HIGHEST_PRECISION: f32 = 12.0;
const INITIAL_PRECISION: f32 = 1.2;
const INITIAL_SPREAD: f32 = 0.05;

/// The state of the users, or of the films.
pub struct Block<'a> {
    pub prior: Prior<'a>,
    pub vectors: Array2<f32>,
    /// The mean that each vector was drawn around.
    pub centres: Array2<f32>,
    /// A rating's precision is its user's times its film's.
    pub precisions: Vec<f32>,
    pub usual_precision: f32,
}

impl<'a> Block<'a> {
    pub fn new(side: &'a Side, sampled: Vec<usize>, seed: Seed) -> Self {
        let rows = side.features.nrows();
        Self {
            prior: Prior::new(side, sampled),
            vectors: gaussian(rows, RANK, INITIAL_SPREAD, &mut seed.random()),
            centres: Array2::zeros((rows, RANK)),
            precisions: vec![INITIAL_PRECISION; rows],
            usual_precision: INITIAL_PRECISION,
        }
    }

    pub fn resample<'r, T: Copy + Sync + 'r>(
        &mut self,
        other: &Block,
        ratings: impl Fn(usize) -> &'r [T] + Sync,
        read: impl Fn(T) -> (usize, f32) + Sync,
        noise_prior: f32,
        seed: Seed,
    ) {
        let others: Vec<Rounded> = other.vectors.cells().as_chunks().0.par_iter().map(Rounded::new).collect();
        let observe = |rating| {
            let (row, centred_stars) = read(rating);
            Observation { other: &others[row], other_precision: other.precisions[row], centred_stars }
        };
        let (prior, usual_precision) = (&self.prior, self.usual_precision);
        let step = &Step { prior, ratings, observe, noise_prior, usual_precision, seed };
        let [vectors, centres] =
            [&mut self.vectors, &mut self.centres].map(|it| it.cells_mut().as_chunks_mut().0.par_chunks_mut(GROUP));
        // The first films have most of the ratings, so the groups are handed out singly.
        let groups = vectors.zip(centres).zip(self.precisions.par_chunks_mut(GROUP)).enumerate().with_max_len(1);
        groups.for_each(|(group, ((vectors, centres), precisions))| {
            Arch::new().dispatch(Group { step, first: group * GROUP, vectors, centres, precisions });
        });
    }
}

/// What all rows of one step share.
struct Step<'a, Ratings, Observe> {
    prior: &'a Prior<'a>,
    ratings: Ratings,
    observe: Observe,
    noise_prior: f32,
    usual_precision: f32,
    seed: Seed,
}

/// The state of the rows from `first` on.
struct Group<'a, Ratings, Observe> {
    step: &'a Step<'a, Ratings, Observe>,
    first: usize,
    vectors: &'a mut [Vector],
    centres: &'a mut [Vector],
    precisions: &'a mut [f32],
}

impl<'r, 'o, T, Ratings, Observe> WithSimd for Group<'_, Ratings, Observe>
where
    T: Copy + 'r,
    Ratings: Fn(usize) -> &'r [T],
    Observe: Fn(T) -> Observation<'o>,
{
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Step { prior, ratings, observe, noise_prior, usual_precision, seed } = self.step;
        for start in (0..self.precisions.len()).step_by(S::F32_LANES) {
            let members = start..self.precisions.len().min(start + S::F32_LANES);
            let mut randoms = Vec::from_iter(members.clone().map(|member| seed.at(self.first + member).random()));
            let (mut systems, mut precisions) = (Systems::new(simd), simd.splat_f32s(1.0));
            let [mut means, mut noise] = [[S::f32s::zeroed(); RANK]; 2];
            for (at, member) in members.clone().enumerate() {
                systems.gather(at, ratings(self.first + member), observe);
                *lane_mut::<S>(&mut precisions, at) = self.precisions[member];
                for (dimension, &mean) in prior.means.row_slice(self.first + member).iter().enumerate() {
                    *lane_mut::<S>(&mut means[dimension], at) = mean;
                    *lane_mut::<S>(&mut noise[dimension], at) = normal(&mut randoms[at]);
                }
            }
            let draws = systems.draw(precisions, &means, &prior.precisions, &noise);
            for (at, member) in members.enumerate() {
                self.vectors[member] = draws.vectors.each_ref().map(|values| lane::<S>(values, at));
                self.centres[member] = draws.centres.each_ref().map(|values| lane::<S>(values, at));
                let (count, error) = (ratings(self.first + member).len(), lane::<S>(&draws.errors, at).max(0.0));
                if count > 0 {
                    let (shape, rate) = (noise_prior + count as f32, noise_prior / usual_precision + error);
                    self.precisions[member] = gamma(shape / 2.0, rate / 2.0, &mut randoms[at]).min(HIGHEST_PRECISION);
                }
            }
        }
    }
}
