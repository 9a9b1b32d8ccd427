//! "What should we screen next?": one list for a room. Among dozens, somebody dislikes or has seen nearly any film,
//! so nobody has the veto that friends have in [`Engine::together`].

use std::cell::OnceCell;

use super::for_you::{DEFAULT_OBSCURITY, Scorer};
use super::variety::Candidate;
use crate::math::{Scored, best_first, top};
use crate::{Engine, Film, Filter, Taste};

/// A film is left out once more than one in this many has seen it, of the club or of those present.
const MEMBERS_PER_VIEWER: usize = 10;
/// A sample of no more members than this proposes candidates, and scores this many beyond the list's length.
const LARGEST_SAMPLE: usize = 32;
const SPARE_CANDIDATES: usize = 120;
/// Their best are then scored for everyone: this many beyond the list's length.
const SPARE_RESCORED: usize = 24;
/// Predicted stars from which a member will love a film, and below which they will not.
const FAN_STARS: f32 = 4.0;
const DOUBTER_STARS: f32 = 3.0;
/// Beside the members' mean score, in the ranking's units: for each predicted star,
const STAR_WEIGHT: f32 = 2.0;
/// and against a film that everybody would doubt, or that everybody may have seen.
const DOUBTER_PENALTY: f32 = 2.0;
const SEEN_PENALTY: f32 = 4.0;

/// A film to screen, and how it would go down with those present. Members are positions in the club.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub scored: Scored,
    /// The mean of the predicted stars, where there are any.
    pub stars: Option<f32>,
    /// How many are known to have seen it, or to have ruled it out.
    pub seen: usize,
    /// Those, and as many of the others as its fame and their tastes suggest.
    pub may_have_seen: usize,
    /// The keenest first.
    pub fans: Vec<u32>,
    /// The least keen first.
    pub doubters: Vec<u32>,
}

/// What some members make of one film.
#[derive(Clone, Default)]
struct Response {
    total_score: f32,
    /// The sum of the chances of those who are not known to have seen it.
    likely_viewers: f32,
    /// A member stands in the place of a film.
    stars: Vec<Scored>,
}

fn viewers(club: &[Taste], members: &[u32], film: Film) -> usize {
    members.iter().filter(|&&member| !club[member as usize].is_open(film)).count()
}

// Inline, so that the worker compiles them for size.
impl Engine {
    /// `present` are positions in `club`.
    #[inline]
    pub fn screenings(&self, club: &[Taste], present: &[u32], filter: &Filter, count: usize) -> Vec<Proposal> {
        let sample: Vec<u32> = present.iter().copied().step_by(present.len().div_ceil(LARGEST_SAMPLE).max(1)).collect();
        // Every member of the sample asks about much the same films.
        let admitted = vec![OnceCell::new(); self.catalogue.len()];
        let admits = |film: Film| {
            *admitted[film as usize].get_or_init(|| {
                self.passes(filter, film)
                    && viewers(club, present, film) * MEMBERS_PER_VIEWER <= present.len()
                    && club.iter().filter(|taste| !taste.is_open(film)).count() * MEMBERS_PER_VIEWER <= club.len()
            })
        };
        let mut films = self.shared_candidates(club, &sample, count, &admits);
        if sample.len() < present.len() {
            let ranked = best_first(self.proposals(club, present, &sample, &films).iter().map(|it| it.scored));
            films = ranked.iter().take(count.saturating_add(SPARE_RESCORED)).map(|it| it.film).collect();
        }
        let proposals = self.proposals(club, present, present, &films);
        let list =
            self.varied(proposals.iter().map(|it| Candidate::from(it.scored)).collect(), count, self.variety(0.0));
        let listed = |&scored: &Scored| {
            proposals.iter().find(|it| it.scored.film == scored.film).map(|it| Proposal { scored, ..it.clone() })
        };
        list.iter().filter_map(listed).collect()
    }

    /// The films that are candidates for the most members of the sample.
    fn shared_candidates(
        &self,
        club: &[Taste],
        sample: &[u32],
        count: usize,
        admits: &dyn Fn(Film) -> bool,
    ) -> Vec<Film> {
        let mut votes = vec![0.0; self.catalogue.len()];
        for &member in sample {
            let candidates = Scorer::new(self, &club[member as usize], DEFAULT_OBSCURITY).candidates(count, admits);
            candidates.into_iter().for_each(|film| votes[film as usize] += 1.0);
        }
        let most = count.saturating_add(SPARE_CANDIDATES);
        Scored::films(&top(&votes, most, |film| votes[film as usize] > 0.0))
    }

    /// The `sample` stands for all who are `present`.
    #[inline]
    fn proposals(&self, club: &[Taste], present: &[u32], sample: &[u32], films: &[Film]) -> Vec<Proposal> {
        let mut responses = vec![Response::default(); films.len()];
        for &member in sample {
            let taste = &club[member as usize];
            let scorer = Scorer::new(self, taste, DEFAULT_OBSCURITY);
            let seen_chance = self.seen_chances(&scorer.signals);
            let predictions = self.predictions(taste, films).filter(|_| !taste.rated().is_empty()).unwrap_or_default();
            for (place, (response, &film)) in responses.iter_mut().zip(films).enumerate() {
                response.total_score += scorer.score(film).scored.score;
                if taste.is_open(film) {
                    response.likely_viewers += seen_chance(film);
                    response.stars.extend(predictions.get(place).map(|it| Scored { film: member, score: it.stars }));
                }
            }
        }
        let propose = |(response, &film): (Response, _)| {
            response.proposal(film, viewers(club, present, film), sample.len() as f32, present.len() as f32)
        };
        responses.into_iter().zip(films).map(propose).collect()
    }
}

impl Response {
    #[inline]
    fn proposal(self, film: Film, seen: usize, sampled: f32, present: f32) -> Proposal {
        let stars = best_first(self.stars);
        let mean = (!stars.is_empty()).then(|| stars.iter().map(|it| it.score).sum::<f32>() / stars.len() as f32);
        let fans = stars.iter().filter(|it| it.score >= FAN_STARS).map(|it| it.film).collect();
        let doubters: Vec<u32> = stars.iter().rev().filter(|it| it.score < DOUBTER_STARS).map(|it| it.film).collect();
        let seen_share = seen as f32 / present + self.likely_viewers / sampled;
        let score = (self.total_score - DOUBTER_PENALTY * doubters.len() as f32) / sampled - SEEN_PENALTY * seen_share
            + STAR_WEIGHT * mean.unwrap_or_default();
        let may_have_seen = (seen_share * present + 0.5) as usize;
        Proposal { scored: Scored { film, score }, stars: mean, seen, may_have_seen, fans, doubters }
    }
}
