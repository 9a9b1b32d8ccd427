//! EASE (Steck, 2019): a list is the sum of the rows of the visitor's films, so its terms are the explanation.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Recommender;
use crate::columns::{Lists, Sparse};
use crate::math::{Accumulator, Entry};
use crate::pack::Part;
use crate::{Engine, Film, Filter, Rated, Scored, Taste};

/// Half stars fall on whole steps.
const STRENGTH_STEPS: f32 = 120.0;
const LEAST_STRENGTH: f32 = 0.15;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ease {
    /// Row `i` holds the films that film `i` speaks for or against. Only the head has rows.
    rows: Sparse,
    weights: Vec<i8>,
    step: f32,
    #[serde(skip)]
    entries: OnceLock<Vec<Entry>>,
}

impl Part for Ease {
    const NAME: &'static str = "ease";

    fn is_sound(&self, films: usize) -> bool {
        self.step.is_finite()
            && self.len() <= films.min(Entry::COLUMNS)
            && self.rows.fits(self.len(), self.weights.len())
    }
}

/// How strongly a rating enters the regression. Even a film that was disliked shows what someone chooses to watch.
pub fn strength(rated: Rated) -> f32 {
    (0.5 + 0.5 * rated.feeling()).max(LEAST_STRENGTH)
}

impl Ease {
    /// Each row lists films in catalogue order, with weights in multiples of `step`.
    pub fn new(rows: &Lists<(Film, i8)>, step: f32) -> Self {
        let weights = rows.values().iter().map(|&(_, weight)| weight).collect();
        Self { rows: Sparse(rows.map(|(film, _)| film)), weights, step, entries: OnceLock::new() }
    }

    pub fn len(&self) -> usize {
        self.rows.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    fn entries(&self, film: Film) -> &[Entry] {
        let entry = |(&film, &weight): (&Film, &i8)| Entry::new(film, weight.into());
        let entries = self.entries.get_or_init(|| self.rows.0.values().iter().zip(&self.weights).map(entry).collect());
        &entries[self.rows.0.span(film as usize)]
    }

    pub fn row(&self, film: Film) -> impl Iterator<Item = (Film, f32)> {
        self.entries(film).iter().map(|entry| (entry.column(), entry.value() as f32 * self.step))
    }

    pub fn weight(&self, from: Film, to: Film) -> f32 {
        let position = self.rows.0.row(from as usize).binary_search(&to);
        position.map_or(0.0, |at| f32::from(self.weights[self.rows.0.span(from as usize).start + at]) * self.step)
    }

    pub fn sum(&self, ratings: &mut dyn Iterator<Item = Rated>) -> Vec<f32> {
        let mut sums = Accumulator::new(self.len());
        for rated in ratings {
            let steps = (strength(rated) * STRENGTH_STEPS + 0.5) as i32;
            sums.add(self.entries(rated.film), |weight| steps * weight);
        }
        let step = self.step / STRENGTH_STEPS;
        sums.scores(|sum| sum.round_float() * step)
    }

    pub fn scores(&self, taste: &Taste) -> Vec<f32> {
        self.sum(&mut taste.rated().iter().copied())
    }
}

impl Recommender for Ease {
    const ID: &str = "ease";
    const LABEL: &str = "Often loved together";
    const METHOD: &str = "EASE";
    const PARTS: &[&str] = &[Self::NAME];

    fn is_offered(engine: &Engine) -> bool {
        !engine.models.ease.is_empty()
    }

    fn rank(engine: &Engine, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
        engine.top_positive(&engine.models.ease.scores(taste), taste, filter, count)
    }

    fn contribution(engine: &Engine, like: Rated, film: Film) -> f32 {
        strength(like) * engine.models.ease.weight(like.film, film)
    }
}
