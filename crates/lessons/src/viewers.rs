//! Whose taste a lesson is about: the visitor's, or that of a sample viewer, who is made up from the pack's films.

use matinee_engine::math::{best_first, largest, mean_and_spread};
use matinee_engine::profile::Marks;
use matinee_engine::{Engine, Film, Rated, Scored, Taste};
use matinee_figures::numbers::rounded;
use matinee_worker::IndexedEngine;
use matinee_worker::protocol::{counted, shown};
use maud::{Markup, html};

use crate::caches::ViewerCaches;
use crate::context::{Context, most_rated};
use crate::protocol::{OWN_VIEWER, Sample};

const SAMPLES: usize = 4;
/// A sample's favourite, and the films that they did not care for, are among this many of the most rated.
const FAMOUS_FILMS: usize = 80;
/// Their other likes are among this many.
const KNOWN_FILMS: usize = 500;
const KIN: usize = 8;
/// A sample's ratings, in the order in which they came.
const SAMPLE_STARS: [f32; 16] = [5.0, 4.5, 1.5, 5.0, 3.0, 4.5, 2.0, 4.0, 5.0, 3.5, 1.0, 4.5, 4.0, 2.5, 3.0, 4.0];
/// A sample rates one film in this many at most, to leave some to recommend.
const FILMS_PER_RATING: usize = 3;

pub struct Viewer {
    pub id: String,
    pub name: String,
    /// In the order in which a lesson adds them. There is at least one.
    pub ratings: Vec<Rated>,
    pub taste: Taste,
    /// The ratings that were given in stars, and not only as a favourite.
    pub starred: Vec<Rated>,
    pub caches: ViewerCaches,
}

impl Viewer {
    pub fn visitor(pack: &IndexedEngine, marks: &Marks, genres: &[String]) -> Option<Self> {
        let taste = marks.taste().with_genres(pack.genres(genres));
        let ratings = taste.rated().to_vec();
        let starred = ratings.iter().copied().filter(|it| marks.get(it.film).stars().is_some()).collect();
        let (id, name, caches) = (OWN_VIEWER.to_owned(), "You".to_owned(), ViewerCaches::default());
        (!ratings.is_empty()).then_some(Self { id, name, ratings, taste, starred, caches })
    }

    pub fn is_made_up(&self) -> bool {
        self.id != OWN_VIEWER
    }

    /// For wherever the models are scored on the viewer.
    pub fn caveat(&self) -> &'static str {
        const FLATTERY: &str =
            " A made-up viewer flatters “For you”, since their likes are films that the app thinks alike.";
        if self.is_made_up() { FLATTERY } else { "" }
    }

    /// The first of their best rated films.
    pub fn favourite(&self) -> Rated {
        self.ratings.iter().fold(self.ratings[0], |best, &it| if it.stars > best.stars { it } else { best })
    }

    /// Their taste with other ratings. A film that has lost its rating may be recommended.
    pub fn taste_with(&self, ratings: impl IntoIterator<Item = Rated>) -> Taste {
        self.taste.with_ratings(ratings.into_iter().map(|it| (it.film, it.stars)))
    }
}

/// How much more a film is like its nearest kin than like any film: whether it stands for a kind.
fn distinctness(engine: &Engine, film: Film, known: &[Film]) -> f32 {
    let others = known.iter().filter(|&&other| other != film && !engine.in_one_series(film, other));
    let likenesses = Vec::from_iter(others.map(|&other| engine.likeness(film, other)));
    mean_and_spread(largest(&likenesses, KIN).iter().map(|it| it.score)).0
        - mean_and_spread(likenesses.iter().copied()).0
}

/// Each loves one famous film and its kind, and the kinds are distinct.
pub fn samples(engine: &Engine) -> Vec<Viewer> {
    let known = most_rated(engine, KNOWN_FILMS);
    let (famous, most_ratings) = (&known[..known.len().min(FAMOUS_FILMS)], known.len() / FILMS_PER_RATING);
    let is_well_liked = |film: &&Film| engine.models.biases.films.get(**film) >= 0.0;
    let candidates =
        Vec::from_iter(famous.iter().filter(is_well_liked).map(|&film| (film, distinctness(engine, film, &known))));
    let mut favourites: Vec<Film> = Vec::new();
    for _ in 0..SAMPLES.min(most_ratings) {
        let closeness = |film: Film| favourites.iter().map(|&it| engine.likeness(it, film)).fold(0.0, f32::max);
        let others = candidates.iter().filter(|(film, _)| !favourites.contains(film));
        let merits =
            best_first(others.map(|&(film, distinctness)| Scored { film, score: distinctness - closeness(film) }));
        favourites.extend(merits.first().map(|it| it.film));
    }
    let sample = |(number, &favourite): (usize, &Film)| {
        let ratings = made_up_ratings(engine, favourite, [&known, famous], most_ratings);
        Viewer {
            id: number.to_string(),
            name: format!("Fan of {}", shown(engine.catalogue.title(favourite))),
            taste: Taste::new(ratings.iter().map(|it| (it.film, it.stars))),
            starred: ratings.clone(),
            ratings,
            caches: ViewerCaches::default(),
        }
    };
    (1..).zip(&favourites).map(sample).collect()
}

fn made_up_ratings(engine: &Engine, favourite: Film, pools: [&[Film]; 2], most: usize) -> Vec<Rated> {
    let likeness = |&film: &Film| Scored { film, score: engine.likeness(favourite, film) };
    let [nearest, famous] = pools.map(|pool| Scored::films(&best_first(pool.iter().map(likeness))));
    let (middling, furthest) = (&famous[famous.len() / 3..], Vec::from_iter(famous.iter().rev().copied()));
    let mut ratings = vec![Rated { film: favourite, stars: SAMPLE_STARS[0] }];
    for &stars in SAMPLE_STARS.iter().take(most).skip(1) {
        let pool = match (Rated { film: favourite, stars }) {
            rated if rated.is_like() => &nearest[..],
            rated if rated.is_dislike() => &furthest,
            _ => middling,
        };
        let is_new =
            |film: &&Film| ratings.iter().all(|it| it.film != **film && !engine.in_one_series(it.film, **film));
        ratings.extend(pool.iter().find(is_new).map(|&film| Rated { film, stars }));
    }
    ratings
}

pub fn as_sample(Context { engine, viewer, .. }: &Context) -> Option<Sample> {
    viewer.is_made_up().then(|| Sample {
        name: viewer.name.clone(),
        likes: viewer.taste.likes().map(|it| it.film).collect(),
        top_ten: Scored::films(&engine.recommend(&viewer.taste, &Default::default())),
    })
}

pub fn about(context: &Context) -> Markup {
    let viewer = context.viewer;
    let count = counted(viewer.ratings.len(), "rating");
    html! {
        @if !viewer.is_made_up() {
            p { "Your own " (count) ", with a favourite as five stars. The others are made up." }
        } @else {
            details {
                summary { "This viewer is made up, and leaves your own profile alone. See their " (count) }
                ul.ratings {
                    @for rated in &viewer.ratings {
                        li { b { (rounded(rated.stars.into(), 1)) " ★" } " " (context.film_link(rated.film)) }
                    }
                }
            }
        }
    }
}
