//! What each model recommends, beside what there is and what people watch.

use matinee_engine::{Catalogue, Film, Model};
use matinee_figures::{Axis, Chart, Figure, Mark, Series, Ticks};
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::Sources;
use crate::evaluate::Method;
use crate::visitors::Visit;

const VISITORS: usize = 200;
const FEWEST_VISITORS: usize = 10;
const FAVOURITES: usize = 5;
const LIST_LENGTH: usize = 10;
const MOST_DECADES: u16 = 6;
/// Each band of popularity ends at this share of the catalogue.
const BANDS: [(&str, f64); 4] = [("Top 1%", 0.01), ("Next 4%", 0.05), ("Next 15%", 0.2), ("The other 80%", 1.0)];
const TOO_FEW: &str = "This data has too few users with favourites to make lists for.";

/// A weight for each film: how often it is recommended or rated, or simply 1.
struct Distribution {
    name: String,
    weights: Vec<f64>,
}

impl Distribution {
    /// Of the films that `counts` has an answer for, the share for which it is yes.
    fn share(&self, counts: impl Fn(Film) -> Option<bool>) -> f64 {
        let (mut part, mut whole) = (0.0, 0.0);
        for (is_in, weight) in (0..).zip(&self.weights).filter_map(|(film, weight)| Some((counts(film)?, weight))) {
            (part, whole) = (part + f64::from(is_in) * weight, whole + weight);
        }
        part / whole.max(1.0)
    }
}

/// The catalogue, the audience and then each model; nothing where there are too few users.
fn distributions(Sources { corpus, engine, seed, .. }: &Sources) -> Vec<Distribution> {
    let has_favourites = |row: &&[matinee_engine::Rated]| row.iter().filter(|it| it.is_like()).count() >= FAVOURITES;
    let users: Vec<_> = corpus.by_user.rows().filter(has_favourites).collect();
    if users.len() < FEWEST_VISITORS {
        return Vec::new();
    }
    let random = &mut seed.named("bias").random();
    let chosen: Vec<_> = users.sample(random, VISITORS).collect();
    let visits: Vec<Visit> =
        chosen.into_iter().map(|ratings| Visit::with_favourites(ratings, &[], FAVOURITES, random)).collect();
    let recommended = |method: Method| {
        let lists: Vec<_> = visits.par_iter().map(|visit| method.list(engine, visit, LIST_LENGTH)).collect();
        let mut weights = vec![0.0; corpus.films()];
        lists.iter().flatten().for_each(|&film| weights[film as usize] += 1.0);
        Distribution { name: method.label(), weights }
    };
    let models = Model::ALL.into_iter().filter(|&model| engine.offers(model)).map(Method::Model);
    let mut distributions = vec![
        Distribution { name: "The catalogue".into(), weights: vec![1.0; corpus.films()] },
        Distribution {
            name: "The audience".into(),
            weights: (0..corpus.films()).map(|it| corpus.count(it) as f64).collect(),
        },
    ];
    distributions.extend([Method::ForYou].into_iter().chain(models).map(recommended));
    distributions
}

/// One bar for each distribution, divided into `bands`.
fn divided(distributions: &[Distribution], bands: Vec<String>, band_of: impl Fn(Film) -> Option<usize>) -> Chart {
    let series = |(band, name): (usize, String)| {
        let shares = distributions.iter().map(|distribution| distribution.share(|film| Some(band_of(film)? == band)));
        Series::of_values(name, Mark::Bars, shares)
    };
    Chart {
        x: Axis::new(
            "Source",
            Ticks::Rows(distributions.iter().map(|distribution| distribution.name.clone()).collect()),
        ),
        y: Axis::new("Share", Ticks::Shares),
        series: bands.into_iter().enumerate().map(series).collect(),
    }
}

fn by_decade(catalogue: &Catalogue, distributions: &[Distribution]) -> Option<Chart> {
    let decades = || catalogue.films().filter_map(|film| Some(catalogue.year(film)? / 10));
    let (first, last) = (decades().min()?, decades().max()?);
    let earliest = first.max(last.saturating_sub(MOST_DECADES - 1));
    let name =
        |decade: u16| format!("{decade}0s{}", if decade == earliest && first < earliest { " and before" } else { "" });
    let band_of = |film| Some(usize::from((catalogue.year(film)? / 10).saturating_sub(earliest)));
    Some(divided(distributions, (earliest..=last).map(name).collect(), band_of))
}

fn by_genre(catalogue: &Catalogue, distributions: &[Distribution]) -> Vec<(String, Chart)> {
    let [all, audience, models @ ..] = distributions else { return Vec::new() };
    let share =
        |distribution: &Distribution, genre| distribution.share(|film| Some(catalogue.genres(film).contains(genre)));
    let mut genres: Vec<(usize, f64)> =
        (0..catalogue.genre_names().len()).map(|it| (it, share(audience, it))).collect();
    genres.sort_by(|a, b| b.1.total_cmp(&a.1));
    let series =
        |it: &Distribution| Series::of_values(&it.name, Mark::Dots, genres.iter().map(|genre| share(it, genre.0)));
    let names = genres.iter().map(|&(genre, _)| catalogue.genre_names()[genre].clone());
    let (x, references) = (Axis::new("Genre", Ticks::Rows(names.collect())), [series(audience), series(all)]);
    let chart = |model: &Distribution| {
        let series = [series(model)].into_iter().chain(references.clone()).collect();
        (model.name.clone(), Chart { x: x.clone(), y: Axis::new("Share with the genre", Ticks::Shares), series })
    };
    models.iter().map(chart).collect()
}

pub fn figures(sources: &Sources) -> Vec<Figure> {
    let (catalogue, distributions) = (&sources.engine.catalogue, distributions(sources));
    let band_of = |film: Film| BANDS.iter().position(|&(_, end)| f64::from(film) < end * catalogue.len() as f64);
    let or_too_few = |reason| if distributions.is_empty() { TOO_FEW } else { reason };
    vec![
        Figure::new("bias-popularity", "By popularity", TOO_FEW).chart(
            "Films are ranked by how well known they are; a model with more of the top band than the audience has \
             makes the famous more famous.",
            divided(&distributions, BANDS.map(|(name, _)| name.into()).into(), band_of),
        ),
        Figure::new("bias-decade", "By decade", or_too_few("These films have no years.")).chart(
            "Compare a model’s bar with the audience’s to see whether it leans towards older or newer films.",
            by_decade(catalogue, &distributions),
        ),
        Figure::new("bias-genre", "By genre", or_too_few("These films have no genres.")).charts(
            "Where the model’s mark lies right of the audience’s, it recommends a genre more often than people watch it.",
            by_genre(catalogue, &distributions),
        ),
    ]
}
