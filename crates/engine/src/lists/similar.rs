//! "More like this": content, audience overlap and quality together.

use super::ListWeights;
use super::reasons::may_please;
use super::variety::{Candidate, Variety};
use crate::math::{Query, Scored, best_first, top};
use crate::models::content::SIMILARITY_FLOOR;
use crate::sort::distinct;
use crate::{Engine, Film, Filter, Taste};

/// Films that share this much of their genres are of one kind.
const SAME_KIND_OVERLAP: f32 = 0.6;
const FEWEST_CANDIDATES: usize = 150;
/// The films that head rows are chosen among this many likes, and must differ far more than a list's films.
const ANCHOR_CANDIDATES: usize = 100;
const ANCHOR_VARIETY: Variety = Variety { redundancy_penalty: 3.0, same_source_penalty: 0.0, same_source_growth: 0.0 };

impl Engine {
    /// Films that may be like `film`, by content, audience, EASE, series or director; in catalogue order.
    pub(crate) fn neighbours(&self, film: Film, depth: usize, admits: impl Fn(Film) -> bool + Copy) -> Vec<Film> {
        let Self { catalogue, models, facts, .. } = self;
        let by_content = models.content.films.top(&Query::new(&models.content.vector(catalogue, film)), depth, admits);
        let mut films = Scored::films(&by_content);
        if models.audience.films.covers(film) {
            let audience = &models.audience.films;
            let by_audience = audience.top(&Query::new(&audience.row(film)), depth, admits);
            let by_ease = top(&models.ease.scores(&Taste::of_favourites([film])), depth / 2, admits);
            films.extend(by_audience.iter().chain(&by_ease).map(|scored| scored.film));
        }
        let genres = catalogue.genres(film);
        let same_kind = catalogue
            .films()
            .filter(|&other| catalogue.genres(other).overlap(genres) >= SAME_KIND_OVERLAP && admits(other));
        films.extend(same_kind.take(depth / 2));
        films.extend(self.terms().in_series_or_by_director(facts, film).filter(|&other| admits(other)));
        distinct(films)
    }

    /// Of a series, the nearest instalments come first.
    fn sequel_bonus(&self, film: Film, other: Film) -> f32 {
        let years =
            self.catalogue.year(film).zip(self.catalogue.year(other)).filter(|_| self.in_one_series(film, other));
        let ListWeights { similar_sequel, similar_sequel_years, .. } = self.weights;
        years.map_or(0.0, |(own, its)| similar_sequel / (1.0 + f32::from(own.abs_diff(its)) / similar_sequel_years))
    }

    pub fn similar(&self, film: Film, filter: &Filter, count: usize) -> Vec<Scored> {
        self.because_of(film, &Taste::default(), filter, count)
    }

    /// "Because you loved …": films like `film` that the visitor has not rated or hidden, and may well enjoy.
    pub fn because_of(&self, film: Film, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
        let open = self.admitter(taste, filter);
        let neighbours = self.neighbours(film, count.max(FEWEST_CANDIDATES), |other| other != film && open(other));
        let score = |other| {
            let kinship = self.kinship(film, other);
            let score = kinship
                + self.sequel_bonus(film, other)
                + self.weights.similar_quality * self.quality(other)
                + self.weights.similar_fame * self.relative_fame(other, 0.0);
            (kinship >= SIMILARITY_FLOOR).then_some(Scored { film: other, score })
        };
        let mut list = best_first(neighbours.into_iter().filter_map(score));
        if !taste.rated().is_empty() {
            list.truncate(count.saturating_mul(2));
            let mut predictions = self.predictions(taste, &Scored::films(&list)).unwrap_or_default().into_iter();
            list.retain(|_| may_please(predictions.next()));
        }
        list.truncate(count);
        list
    }

    /// Up to `count` of the visitor's best-loved films, as unlike one another as possible, to head such rows.
    pub fn anchors(&self, taste: &Taste, count: usize) -> Vec<Film> {
        let mut loved = best_first(taste.likes().map(|like| Scored { film: like.film, score: like.stars }));
        loved.truncate(ANCHOR_CANDIDATES);
        Scored::films(&self.varied(loved.into_iter().map(Candidate::from).collect(), count, ANCHOR_VARIETY))
    }
}
