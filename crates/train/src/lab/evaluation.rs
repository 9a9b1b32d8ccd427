//! The figures of `matinee evaluate`, as charts. Timings stay out, so that a pack's bytes do not depend on the machine.

use anyhow::Result;
use matinee_figures::{Axis, Chart, Figure, Mark, Point, Series, Ticks};

use super::{Depth, Sources, TOO_FEW_TEST_USERS};
use crate::evaluate::{
    self, CUTOFFS, CutFigures, Estimate, Evaluation, GridPoint, ListFigures, Request, Row, SpectralPoint, Split,
};
use crate::fit::{Options, spectral};
use crate::numeric::Seed;

/// The folds of held-out users that lists are tested on, as in `matinee evaluate --trials`.
const TRIALS: usize = 2;

type Measure = (&'static str, fn(&CutFigures) -> Estimate);
const MEASURES: [Measure; 4] = [
    ("NDCG", |it| it.ndcg),
    ("Precision", |it| it.precision),
    ("Recall", |it| it.recall),
    ("Hit rate", |it| it.hit_rate),
];

pub fn figures(sources: &Sources, options: &Options, depth: Depth, progress: &dyn Fn(&str)) -> Result<Vec<Figure>> {
    if depth == Depth::Quick || !sources.has_test_users() {
        let reason = match sources.has_test_users() {
            true => {
                "The evaluation was left out of this site. Train it with “matinee train --lab” to see the RMSE \
                     ladder, ranking quality, the factorisation grid and the spectral curves."
            }
            false => TOO_FEW_TEST_USERS,
        };
        return Ok(vec![sources.of_real_users(Figure::new("evaluation", "The evaluation", reason))]);
    }
    let dataset = sources.dataset;
    let request = Request {
        split: None,
        only: None,
        most_trials: Some(TRIALS),
        options: Options { preview_budget: None, ..*options },
        sweep: None,
    };
    let Evaluation { rows, grid } = evaluate::evaluate(dataset, &request, progress)?;
    let (mut steps, mut clusterings) = (Vec::new(), Vec::new());
    if sources.has_stars() {
        progress("Cross-validating the spectral model");
        steps = evaluate::evaluate_ladder(dataset, &Split::Random, None, options.seed)?;
        clusterings = evaluate::spectral_curves(dataset, &dataset.ratings, Seed(options.seed))?;
    }
    let [by_clusters, by_neighbours] = spectral_curves(sources, &clusterings);
    Ok(vec![
        ranking(sources, &rows),
        winners(sources, &rows),
        ladder(sources, &steps, &rows),
        factorisation(sources, &grid),
        by_clusters,
        by_neighbours,
    ])
}

fn step_label(step: &str) -> &str {
    match step {
        "mean" => "The mean",
        "film" => "Film term",
        "user" => "User term alone",
        "film+user" => "Film and user",
        "regularised" => "Regularised",
        "rate" => "With ratings per year",
        "date-week" => "With the week",
        "date-month" => "With the month",
        "genres" => "With genres",
        other => other,
    }
}

fn ladder(sources: &Sources, steps: &[Row], models: &[Row]) -> Figure {
    let rmse = |row: &Row, label: &str| Some((label.to_owned(), row.stars?.rmse));
    // The default model's stars are the Bayesian factors', and it comes last however it does.
    let (shipped, mut others): (Vec<_>, Vec<_>) =
        models.iter().filter(|row| row.model != "factors").partition(|row| row.model == "hybrid");
    others.sort_by(|a, b| b.stars.map_or(0.0, |it| it.rmse.value).total_cmp(&a.stars.map_or(0.0, |it| it.rmse.value)));
    let rows = (steps.iter().filter_map(|row| rmse(row, step_label(&row.model))))
        .chain(others.into_iter().filter_map(|row| rmse(row, &row.label)))
        .chain(shipped.into_iter().filter_map(|row| rmse(row, "Shipped predictor")));
    Figure::new("ladder", "The RMSE ladder", sources.without_stars(TOO_FEW_TEST_USERS)).chart(
        "Further left is better: this is the typical error on a held-out tenth of the ratings, first as bias terms \
         are added one by one, then for whole models.",
        Chart::estimates("Predictor", Axis::linear("RMSE"), rows),
    )
}

/// A row's scenarios that enough visitors were tested in, from the fewest favourites to a whole history.
fn scenarios<'a>(sources: &Sources, row: &'a Row) -> Vec<&'a ListFigures> {
    row.lists.iter().filter(|it| it.scenario != "discovery" && it.visitors >= sources.quorum()).collect()
}

fn ranking(sources: &Sources, rows: &[Row]) -> Figure {
    let known = rows.last().map(|row| scenarios(sources, row)).unwrap_or_default();
    let steps = known.iter().map(|it| it.scenario.strip_suffix("-fav").unwrap_or("History").to_owned());
    let x = Axis::new("Favourites given", Ticks::Steps(steps.collect()));
    let chart = |(name, measure): Measure, cut: usize| {
        let line = |row: &Row| {
            let point = |list: &ListFigures| {
                let step = known.iter().position(|it| it.scenario == list.scenario)?;
                Some(Point::estimated(step as f64, measure(&list.cuts[cut])))
            };
            Series::new(&row.label, Mark::Line, scenarios(sources, row).into_iter().filter_map(point))
        };
        let name = format!("{name} at {}", CUTOFFS[cut]);
        (name.clone(), Chart { x: x.clone(), y: Axis::linear(name), series: rows.iter().rev().map(line).collect() })
    };
    Figure::new("ranking", "Ranking quality", TOO_FEW_TEST_USERS).charts(
        "Higher is better: held-out users give some favourites, or most of their history, and each list is scored \
         by the other films that they liked.",
        MEASURES.into_iter().flat_map(|measure| (0..CUTOFFS.len()).map(move |cut| chart(measure, cut))),
    )
}

fn winners(sources: &Sources, rows: &[Row]) -> Figure {
    let chart = |scenario: &ListFigures| {
        let quality = |row: &Row| {
            let list =
                row.lists.iter().find(|it| it.scenario == scenario.scenario && it.visitors >= sources.quorum())?;
            Some((row.label.clone(), list.cuts[0].ndcg))
        };
        let mut models: Vec<_> = rows.iter().filter_map(quality).collect();
        models.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        let name = match scenario.scenario.as_str() {
            "1-fav" => "With 1 favourite".into(),
            "history" => "With a history".into(),
            "discovery" => "With a history, famous films barred".into(),
            other => format!("With {} favourites", other.trim_end_matches("-fav")),
        };
        (name, Chart::estimates("Model", Axis::linear(format!("NDCG at {}", CUTOFFS[0])), models))
    };
    Figure::new("winners", "Where each model wins", TOO_FEW_TEST_USERS).charts(
        "The best model for this kind of visitor is on top; each bar reaches two standard errors either way.",
        rows.last().into_iter().flat_map(|row| &row.lists).map(chart),
    )
}

fn factorisation(sources: &Sources, grid: &[GridPoint]) -> Figure {
    let mut rates: Vec<f32> = grid.iter().map(|point| point.settings.rate).collect();
    rates.sort_by(f32::total_cmp);
    rates.dedup();
    let chart = |rate: f32| {
        let tried: Vec<&GridPoint> = grid.iter().filter(|point| point.settings.rate == rate).collect();
        let point = |it: &&GridPoint| Point::new(it.settings.penalty.into(), sources.dataset.scale.span_of(it.rmse));
        let line = |points: &[&GridPoint]| {
            Series::new(format!("{} dimensions", points[0].settings.dimensions), Mark::Line, points.iter().map(point))
        };
        let series = tried.chunk_by(|a, b| a.settings.dimensions == b.settings.dimensions).map(line).collect();
        let (x, y) = (Axis::linear("L2 penalty"), Axis::linear("Cross-validated RMSE"));
        (format!("Learning rate {rate}"), Chart { x, y, series })
    };
    Figure::new("grid", "The factorisation grid", sources.without_stars(TOO_FEW_TEST_USERS)).charts(
        "Lower is better: with too small a penalty SGD learns the noise, and with too large a one it learns too little.",
        rates.into_iter().map(chart),
    )
}

fn spectral_curves(sources: &Sources, points: &[SpectralPoint]) -> [Figure; 2] {
    let rmse = |point: &SpectralPoint| sources.dataset.scale.span_of(point.mse.root().value);
    let chart = |label: &str, setting: fn(&SpectralPoint) -> Option<usize>| {
        let tried: Vec<_> = points.iter().filter_map(|it| Some((setting(it)?.to_string(), rmse(it)))).collect();
        let y = Axis::linear("Cross-validated RMSE");
        let series = vec![Series::of_values(&y.label, Mark::Line, tried.iter().map(|&(_, rmse)| rmse))];
        Chart { x: Axis::new(label, Ticks::Steps(tried.into_iter().map(|(value, _)| value).collect())), y, series }
    };
    let reason = sources.without_stars(TOO_FEW_TEST_USERS);
    [
        Figure::new("spectral-k", "Spectral error against k", reason).chart(
            "Lower is better: more clusters are purer, but each holds fewer of a visitor’s films to predict from.",
            chart("k, the number of clusters", |it| (it.neighbours == spectral::NEIGHBOURS).then_some(it.clusters)),
        ),
        Figure::new("spectral-p", "Spectral error against p", reason).chart(
            "Lower is better: a prediction averages the p most similar films that the visitor rated in the cluster.",
            chart("p, the number of neighbours", |it| (it.clusters == spectral::CLUSTERS).then_some(it.neighbours)),
        ),
    ]
}
