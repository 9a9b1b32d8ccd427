//! The bias ladder: the mean, a term for the film and a term for the viewer.

use matinee_engine::measure::Mean;
use matinee_engine::models::panel::Cell;
use matinee_engine::models::{Biases, Panel};
use matinee_engine::{Film, Taste};
use matinee_figures::{Axis, Chart};
use matinee_worker::protocol::counted;
use maud::html;

use super::{NO_STARS, Sections};
use crate::article::{Block, Section};
use crate::context::{Context, round_numbers_to};
use crate::factorisation::scrambled;
use crate::formula::{Expression, Legend, var};
use crate::markup::prompt;

pub const IDEA: &str = "Much of a rating is no matter of taste: some films are better, and some viewers are kinder.";
const MOST_DAMPING: f32 = 100.0;
/// Each tested row of the panel gives this many ratings, and up to this many others are guessed.
const GIVEN: usize = 3;
const GUESSED: usize = 30;
const TESTED_ROWS: usize = 300;

fn generosity_formula(context: &Context, biases: &Biases) -> Block {
    let mut pairs = Vec::from_iter(context.viewer.ratings.iter().map(|it| [it.stars, biases.baseline(it.film)]));
    pairs.sort_by(|a, b| (b[0] - b[1]).abs().total_cmp(&(a[0] - a[1]).abs()));
    let mut legend = Legend::default();
    let given = legend.symbol("r_i", "the viewer’s stars for a film");
    let expected = legend.symbol("e_i", "an average viewer’s: the mean plus the film’s term");
    let count = legend.value("n", "the viewer’s ratings", pairs.len() as f32, 0)
        + legend.value("λ", "made-up ratings that were just as expected", biases.visitor_damping, 1);
    let surprises = Expression::sum("i", &pairs, |[r, e]| (given.is(r, 1) - expected.is(e, 2)).bracketed());
    legend.worked("b_u", surprises.over(count), html! { "For this viewer" }, (biases.visitor(&context.viewer.taste), 2))
}

fn stars_formula(context: &Context, biases: &Biases, film: Film) -> Block {
    let (mut legend, own) = (Legend::default(), biases.visitor(&context.viewer.taste));
    let sum = legend.value("μ", "the mean of all ratings", biases.mean, 2)
        + legend.value("b_i", "the film’s term", biases.films.get(film), 2)
        + legend.value("b_u", "the viewer’s term", own, 2);
    legend.worked("stars", sum, html! { "For " (context.cite(film)) }, (biases.baseline(film) + own, 2))
}

fn tested_rows(panel: &Panel) -> Vec<Vec<Cell>> {
    let shuffled = |row: usize| {
        let mut cells = Vec::from_iter(panel.row(row));
        cells.sort_by_cached_key(|cell| scrambled(cell.film, row as u32));
        cells.truncate(GIVEN + GUESSED);
        cells
    };
    (0..panel.len().min(TESTED_ROWS)).map(shuffled).collect()
}

fn ladder(context: &Context, biases: &Biases) -> Chart {
    let mut squares = [Mean::default(); 3];
    for cells in context.caches.ladder_rows.get_or_init(|| tested_rows(&context.engine.models.panel)) {
        let (given, guessed) = cells.split_at(GIVEN.min(cells.len()));
        let own = biases.visitor(&Taste::new(given.iter().map(|cell| (cell.film, cell.stars))));
        for cell in guessed {
            let guesses = [biases.mean, biases.baseline(cell.film), biases.baseline(cell.film) + own];
            squares.iter_mut().zip(guesses).for_each(|(sum, guess)| sum.add(f64::from(cell.stars - guess).powi(2)));
        }
    }
    let rungs = ["The mean", "With the film’s term", "With the viewer’s too"].into_iter().zip(squares);
    Chart::estimates(
        "Guess",
        Axis::linear("RMSE"),
        rungs.filter_map(|(name, it)| Some((name.into(), it.estimate()?.root()))),
    )
}

pub fn sections(context: &Context) -> Sections {
    let usual = &context.engine.models.biases;
    if !context.engine.has_stars() {
        return Err(NO_STARS);
    }
    let stops = Vec::from_iter([0.0].into_iter().chain(round_numbers_to(MOST_DAMPING)));
    let (visitor_damping, slider) = context.slider(["damping", "Made-up ratings, λ"], &stops, usual.visitor_damping);
    let biases = Biases { visitor_damping, ..usual.clone() };
    let known = context.most_rated(context.viewer.ratings.len() + 1);
    let unseen = known.iter().copied().find(|&film| context.viewer.taste.is_open(film));
    let film = context.film("film").or(unseen).unwrap_or(0);

    let rungs = Section::new("rungs", "Three rungs")
        .explain(html! {
            p {
                "The simplest guess is the mean of all ratings. A better one adds how far above or below that this film is \
                 usually rated. A better one still adds how far above or below those guesses this viewer usually rates. Each \
                 rung fits only what the ones under it left over."
            }
        })
        .explain(context.film_field("film", "Film", film))
        .show(stars_formula(context, &biases, film));
    let damping = Section::new("damping", "Do not trust a few ratings")
        .explain(html! {
            p {
                "A viewer’s term is the mean of their surprises, with " (var("λ")) " made-up ratings among them that are no \
                 surprise at all. It is the " (context.link("rating", "weighted rating’s")) " trick again, and is called "
                dfn { "regularisation" } "."
            }
        })
        .explain(generosity_formula(context, &biases))
        .explain(prompt(html! { "Drag " (var("λ")) " to zero, and see what the last rung does." }))
        .show(slider)
        .chart("The error at each rung", ladder(context, &biases))
        .show(html! {
            p.caption {
                "Up to " (counted(TESTED_ROWS, context.rater())) " of this site’s data each give " (GIVEN) " ratings, and their \
                 others are guessed. " dfn { "RMSE" } " is the root of the mean squared miss, in stars, and a bar shows how far chance could move it. The films’ terms were \
                 learned from these same ratings, which flatters that rung; " (context.link("models", "Models")) " has the \
                 ladder on ratings that were kept aside."
            }
        });
    let failures = Section::failures().show(html! {
        ul.failures {
            li { b { "It has no taste. " } "A viewer’s term lifts every film alike, so everybody gets the same order." }
            li { b { "It mistakes choice for kindness. " } "Someone who only marks their favourites looks like someone who loves everything." }
        }
    });
    Ok(vec![rungs, damping, failures])
}
