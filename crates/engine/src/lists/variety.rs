//! Picks a list one film at a time, so that it does not repeat itself.

use super::ListWeights;
use crate::math::{Scored, best_first};
use crate::{Engine, Film};

const MOST_OF_A_SERIES: usize = 2;
/// Nobody compares films this far apart in a list, and a long list stays quick.
const COMPARED_PLACES: usize = 60;

#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub scored: Scored,
    /// The visitor's like that it is most akin to.
    pub source: Option<Film>,
}

impl From<Scored> for Candidate {
    fn from(scored: Scored) -> Self {
        Self { scored, source: None }
    }
}

/// What a pick takes off the scores of the films still waiting.
#[derive(Clone, Copy)]
pub(crate) struct Variety {
    /// From a film just like it.
    pub redundancy_penalty: f32,
    /// From each film of the same source, so that every favourite is heard.
    pub same_source_penalty: f32,
    /// That grows by this share with each earlier pick of the source, for when one favourite's kin outscore the rest.
    pub same_source_growth: f32,
}

struct Waiting {
    candidate: Candidate,
    /// What it has lost to the pick most like it.
    redundancy: f32,
    /// How many of the picks it has been compared with.
    compared: usize,
}

impl Engine {
    /// With `source_focus` 0, it does not matter which like brought a film.
    pub(crate) fn variety(&self, source_focus: f32) -> Variety {
        let same_source_penalty = source_focus * self.weights.same_source_penalty;
        Variety { redundancy_penalty: self.weights.redundancy_penalty, same_source_penalty, same_source_growth: 0.0 }
    }

    /// A third film of a series is left out. Of two films with one score, the earlier in `pool` leads.
    pub(crate) fn varied(&self, pool: Vec<Candidate>, count: usize, variety: Variety) -> Vec<Scored> {
        let ListWeights { free_likeness, same_source_series_factor, .. } = self.weights;
        let (mut picks, mut series_of_picks): (Vec<Candidate>, Vec<u32>) = Default::default();
        // Best last. Scores only fall, so a film need only be compared with the picks once it reaches the front.
        let order = best_first((0..).zip(&pool).map(|(place, it)| Scored { film: place, score: it.scored.score }));
        let waiting = |place: &Scored| Waiting { candidate: pool[place.film as usize], redundancy: 0.0, compared: 0 };
        let mut queue: Vec<Waiting> = order.iter().rev().map(waiting).collect();
        while picks.len() < count
            && let Some(Waiting { mut candidate, mut redundancy, compared }) = queue.pop()
        {
            let (film, known) = (candidate.scored.film, picks.len().min(COMPARED_PLACES));
            if compared == known {
                let series = self.facts.series(film);
                if series.is_none_or(|own| series_of_picks.iter().filter(|&&it| it == own).count() < MOST_OF_A_SERIES) {
                    series_of_picks.extend(series);
                    picks.push(candidate);
                }
                continue;
            }
            for (place, pick) in picks[..known].iter().enumerate().skip(compared) {
                let excess = (self.likeness(film, pick.scored.film) - free_likeness) / (1.0 - free_likeness);
                candidate.scored.score -= (variety.redundancy_penalty * excess - redundancy).max(0.0);
                redundancy = redundancy.max(variety.redundancy_penalty * excess);
                if variety.same_source_penalty > 0.0 && pick.source == candidate.source {
                    let factor =
                        if self.in_one_series(film, pick.scored.film) { same_source_series_factor } else { 1.0 };
                    let earlier = picks[..place].iter().filter(|other| other.source == pick.source).count();
                    candidate.scored.score -=
                        (factor + variety.same_source_growth * earlier as f32) * variety.same_source_penalty;
                }
            }
            let place = queue.partition_point(|waiting| waiting.candidate.scored.best_first(&candidate.scored).is_gt());
            queue.insert(place, Waiting { candidate, redundancy, compared: known });
        }
        picks.into_iter().map(|pick| pick.scored).collect()
    }
}
