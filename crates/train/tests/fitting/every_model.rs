//! The one suite that every model must pass, in a published pack and in both kinds of private one.

use std::collections::HashSet;
use std::sync::LazyLock;

use matinee_engine::{Engine, Film, Filter, GenreSet, ListOptions, Model, Scored, Taste};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::film;
use crate::planted::{self, FILMS, RATED_FILMS, camp};

static ENGINES: LazyLock<[Engine; 3]> = LazyLock::new(|| {
    [&planted::PUBLISHED, &planted::PRIVATE, &planted::POOLED].map(|trained| trained.pack.engine().unwrap())
});

fn each_model(mut check: impl FnMut(&Engine, Model)) {
    for engine in &*ENGINES {
        for model in Model::ALL {
            assert!(engine.offers(model), "{model:?}");
            check(engine, model);
        }
    }
}

/// Never NaN, never a film already rated or filtered out, never a film twice, never short while films remain.
pub fn assert_sound(engine: &Engine, model: Model, taste: &Taste, filter: &Filter, count: usize) {
    let all: Vec<Film> = engine.catalogue.films().collect();
    let remaining = all.iter().filter(|&&film| taste.is_open(film) && engine.passes(filter, film)).count();
    let options = ListOptions { model, filter: filter.clone(), count, ..ListOptions::default() };
    for list in [engine.rank(model, taste, filter, count), engine.recommend(taste, &options)] {
        assert_eq!(list.len(), count.min(remaining), "{model:?}");
        assert_eq!(Scored::films(&list).iter().collect::<HashSet<_>>().len(), list.len(), "{model:?}");
        for &Scored { film, score } in &list {
            assert!(score.is_finite() && taste.is_open(film) && engine.passes(filter, film), "{model:?}");
        }
        assert!(list.is_sorted_by(|a, b| a.score >= b.score), "{model:?}");
        assert_eq!(engine.reasons(taste, &options, &Scored::films(&list)).len(), list.len());
    }
    assert!(engine.predict(model, taste, &all).iter().all(|stars| (0.5..=5.0).contains(stars)), "{model:?}");
}

/// Loves eight films of one camp and dislikes eight of the others'.
fn partisan(engine: &Engine, own_camp: u32) -> Taste {
    let loved = (0..8).map(|nth| (film(engine, 3 * nth + own_camp), 5.0));
    Taste::new(loved.chain((0..8).map(|nth| (film(engine, 3 * nth + (own_camp + 1 + nth % 2) % 3), 1.5))))
}

#[test]
fn personal_models_find_the_planted_taste() {
    each_model(|engine, model| {
        if matches!(model, Model::Chart | Model::Biases) {
            return;
        }
        for own_camp in 0..planted::CAMPS {
            let list = engine.rank(model, &partisan(engine, own_camp), &Filter::default(), 10);
            assert!(list.iter().all(|it| camp(engine, it.film) == own_camp), "{model:?} for camp {own_camp}");
        }
    });
}

#[test]
fn impersonal_models_put_the_best_rated_films_first() {
    for model in [Model::Chart, Model::Biases] {
        let engine = &ENGINES[0];
        let stars = |film| engine.catalogue.mean_stars(film).unwrap();
        let usual = (0..RATED_FILMS).map(stars).sum::<f32>() / RATED_FILMS as f32;
        assert!(engine.rank(model, &Taste::default(), &Filter::default(), 5).iter().all(|it| stars(it.film) > usual));
    }
}

#[test]
fn the_shipped_predictor_gives_the_planted_stars() {
    for engine in &ENGINES[..2] {
        let unseen: Vec<Film> = (60..120).map(|id| film(engine, id)).collect();
        for (&film, prediction) in unseen.iter().zip(engine.predictions(&partisan(engine, 1), &unseen).unwrap()) {
            let planted = if camp(engine, film) == 1 { 4.5 } else { 1.75 };
            assert!((prediction.stars - planted).abs() < 0.6, "{prediction:?} for {planted}");
            assert!(prediction.low < prediction.stars && prediction.stars < prediction.high);
        }
    }
}

/// Groups blur the camps where they meet, so a pooled pack is right on the whole, and not for every film.
#[test]
fn a_pooled_pack_comes_close() {
    let engine = &ENGINES[2];
    let unseen: Vec<Film> = (60..120).map(|id| film(engine, id)).collect();
    let predictions = engine.predictions(&partisan(engine, 1), &unseen).unwrap();
    let planted = unseen.iter().map(|&film| if camp(engine, film) == 1 { 4.5 } else { 1.75 });
    let error = predictions.iter().zip(planted).map(|(it, planted)| (it.stars - planted).abs()).sum::<f32>() / 60.0;
    assert!(error < 0.3, "{error}");

    let unrated = film(engine, FILMS - 1);
    let list = engine.recommend(&Taste::of_favourites([unrated]), &ListOptions::default());
    assert!(list.iter().filter(|it| camp(engine, it.film) == camp(engine, unrated)).count() >= 8);
}

#[test]
fn awkward_profiles_get_sound_lists() {
    each_model(|engine, model| {
        let empty = Taste::default();
        let only_dislikes = Taste::new((0..6).map(|film| (film, 0.5)));
        let one_obscure_film = Taste::of_favourites([film(engine, FILMS - 1)]);
        let all_but_three = Taste::new((3..FILMS).map(|film| (film, 1.0 + (film % 5) as f32)));
        let every_film = Taste::of_favourites(0..FILMS);
        for taste in [empty, only_dislikes, one_obscure_film, all_but_three, every_film] {
            for count in [0, 10, usize::MAX] {
                assert_sound(engine, model, &taste, &Filter::default(), count);
            }
        }
    });
}

#[test]
fn a_film_without_ratings_works_through_its_content() {
    for engine in &ENGINES[..2] {
        let unrated = film(engine, FILMS - 1);
        let list = engine.recommend(&Taste::of_favourites([unrated]), &ListOptions::default());
        assert!(list.iter().all(|it| camp(engine, it.film) == camp(engine, unrated)));
        assert!(
            engine
                .similar(unrated, &Filter::default(), 10)
                .iter()
                .all(|it| camp(engine, it.film) == camp(engine, unrated))
        );

        let seen_all_rated = partisan(engine, 0).hiding(0..RATED_FILMS);
        let list = engine.recommend(&seen_all_rated, &ListOptions { count: 4, ..ListOptions::default() });
        assert!(list.len() == 4 && list.iter().all(|it| camp(engine, it.film) == 0));
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_profile_and_filter_get_sound_lists(
        ratings in prop::collection::vec((0..FILMS, 1u8..=10), 0..60),
        (include, exclude, picked) in (0u64..8, 0u64..8, 0u64..8),
        from_year in prop::option::of(1950u16..2015),
        count in 1usize..40,
    ) {
        let taste = Taste::new(ratings.into_iter().map(|(film, halves)| (film, f32::from(halves) / 2.0))).with_genres(GenreSet(picked));
        let filter = Filter { include: GenreSet(include), exclude: GenreSet(exclude), from_year, ..Filter::default() };
        each_model(|engine, model| assert_sound(engine, model, &taste, &filter, count));
    }
}
