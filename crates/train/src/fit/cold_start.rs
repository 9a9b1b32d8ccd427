//! Predicts a film's place in a collaborative model from its content, year and fame, by ridge regression over the films
//! whose place is well known (after Gantner et al., 2010).

use matinee_engine::columns::Lists;
use matinee_engine::math::{RowSlices, indicator};
use ndarray::{Array2, Axis};

use super::content_space::ContentSpace;
use crate::corpus::Corpus;
use crate::dataset::FilmRecord;
use crate::numeric::{SparseMatrix, times};

/// A film needs this many ratings to be learned from, and has half the weight of a much-rated one with `HALF_WEIGHT`.
const FEWEST_RATINGS: usize = 3;
const HALF_WEIGHT: f32 = 15.0;
const MOST_EXAMPLES: usize = 8000;
/// The length of each kind of feature. The longer, the less the ridge holds it back.
const TERMS: f32 = 0.8;
const FAME: f32 = 0.3;
const ACCLAIM: f32 = 0.5;
const YEAR: f32 = 0.7;
/// Years are a line through points this far apart, back from the last that has ratings.
const YEARS_PER_KNOT: f32 = 7.0;
const KNOTS: usize = 12;
/// The column of 1, fame, acclaim and "has no details".
const FIXED_FEATURES: usize = 4;
/// Outside votes, out of ten, are held within `VOTE_REACH` of the usual one.
const USUAL_VOTE: f32 = 6.5;
const VOTE_REACH: f32 = 2.5;

pub struct ColdStart {
    /// A row for each film, in pack order.
    features: Lists<(u32, f32)>,
    width: usize,
}

impl ColdStart {
    pub fn new(corpus: &Corpus, records: &[FilmRecord], content: &ContentSpace) -> Self {
        let year = |film: usize| records[corpus.order[film] as usize].year.map(f32::from);
        let examples = (0..corpus.films()).filter(|&film| corpus.count(film) >= FEWEST_RATINGS);
        let last_year = examples.filter_map(year).fold(0.0, f32::max);
        let (votes, first_term) = (crate::fame::outside_votes(records), (FIXED_FEATURES + KNOTS + 1) as u32);
        let usual_share = corpus.prior_shares.iter().sum::<f32>() / corpus.films() as f32;
        let row = |film: usize| {
            let record = corpus.order[film] as usize;
            let terms = content.rows.row(record);
            let acclaim = votes[record]
                .and_then(|it| it.mean)
                .map_or(0.0, |mean| (mean - USUAL_VOTE).clamp(-VOTE_REACH, VOTE_REACH));
            let fixed = [
                1.0,
                FAME * (corpus.prior_shares[film] - usual_share),
                ACCLAIM * acclaim,
                indicator(votes[record].is_none()),
            ];
            let knots = year(film).into_iter().flat_map(|year| {
                let place = ((last_year - year) / YEARS_PER_KNOT).clamp(0.0, KNOTS as f32 - 1.0);
                let knot = (FIXED_FEATURES + place as usize) as u32;
                [(knot, YEAR * (1.0 - place.fract())), (knot + 1, YEAR * place.fract())]
            });
            let terms = terms.iter().map(move |&(term, weight)| (first_term + term, TERMS * weight));
            (0..).zip(fixed).chain(knots).chain(terms)
        };
        Self { features: (0..corpus.films()).map(row).collect(), width: first_term as usize + content.terms }
    }

    /// `known` has a row for each of the first films, and so has the result.
    fn predict(&self, corpus: &Corpus, known: &Array2<f32>) -> Array2<f32> {
        let examples = (0..known.nrows()).filter(|&film| corpus.count(film) >= FEWEST_RATINGS);
        let examples: Vec<usize> = examples.take(MOST_EXAMPLES).collect();
        let weight = |film: usize| (corpus.count(film) as f32 / (corpus.count(film) as f32 + HALF_WEIGHT)).sqrt();
        let weighted =
            |&film: &usize| self.features.row(film).iter().map(move |&(at, value)| (at, value * weight(film)));
        let mut targets = known.select(Axis(0), &examples).as_standard_layout().into_owned();
        for (row, &film) in targets.row_slices_mut().zip(&examples) {
            row.iter_mut().for_each(|value| *value *= weight(film));
        }
        let weights = SparseMatrix::new(examples.iter().map(weighted).collect(), self.width).ridge_regression(&targets);
        times(&self.features.rows().take(known.nrows()).map(|row| row.iter().copied()).collect(), &weights)
    }

    /// Draws each film's row towards its prediction: all the way without ratings, and half way with `half_trust`.
    pub fn complete(&self, corpus: &Corpus, rows: &mut Array2<f32>, half_trust: f32) {
        let predicted = self.predict(corpus, rows);
        for (film, (row, predicted)) in rows.row_slices_mut().zip(predicted.row_slices()).enumerate() {
            let doubt = half_trust / (corpus.count(film) as f32 + half_trust);
            row.iter_mut().zip(predicted).for_each(|(value, predicted)| *value += doubt * (predicted - *value));
        }
    }
}
