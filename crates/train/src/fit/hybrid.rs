//! Learns the default ranking.

use matinee_engine::Engine;
use matinee_engine::math::{RowSlices, Steps, dot};
use matinee_engine::models::hybrid::{Hybrid, INPUT_COUNT, LENGTHS, Ranker};
use rand::seq::IndexedRandom;

use super::job::{Fit, Job};
use super::network::{Perceptron, Schedule, Standardiser};
use super::ranking_examples::{Example, SEED_NAME};
use crate::corpus::Corpus;
use crate::numeric::{Seed, from_rows};

const LISTS_PER_STEP: usize = 8;
const LIKE_SHARE_STEP: f32 = 0.05;
const PRIOR_SHARE_STEP: f32 = 0.15;
const LINEAR_DECAY: f32 = 0.1;
const DEEP_DECAY: f32 = 0.3;
const EPOCHS: usize = 4;
const LEARNING_RATE: f32 = 0.004;
const DEEP_WIDTHS: [usize; 4] = [INPUT_COUNT, 48, 16, 1];
/// A user's one vote is split among their likes and this many more, so that a short list does not count double.
const LIKES_PRIOR: f32 = 10.0;
/// Shares of the votes below this are told apart less and less.
const LEAST_LIKE_SHARE: f32 = 2e-5;
/// A softmax ignores a shift of all scores. This light penalty pins them, so that two profiles' scores compare.
const SHIFT_PENALTY: f32 = 0.03;

fn like_shares(corpus: &Corpus) -> Steps {
    let mut shares = vec![0.0; corpus.head_with_ratings(1)];
    for (user, ratings) in corpus.by_user.rows().enumerate() {
        let likes = ratings.iter().filter(|rated| rated.is_like());
        let say = corpus.recency(user) / (likes.clone().count() as f32 + LIKES_PRIOR);
        likes.for_each(|like| shares[like.film as usize] += say);
    }
    let least = LEAST_LIKE_SHARE * corpus.users() as f32;
    Steps::new(LIKE_SHARE_STEP, shares.into_iter().map(|share| (share / least + 1.0).ln()))
}

/// Turns a list's scores into the gradient of its softmax loss.
fn softmax_gradient(mut scores: Vec<f32>, gains: &[f32]) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let total: f32 = scores.iter().sum();
    let mass = gains.iter().sum::<f32>() + SHIFT_PENALTY * (highest + total.ln());
    scores.iter_mut().zip(gains).for_each(|(score, gain)| *score = *score / total * mass - gain);
    scores
}

fn fit_ranker(mut examples: Vec<Example>, seed: Seed) -> Ranker {
    if examples.is_empty() {
        return Ranker::default();
    }
    let standardiser = Standardiser::new(INPUT_COUNT, examples.iter().flat_map(|example| example.inputs.row_slices()));
    examples.iter_mut().for_each(|example| example.inputs = standardiser.apply(std::mem::take(&mut example.inputs)));

    let random = &mut seed.named("descent").random();
    let mut linear = Perceptron::new(&[INPUT_COUNT, LENGTHS.len()], random);
    let mut deep = Perceptron::new(&DEEP_WIDTHS, random);
    let schedule = Schedule { rate: LEARNING_RATE, steps: examples.len() * EPOCHS / LISTS_PER_STEP };
    for step in 0..schedule.steps {
        let batch: Vec<&Example> = examples.sample(random, LISTS_PER_STEP).collect();
        let inputs = from_rows(INPUT_COUNT, batch.iter().flat_map(|example| example.inputs.row_slices()));
        let (mut linear_outputs, mut deep_outputs) = (linear.forward(inputs.clone()), deep.forward(inputs));
        let mut rows = linear_outputs.row_slices_mut().zip(deep_outputs.cells_mut());
        for Example { gates, blend, gains, .. } in batch {
            let outputs: Vec<(&mut [f32], &mut f32)> = rows.by_ref().take(blend.len()).collect();
            let score = |((linear, deep), blend): (&(&mut [f32], &mut f32), &f32)| {
                blend + dot(linear, &gates.linear) + gates.deep * **deep
            };
            let gradient = softmax_gradient(outputs.iter().zip(blend).map(score).collect(), gains);
            for ((linear, deep), gradient) in outputs.into_iter().zip(gradient) {
                linear.copy_from_slice(&gates.linear.map(|gate| gate * gradient));
                *deep = gates.deep * gradient;
            }
        }
        linear.backward(linear_outputs);
        linear.step(schedule, step, LINEAR_DECAY);
        deep.backward(deep_outputs);
        deep.step(schedule, step, DEEP_DECAY);
    }
    Ranker {
        linear: standardiser.fold_into(linear.network()),
        deep: standardiser.fold_into(deep.network()),
        inputs: Hybrid::input_names(),
    }
}

impl Fit for Hybrid {
    fn fit(job: &Job, _: &Engine) -> Self {
        let examples = std::mem::take(&mut *job.ranking_examples.lock().expect("nothing else takes them"));
        Self {
            like_shares: like_shares(job.corpus),
            ranker: fit_ranker(examples, job.seed.named(SEED_NAME)),
            prior_shares: Steps::new(PRIOR_SHARE_STEP, job.corpus.prior_shares.iter().copied()),
        }
    }

    fn preview(&self, _: &Job, films: usize) -> Self {
        let (like_shares, prior_shares) = (self.like_shares.head(films), self.prior_shares.head(films));
        Self { like_shares, ranker: self.ranker.clone(), prior_shares }
    }
}
