//! Hides a viewer's ratings from the models, a fifth at a time, and measures how well each finds them again.

use matinee_engine::measure::{Estimate, Mean, ndcg};
use matinee_engine::{Film, ListOptions, Model, Rated, Scored, Taste};
use matinee_figures::{Axis, Chart, Figure};
use matinee_worker::protocol::counted;

use crate::context::{Context, LIST_LENGTH};
use crate::factorisation::scrambled;
use crate::protocol::list_name;
use crate::viewers::Viewer;

const FEWEST_LIKES: usize = 5;
const FEWEST_STARRED: usize = 5;
const ROUNDS: usize = 5;
const MOST_HIDDEN: usize = 60;

/// Why the viewer cannot be tested.
pub fn obstacle(viewer: &Viewer) -> Option<String> {
    (viewer.taste.likes().count() < FEWEST_LIKES)
        .then(|| format!("This needs at least {FEWEST_LIKES} favourites, or films with four stars or more."))
}

/// Where every rating is the same, the best model would be one that always says so.
pub fn has_varied_stars(viewer: &Viewer) -> bool {
    viewer.starred.len() >= FEWEST_STARRED && viewer.starred.iter().any(|it| it.stars != viewer.starred[0].stars)
}

/// Deals the ratings into rounds, likes first so that each round has its share of them.
fn rounds(ratings: &[Rated], shuffle: u32) -> Vec<Vec<Rated>> {
    let mut shuffled = ratings.to_vec();
    shuffled.sort_by_cached_key(|rated| scrambled(rated.film, shuffle));
    shuffled.truncate(ROUNDS * MOST_HIDDEN);
    let (likes, others): (Vec<Rated>, Vec<Rated>) = shuffled.iter().partition(|rated| rated.is_like());
    (0..ROUNDS).map(|round| likes.iter().chain(&others).copied().skip(round).step_by(ROUNDS).collect()).collect()
}

pub fn without(viewer: &Viewer, hidden: &[Rated]) -> Taste {
    viewer.taste_with(viewer.ratings.iter().copied().filter(|rated| !hidden.contains(rated)))
}

/// How one model has done over the rounds so far.
#[derive(Default)]
struct Record {
    quality: Mean,
    squared_error: Mean,
    found: usize,
}

impl Record {
    fn add_list(&mut self, hidden: &[Rated], list: &[Film]) {
        let targets: Vec<Film> = hidden.iter().filter(|it| it.is_like()).map(|it| it.film).collect();
        let hits = list.iter().map(|film| targets.contains(film));
        self.found += hits.clone().filter(|&is_hit| is_hit).count();
        if !targets.is_empty() {
            self.quality.add(ndcg(hits, targets.len(), LIST_LENGTH));
        }
    }

    fn of(Context { engine, viewer, .. }: &Context, model: Model, rounds: &[Vec<Rated>]) -> Self {
        let mut record = Self::default();
        for hidden in rounds {
            let taste = without(viewer, hidden);
            record.add_list(
                hidden,
                &Scored::films(&engine.recommend(&taste, &ListOptions { model, ..ListOptions::default() })),
            );
            if engine.has_stars() && model.predicts_stars() && has_varied_stars(viewer) {
                let starred = Vec::from_iter(hidden.iter().filter(|it| viewer.starred.contains(it)));
                let guesses = engine.predict(model, &taste, &Vec::from_iter(starred.iter().map(|it| it.film)));
                guesses
                    .iter()
                    .zip(starred)
                    .for_each(|(guess, it)| record.squared_error.add(f64::from(guess - it.stars).powi(2)));
            }
        }
        record
    }
}

pub fn figures(context: &Context, shuffle: u32) -> Vec<Figure> {
    let rounds = rounds(&context.viewer.ratings, shuffle);
    let models = Model::ALL.into_iter().filter(|&model| context.has(model));
    let records = Vec::from_iter(models.map(|model| (list_name(model), Record::of(context, model, &rounds))));
    let found = records.iter().map(|(name, record)| (name.clone(), record.found as f64));
    let estimates = |axis: &str, measure: fn(&Record) -> Option<Estimate>| {
        let rows = records.iter().filter_map(|(name, record)| Some((name.clone(), measure(record)?)));
        Chart::estimates("Model", Axis::linear(axis), rows)
    };
    let likes = counted(rounds.iter().flatten().filter(|rated| rated.is_like()).count(), "liked film");
    let without_stars = if context.engine.has_stars() {
        &format!(
            "This needs {FEWEST_STARRED} films with stars, and not all the same. A favourite says that a film was liked \
             and not how much, so favourites alone would reward a model for always saying five."
        )
    } else {
        "This site’s data cannot predict stars."
    };
    vec![
        Figure::new("test-lists", "Finding the hidden films", "").charts(
            &format!("Further right is better: {likes} were hidden, a fifth at a time.{}", context.viewer.caveat()),
            [
                (
                    "Hidden films in the top ten",
                    Chart::bars("Model", Axis::linear("Hidden films in the top ten"), found),
                ),
                ("NDCG at 10", estimates("NDCG at 10", |it| it.quality.estimate())),
            ],
        ),
        Figure::new("test-stars", "Guessing the hidden stars", without_stars).chart(
            "Further left is better: this is the typical error on the hidden ratings that were given in stars.",
            estimates("RMSE", |it| Some(it.squared_error.estimate()?.root())),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_round_hides_a_like_and_no_film_is_hidden_twice() {
        let ratings = (0..23).map(|film| Rated { film, stars: if film % 5 == 0 { 5.0 } else { 2.0 } });
        let rounds = rounds(&Vec::from_iter(ratings), 1);
        assert!(rounds.iter().all(|round| round.iter().any(|it| it.is_like())));
        let mut hidden: Vec<Film> = rounds.concat().iter().map(|it| it.film).collect();
        hidden.sort_unstable();
        assert!(hidden.into_iter().eq(0..23));
    }

    #[test]
    fn only_hidden_likes_count_as_found() {
        let mut record = Record::default();
        record.add_list(&[Rated { film: 1, stars: 5.0 }, Rated { film: 2, stars: 1.0 }], &[2, 7, 1]);
        assert_eq!((record.found, record.quality.estimate().unwrap().value), (1, 0.5));
    }
}
