//! The default ranking: every model proposes candidates, and a small network puts them in order.

mod inputs;
mod profile;
mod ranker;
mod signals;

pub use inputs::INPUT_COUNT;
pub use ranker::{Gates, LENGTHS, Ranker};
use serde::{Deserialize, Serialize};
pub use signals::Signals;
pub(crate) use signals::strongest;

use super::ease::strength;
use super::recommender::{Predictor, Recommender};
use super::{Audience, Autoencoder, Biases, Content, Ease, Factors, InputNames, Panel, Refiner};
use crate::math::{Scored, Steps, best_first};
use crate::pack::{PackError, Part};
use crate::{Engine, Film, Filter, Rated, Taste};

/// The fewest candidates that each model proposes. Lists up to this long are prefixes of one another.
pub const MIN_CANDIDATES: usize = 60;
/// However long a list is, this many of its first places go to the candidates of a short one.
const LEADING_PLACES: usize = 15;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hybrid {
    /// The logarithm of a film's share of all likes, each user counting once, above that of a film nobody liked.
    pub like_shares: Steps,
    pub ranker: Ranker,
    /// The logarithm of the share of users that would rate a film, by its fame outside the data alone.
    pub prior_shares: Steps,
}

impl Hybrid {
    pub fn input_names() -> InputNames {
        InputNames::of(inputs::INPUTS)
    }
}

impl Part for Hybrid {
    const NAME: &'static str = "hybrid";

    fn is_sound(&self, films: usize) -> bool {
        let Ranker { linear, deep, inputs } = &self.ranker;
        self.like_shares.is_sound(films)
            && self.prior_shares.is_sound(films)
            && linear.is_sound(inputs.count(), LENGTHS.len())
            && deep.is_sound(inputs.count(), 1)
    }

    fn adapt(&mut self) -> Result<(), PackError> {
        let Ranker { linear, deep, inputs } = &mut self.ranker;
        inputs.align(Self::input_names(), &mut [linear, deep])
    }
}

/// Keeps the candidates that only a long list has below the leading places, so that it starts as a short one does.
/// `usual` are a short list's candidates, in catalogue order.
pub(crate) fn held_back(scored: &[Scored], usual: Vec<Film>) -> impl Fn(Scored) -> Scored + use<> {
    let is_usual = move |film: Film| usual.binary_search(&film).is_ok();
    let leaders = best_first(scored.iter().copied().filter(|it| is_usual(it.film)));
    let ceiling = leaders.get(LEADING_PLACES).map_or(f32::INFINITY, |it| it.score);
    move |it| if is_usual(it.film) { it } else { Scored { score: it.score.min(ceiling), ..it } }
}

impl Signals<'_> {
    /// Roughly the logarithm of the chance that the film is the visitor's next like.
    pub fn score(&self, film: Film) -> f32 {
        let inputs = self.inputs(film);
        inputs[0] + self.engine.models.hybrid.ranker.correction(self.gates, &inputs) + self.genre_bonus(film)
    }

    fn genre_bonus(&self, film: Film) -> f32 {
        let (picked, genres, weights) = (self.taste.genres(), self.engine.catalogue.genres(film), &self.engine.weights);
        if !picked.intersects(genres) {
            return 0.0;
        }
        let unpicked_share = 1.0 - picked.shared(genres).len() as f32 / genres.len() as f32;
        let fading = (1.0 + self.taste.rated().len() as f32 / weights.picked_genre_ratings).sqrt();
        weights.picked_genre * (1.0 - weights.other_genres_discount * unpicked_share) / fading
    }

    pub fn ranked(&self, films: impl IntoIterator<Item = Film>) -> Vec<Scored> {
        best_first(films.into_iter().map(|film| Scored { film, score: self.score(film) }))
    }
}

impl Recommender for Hybrid {
    const ID: &str = "hybrid";
    const LABEL: &str = "Best blend";
    const METHOD: &str = "hybrid";
    const PARTS: &[&str] = &[
        Self::NAME,
        Audience::NAME,
        Autoencoder::NAME,
        Biases::NAME,
        Content::NAME,
        Ease::NAME,
        Factors::NAME,
        Panel::NAME,
        Refiner::NAME,
    ];
    const STARS: Option<Predictor> = Factors::STARS;

    fn is_offered(_: &Engine) -> bool {
        true
    }

    fn rank(engine: &Engine, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
        let (signals, admits) = (Signals::new(engine, taste), engine.admitter(taste, filter));
        let mut list = signals.ranked(signals.candidates(count.max(MIN_CANDIDATES), admits));
        if count > MIN_CANDIDATES {
            let hold_back = held_back(&list, signals.candidates(MIN_CANDIDATES, admits));
            list = best_first(list.into_iter().map(hold_back));
        }
        list.truncate(count);
        list
    }

    fn contribution(engine: &Engine, like: Rated, film: Film) -> f32 {
        let by_ease = engine.weights.ease_in_reasons * Ease::contribution(engine, like, film);
        by_ease + strength(like) * engine.kinship(like.film, film)
    }
}

impl Engine {
    /// Puts given films, such as a watchlist, in this visitor's order.
    pub fn rank_among(&self, taste: &Taste, films: impl IntoIterator<Item = Film>) -> Vec<Scored> {
        Signals::new(self, taste).ranked(films)
    }
}
