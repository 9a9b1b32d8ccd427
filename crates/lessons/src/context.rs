//! What a lesson is made from: the pack, one viewer, and the choices in the address.

use matinee_engine::math::top;
use matinee_engine::{Engine, Film, Filter, Model, Scored};
use matinee_route::{Page, Route};
use matinee_worker::IndexedEngine;
use matinee_worker::protocol::{counted, shown};
use maud::{Markup, html};

use crate::article::{Block, FilmField, Slider};
use crate::caches::Caches;
use crate::markup::choice;
use crate::protocol::VIEWER;
use crate::viewers::Viewer;

pub const LIST_LENGTH: usize = 10;

pub struct Context<'a> {
    pub pack: &'a IndexedEngine,
    pub engine: &'a Engine,
    pub caches: &'a Caches,
    pub viewer: &'a Viewer,
    pub route: Route,
}

/// Of films with as many ratings, the better known comes first.
pub fn most_rated(engine: &Engine, count: usize) -> Vec<Film> {
    let counts = Vec::from_iter(engine.catalogue.films().map(|film| engine.catalogue.rating_count(film) as f32));
    Scored::films(&top(&counts, count.min(counts.len()), |_| true))
}

/// 1, 2, 3, 5, 7, 10, 15, 20 and so on, then `last`.
pub fn round_numbers_to(last: f32) -> impl Iterator<Item = f32> {
    let steps = (0..8).flat_map(|power| [1.0, 1.5, 2.0, 3.0, 5.0, 7.0].map(|step| step * 10f32.powi(power)));
    steps.filter(|step| step.fract() == 0.0).take_while(move |&step| step < last).chain([last])
}

/// A link to another view of the Lab, about the same viewer.
pub fn lab_link(from: &Route, view: &str, text: &str) -> Markup {
    let href = Route::to(Page::Lab).with("view", view).with(VIEWER, &from.text(VIEWER)).href();
    html! { a href=(href) aria-current=[(from.text("view") == view).then_some("page")] { (text) } }
}

impl Context<'_> {
    /// The stop nearest to the address's value, and the slider. `usual` is a stop too.
    pub fn slider(&self, [parameter, label]: [&str; 2], stops: &[f32], usual: f32) -> (f32, Slider) {
        let mut stops = [stops, &[usual]].concat();
        stops.sort_by(f32::total_cmp);
        stops.dedup();
        let wanted = self.route.number(parameter).filter(|it: &f32| it.is_finite()).unwrap_or(usual);
        let after = stops.partition_point(|&stop| stop < wanted).min(stops.len() - 1);
        let chosen = after - usize::from(after > 0 && wanted - stops[after - 1] < stops[after] - wanted);
        let (parameter, label) = (parameter.into(), label.into());
        (
            stops[chosen],
            Slider { parameter, label, stops: stops.iter().map(f32::to_string).collect(), chosen, play: None },
        )
    }

    /// A place among `count` things, which the address counts from 1.
    pub fn place(&self, parameter: &str, count: usize) -> Option<usize> {
        self.route.number::<usize>(parameter)?.checked_sub(1).filter(|&place| place < count)
    }

    pub fn film(&self, parameter: &str) -> Option<Film> {
        self.pack.with_key(self.route.all(parameter).next()?).next()
    }

    pub fn film_field(&self, parameter: &str, label: &str, film: Film) -> Block {
        Block::FilmField(FilmField { parameter: parameter.into(), label: label.into(), chosen: self.dated_title(film) })
    }

    pub fn title(&self, film: Film) -> String {
        shown(self.engine.catalogue.title(film))
    }

    pub fn dated_title(&self, film: Film) -> String {
        shown(&self.engine.catalogue.dated_title(film))
    }

    /// For running text.
    pub fn cite(&self, film: Film) -> Markup {
        html! { cite { bdi { (self.title(film)) } } }
    }

    pub fn film_link(&self, film: Film) -> Markup {
        html! { a href=(Route::film(&self.pack.key(film)).href()) { bdi { (self.dated_title(film)) } } }
    }

    /// A button that makes the film the lesson's example.
    pub fn film_choice(&self, parameter: &str, film: Film, chosen: Film) -> Markup {
        choice(parameter, &self.pack.key(film), &self.dated_title(film), film == chosen)
    }

    pub fn film_list(&self, label: &str, films: &[Film]) -> Markup {
        html! { ol.titles aria-label=(label) { @for &film in films { li data-key=(film) { (self.film_link(film)) } } } }
    }

    pub fn link(&self, view: &str, text: &str) -> Markup {
        lab_link(&self.route, view, text)
    }

    pub fn ratings_of(&self, film: Film) -> u32 {
        self.engine.catalogue.rating_count(film)
    }

    pub fn most_rated(&self, count: usize) -> &[Film] {
        let all = self.caches.most_rated.get_or_init(|| most_rated(self.engine, usize::MAX));
        &all[..count.min(all.len())]
    }

    pub fn median_ratings(&self, films: &[Film]) -> u32 {
        let mut counts = Vec::from_iter(films.iter().map(|&film| self.ratings_of(film)));
        counts.sort_unstable();
        counts.get(counts.len() / 2).copied().unwrap_or(0)
    }

    /// "3,297 films of this site’s 12,363"
    pub fn share_of_catalogue(&self, is_counted: impl Fn(Film) -> bool) -> String {
        let (catalogue, count) = (&self.engine.catalogue, self.engine.catalogue.films().filter(|&it| is_counted(it)));
        format!("{} of this site’s {}", matinee_engine::words::grouped(count.count()), counted(catalogue.len(), "film"))
    }

    /// Whether the model is in the pack, and has arrived.
    pub fn has(&self, model: Model) -> bool {
        self.engine.offers(model) && self.engine.missing_parts(model).next().is_none()
    }

    pub fn ranked(&self, model: Model, count: usize) -> Vec<Scored> {
        self.engine.rank(model, &self.viewer.taste, &Filter::default(), count)
    }

    pub fn ranked_films(&self, model: Model, count: usize) -> Vec<Film> {
        self.viewer.caches.rankings.get_or_init((model, count), || Scored::films(&self.ranked(model, count)))
    }

    /// What a row of the panel is.
    pub fn rater(&self) -> &'static str {
        if self.engine.manifest.ratings_published { "user" } else { "group" }
    }
}
