//! "Watch together": one list for several tastes, led by whoever would mind each film most.

use super::for_you::{DEFAULT_OBSCURITY, Scorer};
use super::variety::Candidate;
use crate::math::Scored;
use crate::sort::distinct;
use crate::{Engine, Film, Filter, Taste};

/// A rating of this many stars or fewer says that a film was hated.
const HATED_STARS: f32 = 1.5;
const GROUP_OBSCURITY: f32 = DEFAULT_OBSCURITY / 2.0;

impl Engine {
    /// Films that nobody has rated or hidden.
    pub fn together(&self, tastes: &[Taste], filter: &Filter, count: usize) -> Vec<Scored> {
        let admits: &dyn Fn(Film) -> bool =
            &|film| self.passes(filter, film) && tastes.iter().all(|it| it.is_open(film));
        let scorers: Vec<Scorer> = tastes.iter().map(|taste| Scorer::new(self, taste, GROUP_OBSCURITY)).collect();
        let films = distinct(scorers.iter().flat_map(|scorer| scorer.candidates(count, admits)).collect());

        let (factors, weights) = (&self.models.factors, &self.weights);
        // Summed in double precision, so that the order of the tastes does not change the list.
        let (mut worst, mut total) = (vec![0.0f32; films.len()], vec![0.0f64; films.len()]);
        for (taste, scorer) in tastes.iter().zip(&scorers) {
            let scores: Vec<f32> = films.iter().map(|&film| scorer.score(film).scored.score).collect();
            let best = scores.iter().copied().fold(f32::MIN, f32::max);
            let visitor = self.fold_in(taste);
            for (place, &film) in films.iter().enumerate() {
                let shortfall = factors.mean + visitor.bias - factors.stars(&visitor, film);
                let like_a_dislike = taste
                    .dislikes()
                    .any(|it| it.stars <= HATED_STARS && self.kinship(it.film, film) > weights.veto_kinship);
                let veto = if shortfall > weights.veto_stars || like_a_dislike { weights.veto_penalty } else { 0.0 };
                let regret = best - scores[place] + veto;
                worst[place] = worst[place].max(regret);
                total[place] += f64::from(regret / tastes.len() as f32);
            }
        }
        let share = weights.worst_regret_share;
        let score = |(place, &film): (usize, &Film)| Scored {
            film,
            score: -(share * worst[place] + (1.0 - share) * total[place] as f32),
        };
        self.varied(films.iter().enumerate().map(score).map(Candidate::from).collect(), count, self.variety(0.0))
    }
}
