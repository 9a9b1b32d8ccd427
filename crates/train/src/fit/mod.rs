//! From a data set to a pack in memory.

mod audience;
pub(crate) mod audience_space;
mod autoencoder;
mod biases;
mod cold_start;
mod content;
mod content_space;
mod ease;
pub mod factors;
mod hybrid;
mod job;
pub mod ladder;
mod leverage;
mod network;
mod panel;
mod parts;
pub(crate) mod plan;
mod preview;
mod ranking_examples;
mod refiner;
mod report;
mod settings;
pub mod spectral;
mod stopwatch;
mod validation;

use std::sync::{Mutex, OnceLock};

use anyhow::{Result, ensure};
use cold_start::ColdStart;
use content_space::ContentSpace;
use job::{FittedFold, Job, Run};
use ladder::Ladder;
use matinee_engine::Model;
use matinee_engine::models::{Audience, Biases, Content, Ease, Hybrid, Panel};
use matinee_engine::pack::Part;
use plan::Plan;
use rayon::prelude::*;
pub use report::Report;
use settings::Settings;
pub use stopwatch::Stopwatch;
use validation::Fold;

use crate::corpus::{Corpus, Disclosure, by_user};
use crate::dataset::{Dataset, Rating};
use crate::numeric::Seed;
use crate::pack::Pack;
use crate::pack::catalogue::{Describer, genre_names};
use crate::privacy::{POOL_BELOW, Rows, Screened};
use crate::visitors::HeldOut;

/// The share of the budget that people, keywords and other facts may take.
const FACTS_SHARE: f64 = 0.27;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub disclosure: Disclosure,
    pub seed: u64,
    /// Bytes for catalogue and models together; by default it follows the size of the data.
    pub budget: Option<usize>,
    /// Larger catalogues and models get a preview of this many bytes.
    pub preview_budget: Option<usize>,
    /// Fits only what this model needs, to evaluate it sooner.
    pub only: Option<Model>,
    /// A private pack of fewer users is fitted on stand-ins. Only the experiment that sets the default changes this.
    pub pool_below: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            disclosure: Disclosure::Private,
            seed: 1,
            budget: None,
            preview_budget: None,
            only: None,
            pool_below: POOL_BELOW,
        }
    }
}

impl Options {
    fn wants(&self, part: &str) -> bool {
        self.only.is_none_or(|model| model.parts().contains(&part))
    }
}

pub struct Trained {
    pub pack: Pack,
    pub report: Report,
    /// What a private pack was made of.
    pub screened: Option<Screened>,
    pub corpus: Corpus,
    pub ladder: Ladder,
    pub stopwatch: Stopwatch,
}

/// Trains on `ratings`, which are the data set's or a part of them, in its order. `progress` hears of each stage.
pub fn train(dataset: &Dataset, ratings: &[Rating], options: &Options, progress: &dyn Fn(&str)) -> Result<Trained> {
    ensure!(!dataset.films.is_empty(), "the data holds no films");
    let (seed, stopwatch) = (Seed(options.seed), Stopwatch::default());

    progress("Describing the films");
    let is_private = options.disclosure == Disclosure::Private;
    let mut screened = is_private.then(|| Screened::new(dataset, ratings, options.pool_below)).transpose()?;
    let content = stopwatch.time(Content::NAME, || {
        let dataset = screened.as_ref().map_or(dataset, |it| &it.dataset);
        ContentSpace::fit(&dataset.films, &genre_names(dataset), seed.named("content"))
    });
    screened.iter_mut().for_each(|it| it.pool(&content.films, seed.named("pool")));
    // From here on, what was withheld is out of reach.
    let (dataset, ratings) = screened.as_ref().map_or((dataset, ratings), |it| (&it.dataset, &it.dataset.ratings));
    let has_real_users = screened.as_ref().is_none_or(|it| it.rows == Rows::Users);

    let users = by_user(ratings);
    let ladder = stopwatch.time(Biases::NAME, || Ladder::fit(&dataset.films, ratings, seed.named("ladder")));
    let corpus = Corpus::new(&dataset.films, &users, options.disclosure);
    let describer = Describer::new(dataset, &content.films);
    let budget = options.budget.unwrap_or_else(|| plan::default_budget(corpus.films(), corpus.ratings()));
    let mut pack = Pack::default();
    pack.add_catalogue(&describer, &corpus, 0);
    let detailed_films = pack.add_facts(&describer, &corpus, (budget as f64 * FACTS_SHARE) as usize);
    // Long titles or ids must not squeeze the models out of a default budget.
    let budget = options.budget.unwrap_or(budget.max(pack.essential_bytes() * 3 / 2));
    check_budget(&pack, budget)?;
    let plan = Plan::new(&corpus, budget - pack.essential_bytes());
    let run =
        Run { describer: &describer, content: &content, settings: Settings::default(), detailed_films, has_real_users };

    progress("Choosing settings on held-out users");
    // Every part that learns from the folds is one of these, or reads one.
    let needs_folds = options.wants(Panel::NAME) || options.wants(Ease::NAME);
    let folds = if needs_folds {
        validation::folds(&dataset.films, &users, corpus.timeline.is_some(), seed.named("folds"))
    } else {
        Vec::new()
    };
    let fit_fold = |index: usize| fit_fold(&run, &folds[index], plan, options, seed.at(index));
    let fit_folds = || {
        // The first goes alone, since it chooses the settings.
        let mut fitted = Vec::from_iter((!folds.is_empty()).then(|| fit_fold(0)));
        fitted.par_extend((1..folds.len()).into_par_iter().map(fit_fold));
        fitted
    };
    let (fitted_folds, job) =
        rayon::join(fit_folds, || stopwatch.time(Audience::NAME, || job(&run, &corpus, &ladder, plan, seed)));

    progress("Fitting the models");
    let mut job = Job { folds: &fitted_folds, ..job };
    if options.wants(Hybrid::NAME) {
        let draw = || ranking_examples::draw(&job.visitors(), seed.named(ranking_examples::SEED_NAME));
        job.ranking_examples = Mutex::new(stopwatch.time(Hybrid::NAME, draw));
    }
    let mut engine = parts::fit(&job, |part| options.wants(part), &stopwatch);

    progress("Packing");
    engine.models.ease = Ease::default();
    parts::ALL.iter().for_each(|part| part.add_to(&mut pack, &engine.models));
    if let Some(weights) = job.ease_weights.get() {
        let room = budget.saturating_sub(pack.essential_bytes());
        // A budget that was asked for is there to be used.
        let cells = if options.budget.is_some() { plan.ease_weights_within(room) } else { plan.ease_weights };
        engine.models.ease = ease::pruned_to_fit(weights, cells, room);
        pack.add(&engine.models.ease);
    }
    check_budget(&pack, budget)?;
    if let Some(room) = options.preview_budget.filter(|&room| room < pack.essential_bytes()) {
        pack.merge_preview(preview::fit(&job, &engine.models, room));
    }
    pack.add_extras(dataset, &corpus, &engine.facts);
    let report = Report::new(&job, &engine.models, screened.as_ref(), &pack, budget);
    pack.describe(engine.manifest);
    Ok(Trained { pack, report, screened, corpus, ladder, stopwatch })
}

fn check_budget(pack: &Pack, budget: usize) -> Result<()> {
    let (given, needed) = (budget / 1000, pack.essential_bytes().div_ceil(1000));
    ensure!(
        pack.essential_bytes() <= budget,
        "a budget of {given} kB is too small: this data needs at least {needed} kB"
    );
    Ok(())
}

fn job<'a>(run: &'a Run, corpus: &'a Corpus, ladder: &'a Ladder, plan: Plan, seed: Seed) -> Job<'a> {
    let cold_start = ColdStart::new(corpus, &run.describer.dataset.films, run.content);
    let audience = (corpus.ratings() > 0).then(|| audience_space::fit(corpus, &cold_start, seed.named(Audience::NAME)));
    Job {
        run,
        corpus,
        ladder,
        plan,
        seed,
        validation_users: &[],
        folds: &[],
        ranking_examples: Mutex::default(),
        cold_start,
        audience,
        ease_weights: OnceLock::new(),
    }
}

fn fit_fold(run: &Run, fold: &Fold, plan: Plan, options: &Options, seed: Seed) -> FittedFold {
    let films = &run.describer.dataset.films;
    let corpus = Corpus::new(films, &Vec::from_iter(fold.training.iter().map(|it| &it[..])), options.disclosure);
    let ladder = Ladder::fit(films, &fold.training.concat(), seed);
    let held_out: Vec<HeldOut> =
        fold.held_out.iter().map(|it| HeldOut::new(&corpus, films, it, fold.first_new_year)).collect();
    let job = Job { validation_users: &held_out, ..job(run, &corpus, &ladder, plan.for_validation(), seed) };
    // Only the default ranking's parts are learned from.
    let wanted = |part: &str| options.wants(part) && Model::Hybrid.parts().contains(&part);
    FittedFold { engine: parts::fit(&job, wanted, &Stopwatch::default()), held_out }
}
