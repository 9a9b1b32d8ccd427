//! A section of the lesson on factors, in which a small factorisation is trained.

use matinee_engine::words::grouped;
use matinee_figures::{Axis, Chart, Mark, Point, Series};
use matinee_worker::protocol::counted;
use maud::html;

use crate::article::Section;
use crate::context::Context;
use crate::factorisation::{EPOCHS, Epoch, FACTORS, SmallSet};
use crate::formula::var;
use crate::markup::{figure, prompt};

const PENALTIES: [f32; 13] = [0.0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1.0];
const USUAL_PENALTY: f32 = 0.15;
/// A test error that has risen by this much since its lowest is called overfitting.
const TELLING_RISE: f32 = 0.02;

fn curves(set: &SmallSet, epochs: &[Epoch]) -> Chart {
    let line = |name, error: fn(&Epoch) -> f32| {
        Series::new(
            name,
            Mark::Line,
            (1..).zip(epochs).map(|(epoch, it)| Point::new(f64::from(epoch), error(it).into())),
        )
    };
    let level = [1.0, EPOCHS as f64].map(|epoch| Point::new(epoch, set.baseline().into()));
    let series = vec![
        line("Test ratings", |it| it.test),
        line("Training ratings", |it| it.training),
        Series::new("Always guessing the mean", Mark::Line, level),
    ];
    Chart { x: Axis::linear("Epoch"), y: Axis::linear("RMSE"), series }
}

/// `None` where the pack has too few ratings to train on.
pub fn section(context: &Context) -> Option<Section> {
    let set =
        Some(context.caches.small_set.get_or_init(|| SmallSet::new(context.engine))).filter(|it| it.is_enough())?;
    let (penalty, penalty_slider) = context.slider(["penalty", "The penalty, λ"], &PENALTIES, USUAL_PENALTY);
    let stops = Vec::from_iter((1..=EPOCHS).map(|epoch| epoch as f32));
    let (count, epoch_slider) = context.slider(["epochs", "Epochs"], &stops, EPOCHS as f32);
    let training = context.caches.trainings.get_or_init(penalty, || set.train(penalty));
    let epochs = &training[..count as usize];
    let (best, lowest) = (1..).zip(epochs).min_by(|a, b| a.1.test.total_cmp(&b.1.test))?;
    let last = epochs.last()?;
    let section = Section::new("training", "Train one, and make it overfit")
        .explain(html! {
            p {
                "This page has just trained " (FACTORS) " factors on " (grouped(set.training.len())) " ratings of "
                (counted(set.films, "film")) " by " (counted(set.users, context.rater())) ", and kept "
                (grouped(set.test.len())) " more aside as a test. It starts from random numbers. For each rating in turn, it \
                 nudges the user’s and the film’s factors so as to shrink the error: that is "
                dfn { "stochastic gradient descent" } ", or SGD, and one pass over the ratings is an " dfn { "epoch" } "."
            }
            p {
                "Each nudge also pulls the factors towards zero, as strongly as " (var("λ")) " says. The error is the "
                dfn { "RMSE" } ", the root of the mean squared miss: roughly, by how many stars a guess is out."
            }
            (prompt(html! { "Drag " (var("λ")) " to zero. Which line goes down, and which goes up?" }))
        })
        .show(epoch_slider.playable("Watch it learn"))
        .show(penalty_slider)
        .chart("The error on ratings that it trains on, and on ratings that it never sees", curves(set, epochs))
        .show(html! {
            p {
                "Training error " (figure(last.training, 3)) ", test error " (figure(last.test, 3)) ". "
                @if last.test > lowest.test + TELLING_RISE {
                    "The test error was lowest at epoch " (best) ". Since then the model has been learning its training ratings \
                     by heart, noise and all: this is " dfn { "overfitting" } "."
                } @else {
                    "The test error is at or near its lowest so far. Only that line says how good the model is."
                }
            }
        });
    Some(section)
}
