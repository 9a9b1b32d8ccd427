//! What every model says about one visitor, and the candidates that they propose.

use wide::f32x4;

use super::profile::ProfileSummary;
use super::ranker::Gates;
use crate::math::{Query, add_scaled, at, dot, exp, leading, ln, mean_and_spread, top};
use crate::models::factors::FoldedIn;
use crate::sort::distinct;
use crate::terms::TermProfile;
use crate::{Engine, Film, Rated, Taste};

/// How far below the autoencoder's average film it puts those that it does not cover.
const UNCOVERED: f32 = 1.5;
/// This many of the best films hold nearly all of a softmax's weight.
const SOFTMAX_FILMS: usize = 200;
/// EASE's scores are divided by the mean of this many of the best, plus a little.
const EASE_LEADERS: usize = 20;
const LEAST_EASE_PEAK: f32 = 0.005;
/// Content and fame each propose this many times fewer candidates than the models of ratings do.
const MINOR_SOURCE_RATIO: usize = 6;
/// The most ratings of each kind that a film is compared with.
const COMPARED: usize = 32;
/// Beside the logarithm of a film's fame, the weights of its two cosines in the rough score.
const ROUGH_CONTENT: f32 = 3.0;
const ROUGH_AUDIENCE: f32 = 3.0;

pub(crate) fn strongest(ratings: impl Iterator<Item = Rated>) -> Vec<Rated> {
    leading(&ratings.collect::<Vec<_>>(), COMPARED, |rated| rated.feeling().abs())
}

pub struct Signals<'a> {
    pub(super) engine: &'a Engine,
    pub(super) taste: &'a Taste,
    pub gates: Gates,
    pub(crate) profile: ProfileSummary,
    /// Log-probabilities.
    autoencoder: Vec<f32>,
    uncovered: f32,
    pub(super) ease_of_likes: Vec<f32>,
    pub(super) ease_of_others: Vec<f32>,
    /// Both sums together, with the best open film near 1.
    pub(super) ease: Vec<f32>,
    pub(super) log_ease_peak: f32,
    /// See [`crate::models::Panel::pooled_votes`].
    pub(super) votes: Vec<f32x4>,
    content: Vec<f32>,
    content_profile: Vec<f32>,
    pub(super) audience_of_likes: Query,
    pub(super) audience_of_rated: Query,
    pub(super) visitor: FoldedIn,
    pub(super) terms: TermProfile,
    /// The likes that each film is compared with.
    pub(crate) leading_likes: Vec<Rated>,
    /// A rough score that needs no ratings of a film.
    by_description: Vec<f32>,
}

/// Turns log-odds into log-probabilities among the films that the visitor has not rated.
fn normalise_logits(logits: &mut [f32], taste: &Taste) {
    let best = top(logits, SOFTMAX_FILMS, |film| taste.stars(film).is_none());
    if let Some(first) = best.first() {
        let total = first.score + ln(best.iter().map(|scored| exp(scored.score - first.score)).sum());
        logits.iter_mut().for_each(|logit| *logit -= total);
    }
}

impl<'a> Signals<'a> {
    pub fn new(engine: &'a Engine, taste: &'a Taste) -> Self {
        let Engine { catalogue, models, .. } = engine;
        let mut autoencoder = models.autoencoder.scores(taste);
        normalise_logits(&mut autoencoder, taste);

        let ease_sum =
            |likes: bool| models.ease.sum(&mut taste.rated().iter().copied().filter(|it| it.is_like() == likes));
        let (mut ease_of_likes, mut ease_of_others) = (ease_sum(true), ease_sum(false));
        let mut ease: Vec<f32> =
            ease_of_likes.iter().zip(&ease_of_others).map(|(liked, other)| liked + other).collect();
        let leaders = top(&ease, EASE_LEADERS, |film| taste.stars(film).is_none());
        let ease_peak = mean_and_spread(leaders.iter().map(|leader| leader.score)).0.max(0.0) + LEAST_EASE_PEAK;
        for scores in [&mut ease, &mut ease_of_likes, &mut ease_of_others] {
            scores.iter_mut().for_each(|score| *score /= ease_peak);
        }

        let content_profile = models.content.profile(catalogue, taste);
        let content = models.content.films.scores(&Query::new(&content_profile));
        let audience_of_likes = Query::new(&models.audience.blend(taste.likes().map(|it| it.film)));
        let mut by_description: Vec<f32> = catalogue.fames().take(content.len()).collect();
        add_scaled(&mut by_description, ROUGH_CONTENT, &content);
        add_scaled(&mut by_description, ROUGH_AUDIENCE, &models.audience.films.scores(&audience_of_likes));
        Self {
            engine,
            taste,
            gates: Gates::new(taste.rated().len()),
            profile: ProfileSummary::new(engine, taste),
            uncovered: mean_and_spread(autoencoder.iter().copied()).0 - UNCOVERED,
            autoencoder,
            ease_of_likes,
            ease_of_others,
            ease,
            log_ease_peak: ln(ease_peak),
            votes: models.panel.pooled_votes(taste),
            content,
            content_profile,
            audience_of_likes,
            audience_of_rated: Query::new(&models.audience.blend(taste.rated().iter().map(|it| it.film))),
            visitor: engine.fold_in(taste),
            terms: engine.terms().profile(taste.likes().map(|it| it.film)),
            leading_likes: strongest(taste.likes()),
            by_description,
        }
    }

    /// The union of each model's best `depth` admitted films, in catalogue order.
    pub fn candidates(&self, depth: usize, admits: impl Fn(Film) -> bool + Copy) -> Vec<Film> {
        let shares = self.votes.iter().map(|votes| votes.to_array());
        let votes: Vec<f32> = shares.map(|[_, narrow, cooccurrence, _]| narrow + cooccurrence).collect();
        let (picked, minor_depth) = (self.taste.genres(), depth / MINOR_SOURCE_RATIO);
        let best_known = self.engine.catalogue.films().filter(|&film| admits(film));
        let in_picked_genres = best_known.clone().filter(|&film| self.engine.catalogue.genres(film).intersects(picked));
        let proposals = [
            (&self.autoencoder, depth),
            (&self.ease, depth),
            (&votes, depth),
            (&self.by_description, depth),
            (&self.content, minor_depth),
        ];
        let mut films: Vec<Film> =
            proposals.into_iter().flat_map(|(scores, depth)| top(scores, depth, admits)).map(|it| it.film).collect();
        // Without ratings to go on, fame must be able to fill the list.
        films.extend(best_known.take(if films.len() < 3 * depth { depth } else { minor_depth }));
        films.extend(in_picked_genres.take(if picked.is_empty() { 0 } else { depth }));
        distinct(films)
    }

    /// The best by fame, content and audience alone.
    pub(crate) fn best_described(&self, count: usize, admits: impl Fn(Film) -> bool) -> impl Iterator<Item = Film> {
        top(&self.by_description, count, admits).into_iter().map(|it| it.film)
    }

    /// The share of the visitor's neighbours who rated the film.
    pub(crate) fn watched_share(&self, film: Film) -> f32 {
        let [.., watched] = at(&self.votes, film).to_array();
        watched
    }

    pub(super) fn autoencoder(&self, film: Film) -> f32 {
        self.autoencoder.get(film as usize).copied().unwrap_or(self.uncovered)
    }

    /// The cosine between a film's content and that of the visitor's likes.
    pub(super) fn content(&self, film: Film) -> f32 {
        let by_genres = || dot(&self.content_profile, &self.engine.models.content.vector(&self.engine.catalogue, film));
        self.content.get(film as usize).copied().unwrap_or_else(by_genres)
    }
}
