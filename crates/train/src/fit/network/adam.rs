use matinee_engine::math::RowSlices;
use ndarray::Array2;

use crate::numeric::vectorised;

const FIRST_MOMENT_DECAY: f32 = 0.9;
const SECOND_MOMENT_DECAY: f32 = 0.99;
/// The rate starts at this share of its peak, and climbs by `WARM_UP_SLOPE` peaks over a whole run.
const WARM_UP_START: f32 = 0.05;
const WARM_UP_SLOPE: f32 = 30.0;

/// A learning rate that warms up briefly, then falls to zero along a cosine.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub rate: f32,
    pub steps: usize,
}

impl Schedule {
    fn rate_at(self, step: usize) -> f32 {
        let progress = step as f32 / self.steps as f32;
        let warmth = (progress * WARM_UP_SLOPE + WARM_UP_START).min(1.0);
        self.rate * warmth * (1.0 + (std::f32::consts::PI * progress).cos()) / 2.0
    }
}

/// Weights trained by Adam with decoupled decay (Loshchilov and Hutter, 2019).
pub struct Parameter {
    pub value: Array2<f32>,
    pub gradient: Array2<f32>,
    first_moments: Vec<f32>,
    second_moments: Vec<f32>,
}

impl Parameter {
    pub fn new(value: Array2<f32>) -> Self {
        let gradient = Array2::zeros((value.nrows(), value.ncols()));
        Self { first_moments: gradient.cells().to_vec(), second_moments: gradient.cells().to_vec(), gradient, value }
    }

    /// Applies the gradient and clears it.
    pub fn step(&mut self, schedule: Schedule, step: usize, decay: f32) {
        let (rate, age) = (schedule.rate_at(step), step as i32 + 1);
        let stride = rate * (1.0 - SECOND_MOMENT_DECAY.powi(age)).sqrt() / (1.0 - FIRST_MOMENT_DECAY.powi(age));
        let moments = self.first_moments.iter_mut().zip(&mut self.second_moments);
        let weights = self.value.cells_mut().iter_mut().zip(self.gradient.cells_mut());
        vectorised(
            #[inline(always)]
            || {
                for ((value, gradient), (first, second)) in weights.zip(moments) {
                    // The tiny terms keep an idle weight's moments from becoming subnormal, which is slow.
                    *first = FIRST_MOMENT_DECAY * *first + (1.0 - FIRST_MOMENT_DECAY) * *gradient + 1e-20;
                    *second =
                        SECOND_MOMENT_DECAY * *second + (1.0 - SECOND_MOMENT_DECAY) * *gradient * *gradient + 1e-16;
                    *value = *value * (1.0 - rate * decay) - stride * *first / second.sqrt();
                    *gradient = 0.0;
                }
            },
        );
    }
}
