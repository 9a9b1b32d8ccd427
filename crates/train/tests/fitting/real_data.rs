//! Figures on the public data sets, which are read from the folder that `MATINEE_DATA` names.

use std::path::PathBuf;
use std::sync::LazyLock;

use matinee_engine::models::ChartOptions;
use matinee_engine::search::TitleSearch;
use matinee_engine::{Engine, Filter, Scored};
use matinee_train::Dataset;
use matinee_train::datasets::{self, ReadOptions};
use matinee_train::evaluate::{Method, Request, Row, Split, evaluate, evaluate_ladder};

use crate::{published, train};

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MATINEE_DATA").expect("MATINEE_DATA names the data folder")).join(name)
}

pub fn read(names: &[&str]) -> Dataset {
    datasets::read(&names.iter().map(|name| path(name)).collect::<Vec<_>>(), &ReadOptions::default(), |_| ()).unwrap().0
}

fn u1() -> (Dataset, Split) {
    let mut dataset = read(&["ml-100k/u1.base", "ml-100k/u.item"]);
    let (mut test, _) = datasets::read_test(&path("ml-100k/u1.test"), &mut dataset, &ReadOptions::default()).unwrap();
    test.sort_by_key(|rating| rating.user);
    (dataset, Split::Given(test))
}

fn rmse(row: &Row) -> Option<f64> {
    row.stars.map(|stars| stars.rmse.value)
}

static LATEST_SMALL: LazyLock<Engine> =
    LazyLock::new(|| train(&read(&["ml-latest-small"]), published()).pack.engine().unwrap());

#[test]
#[ignore = "needs MATINEE_DATA"]
fn the_chart_gives_the_reference_figures() {
    let engine = &*LATEST_SMALL;
    for (percentile, min_votes, best, ids) in [
        (80.0, 12.0, 4.3865, ["318", "858", "2959", "260", "50"]),
        (95.0, 47.0, 4.2784, ["318", "2959", "858", "260", "296"]),
    ] {
        let chart = engine.chart(&ChartOptions { percentile, ..ChartOptions::default() }, &Filter::default(), 5);
        assert_eq!(chart.min_votes, min_votes);
        assert!((chart.mean - 3.2624).abs() < 5e-5 && (chart.films[0].score - best).abs() < 5e-5, "{chart:?}");
        assert_eq!(chart.films.iter().map(|it| engine.catalogue.id(it.film)).collect::<Vec<_>>(), ids);
    }
}

#[test]
#[ignore = "needs MATINEE_DATA"]
fn the_dark_knight_leads_to_its_trilogy() {
    let engine = &*LATEST_SMALL;
    let knight = TitleSearch::new(&engine.catalogue).resolve("The Dark Knight").unwrap();
    let similar = Scored::films(&engine.similar(knight, &Filter::default(), 10));
    let titles: Vec<&str> = similar.iter().map(|&film| engine.catalogue.title(film)).collect();
    assert!(titles[..2].contains(&"Batman Begins") && titles[..2].contains(&"The Dark Knight Rises"), "{titles:?}");
    assert!(!titles.contains(&"Batman & Robin"));
    assert!(
        engine.manifest.parts_through(matinee_engine::pack::Stage::Models).map(|part| part.bytes).sum::<u64>()
            <= 1_500_000
    );
}

#[test]
#[ignore = "needs MATINEE_DATA"]
fn the_ladder_gives_the_reference_figures_on_u1() {
    let (dataset, split) = u1();
    let rows = evaluate_ladder(&dataset, &split, None, 1).unwrap();
    let figures: Vec<String> = rows.iter().map(|row| format!("{} {:.4}", row.model, rmse(row).unwrap())).collect();
    assert_eq!(figures[..4], ["mean 1.1537", "film 1.0334", "user 1.0630", "film+user 0.9602"]);
    let later: Vec<&str> = rows[4..].iter().map(|row| row.model.as_str()).collect();
    assert_eq!(later, ["regularised", "rate", "date-week", "date-month", "genres"]);
    assert!(rows[4..].iter().all(|row| rmse(row) < rmse(&rows[3])));
}

/// The tolerances cover the rounding of different processors' vector instructions.
#[test]
#[ignore = "needs MATINEE_DATA"]
fn every_model_keeps_its_figures_on_u1() {
    let pinned = [
        ("chart", Some(1.0751), 0.210),
        ("content", None, 0.088),
        ("user-knn", Some(0.9449), 0.426),
        ("biases", Some(0.9565), 0.115),
        ("factors", Some(0.8711), 0.218),
        ("spectral", Some(0.9487), 0.118),
        ("spectral-users", Some(0.9588), 0.379),
        ("ease", None, 0.484),
        ("autoencoder", None, 0.446),
        ("sgd", Some(0.9321), 0.048),
        ("hybrid", Some(0.8711), 0.490),
        ("for-you", None, 0.478),
    ];
    let (dataset, split) = u1();
    let rows = evaluate(
        &dataset,
        &Request { split: Some(split), only: None, most_trials: None, options: published(), sweep: None },
        &|_| (),
    )
    .unwrap()
    .rows;
    assert_eq!(rows.len(), pinned.len());
    for (row, (model, pinned_rmse, pinned_ndcg)) in rows.iter().zip(pinned) {
        let ndcg = row.lists.iter().find(|list| list.scenario == "history").unwrap().cuts[0].ndcg.value;
        assert_eq!((row.model.as_str(), rmse(row).is_some()), (model, Option::<f64>::is_some(&pinned_rmse)));
        assert!((rmse(row).unwrap_or(0.0) - pinned_rmse.unwrap_or(0.0)).abs() < 0.004, "{model}: RMSE {:?}", rmse(row));
        assert!((ndcg - pinned_ndcg).abs() < 0.015, "{model}: NDCG {ndcg}");
    }
}

#[test]
#[ignore = "needs MATINEE_DATA"]
fn the_range_holds_four_in_five_ratings_of_new_visitors() {
    let request = Request {
        split: Some(Split::Users),
        only: Method::named("factors"),
        most_trials: None,
        options: published(),
        sweep: None,
    };
    let stars = evaluate(&read(&["ml-100k"]), &request, &|_| ()).unwrap().rows[0].stars.unwrap();
    assert!((stars.in_range.unwrap().value - 0.8).abs() < 0.02, "{stars:?}");
}
