//! RMSE and NDCG, and why they disagree.

use matinee_engine::measure::{ideal_gain, ndcg};
use matinee_engine::{Film, ListOptions, Model, Rated, Scored};
use matinee_worker::protocol::counted;
use maud::html;

use super::Sections;
use crate::article::Section;
use crate::context::{Context, LIST_LENGTH};
use crate::formula::{Expression, Legend};
use crate::hold_out::{has_varied_stars, without};
use crate::markup::{bar, cell, choice, number, prompt, row, table};
use crate::protocol::list_name;

pub const IDEA: &str = "To judge a recommender, hide some ratings from it. There are two ways to mark its answers, and they \
    choose different winners.";
const MOST_HIDDEN: usize = 4;
const COMPARED: [Model; 6] = [Model::Hybrid, Model::Chart, Model::Content, Model::UserKnn, Model::Factors, Model::Ease];

/// Every other one, so that as many are left.
fn to_hide(ratings: impl Iterator<Item = Rated>) -> Vec<Rated> {
    ratings.skip(1).step_by(2).take(MOST_HIDDEN).collect()
}

fn stars(context: &Context) -> Section {
    let section = Section::new("rmse", "Marking stars: RMSE").explain(html! {
        p {
            "Have the model guess the hidden stars. Square each miss, take the mean, and take the root to get back to stars. \
             That is the " dfn { "root mean squared error" } ". Lower is better, and squaring makes one bad miss cost more than \
             several small ones."
        }
    });
    if !context.engine.has_stars() || !has_varied_stars(context.viewer) {
        return section.show(
            html! { p.empty { "An example needs a viewer who has given varied stars, and data that has them too." } },
        );
    }
    let hidden = to_hide(context.viewer.starred.iter().copied());
    let hidden_films = Vec::from_iter(hidden.iter().map(|it| it.film));
    let mut guesses = context.engine.predict(Model::default(), &without(context.viewer, &hidden), &hidden_films);
    let stops = Vec::from_iter((2..=20u8).map(|quarter| f32::from(quarter) / 4.0));
    let label = format!("The guess for {}", context.title(hidden[0].film));
    let (first_guess, slider) = context.slider(["guess", &label], &stops, (guesses[0] * 100.0).round() / 100.0);
    guesses[0] = first_guess;
    let pairs = Vec::from_iter(hidden.iter().zip(guesses).map(|(it, guess)| [it.stars, guess]));
    let squares = Vec::from_iter(pairs.iter().map(|[stars, guess]| (stars - guess).powi(2)));

    let mut legend = Legend::default();
    let (given, guessed) = (legend.symbol("r_i", "a hidden rating"), legend.symbol("g_i", "the model’s guess"));
    let count = legend.value("n", "the hidden ratings", pairs.len() as f32, 0);
    let mean = Expression::sum("i", &pairs, |[r, g]| (given.is(r, 1) - guessed.is(g, 2)).squared()).over(count);
    let result = (squares.iter().sum::<f32>() / squares.len() as f32).sqrt();
    let largest = squares.iter().copied().fold(1.0, f32::max);
    let line = |((&film, [stars, guess]), &square): ((&Film, &[f32; 2]), &f32)| {
        row(film, context.film_link(film), [number(*stars, 1), number(*guess, 2), bar(square, largest, 2)])
    };
    section
        .explain(prompt("Spoil one guess, and see how soon it outweighs the rest."))
        .show(slider)
        .show(table(
            "The hidden ratings",
            &["Film", "Stars", "Guess", "Miss²"],
            hidden_films.iter().zip(&pairs).zip(&squares).map(line),
        ))
        .show(legend.worked("RMSE", mean.root(), html! { "For these guesses" }, (result, 3)))
}

fn lists(context: &Context) -> Section {
    let section = Section::new("ndcg", "Marking lists: NDCG").explain(html! {
        p {
            "Hide some likes, and ask for ten films. A hidden like on the list is a " dfn { "hit" } ", worth 1 in first place and \
             less further down. Divide the total by that of a perfect list. That is the "
            dfn { "normalised discounted cumulative gain" } " at 10, from 0 to 1, and higher is better. "
            dfn { "Precision" } " is simply the share of the list that is hits, and " dfn { "recall" } " the share of the hidden \
             likes that were found."
        }
    });
    let hidden = to_hide(context.viewer.ratings.iter().copied().filter(|it| it.is_like()));
    if hidden.is_empty() {
        return section.show(html! { p.empty { "An example needs a viewer who likes two films or more." } });
    }
    let models = Vec::from_iter(COMPARED.into_iter().filter(|&model| context.has(model)));
    let model = Model::named(&context.route.text("model")).filter(|it| models.contains(it)).unwrap_or_default();
    let list = context.viewer.caches.lists_without_hidden_likes.get_or_init(model, || {
        let options = ListOptions { model, ..ListOptions::default() };
        Scored::films(&context.engine.recommend(&without(context.viewer, &hidden), &options))
    });
    let is_hit = |film: &Film| hidden.iter().any(|it| it.film == *film);
    let places =
        Vec::from_iter((1u8..).zip(&list).filter(|(_, film)| is_hit(film)).map(|(place, _)| [f32::from(place)]));

    let mut legend = Legend::default();
    let place = legend.symbol("p", "a hit’s place on the list");
    let ideal = legend.value("I", "the same sum, for a perfect list", ideal_gain(hidden.len(), LIST_LENGTH) as f32, 2);
    let one = || Expression::constant(1.0);
    let gain = Expression::sum("hits", &places, |[at]| one() / (place.is(at, 0) + one()).log2());
    let result = ndcg(list.iter().map(is_hit), hidden.len(), LIST_LENGTH) as f32;
    let line = |(place, film): (usize, &Film)| {
        let worth = (ideal_gain(place + 1, LIST_LENGTH) - ideal_gain(place, LIST_LENGTH)) as f32;
        row(film, context.film_link(*film), [cell(place + 1), if is_hit(film) { bar(worth, 1.0, 2) } else { cell("") }])
    };
    let example = html! { "With " (counted(places.len(), "hit")) " out of " (counted(hidden.len(), "hidden like")) };
    section
        .explain(html! {
            p { "Hidden: " @for (place, it) in hidden.iter().enumerate() { @if place > 0 { ", " } (context.cite(it.film)) } "." (context.viewer.caveat()) }
            (prompt("Try each model. One viewer proves nothing, which is why a real test takes the mean over hundreds."))
            div.choices role="group" aria-label="Model" { @for &it in &models { (choice("model", it.name(), &list_name(it), it == model)) } }
        })
        .explain(legend.worked("NDCG", gain.over(ideal), example, (result, 3)))
        .show(table("The list", &["Film", "Place", "Gain"], list.iter().enumerate().map(line)))
}

pub fn sections(context: &Context) -> Sections {
    let disagreeing = Section::new("failures", "Why they disagree").show(html! {
        ul.failures {
            li {
                b { "RMSE asks only about films that were watched. " } "A model can be excellent at it, and never have learned that \
                 most films are ones that the viewer would not pick. Its top ten is then obscure films with a few ecstatic ratings."
            }
            li {
                b { "NDCG rewards the obvious. " } "A hit is a film that the viewer had found by themselves. A wonderful film that \
                 they had never heard of counts as a miss."
            }
        }
    });
    Ok(vec![stars(context), lists(context), disagreeing])
}
