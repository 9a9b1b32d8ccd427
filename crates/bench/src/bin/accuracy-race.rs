//! Matinee's accuracy beside its peers' on the splits of `matinee evaluate`, and what its predicted stars owe to what.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use matinee_engine::models::Refiner;
use matinee_engine::{Film, Model};
use matinee_train::Dataset;
use matinee_train::corpus::Disclosure;
use matinee_train::dataset::FilmRecord;
use matinee_train::datasets::{self, ReadOptions};
use matinee_train::evaluate::peers::{Answers, Fitted, ListScores, StarErrors};
use matinee_train::evaluate::{Split, trials};
use matinee_train::fit::Options;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const PEERS: &str = "bench/accuracy_peers.py";
const MATINEE: &str = "Matinee";
const LEADING_CAST: usize = 5;

fn options() -> Options {
    Options { disclosure: Disclosure::Published, ..Options::default() }
}

fn ask<T: DeserializeOwned>(python: &str, task: &str, request: &Value) -> Result<Vec<Answers<T>>> {
    let mut command = Command::new(python);
    // myFM's progress bar would land in the middle of the table.
    command.args([PEERS, task]).env("TQDM_DISABLE", "1");
    let mut peers = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    peers.stdin.take().context("the peers have no input")?.write_all(&serde_json::to_vec(request)?)?;
    let output = peers.wait_with_output()?;
    ensure!(output.status.success(), "the peers failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Overviews and tags reach the peer as they reach Matinee's factors: in the film's content vector.
fn side_information(dataset: &Dataset, fitted: &Fitted) -> Vec<Value> {
    let describe = |(film, record): (Film, &FilmRecord)| {
        let votes = record.tmdb_votes.filter(|votes| votes.count > 0);
        let known = |text: &String| Vec::from_iter((!text.is_empty()).then(|| text.clone()));
        json!({
            "labels": {
                "genres": record.genres,
                "year": Vec::from_iter(record.year.map(|year| year.to_string())),
                "directors": record.directors,
                "cast": Vec::from_iter(record.cast.iter().take(LEADING_CAST)),
                "keywords": record.keywords,
                "collection": known(&record.collection),
                "language": known(&record.language),
            },
            "figures": [
                record.year,
                record.runtime,
                votes.map(|votes| votes.mean),
                votes.map(|votes| (votes.count as f32).ln()),
            ],
            "content": fitted.engine.models.content.vector(&fitted.engine.catalogue, film),
        })
    };
    (0..).zip(fitted.records(dataset)).map(describe).collect()
}

fn without_genres_and_years(film: FilmRecord) -> FilmRecord {
    FilmRecord { genres: Vec::new(), year: None, ..film }
}

fn without_details(FilmRecord { id, title, year, genres, .. }: FilmRecord) -> FilmRecord {
    FilmRecord { id, title, year, genres, ..FilmRecord::default() }
}

fn race_stars(python: &str, dataset: &Dataset) -> Result<()> {
    let options = Options { only: Some(Model::Factors), ..options() };
    let trial = trials(dataset, &Split::Random, options.seed)?.next().context("there is no split")?;
    let print = |name: &str, StarErrors { rmse, rmse_of_seen_films }| {
        println!("| {name} | {:.4} ± {:.4} | {:.4} |", rmse.value, rmse.standard_error, rmse_of_seen_films.value);
    };
    println!("\n| RMSE | All test ratings | Of films seen in training |\n|---|--:|--:|");
    let mut fitted = Fitted::new(dataset, &trial, false, &options)?;
    print(MATINEE, fitted.star_errors(&fitted.stars())?);
    fitted.engine.models.refiner = Refiner::default();
    print("Without the correcting network", fitted.star_errors(&fitted.stars())?);
    let ablations: [(&str, fn(_) -> _); 2] =
        [("Without genres and years", without_genres_and_years), ("Without details", without_details)];
    for (name, strip) in ablations {
        let stripped = Dataset { films: dataset.films.iter().cloned().map(strip).collect(), ..dataset.clone() };
        let fitted = Fitted::new(&stripped, &trial, false, &options)?;
        print(name, fitted.star_errors(&fitted.stars())?);
    }
    let request = json!({
        "training": fitted.training(),
        "questions": fitted.star_questions(),
        "films": side_information(dataset, &fitted),
    });
    for Answers { name, answers } in ask(python, "stars", &request)? {
        print(&name, fitted.star_errors(&answers)?);
    }
    Ok(())
}

fn race_lists(python: &str, dataset: &Dataset) -> Result<()> {
    // Each recommender's scores, with each choice of its settings.
    let mut entrants = BTreeMap::<String, Vec<ListScores>>::new();
    let (mut ours, films) = (ListScores::default(), dataset.films.len());
    for trial in trials(dataset, &Split::Users, options().seed)? {
        let fitted = Fitted::new(dataset, &trial, true, &options())?;
        ours.add(&fitted, &fitted.lists())?;
        let request = json!({
            "training": fitted.training(),
            "questions": fitted.list_questions(),
            "films": films,
            "length": ListScores::LENGTH,
        });
        for tries in ask(python, "lists", &request)?.chunk_by(|a, b| a.name == b.name) {
            let scores = entrants.entry(tries[0].name.clone()).or_default();
            scores.resize(tries.len(), ListScores::default());
            scores.iter_mut().zip(tries).try_for_each(|(scores, tried)| scores.add(&fitted, &tried.answers))?;
        }
    }

    let ndcgs = |scores: &ListScores| Vec::from_iter(scores.figures(films).iter().map(|it| it.cuts[0].ndcg.value));
    let best = |tries: &mut dyn Iterator<Item = &ListScores>| {
        let higher = |left: Vec<f64>, right: Vec<f64>| left.into_iter().zip(right).map(|(a, b)| a.max(b)).collect();
        tries.map(ndcgs).reduce(higher).unwrap_or_default()
    };
    let print = |name: &str, figures: Vec<f64>| {
        println!("| {name} | {} |", Vec::from_iter(figures.iter().map(|it| format!("{it:.3}"))).join(" | "));
    };
    let scenarios = Vec::from_iter(ours.figures(films).into_iter().map(|it| it.scenario));
    println!("\n| NDCG@10 | {} |\n|---|{}", scenarios.join(" | "), "--:|".repeat(scenarios.len()));
    entrants.iter().for_each(|(name, tries)| print(name, best(&mut tries.iter())));
    print(MATINEE, ndcgs(&ours));
    let ratios = ndcgs(&ours).into_iter().zip(best(&mut entrants.values().flatten()));
    print("Matinee over the best peer", ratios.map(|(ours, theirs)| ours / theirs).collect());
    Ok(())
}

fn main() -> Result<()> {
    let [python, path] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("give the peers' Python, and the data set's folder");
    };
    let (dataset, _) = datasets::read(&[path], &ReadOptions::default(), |_| ())?;
    if dataset.scale.is_graded() {
        race_stars(python, &dataset)?;
    }
    race_lists(python, &dataset)
}
