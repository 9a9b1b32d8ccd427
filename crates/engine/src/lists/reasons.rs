//! Why a film was recommended: the rated films that lift its score most, and what it shares with them.

use serde::{Deserialize, Serialize};

use super::for_you::{ListOptions, Scorer};
use crate::facts::Person;
use crate::math::{Scored, at, best_first, top};
use crate::models::{Model, Prediction};
use crate::{Engine, Film, GenreSet, Rated, Taste};

const MOST_CAUSES: usize = 2;
/// A further cause must contribute this share of what the first does.
const LEAST_CAUSE_SHARE: f32 = 0.5;
const MOST_SHARED: usize = 3;
const LEAST_PLEASING_STARS: f32 = 3.0;
/// Up to this many likes, each is taken out in turn and the films are scored again.
const EXACT_LIKES: usize = 20;
/// Up to this many, so are the likeliest of them. A longer profile takes too long to score again.
const MOST_RESCORED_PROFILE: usize = 80;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    /// Liked films, the one that contributed most first. Empty where the film is there on its own merit.
    pub because: Vec<Film>,
    /// What the film shares with the first of those.
    pub directors: Vec<Person>,
    pub cast: Vec<Person>,
    /// Positions in [`crate::Facts::keyword_names`], rarest first.
    pub keywords: Vec<u32>,
    pub same_series: bool,
    /// The film's genres among those that the visitor picked.
    pub picked_genres: GenreSet,
    /// The film's predicted stars, which decide whether any like is given as its cause.
    pub prediction: Option<Prediction>,
}

/// False for a film whose predicted stars would make "because you liked" a lie.
pub(super) fn may_please(prediction: Option<Prediction>) -> bool {
    prediction.is_none_or(|it| it.stars >= LEAST_PLEASING_STARS)
}

impl Engine {
    /// The scores of `films` on the default list, before variety.
    pub fn list_scores(&self, taste: &Taste, obscurity: f32, films: &[Film]) -> Vec<f32> {
        let scorer = Scorer::new(self, taste, obscurity);
        films.iter().map(|&film| scorer.score(film).scored.score).collect()
    }

    /// The reasons for each of `films`, on the list that `options` describe.
    pub fn reasons(&self, taste: &Taste, options: &ListOptions, films: &[Film]) -> Vec<Reasons> {
        let mut likes: Vec<Rated> = taste.likes().collect();
        let is_rescored = options.model == Model::Hybrid && (2..=MOST_RESCORED_PROFILE).contains(&likes.len());
        if is_rescored && likes.len() > EXACT_LIKES {
            likes = self.likeliest_causes(&likes, films);
        }
        // One row per like, one column per film.
        let contributions: Vec<Vec<f32>> = if is_rescored {
            let without = |like: &Rated| self.list_scores(&taste.without(like.film), options.obscurity, films);
            let scores: Vec<Vec<f32>> = likes.iter().map(without).collect();
            // Measured from the like that matters least, because a shorter profile shifts every score.
            let highest: Vec<f32> =
                (0..films.len()).map(|at| scores.iter().map(|it| it[at]).fold(f32::MIN, f32::max)).collect();
            scores
                .iter()
                .map(|row| row.iter().zip(&highest).map(|(score, highest)| highest - score).collect())
                .collect()
        } else {
            likes
                .iter()
                .map(|&like| films.iter().map(|&film| self.contribution(options.model, like, film)).collect())
                .collect()
        };
        let predictions = self.predictions(taste, films).unwrap_or_default();
        let explain = |(column, &film): (usize, &Film)| {
            let prediction = predictions.get(column).copied();
            let mut causes: Vec<Scored> = likes
                .iter()
                .zip(&contributions)
                .map(|(like, row)| Scored { film: like.film, score: row[column] })
                .collect();
            causes.retain(|cause| cause.score > 0.0 && cause.film != film && may_please(prediction));
            let causes = best_first(causes);
            let leading =
                causes.iter().take(MOST_CAUSES).filter(|cause| cause.score >= causes[0].score * LEAST_CAUSE_SHARE);
            let because: Vec<Film> = leading.map(|cause| cause.film).collect();
            let shared = because.first().map(|&cause| self.shared_facts(cause, film)).unwrap_or_default();
            let picked_genres = self.catalogue.genres(film).shared(taste.genres());
            Reasons { because, picked_genres, prediction, ..shared }
        };
        films.iter().enumerate().map(explain).collect()
    }

    /// The likes whose own terms come nearest to leading for one of the films.
    fn likeliest_causes(&self, likes: &[Rated], films: &[Film]) -> Vec<Rated> {
        let mut shares = vec![0.0f32; likes.len()];
        for &film in films {
            let terms = Vec::from_iter(likes.iter().map(|&like| self.contribution(Model::Hybrid, like, film)));
            let largest = terms.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            shares.iter_mut().zip(terms).for_each(|(share, term)| *share = share.max(term / largest));
        }
        top(&shares, EXACT_LIKES, |_| true).iter().map(|place| likes[place.film as usize]).collect()
    }

    fn shared_facts(&self, first: Film, second: Film) -> Reasons {
        let shared = |lists: &crate::columns::Lists<u32>| {
            let others = lists.row(second as usize);
            lists.row(first as usize).iter().copied().filter(|value| others.contains(value)).collect::<Vec<u32>>()
        };
        Reasons {
            directors: shared(&self.facts.directors),
            cast: shared(&self.facts.cast).into_iter().take(MOST_SHARED).collect(),
            keywords: shared(&self.facts.keywords)
                .into_iter()
                .rev()
                .filter(|&it| !at(&self.facts.poor_reasons, it))
                .take(MOST_SHARED)
                .collect(),
            same_series: self.in_one_series(first, second),
            ..Reasons::default()
        }
    }
}
