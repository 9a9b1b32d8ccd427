//! Finds the best rows while reading only the start of most of them.
//!
//! Where dimensions are in order of importance, the first few give most of a score, and Cauchy–Schwarz bounds what the
//! rest can add. A row whose bound is below the list so far is passed over, so the result is exact.

use wide::{f32x4, i16x8, i32x4};

use super::{Query, Scored, Top, Vectors, dot};
use crate::Film;

const LEADING: usize = 24;
/// Covers the rounding of the bound.
const SLACK: f32 = 1e-3;

/// Four rows side by side, so that a register holds one sum per row and nothing is added across lanes.
#[derive(Clone, Debug)]
struct Group {
    /// For each pair of leading dimensions, each row's two values.
    pairs: [i16x8; LEADING / 2],
    scales: f32x4,
    offsets: f32x4,
    rest_lengths: f32x4,
}

#[derive(Clone, Debug)]
pub struct Screen(Vec<Group>);

fn rest_length(vector: &[f32]) -> f32 {
    let rest = vector.get(LEADING..).unwrap_or_default();
    dot(rest, rest).sqrt()
}

impl Screen {
    /// A row's score is its `offset` plus its dot product.
    pub fn new(vectors: &Vectors, offset: impl Fn(Film) -> f32) -> Self {
        let group = |first: Film| {
            let lanes = |value: &dyn Fn(Film) -> f32| {
                f32x4::from_array(std::array::from_fn(|lane| value(first + lane as Film)))
            };
            let value = |lane: usize, dimension: usize| {
                vectors.stored(first + lane as Film).0.as_flattened().get(dimension).copied().unwrap_or(0)
            };
            Group {
                pairs: std::array::from_fn(|pair| {
                    i16x8::from_array(std::array::from_fn(|at| value(at / 2, 2 * pair + at % 2).into()))
                }),
                scales: lanes(&|film| vectors.stored(film).1),
                offsets: lanes(&|film| if vectors.covers(film) { offset(film) } else { f32::NEG_INFINITY }),
                rest_lengths: lanes(&|film| rest_length(&vectors.row(film))),
            }
        };
        Self((0..vectors.len() as Film).step_by(4).map(group).collect())
    }

    pub fn top(&self, vectors: &Vectors, vector: &[f32], count: usize, admits: &dyn Fn(Film) -> bool) -> Vec<Scored> {
        let query = Query::new(vector);
        let pairs: [i16x8; LEADING / 2] =
            std::array::from_fn(|pair| i16x8::from_array(std::array::from_fn(|at| query.steps(2 * pair + at % 2))));
        let (scale, rest_length) = (f32x4::splat(query.scale()), f32x4::splat(rest_length(vector)));
        let mut top = Top::new(count);
        let mut bar = f32x4::splat(top.bar());
        for (first, group) in (0..).step_by(4).zip(&self.0) {
            let product = |pair: usize| group.pairs[pair].dot(pairs[pair]);
            let sums = (0..LEADING / 2).fold(i32x4::ZERO, |sums, pair| sums + product(pair));
            let bounds = sums.round_float() * (group.scales * scale) + group.offsets + group.rest_lengths * rest_length;
            let above_bar = bounds.simd_gt(bar).to_bitmask();
            if above_bar != 0 {
                score_in_full(&mut top, vectors, &query, (first, group, above_bar), admits);
                bar = f32x4::splat(top.bar() - SLACK);
            }
        }
        top.best_first()
    }
}

/// Apart from the loop above, which then keeps the query in registers.
#[cold]
#[inline(never)]
fn score_in_full(
    top: &mut Top,
    vectors: &Vectors,
    query: &Query,
    (first, group, lanes): (Film, &Group, u32),
    admits: &dyn Fn(Film) -> bool,
) {
    for lane in super::Bits::ones(lanes.into()) {
        top.offer(first + lane, group.offsets.as_array()[lane as usize] + vectors.dot(first + lane, query), admits);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn screening_changes_no_list(rows in prop::collection::vec(prop::collection::vec(-1.0f32..1.0, 41), 2..90), count in 0usize..12) {
            let fading = |row: &[f32]| (1..41).map(|at| row[at] * 0.9f32.powi(at as i32)).collect::<Vec<f32>>();
            let faded: Vec<Vec<f32>> = rows.iter().map(|row| fading(row)).collect();
            let vectors = Vectors::quantise(faded.iter().map(|row| (row.as_slice(), 0.0)));
            let (query, offset, admits) = (vectors.row(0), |film: Film| rows[film as usize][0], |film: Film| !film.is_multiple_of(5));
            let scores: Vec<f32> = (0..).zip(vectors.scores(&Query::new(&query))).map(|(film, score)| offset(film) + score).collect();
            let screened = Screen::new(&vectors, offset).top(&vectors, &query, count, &admits);
            prop_assert_eq!(screened, crate::math::top(&scores, count, admits));
        }
    }
}
