//! A file to a lesson.

mod biases;
mod blend;
mod clusters;
mod content;
mod ease;
mod factors;
mod measures;
mod neighbours;
mod overfitting;
mod overview;
mod weighted_rating;

use matinee_engine::Model;
use matinee_figures::{Axis, Chart};
use matinee_route::Route;
use maud::html;

use crate::article::{Article, Section};
use crate::context::{Context, lab_link};

/// A lesson's sections, or why this pack or viewer cannot give it.
type Sections = Result<Vec<Section>, &'static str>;

const NO_STARS: &str = "This lesson needs ratings in stars, and this site’s data has none that it can show.";
const NO_RATINGS: &str = "This lesson needs ratings, and this site’s data has none that it can show.";

pub struct Topic {
    /// The address's `view`.
    pub view: &'static str,
    pub title: &'static str,
    idea: &'static str,
    /// For one of the four main methods, the model that the overview shows at work.
    model: Option<Model>,
    has_viewer: bool,
    sections: fn(&Context) -> Sections,
}

const fn topic(
    view: &'static str,
    title: &'static str,
    sections: fn(&Context) -> Sections,
    idea: &'static str,
) -> Topic {
    Topic { view, title, idea, model: None, has_viewer: true, sections }
}

/// In the order of a course.
pub const TOPICS: [Topic; 10] = [
    topic("", "Four ways to choose a film", overview::sections, overview::IDEA),
    Topic {
        model: Some(Model::Chart),
        has_viewer: false,
        ..topic("rating", "Weighted rating", weighted_rating::sections, weighted_rating::IDEA)
    },
    Topic { model: Some(Model::Content), ..topic("content", "Content", content::sections, content::IDEA) },
    Topic { model: Some(Model::UserKnn), ..topic("neighbours", "User-user", neighbours::sections, neighbours::IDEA) },
    Topic { model: Some(Model::Factors), ..topic("factors", "Factors", factors::sections, factors::IDEA) },
    topic("ladder", "The bias ladder", biases::sections, biases::IDEA),
    topic("clusters", "Spectral clusters", clusters::sections, clusters::IDEA),
    topic("ease", "EASE", ease::sections, ease::IDEA),
    topic("blend", "The blend", blend::sections, blend::IDEA),
    topic("measures", "Keeping score", measures::sections, measures::IDEA),
];

/// A waterfall of the first `shown` terms, and of the rest as one.
fn leading_terms(axis: &str, mut terms: Vec<(String, f32)>, shown: usize) -> Chart {
    let rest = terms.split_off(shown.min(terms.len()));
    if !rest.is_empty() {
        terms.push((format!("{} more", rest.len()), rest.iter().map(|it| it.1).sum()));
    }
    Chart::waterfall(Axis::linear(axis), terms)
}

pub fn article(route: &Route, context: Option<Context>) -> Article {
    let place = TOPICS.iter().position(|topic| route.has("view", topic.view)).unwrap_or(0);
    let topic = &TOPICS[place];
    let sections = context.map_or(Err("This site has too few films for a lesson."), |it| (topic.sections)(&it));
    let opening = html! {
        @if place > 0 {
            nav.contents aria-label="Lessons" { @for it in &TOPICS[1..] { (lab_link(route, it.view, it.title)) } }
        }
        h2 { (topic.title) }
        p.lede { (topic.idea) }
        @if let Err(reason) = sections { p.empty { (reason) } }
    };
    let (view, title) = TOPICS.get(place + 1).map_or(("models", "How the models compare"), |it| (it.view, it.title));
    Article {
        opening: opening.into_string(),
        closing: html! { p.next { "Next: " (lab_link(route, view, title)) } }.into_string(),
        has_viewer: topic.has_viewer,
        sections: sections.unwrap_or_default(),
    }
}
