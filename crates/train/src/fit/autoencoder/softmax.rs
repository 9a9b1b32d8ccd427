//! The output layer's softmax loss, over every film.

use faer::Accum;
use matinee_engine::Rated;
use matinee_engine::math::RowSlices;
use ndarray::Array2;

use super::example::Example;
use crate::fit::network::Parameter;
use crate::numeric::{lanes, multiply_into, product, repeated, vectorised};

/// A film that was watched and not liked still teaches something about who watches what.
const UNLIKED_WORTH: f32 = 0.2;
/// Each film to name counts less the more of them there are, as this power of their number plus `TARGETS_PRIOR`.
const TARGETS_POWER: f32 = -0.4;
const TARGETS_PRIOR: f32 = 3.0;

/// `e^x` for `x ≤ 0`, to four digits, in a form that the compiler vectorises.
#[inline(always)]
fn quick_exp(x: f32) -> f32 {
    const ROUNDER: f32 = 12_582_912.0;
    let octaves = if x > -60.0 { x } else { -60.0 } * std::f32::consts::LOG2_E;
    let rounded = octaves + ROUNDER;
    let part = (octaves - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + part * (1.0 + part * (0.5 + part * (1.0 / 6.0 + part / 24.0)));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[inline(always)]
fn fold_lanes(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let ((blocks, rest), mut totals) = (values.as_chunks::<16>(), [start; 16]);
    for block in blocks {
        totals = lanes(|at| join(totals[at], block[at]));
    }
    totals.iter().chain(rest).fold(start, |total, &value| join(total, value))
}

/// Turns logits into `mass` times their softmax.
#[inline(always)]
fn spread_mass(logits: &mut [f32], mass: f32) {
    let highest = fold_lanes(logits, f32::MIN, |a, b| if b > a { b } else { a });
    logits.iter_mut().for_each(|logit| *logit = quick_exp(*logit - highest));
    let scale = mass / fold_lanes(logits, 0.0, |a, b| a + b);
    logits.iter_mut().for_each(|logit| *logit *= scale);
}

pub struct Softmax {
    pub output: Parameter,
    pub offsets: Parameter,
    /// Each film's year, or 0.
    pub years: Vec<f32>,
}

impl Softmax {
    /// Takes each example's code, and returns the loss's gradient there.
    pub fn learn(&mut self, codes: &Array2<f32>, batch: &[Example]) -> Array2<f32> {
        let Self { output, offsets, years } = self;
        let mut logits = repeated(offsets.value.cells(), batch.len());
        multiply_into(&mut logits, Accum::Add, codes.view(), output.value.t());
        for (logits, example) in logits.row_slices_mut().zip(batch) {
            let worth = |rated: &Rated| [UNLIKED_WORTH, 1.0][usize::from(rated.is_like())];
            let total: f32 = example.hidden().iter().map(worth).sum();
            let weight = (total + TARGETS_PRIOR).powf(TARGETS_POWER) / batch.len() as f32;
            example.given().iter().for_each(|rated| logits[rated.film as usize] = f32::MIN);
            vectorised(
                #[inline(always)]
                || {
                    if example.last_year.is_finite() {
                        for (logit, &year) in logits.iter_mut().zip(&*years) {
                            *logit = if year > example.last_year { f32::MIN } else { *logit };
                        }
                    }
                    spread_mass(logits, weight * total);
                    example.hidden().iter().for_each(|rated| logits[rated.film as usize] -= weight * worth(rated));
                    offsets.gradient.cells_mut().iter_mut().zip(&*logits).for_each(|(sum, slope)| *sum += slope);
                },
            );
        }
        multiply_into(&mut output.gradient, Accum::Add, logits.t(), codes.view());
        product(logits.view(), output.value.view())
    }
}
