//! The users whom packs are trained on: made up, or drawn from MovieLens.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use matinee_engine::{Engine, Film, Scale};
use matinee_train::Dataset;
use matinee_train::corpus::by_user;
use matinee_train::dataset::{FilmRecord, Rating, Source};
use matinee_train::datasets::{self, ReadOptions};
use matinee_train::numeric::Seed;
use rand::RngExt;
use rand::seq::SliceRandom;

const FILMS: u32 = 600;
const GENRES: [&str; 3] = ["Horror", "Romance", "Sci-Fi"];
/// So many members have seen a good part of the catalogue, whatever the size of the club.
const KEEN_MEMBERS: u32 = 12;

/// Members lean towards one genre, and otherwise choose and rate by chance.
pub fn made_up(users: u32) -> Dataset {
    let (mut random, mut ratings) = (Seed(users.into()).random(), Vec::new());
    for (user, film) in (0..users).flat_map(|user| (0..FILMS).map(move |film| (user, film))) {
        let keenness = if user < KEEN_MEMBERS { 0.45 } else { 0.04 };
        if random.random_bool(keenness * if user % 3 == film % 3 { 1.3 } else { 1.0 }) {
            let stars = if user % 2 == 0 { random.random_range(1..=5) } else { random.random_range(4..=5) } as f32;
            ratings.push(Rating { user, film, stars, time: 0 });
        }
    }
    let film = |id: u32| FilmRecord {
        id: id.to_string(),
        title: format!("Picture{id}"),
        genres: vec![GENRES[id as usize % 3].into()],
        ..FilmRecord::default()
    };
    Dataset {
        source: Source::default(),
        films: (0..FILMS).map(film).collect(),
        ratings,
        user_ids: (0..users).map(|user| user.to_string()).collect(),
        scale: Scale::STARS,
        services_date: None,
    }
}

static MOVIELENS: LazyLock<Dataset> = LazyLock::new(|| {
    let folder = PathBuf::from(std::env::var_os("MATINEE_DATA").expect("MATINEE_DATA names the data folder"));
    datasets::read(&[folder.join("ml-1m")], &ReadOptions::default(), |_| ()).unwrap().0
});

/// Random users of MovieLens 1M. Clubs of one size and another `number` share nobody.
pub fn real(users: usize, number: usize) -> Dataset {
    let mut everyone = by_user(&MOVIELENS.ratings);
    everyone.shuffle(&mut Seed(1).random());
    let members = (0..).zip(&everyone[number * users..][..users]);
    let ratings = members.flat_map(|(user, ratings)| ratings.iter().map(move |it| Rating { user, ..*it }));
    MOVIELENS.with_contents(MOVIELENS.films.clone(), ratings.collect())
}

/// Each member's films, as the pack numbers them.
pub fn lists(club: &Dataset, engine: &Engine) -> Vec<Vec<Film>> {
    let films: HashMap<&str, Film> = engine.catalogue.films().map(|film| (engine.catalogue.id(film), film)).collect();
    let list = |ratings: &[Rating]| ratings.iter().map(|it| films[club.films[it.film as usize].id.as_str()]).collect();
    by_user(&club.ratings).into_iter().map(list).collect()
}
