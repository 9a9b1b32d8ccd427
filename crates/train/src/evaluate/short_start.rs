//! The short start, beside showing as many of the most rated films.
//!
//! A held-out user answers from half of their ratings, and has not seen any other film. The likes in the other half are
//! what the app's list should then find.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use matinee_engine::lists::{FILMS_PER_ROUND, ROUNDS};
use matinee_engine::math::top;
use matinee_engine::{Engine, Film, Model, Rated, Scored, Taste};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::metrics::{CUTOFFS, Estimate, ListSums, Mean};
use super::{MOST_VISITORS, Method, Row, Split, whole_catalogue};
use crate::corpus::by_user;
use crate::dataset::{Dataset, Rating};
use crate::fit::{self, Options};
use crate::numeric::Seed;
use crate::visitors::Visit;

const SHOWN: usize = ROUNDS * FILMS_PER_ROUND;
const ROW_NAMES: [&str; 2] = ["most-rated", "short-start"];

pub struct ShortStartStudy {
    /// In the order of [`ROW_NAMES`].
    pub rows: Vec<Row>,
    /// Of the second row's NDCG@10 to the first's. Its error is that of each user's own difference.
    pub ratio: Estimate,
}

fn answers(known: &[Rated], shown: &[Film]) -> Taste {
    Taste::new(known.iter().filter(|it| shown.contains(&it.film)).map(|it| (it.film, it.stars)))
}

fn most_rated(Engine { catalogue, .. }: &Engine) -> Vec<Film> {
    let counts: Vec<f32> = catalogue.films().map(|film| catalogue.rating_count(film) as f32).collect();
    Scored::films(&top(&counts, SHOWN, |_| true))
}

fn asked_in_rounds(engine: &Engine, known: &[Rated]) -> Vec<Film> {
    let mut asked = Vec::new();
    for _ in 0..ROUNDS {
        asked.extend(engine.short_start_round(&answers(known, &asked), &asked));
    }
    asked
}

pub fn short_start(
    dataset: &Dataset,
    most_trials: Option<usize>,
    options: Options,
    progress: &dyn Fn(&str),
) -> Result<ShortStartStudy> {
    let (seed, catalogue) = (Seed(options.seed), whole_catalogue(dataset));
    let (mut sums, mut differences, mut seconds) = (<[ListSums; 2]>::default(), Mean::default(), Mean::default());
    let trials = super::trials(dataset, &Split::Users, options.seed)?;
    for (number, trial) in (1..).zip(trials.take(most_trials.unwrap_or(usize::MAX))) {
        ensure!(!trial.test.is_empty() && !trial.training.is_empty(), "there are too few ratings to split");
        progress(&format!("Trial {number}: {} ratings to train on", trial.training.len()));
        let start = Instant::now();
        let trained =
            fit::train(&catalogue, &trial.training, &Options { only: Some(Model::Hybrid), ..options }, &|_| ())?;
        seconds.add(start.elapsed().as_secs_f64());
        let (engine, corpus) = (trained.pack.engine()?, &trained.corpus);
        let most_rated = most_rated(&engine);
        let visit = |ratings: &&[Rating]| {
            let mut known = corpus.translate(ratings);
            known.shuffle(&mut seed.named("short start").at(ratings[0].user as usize).random());
            let hidden = known.split_off(known.len() / 2);
            hidden.iter().any(|it| it.is_like()).then(|| {
                [&most_rated, &asked_in_rounds(&engine, &known)].map(|shown| {
                    let visit = Visit::new(answers(&known, shown), hidden.clone());
                    (Method::ForYou.list(&engine, &visit, CUTOFFS[1]), visit)
                })
            })
        };
        let users = by_user(&trial.test);
        let stride = users.len().div_ceil(MOST_VISITORS);
        for both in users.par_iter().step_by(stride).filter_map(visit).collect::<Vec<_>>() {
            sums.iter_mut().zip(&both).for_each(|(sums, (list, visit))| sums.add(&engine, &corpus.order, visit, list));
            let [plain, adaptive] = both.map(|(list, visit)| visit.ndcg(list, CUTOFFS[0]));
            differences.add(adaptive - plain);
        }
    }
    let difference = differences.estimate().context("no held-out user likes a film")?;
    let row = |(name, sums): (&str, &ListSums)| Row {
        model: name.into(),
        label: name.into(),
        fit_seconds: seconds.estimate().unwrap_or_default().value,
        stars: None,
        lists: Vec::from_iter(sums.figures(&format!("{SHOWN}-shown"), dataset.films.len())),
    };
    let rows: Vec<Row> = ROW_NAMES.into_iter().zip(&sums).map(row).collect();
    let plain = rows[0].lists[0].cuts[0].ndcg.value;
    let ratio = Estimate { value: 1.0 + difference.value / plain, standard_error: difference.standard_error / plain };
    Ok(ShortStartStudy { rows, ratio })
}
