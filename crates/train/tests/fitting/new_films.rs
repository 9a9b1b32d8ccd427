//! Films that came out after the ratings end.

use std::sync::LazyLock;

use matinee_engine::facts::Votes;
use matinee_engine::{Engine, Filter, ListOptions, Model, Scored, Taste};
use matinee_train::Dataset;
use matinee_train::corpus::{Corpus, Disclosure, by_user};
use matinee_train::evaluate::{Method, Request, Split, evaluate};

use crate::planted::{self, CAMPS, FILMS, RATED_FILMS, camp};
use crate::{film, published, train};

/// The films that nobody rated are from 2020, and every other one of those is famous elsewhere. Users left between
/// 2004 and 2010.
fn dataset() -> Dataset {
    let mut dataset = planted::dataset();
    for (id, record) in (0..).zip(&mut dataset.films) {
        let is_obscure = id >= RATED_FILMS && id % 2 == 1;
        record.tmdb_votes = Some(Votes { count: if is_obscure { 20 } else { 5000 }, mean: 7.0 });
        record.year = if id < RATED_FILMS { Some(1990 + (id / 3 % 20) as u16) } else { Some(2020) };
    }
    let films = dataset.films.clone();
    dataset.ratings.retain(|it| films[it.film as usize].year <= Some(2003 + (it.user % 7) as u16));
    dataset
}

static ENGINE: LazyLock<Engine> = LazyLock::new(|| train(&dataset(), published()).pack.engine().unwrap());

#[test]
fn a_film_is_not_passed_over_by_those_who_left_before_it() {
    let dataset = dataset();
    let corpus = Corpus::new(&dataset.films, &by_user(&dataset.ratings), Disclosure::Published);
    let [early, late, famous, obscure] =
        [0, 54, RATED_FILMS, RATED_FILMS + 1].map(|id| corpus.position[id as usize] as usize);
    let expected = |film: usize| corpus.expected_raters[film];
    assert!(corpus.count(late) * 2 < corpus.count(early) && expected(late) > 0.7 * expected(early));
    assert!(expected(famous) > 0.5 * expected(early) && expected(obscure) < 0.2 * expected(famous));
}

#[test]
fn new_films_go_to_their_own_camp_and_the_famous_ones_first() {
    let (engine, filter) = (&*ENGINE, Filter { from_year: Some(2020), ..Filter::default() });
    for own in 0..CAMPS {
        let taste = Taste::of_favourites((0..6).map(|nth| film(engine, 3 * nth + own)));
        for model in [Model::Hybrid, Model::Autoencoder] {
            for listed in Scored::films(&engine.rank(model, &taste, &filter, 3)) {
                assert!(camp(engine, listed) == own && engine.facts.tmdb_votes(listed).unwrap().count > 20, "{model}");
            }
        }
    }
}

#[test]
fn a_new_favourite_brings_old_films_of_its_camp() {
    let (engine, favourite) = (&*ENGINE, film(&ENGINE, FILMS - 2));
    let list = Scored::films(&engine.recommend(&Taste::of_favourites([favourite]), &ListOptions::default()));
    assert!(list.iter().all(|&it| camp(engine, it) == camp(engine, favourite)));
    assert!(list.iter().any(|&it| engine.catalogue.rating_count(it) > 0));
}

#[test]
fn later_users_are_asked_about_the_films_that_training_lacks() {
    let only = Some(Method::Model(Model::Hybrid));
    let request =
        Request { split: Some(Split::LaterUsers), only, most_trials: None, options: published(), sweep: None };
    let lists = evaluate(&dataset(), &request, &|_| ()).unwrap().rows.remove(0).lists;
    let new_films = lists.iter().find(|list| list.scenario == "new-films").unwrap();
    assert!(new_films.cuts[0].ndcg.value > 0.6 && lists.iter().any(|list| list.scenario == "new-favs"));
}
