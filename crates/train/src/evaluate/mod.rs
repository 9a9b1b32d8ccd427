//! Trains on one part of the ratings and tests on the rest, through the quantised pack and the engine, so that a figure
//! is what a visitor gets. No setting is chosen on the test set.

mod method;
mod metrics;
pub mod peers;
mod short_start;
mod split;
mod studies;
mod sweep;
mod test_user;

use std::time::Instant;

use anyhow::{Result, ensure};
use matinee_engine::lists::ListWeights;
use matinee_engine::models::Refiner;
use matinee_engine::{Engine, Film, Model, Scale};
pub use method::Method;
pub use metrics::{CUTOFFS, CutFigures, Estimate, ListFigures, StarFigures};
use metrics::{ListSums, StarSums};
use rayon::prelude::*;
use serde::Serialize;
pub use short_start::{ShortStartStudy, short_start};
pub use split::{Split, Trial};
pub use studies::{GridPoint, SpectralPoint, sgd_grid, spectral_curves};
pub use sweep::Sweep;
use test_user::{SCENARIOS, TestUser};

use crate::corpus::{Corpus, by_user};
use crate::dataset::{Dataset, FilmRecord, Rating};
use crate::fit::factors::sgd;
use crate::fit::ladder::Ladder;
use crate::fit::{self, Options};
use crate::numeric::{Seed, best_of};
use crate::visitors::{HeldOut, Visit, discovery_cutoff};

/// Lists are made for at most this many users of a trial.
const MOST_VISITORS: usize = 3000;

#[derive(Clone, Debug)]
pub struct Request {
    /// Without one, stars are tested on a random split and lists on held-out users.
    pub split: Option<Split>,
    /// Without one, every model.
    pub only: Option<Method>,
    /// Stops each split after this many trials.
    pub most_trials: Option<usize>,
    pub options: Options,
    /// In place of the models, the app's list with each value of one of its weights.
    pub sweep: Option<Sweep>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub model: String,
    /// What the app and the Lab call it.
    pub label: String,
    /// The mean over trials. The default list's includes every model beneath it.
    pub fit_seconds: f64,
    pub stars: Option<StarFigures>,
    /// By scenario: `1-fav`, `3-fav`, `10-fav`, `history`, `discovery`, `new-favs` and `new-films`.
    pub lists: Vec<ListFigures>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Evaluation {
    pub rows: Vec<Row>,
    /// SGD's grid search in the first trial.
    pub grid: Vec<GridPoint>,
}

#[derive(Clone, Copy)]
struct Tasks {
    stars: bool,
    lists: bool,
    /// The test users are not in training, and give part of their own ratings.
    strangers: bool,
}

struct Sums {
    method: Method,
    /// In a sweep, the row's name and its weights.
    variant: Option<(String, ListWeights)>,
    seconds: Vec<f64>,
    stars: StarSums,
    lists: Vec<ListSums>,
}

/// Each test user's training ratings and test ratings.
fn tested_users<'a>(trial: &'a Trial) -> impl Iterator<Item = (&'a [Rating], &'a [Rating])> {
    by_user(&trial.test).into_iter().map(|test| {
        let from = trial.training.partition_point(|rating| rating.user < test[0].user);
        let count = trial.training[from..].partition_point(|rating| rating.user == test[0].user);
        (&trial.training[from..from + count], test)
    })
}

fn test_users(
    films: &[FilmRecord],
    trial: &Trial,
    engine: &Engine,
    corpus: &Corpus,
    strangers: bool,
    seed: Seed,
) -> Vec<TestUser> {
    let visitor = |(known, test): (&[Rating], &[Rating])| {
        let random = &mut seed.named("visitors").at(test[0].user as usize).random();
        let test = HeldOut::new(corpus, films, test, trial.first_new_year);
        let known = (!strangers).then(|| corpus.translate(known));
        TestUser::new(known.as_deref(), &test, discovery_cutoff(engine), random)
    };
    tested_users(trial).map(visitor).collect()
}

/// The visits that lists are made for, each with its place in [`SCENARIOS`].
fn listed_visits(visitors: &[TestUser]) -> impl Iterator<Item = (usize, &Visit)> {
    visitors.iter().step_by(visitors.len().div_ceil(MOST_VISITORS).max(1)).flat_map(TestUser::visits)
}

fn lists(method: Method, engine: &Engine, visits: &[(usize, &Visit)]) -> Vec<Vec<Film>> {
    visits.par_iter().map(|(_, visit)| method.list(engine, visit, CUTOFFS[1])).collect()
}

/// The trials of `split` that a run with this seed has.
pub fn trials<'a>(dataset: &'a Dataset, split: &Split, seed: u64) -> Result<impl Iterator<Item = Trial<'a>>> {
    split.trials(&dataset.films, &dataset.ratings, Seed(seed).named("split"))
}

fn error(scale: Scale, predicted: f32, stars: f32) -> f64 {
    f64::from(scale.to_rating(predicted) - scale.to_rating(stars))
}

impl Sums {
    fn test_stars(&mut self, engine: &Engine, visitors: &[TestUser]) {
        let model = self.method.model();
        let has_range = matches!(self.method, Method::Model(Model::Hybrid | Model::Factors));
        let predict = |TestUser { with_history: visit, .. }: &TestUser| -> Vec<(f32, f32, Option<bool>)> {
            let films: Vec<Film> = visit.hidden.iter().map(|rated| rated.film).collect();
            let truths = visit.hidden.iter().map(|rated| rated.stars);
            match has_range.then(|| engine.predictions(&visit.taste, &films)).flatten() {
                Some(ranged) => ranged
                    .iter()
                    .zip(truths)
                    .map(|(it, truth)| (it.stars, truth, Some((it.low..=it.high).contains(&truth))))
                    .collect(),
                None => engine
                    .predict(model, &visit.taste, &films)
                    .into_iter()
                    .zip(truths)
                    .map(|(it, truth)| (it, truth, None))
                    .collect(),
            }
        };
        for (predicted, stars, in_range) in visitors.par_iter().flat_map_iter(predict).collect::<Vec<_>>() {
            self.stars.add(error(engine.manifest.scale, predicted, stars));
            in_range.into_iter().for_each(|inside| self.stars.in_range.add(f64::from(inside)));
        }
    }

    fn test_lists(&mut self, engine: &Engine, corpus: &Corpus, visitors: &[TestUser]) {
        let visits = Vec::from_iter(listed_visits(visitors));
        for (&(scenario, visit), list) in visits.iter().zip(&lists(self.method, engine, &visits)) {
            self.lists[scenario].add(engine, &corpus.order, visit, list);
        }
    }

    fn row(&self, films: usize) -> Row {
        Row {
            model: self.variant.as_ref().map_or(self.method.name(), |(name, _)| name).into(),
            label: self.method.label(),
            fit_seconds: self.seconds.iter().sum::<f64>() / self.seconds.len() as f64,
            stars: self.stars.figures(),
            lists: self.lists.iter().zip(SCENARIOS).filter_map(|(sums, name)| sums.figures(name, films)).collect(),
        }
    }
}

/// The engine with SGD's factors in place of the shipped ones, after a grid search on the training ratings.
fn with_sgd(engine: &Engine, corpus: &Corpus, seed: Seed) -> (Engine, Vec<GridPoint>) {
    let grid = sgd_grid(corpus, seed);
    let best = best_of(&grid, |point| point.rmse).settings;
    let mut engine = engine.clone();
    engine.models.factors = sgd::fit(&corpus.by_user, corpus.films(), best, seed).model();
    engine.models.refiner = Refiner::default();
    (engine, grid)
}

fn run_trial(
    dataset: &Dataset,
    trial: &Trial,
    request: &Request,
    tasks: Tasks,
    all: &mut [Sums],
) -> Result<Vec<GridPoint>> {
    let only = request.only.map(|only| if only == Method::Sgd { Model::Biases } else { only.model() });
    let (start, seed) = (Instant::now(), Seed(request.options.seed));
    let trained = fit::train(dataset, &trial.training, &Options { only, ..request.options }, &|_| ())?;
    let (whole_seconds, mut engine, corpus) = (start.elapsed().as_secs_f64(), trained.pack.engine()?, &trained.corpus);
    let visitors = test_users(&dataset.films, trial, &engine, corpus, tasks.strangers, seed);

    let mut grid = Vec::new();
    for sums in all {
        let (method, start) = (sums.method, Instant::now());
        engine.weights = sums.variant.as_ref().map_or_else(ListWeights::default, |(_, weights)| *weights);
        let replaced;
        let (engine, seconds) = match method {
            Method::Sgd if engine.has_stars() => {
                (replaced, grid) = with_sgd(&engine, corpus, seed.named("sgd"));
                (&replaced, start.elapsed().as_secs_f64())
            }
            _ if !engine.offers(method.model()) => continue,
            _ if method.model() == Model::Hybrid => (&engine, whole_seconds),
            _ => (&engine, trained.stopwatch.seconds(method.model())),
        };
        sums.seconds.push(seconds);
        if tasks.stars && engine.has_stars() && method.predicts_stars() {
            sums.test_stars(engine, &visitors);
        }
        if tasks.lists {
            sums.test_lists(engine, corpus, &visitors);
        }
    }
    Ok(grid)
}

/// No test rating is dropped, so a film stays in the catalogue even where a real pack would withhold its title.
fn whole_catalogue(dataset: &Dataset) -> Dataset {
    let listed = dataset.films.iter().map(|film| FilmRecord { is_unlisted: false, ..film.clone() });
    dataset.with_contents(listed.collect(), Vec::new())
}

/// One row per model that the data supports. `progress` hears of each trial.
pub fn evaluate(dataset: &Dataset, request: &Request, progress: &dyn Fn(&str)) -> Result<Evaluation> {
    let sums_of = |method, variant| Sums {
        method,
        variant,
        seconds: Vec::new(),
        stars: StarSums::default(),
        lists: vec![ListSums::default(); SCENARIOS.len()],
    };
    let chosen = Method::all().filter(|&method| request.only.is_none_or(|only| only == method));
    let mut sums: Vec<Sums> = match &request.sweep {
        Some(Sweep(variants)) => {
            variants.iter().map(|variant| sums_of(Method::ForYou, Some(variant.clone()))).collect()
        }
        None => chosen.map(|method| sums_of(method, None)).collect(),
    };
    let has_stars = dataset.scale.is_graded() && request.only.is_none_or(Method::predicts_stars);
    let plans = match &request.split {
        Some(split) => vec![(split, true, true)],
        None => [(&Split::Random, true, false), (&Split::Users, false, true)]
            .into_iter()
            .skip(usize::from(!has_stars))
            .collect(),
    };
    let catalogue = whole_catalogue(dataset);
    let (mut grid, mut count) = (Vec::new(), 0);
    for (split, stars, lists) in plans {
        let tasks = Tasks { stars, lists, strangers: matches!(split, Split::Users | Split::LaterUsers) };
        for trial in trials(dataset, split, request.options.seed)?.take(request.most_trials.unwrap_or(usize::MAX)) {
            ensure!(!trial.test.is_empty() && !trial.training.is_empty(), "there are too few ratings to split");
            count += 1;
            progress(&format!(
                "Trial {count}: {} ratings to train on, {} to test",
                trial.training.len(),
                trial.test.len()
            ));
            let searched = run_trial(&catalogue, &trial, request, tasks, &mut sums)?;
            if grid.is_empty() {
                grid = searched;
            }
        }
    }
    let rows: Vec<Row> =
        sums.iter().filter(|sums| !sums.seconds.is_empty()).map(|sums| sums.row(dataset.films.len())).collect();
    ensure!(!rows.is_empty(), "this data cannot support that model");
    Ok(Evaluation { rows, grid })
}

/// One row per step of the bias ladder, in order. Each trial's users keep the terms fitted for them, and their dates.
pub fn evaluate_ladder(dataset: &Dataset, split: &Split, most_trials: Option<usize>, seed: u64) -> Result<Vec<Row>> {
    ensure!(dataset.scale.is_graded(), "this data has no stars to predict");
    let mut steps: Vec<(&str, StarSums, Vec<f64>)> = Vec::new();
    for trial in trials(dataset, split, seed)?.take(most_trials.unwrap_or(usize::MAX)) {
        let ladder = Ladder::fit(&dataset.films, &trial.training, Seed(seed).named("ladder"));
        for (place, rung) in ladder.rungs.iter().enumerate() {
            if place == steps.len() {
                steps.push((rung.step.name(), StarSums::default(), Vec::new()));
            }
            let (_, sums, seconds) = &mut steps[place];
            trial
                .test
                .iter()
                .for_each(|rating| sums.add(dataset.scale.span_of(rung.sum.predict(rating) - f64::from(rating.stars))));
            seconds.push(rung.seconds);
        }
    }
    let row = |(name, sums, seconds): (&str, StarSums, Vec<f64>)| Row {
        model: name.into(),
        label: name.into(),
        fit_seconds: seconds.iter().sum::<f64>() / seconds.len() as f64,
        stars: sums.figures(),
        lists: Vec::new(),
    };
    Ok(steps.into_iter().map(row).collect())
}
