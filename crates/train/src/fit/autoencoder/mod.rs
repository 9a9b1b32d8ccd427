//! Trains the autoencoder on the task that it will meet: from some of a user's ratings, name their other likes.

mod example;
mod softmax;

use example::{Example, User};
use matinee_engine::Engine;
use matinee_engine::math::{RowSlices, Steps, add_scaled};
use matinee_engine::models::Autoencoder;
use matinee_engine::models::autoencoder::{SHAPE_INPUTS, input_weight, shape};
use matinee_engine::pack::Part;
use ndarray::{Array2, Axis, concatenate};
use rand::RngExt;
use softmax::Softmax;

use super::job::{Fit, Job};
use super::network::{Parameter, Perceptron, Schedule};
use super::plan::AutoencoderSize;
use crate::numeric::{Random, Seed, add_rows, add_to_rows, gaussian, quantised};

const DROPOUT: f32 = 0.1;
/// Its rows are wide, so only one in this many of a preview's films has them.
const PREVIEW_FILMS_PER_ROW: usize = 3;
/// With this many ratings, a film's rows are half its own and half predicted.
const HALF_TRUST_RATINGS: f32 = 4.0;
const INITIAL_SPREAD: f32 = 0.03;
const LEARNING_RATE: f32 = 0.01;
/// The weight decay at `DECAY_USERS`. Fewer users need more restraint, by a power of how much fewer they are.
const DECAY: f32 = 0.3;
const DECAY_USERS: f32 = 4000.0;
const DECAY_POWER: f32 = 0.75;
const MOST_DECAY_GROWTH: f32 = 20.0;
/// Each table's quantiser step, in standard deviations of its cells.
const WATCHED_COARSENESS: f32 = 0.4;
const FELT_COARSENESS: f32 = 0.7;
const OUTPUT_COARSENESS: f32 = 0.2;
const OFFSET_STEP: f32 = 0.04;

/// The given films' weights in the sums of the rows for being watched, and for being liked.
fn input_weights(example: &Example) -> (impl Iterator<Item = (u32, f32)>, impl Iterator<Item = (u32, f32)>) {
    let (given, weight) = (example.given().iter(), input_weight(example.given().len()));
    (given.clone().map(move |it| (it.film, weight)), given.map(move |it| (it.film, weight * it.feeling())))
}

struct Parameters {
    watched: Parameter,
    felt: Parameter,
    middle: Perceptron,
    softmax: Softmax,
}

impl Parameters {
    /// Gives the films that came too late for most users their rows from content, and their offsets from fame too.
    fn complete(&mut self, job: &Job, fame: impl Fn(usize) -> f32) {
        let Softmax { output, offsets, .. } = &mut self.softmax;
        let (films, width) = output.value.dim();
        let beyond_fame = Array2::from_shape_fn((films, 1), |(film, _)| offsets.value[(0, film)] - fame(film));
        let tables = [self.watched.value.view(), self.felt.value.view(), output.value.view(), beyond_fame.view()];
        let mut rows =
            concatenate(Axis(1), &tables).expect("each has a row per film").as_standard_layout().into_owned();
        job.cold_start.complete(job.corpus, &mut rows, HALF_TRUST_RATINGS);
        let tables = [&mut self.watched, &mut self.felt, output];
        tables
            .into_iter()
            .zip(rows.axis_chunks_iter(Axis(1), width))
            .for_each(|(table, rows)| table.value.assign(&rows));
        offsets.value = Array2::from_shape_fn((1, films), |(_, film)| rows[(film, 3 * width)] + fame(film));
    }

    fn learn(&mut self, batch: &[Example], random: &mut Random) {
        let width = self.watched.value.ncols();
        let mut inputs = Array2::zeros((batch.len(), width + SHAPE_INPUTS));
        for (row, example) in inputs.row_slices_mut().zip(batch) {
            let (watched, felt) = input_weights(example);
            add_rows(&mut row[..width], &self.watched.value, watched);
            add_rows(&mut row[..width], &self.felt.value, felt);
            row[width..].copy_from_slice(&shape(example.given()));
        }
        let mask = Array2::from_shape_fn((batch.len(), width), |_| {
            [1.0 / (1.0 - DROPOUT), 0.0][usize::from(random.random::<f32>() < DROPOUT)]
        });
        let apply_mask = |matrix: &mut Array2<f32>| {
            matrix
                .row_slices_mut()
                .zip(mask.row_slices())
                .for_each(|(row, mask)| row.iter_mut().zip(mask).for_each(|(a, b)| *a *= b))
        };
        apply_mask(&mut inputs);
        let mut codes = self.middle.forward(inputs.clone());
        codes.row_slices_mut().zip(inputs.row_slices()).for_each(|(code, input)| add_scaled(code, 1.0, input));

        let mut gradient = self.softmax.learn(&codes, batch);
        let through_middle = self.middle.backward_to_input(gradient.clone());
        gradient.row_slices_mut().zip(through_middle.row_slices()).for_each(|(row, more)| add_scaled(row, 1.0, more));
        apply_mask(&mut gradient);
        for (row, example) in gradient.row_slices().zip(batch) {
            let (watched, felt) = input_weights(example);
            add_to_rows(&mut self.watched.gradient, watched, row);
            add_to_rows(&mut self.felt.gradient, felt, row);
        }
    }
}

fn fit(job: &Job, seed: Seed) -> Autoencoder {
    let (corpus, AutoencoderSize { films, dimensions, steps, batch }) = (job.corpus, job.plan.autoencoder);
    let weights = &job.audience().user_weights;
    let heaviest = weights.iter().copied().fold(0.0, f32::max);
    let user = |user: usize| User {
        ratings: corpus.head_of(user, films),
        // A weight counts as its square in a sum of squares, so the same goes for drawing.
        chance: (weights[user] / heaviest).powi(2),
        last_year: corpus.timeline.as_ref().map_or(f32::INFINITY, |timeline| timeline.last_heard[user]),
    };
    let users: Vec<User> = (0..corpus.users()).map(user).filter(|user| user.ratings.len() > 1).collect();
    if users.is_empty() {
        return Autoencoder::default();
    }
    let random = &mut seed.random();
    let fame = |film: usize| (corpus.expected_raters[film] / corpus.expected_raters[films / 2]).ln();
    let year = |&film: &u32| job.run.describer.dataset.films[film as usize].year.map_or(0.0, f32::from);
    let mut parameters = Parameters {
        watched: Parameter::new(gaussian(films, dimensions, INITIAL_SPREAD, random)),
        felt: Parameter::new(Array2::zeros((films, dimensions))),
        middle: Perceptron::new(&[dimensions + SHAPE_INPUTS, 2 * dimensions, dimensions], random),
        softmax: Softmax {
            output: Parameter::new(gaussian(films, dimensions, INITIAL_SPREAD, random)),
            offsets: Parameter::new(Array2::from_shape_fn((1, films), |(_, film)| fame(film))),
            years: corpus.order[..films].iter().map(year).collect(),
        },
    };
    let schedule = Schedule { rate: LEARNING_RATE, steps };
    let decay = DECAY * (DECAY_USERS / users.len() as f32).powf(DECAY_POWER).min(MOST_DECAY_GROWTH);
    let mut batch = vec![Example::default(); batch];
    for step in 0..steps {
        batch.iter_mut().for_each(|example| example.redraw(&users, random));
        parameters.learn(&batch, random);
        parameters.watched.step(schedule, step, decay);
        parameters.felt.step(schedule, step, 2.0 * decay);
        parameters.softmax.output.step(schedule, step, decay);
        parameters.softmax.offsets.step(schedule, step, 0.0);
        parameters.middle.step(schedule, step, decay);
    }
    if corpus.timeline.is_some() {
        parameters.complete(job, fame);
    }
    let quantised = |table: &Parameter, coarseness: f32| {
        let spread = matinee_engine::math::mean_and_spread(table.value.cells().iter().copied()).1;
        quantised(&table.value, films, |_| spread * coarseness)
    };
    Autoencoder {
        watched: quantised(&parameters.watched, WATCHED_COARSENESS),
        felt: quantised(&parameters.felt, FELT_COARSENESS),
        middle: parameters.middle.network(),
        output: quantised(&parameters.softmax.output, OUTPUT_COARSENESS),
        offsets: Steps::new(OFFSET_STEP, parameters.softmax.offsets.value.cells().iter().copied()),
    }
}

impl Fit for Autoencoder {
    fn fit(job: &Job, _: &Engine) -> Self {
        fit(job, job.seed.named(Self::NAME))
    }

    fn preview(&self, _: &Job, films: usize) -> Self {
        let films = films / PREVIEW_FILMS_PER_ROW;
        let [watched, felt, output] = [&self.watched, &self.felt, &self.output].map(|table| table.head(films));
        Self { watched, felt, middle: self.middle.clone(), output, offsets: self.offsets.head(films) }
    }

    fn films(&self) -> Option<usize> {
        Some(self.output.len())
    }
}
