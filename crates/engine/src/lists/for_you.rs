//! "For you": the default ranking, passed through an explicit second stage.
//!
//! With few favourites the likeliest films are the ones that everybody likes. This stage trades some of that
//! likelihood for films that are plainly of the visitor's taste, and less so the more the ranking has to go on.

use serde::{Deserialize, Serialize};

use super::variety::{Candidate, Variety};
use crate::math::{Scored, exp, indicator, ln, mean_and_spread, top};
use crate::models::Model;
use crate::models::hybrid::{MIN_CANDIDATES, Signals, held_back, strongest};
use crate::scale::LIKE_STARS;
use crate::sort::distinct;
use crate::{Engine, Film, Filter, Rated, Taste};

pub const DEFAULT_OBSCURITY: f32 = 0.3;
/// Up to this many likes, each one's own neighbours join the candidates.
const FEW_LIKES: usize = 8;
/// So do those of the first few of more likes, while the focus is above this.
const LEAST_FOCUS: f32 = 0.2;
/// Kinship is most of a list's time. So it is skipped for likes below this focus, and for a dislike whose likeness is
/// further out of reach than exact ties nearly ever make up.
const NEGLIGIBLE_FOCUS: f32 = 0.001;
const MOST_EXACT_TIES: f32 = 0.2;
/// The likes share a budget of neighbours, which is divided among no more than this many.
const MOST_NEIGHBOUR_SHARES: usize = 3;
/// More likes than this are a history, not a pick of one kind of film.
const MOST_COHERENT_LIKES: usize = 20;
/// Films in a language join the candidates once its lift is above this.
const FAVOURED_LANGUAGE_LIFT: f32 = 1.0;
/// A dislike's strength is how far it lies below a like, in steps of two stars, up to this many.
const STRONGEST_DISLIKE: f32 = 1.5;
/// The mainstream is the best known twentieth of a catalogue, up to this many films.
const MOST_MAINSTREAM_FILMS: Film = 1000;
const FILMS_PER_MAINSTREAM_FILM: Film = 20;
/// In multiples of the mainstream: the films past which an obscure list takes further candidates,
const OBSCURE_STARTS: [Film; 2] = [1, 4];
/// and the film at which hidden gems start.
const HIDDEN_GEMS_START: Film = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListOptions {
    pub model: Model,
    pub filter: Filter,
    pub count: usize,
    /// From 0, familiar, to 1, obscure. Only the default model has this control.
    pub obscurity: f32,
}

impl Default for ListOptions {
    fn default() -> Self {
        Self { model: Model::Hybrid, filter: Filter::default(), count: 10, obscurity: DEFAULT_OBSCURITY }
    }
}

/// What a film's score is the sum of, before variety.
#[derive(Clone, Copy, Debug)]
pub struct ScoreTerms {
    pub ranking: f32,
    pub kinship: f32,
    pub fame: f32,
    pub language: f32,
    pub quality: f32,
    pub dislikes: f32,
}

impl ScoreTerms {
    pub fn sum(self) -> f32 {
        self.ranking + self.kinship + self.fame + self.language + self.quality + self.dislikes
    }
}

/// One visitor's scores after the second stage, before variety.
pub(crate) struct Scorer<'a> {
    engine: &'a Engine,
    pub(super) signals: Signals<'a>,
    dislikes: Vec<Rated>,
    /// The weight of kinship with the likes: 1 with one favourite, falling towards 0 with many.
    focus: f32,
    /// What a film loses for each unit of the logarithm of its raters.
    fame_penalty: f32,
    rare_share: f32,
    obscurity: f32,
}

/// How much the first few likes are of one kind: the mean kinship of the closer half of their pairs, so that one odd
/// film out does not hide it.
fn coherence(engine: &Engine, likes: &[Rated]) -> f32 {
    let likes = &likes[..likes.len().min(FEW_LIKES)];
    let pairs =
        (0..likes.len()).flat_map(|first| (0..first).map(move |second| (likes[first].film, likes[second].film)));
    let kinships: Vec<f32> = pairs.map(|(first, second)| engine.kinship(first, second)).collect();
    let closer = top(&kinships, kinships.len().div_ceil(2), |_| true);
    mean_and_spread(closer.iter().map(|pair| pair.score)).0
}

/// 1 for one like, a half for `half` likes, and soon nothing after that.
fn fading(likes: usize, half: f32) -> f32 {
    let further = (likes as f32 - 1.0) / (half - 1.0);
    if likes == 0 { 0.0 } else { 1.0 / (1.0 + (further * further) * (further * further)) }
}

/// 1 with one like, and less the more the ranking has to go on, unless a short profile is all of one kind.
fn focus(engine: &Engine, likes: &[Rated]) -> f32 {
    let weights = &engine.weights;
    let by_count = fading(likes.len(), weights.likes_at_half_focus);
    if likes.len() > MOST_COHERENT_LIKES {
        return by_count;
    }
    let closeness = (coherence(engine, likes) - weights.loose_likes) / (weights.close_likes - weights.loose_likes);
    by_count.max(weights.close_likes_focus * closeness.min(1.0))
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(engine: &'a Engine, taste: &'a Taste, obscurity: f32) -> Self {
        let (signals, obscurity) = (Signals::new(engine, taste), obscurity.clamp(0.0, 1.0));
        let (weights, likes) = (&engine.weights, &signals.leading_likes);
        let focus = focus(engine, likes);
        let brevity = fading(likes.len(), weights.likes_at_half_fame_penalty);
        let towards_default = (obscurity / DEFAULT_OBSCURITY).min(1.0);
        let past_default = (obscurity - DEFAULT_OBSCURITY).max(0.0);
        Self {
            engine,
            signals,
            dislikes: strongest(taste.dislikes()),
            focus: focus * (weights.familiar_focus + (1.0 - weights.familiar_focus) * towards_default),
            fame_penalty: obscurity * (weights.fame_penalty + brevity * weights.short_fame_penalty)
                + past_default * (weights.obscure_fame_penalty + brevity * weights.short_obscure_fame_penalty),
            rare_share: weights.rare_share
                * exp(ln(weights.obscure_rare_share / weights.rare_share) * past_default / (1.0 - DEFAULT_OBSCURITY)),
            obscurity,
        }
    }

    fn likes(&self) -> &[Rated] {
        &self.signals.leading_likes
    }

    pub(crate) fn candidates(&self, count: usize, admits: &dyn Fn(Film) -> bool) -> Vec<Film> {
        let count = count.min(self.engine.catalogue.len());
        let depth = (count + count / 2).max(MIN_CANDIDATES);
        let mut films = self.signals.candidates(depth, admits);
        if self.obscurity > DEFAULT_OBSCURITY {
            for skipped in OBSCURE_STARTS.map(|times| times * self.engine.mainstream_films()) {
                films.extend(self.signals.candidates(depth, |film| film >= skipped && admits(film)));
            }
        }
        let profile = &self.signals.profile;
        if self.likes().iter().any(|like| profile.language_lift(self.engine, like.film) > FAVOURED_LANGUAGE_LIFT) {
            let is_favoured = |film| profile.language_lift(self.engine, film) > FAVOURED_LANGUAGE_LIFT && admits(film);
            films.extend(self.signals.best_described(depth, is_favoured));
        }
        if self.likes().len() <= FEW_LIKES || self.focus > LEAST_FOCUS {
            for like in self.likes().iter().take(FEW_LIKES) {
                let each = MIN_CANDIDATES / self.likes().len().min(MOST_NEIGHBOUR_SHARES);
                films.extend(self.engine.neighbours(like.film, each, admits));
            }
        }
        distinct(films)
    }

    /// A film's kinship with the likes together, and with the nearest of them.
    fn kinship(&self, film: Film) -> (f32, Option<Scored>) {
        let (mut nearest, mut total) = (None::<Scored>, 0.0);
        for like in self.likes() {
            let score = self.engine.kinship(like.film, film);
            if score > nearest.map_or(0.0, |it| it.score) {
                nearest = Some(Scored { film: like.film, score });
            }
            total += score;
        }
        let (mean, share) = (total / self.likes().len().max(1) as f32, self.engine.weights.nearest_like_share);
        (share * nearest.map_or(0.0, |it| it.score) + (1.0 - share) * mean, nearest)
    }

    /// How far the nearest dislike reaches the film. It alone counts, so dislikes cannot take over.
    fn nearest_dislike(&self, film: Film) -> f32 {
        let (engine, reach) = (self.engine, self.engine.weights.dislike_reach);
        let against = |dislike: &Rated| {
            let strength = ((LIKE_STARS - dislike.stars) / 2.0).min(STRONGEST_DISLIKE);
            (engine.kinship(dislike.film, film) - reach) * strength
        };
        let may_reach = |dislike: &&Rated| engine.likeness(dislike.film, film) > reach - MOST_EXACT_TIES;
        self.dislikes.iter().filter(may_reach).map(against).fold(0.0, f32::max)
    }

    /// With the like that the film is most akin to.
    fn terms(&self, film: Film) -> (ScoreTerms, Option<Film>) {
        let Self { engine, focus, fame_penalty, .. } = *self;
        let (weights, dislike) = (&engine.weights, self.nearest_dislike(film));
        let (kinship, nearest) =
            if focus > NEGLIGIBLE_FOCUS || dislike > 0.0 { self.kinship(film) } else { (0.0, None) };
        // A dislike counts less beside a like that is as near.
        let aversion = (dislike - (nearest.map_or(0.0, |it| it.score) - weights.dislike_reach).max(0.0)).max(0.0);
        let terms = ScoreTerms {
            ranking: self.signals.score(film),
            kinship: focus * weights.kinship * kinship,
            fame: -fame_penalty * engine.relative_fame(film, self.rare_share),
            language: weights.language_lift * self.signals.profile.language_lift(engine, film),
            quality: (focus * weights.focused_quality + fame_penalty * weights.quality_per_fame_penalty)
                * engine.quality(film),
            dislikes: -(weights.dislike_penalty + focus * weights.focused_dislike_penalty) * aversion,
        };
        (terms, nearest.map(|it| it.film))
    }

    pub(crate) fn score(&self, film: Film) -> Candidate {
        let (terms, source) = self.terms(film);
        Candidate { scored: Scored { film, score: terms.sum() }, source }
    }

    fn list(&self, count: usize, admits: &dyn Fn(Film) -> bool) -> Vec<Scored> {
        let mut pool: Vec<Candidate> =
            self.candidates(count, admits).into_iter().map(|film| self.score(film)).collect();
        if count > MIN_CANDIDATES {
            let hold_back = held_back(&Vec::from_iter(pool.iter().map(|it| it.scored)), self.candidates(0, admits));
            pool.iter_mut().for_each(|it| it.scored = hold_back(it.scored));
        }
        let variety = self.engine.variety(if self.likes().len() > 1 { self.focus } else { 0.0 });
        // With more likes the ranking counts for more than kinship, and evening them out only costs hits.
        let same_source_growth = indicator(self.likes().len() == 2);
        self.engine.varied(pool, count, Variety { same_source_growth, ..variety })
    }
}

impl Engine {
    /// How many films, from the best known on, are the mainstream.
    fn mainstream_films(&self) -> Film {
        (self.catalogue.len() as Film / FILMS_PER_MAINSTREAM_FILM).min(MOST_MAINSTREAM_FILMS)
    }

    /// The list that the app shows. Models other than the default give their plain ranking.
    pub fn recommend(&self, taste: &Taste, options: &ListOptions) -> Vec<Scored> {
        if options.model != Model::Hybrid {
            return self.rank(options.model, taste, &options.filter, options.count);
        }
        Scorer::new(self, taste, options.obscurity).list(options.count, &self.admitter(taste, &options.filter))
    }

    pub fn score_terms(&self, taste: &Taste, obscurity: f32, film: Film) -> ScoreTerms {
        Scorer::new(self, taste, obscurity).terms(film).0
    }

    /// Well-liked films of this visitor's taste that few have seen.
    pub fn hidden_gems(&self, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
        let open = self.admitter(taste, filter);
        let is_gem =
            |film| film >= HIDDEN_GEMS_START * self.mainstream_films() && self.quality(film) >= 0.0 && open(film);
        Scorer::new(self, taste, DEFAULT_OBSCURITY).list(count, &is_gem)
    }
}
