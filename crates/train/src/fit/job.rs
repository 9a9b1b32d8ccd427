//! What a model is fitted from, and the trait by which it is.

use std::sync::{Mutex, OnceLock};

use matinee_engine::Engine;
use matinee_engine::pack::Part;
use ndarray::Array2;

use super::audience_space::AudienceSpace;
use super::cold_start::ColdStart;
use super::content_space::ContentSpace;
use super::ladder::Ladder;
use super::plan::Plan;
use super::ranking_examples::Example;
use super::settings::Settings;
use crate::corpus::Corpus;
use crate::numeric::Seed;
use crate::pack::catalogue::Describer;
use crate::visitors::HeldOut;

/// The parts of one round are fitted side by side, and can read those of the earlier rounds.
#[derive(Clone, Copy, PartialEq)]
pub enum Round {
    First,
    Second,
    Third,
}

/// The trainer's side of a line in the engine's table of models.
pub trait Fit: Part + Default + Send {
    const ROUND: Round = Round::Second;
    /// Such a part stays empty where there are none.
    const NEEDS_RATINGS: bool = true;

    /// `engine` has the catalogue, the facts and the parts of the earlier rounds.
    fn fit(job: &Job, engine: &Engine) -> Self;

    /// A small version, for a catalogue of the first `films` films.
    fn preview(&self, _job: &Job, _films: usize) -> Self {
        Self::default()
    }

    /// How many films it covers, if the report should say.
    fn films(&self) -> Option<usize> {
        None
    }
}

/// What every fit of one training run shares.
pub struct Run<'a> {
    pub describer: &'a Describer<'a>,
    pub content: &'a ContentSpace,
    pub settings: Settings,
    /// How many films have full facts.
    pub detailed_films: usize,
    /// False where stand-ins have taken their place.
    pub has_real_users: bool,
}

/// The models of a validation fold, and its held-out users' ratings in their numbering.
pub struct FittedFold {
    pub engine: Engine,
    pub held_out: Vec<HeldOut>,
}

/// One fit of the models: on all users, or on a validation fold's.
pub struct Job<'a> {
    pub run: &'a Run<'a>,
    pub corpus: &'a Corpus,
    pub ladder: &'a Ladder,
    pub plan: Plan,
    pub seed: Seed,
    /// Users who are not in the corpus, to choose settings on. Only a fold has any.
    pub validation_users: &'a [HeldOut],
    /// Only the fit on all users has any.
    pub folds: &'a [FittedFold],
    /// Drawn from the folds before any part is fitted. Learning from them takes one thread, so it can then start first
    /// and leave the others to the other parts.
    pub ranking_examples: Mutex<Vec<Example>>,
    pub cold_start: ColdStart,
    /// None without ratings.
    pub audience: Option<AudienceSpace>,
    /// EASE before pruning, so that it can be cut to whatever room the other parts leave.
    pub ease_weights: OnceLock<Array2<f32>>,
}

impl Job<'_> {
    pub fn audience(&self) -> &AudienceSpace {
        self.audience.as_ref().expect("a part that needs ratings is only fitted where there are some")
    }

    /// Every fold's held-out users, each with the models that never saw them.
    pub fn visitors(&self) -> Vec<(&Engine, &HeldOut)> {
        self.folds.iter().flat_map(|fold| fold.held_out.iter().map(|user| (&fold.engine, user))).collect()
    }
}
