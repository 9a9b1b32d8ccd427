//! Learns the correction to the factors' stars, and measures their range, on users whom the factors never saw.

use matinee_engine::math::{Layer, Network, RowSlices};
use matinee_engine::models::Refiner;
use matinee_engine::models::refiner::{Evidence, INPUT_COUNT, RANGE_COVERAGE};
use matinee_engine::pack::Part;
use matinee_engine::{Engine, Model};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::job::{Fit, Job};
use super::network::{Perceptron, Schedule, Standardiser};
use crate::numeric::{Random, Seed, from_rows, quantile};
use crate::visitors::{HeldOut, Scenario};

const MOST_EXAMPLES: usize = 200_000;
/// With fewer, only the range is measured.
const FEWEST_EXAMPLES: usize = 5000;
/// The correction is then this much of the visitor's residuals on related films, which needs nobody else's stars.
const FIXED_WEIGHTS: [(&str, f32); 3] = [("by_content", 0.5), ("by_series", 0.5), ("by_director", 0.5)];
const BATCH: usize = 256;
/// The range of a normal error of one star, where there is nothing to measure it on.
const NORMAL_REACH: f32 = 1.28;
/// One user in this many is kept from the network too, so that the range is measured on strangers.
const CALIBRATION_STRIDE: usize = 4;
const EPOCHS: usize = 6;
const LEARNING_RATE: f32 = 0.004;
const DECAY: f32 = 0.5;
/// The outputs are the correction, and the logarithm of the error to expect.
const WIDTHS: [usize; 4] = [INPUT_COUNT, 32, 16, 2];
/// How much the expected error counts in the loss, beside the correction.
const ERROR_WEIGHT: f32 = 0.1;
const FEWEST_VISITS_PER_USER: usize = 2;
const MOST_VISITS_PER_USER: usize = 16;
const FEWEST_CALIBRATION_EXAMPLES: usize = 100;
/// In expected errors.
const LONGEST_REACH: f32 = 10.0;

type Example = ([f32; INPUT_COUNT], f32);

fn examples(engine: &Engine, user: &HeldOut, random: &mut Random) -> Vec<Example> {
    let (scenario, most) = match random.random_range(0..10) {
        0 => (Scenario::Favourites(random.random_range(0..12)), 20),
        1 => (Scenario::History(random.random_range(0.02..0.5)), 20),
        _ => (Scenario::History(0.9), 200),
    };
    let visit = user.visit(scenario, random);
    let (films, stars): (Vec<_>, Vec<_>) = visit.hidden.sample(random, most).map(|it| (it.film, it.stars)).unzip();
    Evidence::new(engine, &visit.taste).inputs(&films).into_iter().zip(stars).collect()
}

fn fixed_network() -> Network {
    let weight = |input: &str| FIXED_WEIGHTS.iter().find(|(name, _)| *name == input).map_or(0.0, |(_, weight)| *weight);
    let rows = [Refiner::input_names().iter().map(weight).collect(), vec![0.0; INPUT_COUNT]];
    Network { layers: vec![Layer { weights: from_rows(INPUT_COUNT, rows), biases: vec![0.0; 2] }] }
}

fn learn(examples: &[Example], random: &mut Random) -> Network {
    let standardiser = Standardiser::new(INPUT_COUNT, examples.iter().map(|(inputs, _)| &inputs[..]));
    let mut perceptron = Perceptron::new(&WIDTHS, random);
    let schedule = Schedule { rate: LEARNING_RATE, steps: examples.len() * EPOCHS / BATCH };
    for step in 0..schedule.steps {
        let batch: Vec<&Example> = (0..BATCH).filter_map(|_| examples.choose(random)).collect();
        let mut outputs = perceptron.forward(standardiser.apply(from_rows(INPUT_COUNT, batch.iter().map(|it| it.0))));
        for (output, (inputs, stars)) in outputs.row_slices_mut().zip(batch) {
            let (miss, expected) = (inputs[0] + output[0] - stars, output[1].clamp(-2.0, 1.0).exp());
            // The gradient of a normal likelihood, with the mean's part kept close to that of the squared error.
            output.copy_from_slice(&[miss / expected, ERROR_WEIGHT * (1.0 - (miss / expected).powi(2))]);
        }
        perceptron.backward(outputs);
        perceptron.step(schedule, step, DECAY);
    }
    standardiser.fold_into(perceptron.network())
}

fn fit(users: &[(&Engine, &HeldOut)], seed: Seed) -> Refiner {
    let ratings: usize = users.iter().map(|(_, user)| user.ratings.len()).sum();
    let rounds = (10 * MOST_EXAMPLES / ratings.max(1)).clamp(FEWEST_VISITS_PER_USER, MOST_VISITS_PER_USER);
    let draw = |index: usize| {
        let (engine, user) = users[index / rounds];
        examples(engine, user, &mut seed.at(index).random())
    };
    let examples_of = |wanted: bool| -> Vec<Example> {
        let draws = (0..users.len() * rounds).into_par_iter();
        draws
            .filter(|index| (index / rounds).is_multiple_of(CALIBRATION_STRIDE) == wanted)
            .flat_map_iter(draw)
            .collect()
    };
    let network =
        if ratings < FEWEST_EXAMPLES { fixed_network() } else { learn(&examples_of(false), &mut seed.random()) };

    let examples = examples_of(true);
    let mut refiner = Refiner { network, below: NORMAL_REACH, above: NORMAL_REACH, inputs: Refiner::input_names() };
    if examples.len() >= FEWEST_CALIBRATION_EXAMPLES {
        let miss = |(inputs, stars): &Example| {
            let (estimate, error) = refiner.refine(inputs);
            (stars - estimate) / error
        };
        let mut misses: Vec<f32> = examples.par_iter().map(miss).collect();
        let tail = (1.0 - RANGE_COVERAGE) / 2.0;
        refiner.below = (-quantile(&mut misses, tail)).clamp(0.0, LONGEST_REACH);
        refiner.above = quantile(&mut misses, 1.0 - tail).clamp(0.0, LONGEST_REACH);
    }
    refiner
}

impl Fit for Refiner {
    fn fit(job: &Job, _: &Engine) -> Self {
        // How far off a stand-in's stars are says nothing of a person's.
        let has_stars = job.run.has_real_users && job.folds.iter().all(|fold| fold.engine.offers(Model::Factors));
        fit(&if has_stars { job.visitors() } else { Vec::new() }, job.seed.named(Self::NAME))
    }

    fn preview(&self, _: &Job, _: usize) -> Self {
        self.clone()
    }
}
