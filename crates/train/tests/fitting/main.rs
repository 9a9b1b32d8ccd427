//! Trains real packs on made-up and on public data, and questions them through the engine.

mod every_model;
mod folder;
mod lab;
mod new_films;
mod odd_data;
mod planted;
mod pooling;
mod preview;
mod privacy;
mod real_data;
mod released;
mod starter;

use matinee_engine::{Engine, Film};
use matinee_train::Dataset;
use matinee_train::corpus::Disclosure;
use matinee_train::fit::{Options, Trained};

fn published() -> Options {
    Options { disclosure: Disclosure::Published, ..Options::default() }
}

/// A private pack, made as that of a large data set is.
fn unpooled() -> Options {
    Options { pool_below: 0, ..Options::default() }
}

fn train(dataset: &Dataset, options: Options) -> Trained {
    matinee_train::fit::train(dataset, &dataset.ratings, &options, &|_| ()).unwrap()
}

fn film(engine: &Engine, id: impl ToString) -> Film {
    let id = id.to_string();
    engine.catalogue.films().find(|&film| engine.catalogue.id(film) == id).unwrap()
}
