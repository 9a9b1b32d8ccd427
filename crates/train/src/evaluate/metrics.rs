//! Figures, their standard errors, and the running sums behind them.

use std::collections::HashSet;

pub use matinee_engine::measure::{Estimate, Mean};
use matinee_engine::{Engine, Film};
use serde::Serialize;

use crate::visitors::Visit;

pub const CUTOFFS: [usize; 2] = [10, 20];

/// In the data set's own scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct StarFigures {
    pub rmse: Estimate,
    pub mae: Estimate,
    pub mse: Estimate,
    /// The share of ratings within the predicted range.
    pub in_range: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StarSums {
    absolute: Mean,
    squared: Mean,
    pub in_range: Mean,
}

impl StarSums {
    pub fn add(&mut self, error: f64) {
        self.absolute.add(error.abs());
        self.squared.add(error * error);
    }

    pub fn figures(&self) -> Option<StarFigures> {
        let mse = self.squared.estimate()?;
        Some(StarFigures { rmse: mse.root(), mae: self.absolute.estimate()?, mse, in_range: self.in_range.estimate() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CutFigures {
    pub cutoff: usize,
    pub precision: Estimate,
    pub recall: Estimate,
    pub ndcg: Estimate,
    pub hit_rate: Estimate,
}

/// The last three describe the first ten films of each list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ListFigures {
    pub scenario: String,
    pub visitors: usize,
    pub cuts: Vec<CutFigures>,
    /// The share of the catalogue that is on anyone's list.
    pub coverage: f64,
    /// The mean of `-log2` of the share of users who rated a listed film.
    pub novelty: Estimate,
    /// The share of listed films that are among the best known.
    pub popular_share: Estimate,
}

#[derive(Clone, Debug, Default)]
pub struct ListSums {
    /// Precision, recall, NDCG and hits, at each cutoff.
    cuts: [[Mean; 4]; CUTOFFS.len()],
    novelty: Mean,
    popular: Mean,
    /// In the data set's numbering, which all trials share.
    listed: HashSet<u32>,
}

impl ListSums {
    pub fn add(&mut self, engine: &Engine, order: &[u32], visit: &Visit, list: &[Film]) {
        for (sums, cutoff) in self.cuts.iter_mut().zip(CUTOFFS) {
            let hits = list.iter().take(cutoff).filter(|&&film| visit.is_target(film)).count() as f64;
            let ndcg = visit.ndcg(list.iter().copied(), cutoff);
            let figures = [hits / cutoff as f64, hits / visit.targets.len() as f64, ndcg, hits.min(1.0)];
            sums.iter_mut().zip(figures).for_each(|(sum, figure)| sum.add(figure));
        }
        let shown = &list[..list.len().min(CUTOFFS[0])];
        let mean = |figure: &dyn Fn(Film) -> f64| {
            shown.iter().map(|&film| figure(film)).sum::<f64>() / shown.len().max(1) as f64
        };
        let users = f64::from(engine.manifest.counts.users) + 1.0;
        self.novelty.add(mean(&|film| (users / (f64::from(engine.catalogue.rating_count(film)) + 1.0)).log2()));
        self.popular.add(mean(&|film| f64::from(film < crate::visitors::discovery_cutoff(engine))));
        self.listed.extend(shown.iter().map(|&film| order[film as usize]));
    }

    pub fn figures(&self, scenario: &str, films: usize) -> Option<ListFigures> {
        let cut = |(sums, cutoff): (&[Mean; 4], usize)| {
            let [precision, recall, ndcg, hit_rate] = sums.map(|sum| sum.estimate().unwrap_or_default());
            CutFigures { cutoff, precision, recall, ndcg, hit_rate }
        };
        Some(ListFigures {
            scenario: scenario.into(),
            visitors: self.novelty.count(),
            cuts: self.cuts.iter().zip(CUTOFFS).map(cut).collect(),
            coverage: self.listed.len() as f64 / films as f64,
            novelty: self.novelty.estimate()?,
            popular_share: self.popular.estimate()?,
        })
    }
}
