//! How the default list is made from the models.

use matinee_engine::lists::{DEFAULT_OBSCURITY, ScoreTerms};
use matinee_engine::models::hybrid::{INPUT_COUNT, MIN_CANDIDATES, Signals};
use matinee_engine::{Film, ListOptions, Model, Scored};
use matinee_figures::{Axis, Chart};
use maud::{Markup, html};

use super::Sections;
use crate::article::{Block, Section};
use crate::context::Context;
use crate::formula::Legend;
use crate::markup::{cell, leading_to, prompt, row, table};

pub const IDEA: &str = "No one method is best for every viewer, so the app’s own list asks them all.";
const COMPARED: [(Model, &str); 4] =
    [(Model::UserKnn, "User-user"), (Model::Ease, "EASE"), (Model::Content, "Content"), (Model::Factors, "Factors")];
const DEEPEST_PLACE: usize = 999;

fn places(context: &Context, list: &[Scored], chosen: Film) -> Markup {
    let rankings = COMPARED
        .map(|(model, _)| if context.has(model) { context.ranked_films(model, DEEPEST_PLACE) } else { Vec::new() });
    let line = |it: &Scored| {
        let place =
            |ranking: &Vec<Film>| ranking.iter().position(|&film| film == it.film).map(|place| (place + 1).to_string());
        row(
            it.film,
            context.film_choice("film", it.film, chosen),
            rankings.each_ref().map(|it| cell(place(it).unwrap_or("–".into()))),
        )
    };
    let columns = Vec::from_iter(["Film"].into_iter().chain(COMPARED.map(|(_, name)| name)));
    table("The app’s list, and each film’s place on four models’ own", &columns, list.iter().map(line))
}

fn score(context: &Context, Scored { film, score }: Scored, obscurity: f32) -> (Block, Chart) {
    let (engine, taste, mut legend) = (context.engine, &context.viewer.taste, Legend::default());
    let own = engine.score_terms(taste, obscurity, film);
    let ScoreTerms { ranking, kinship, fame, language, quality, dislikes } = own;
    let blend = Signals::new(engine, taste).inputs(film)[0];
    let terms = [
        ("B", "Fixed blend", "a fixed blend of the models’ scores", blend),
        ("L", "Learned", "the learned correction", ranking - blend),
        (
            "K",
            "Kinship",
            "kinship: how like the favourites it is, in audience, subject, people and language, less the same for a dislike",
            kinship + language + dislikes,
        ),
        ("R", "Rarity", "a reward for being less known, and good", fame + quality),
        ("V", "Variety", "a cost for being like a film higher up", score - own.sum()),
    ];
    let sum = terms
        .map(|(letter, _, meaning, value)| legend.value(letter, meaning, value, 2))
        .into_iter()
        .reduce(|a, b| a + b);
    let formula =
        legend.worked("score", sum.expect("there are terms"), html! { "For " (context.cite(film)) }, (score, 2));
    (formula, Chart::waterfall(Axis::linear("Score"), terms.map(|(_, name, _, value)| (name.to_owned(), value))))
}

pub fn sections(context: &Context) -> Sections {
    let (engine, taste) = (context.engine, &context.viewer.taste);
    let stops = Vec::from_iter((0..=10u8).map(|tenth| f32::from(tenth) / 10.0));
    let (obscurity, slider) = context.slider(["obscurity", "Familiar to obscure"], &stops, DEFAULT_OBSCURITY);
    let list = engine.recommend(taste, &ListOptions { obscurity, ..ListOptions::default() });
    let picked = context.film("film");
    let chosen = *list
        .iter()
        .find(|it| Some(it.film) == picked)
        .or(list.first())
        .ok_or("There is no film left to recommend.")?;
    let count = || Signals::new(engine, taste).candidates(MIN_CANDIDATES, |film| taste.is_open(film)).len();
    let candidates = *context.viewer.caches.candidate_count.get_or_init(count);
    let (formula, terms) = score(context, chosen, obscurity);

    let proposing = Section::new("candidates", "Many propose, one decides")
        .explain(html! {
            p {
                "First the models each propose their best films, which for this viewer makes " (candidates) " "
                dfn { "candidates" } ". Each is described by " (INPUT_COUNT) " numbers: what every model thinks of it, its fame, \
                 its year, how long the viewer’s history is. A small network, trained on users who played visitors, has learned \
                 whom to believe when."
            }
            p {
                "The likeliest films are the ones that everybody likes, and nobody needs a recommender for those. So a second \
                 stage gives up some likelihood for films that are close to the favourites, less known, and unlike each other."
            }
            (prompt("Drag towards obscure, and watch the list part ways with the models. Pick a film to take its score apart."))
        })
        .show(slider)
        .show(leading_to("score", places(context, &list, chosen.film)));
    let scoring = Section::new("score", "One film’s score").explain(formula).chart("The same, as bars", terms);
    let failures = Section::failures().show(html! {
        ul.failures {
            li { b { "It cannot rank what nobody proposed. " } "A film outside the candidates is never looked at." }
            li {
                b { "It scores lower than it could. " } "The second stage costs hits, most of all with one favourite, as "
                (context.link("models", "the comparison")) " shows. Whether it is worth that is a judgement, and no measurement."
            }
        }
    });
    Ok(vec![proposing, scoring, failures])
}
