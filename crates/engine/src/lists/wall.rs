//! The first-visit wall: films that most people know, as varied as possible, adapting to each pick.

use crate::math::{Scored, indicator, ln, mean_and_spread};
use crate::titles::SeriesStem;
use crate::{Engine, Film, Filter, GenreSet, Taste};

/// The wall is drawn from this many of the best-known films, or twice as many once there are picks.
const POOL: usize = 500;
const MOST_PICKS: usize = 20;
/// What a film loses for each unit of the logarithm of its place in the catalogue, counted from `FIRST_PLACE`.
const PLACE_PENALTY: f32 = 0.5;
const FIRST_PLACE: f32 = 20.0;
const STAR_BONUS: f32 = 0.45;
/// A new film has had less time to gather ratings than its fame deserves. The bonus runs out over `RECENT_YEARS`.
const RECENCY_BONUS: f32 = 0.9;
const RECENT_YEARS: u16 = 20;
const NEAR_PICKS_BONUS: f32 = 4.0;
const PICKED_GENRE_BONUS: f32 = 2.0;
/// For a film none of whose genres is on the wall yet.
const NEW_GENRE_BONUS: f32 = 0.9;
/// A film of more genres than this stands for none of them.
const MOST_GENRES: usize = 2;
/// What a film loses for each one on the wall that has the same genres, decade or series.
const SAME_GENRES_PENALTY: f32 = 0.45;
const SAME_DECADE_PENALTY: f32 = 0.1;
const SAME_SERIES_PENALTY: f32 = 2.0;

impl Engine {
    /// The films that may go on the wall, scored without regard to one another.
    fn wall_pool(&self, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
        let (catalogue, is_open) = (&self.catalogue, self.admitter(taste, filter));
        let picks: Vec<Film> = taste.likes().map(|like| like.film).take(MOST_PICKS).collect();
        // A pick's sequel would tell us nothing new.
        let admits = |film| is_open(film) && !picks.iter().any(|&pick| self.in_one_series(pick, film));
        let latest = catalogue.films().take(POOL).filter_map(|film| catalogue.year(film)).max().unwrap_or(0);
        let usual_stars = mean_and_spread(catalogue.films().take(POOL).filter_map(|film| catalogue.mean_stars(film))).0;
        let score = |film| {
            let age = catalogue.year(film).map_or(RECENT_YEARS, |year| latest.saturating_sub(year).min(RECENT_YEARS));
            let score = STAR_BONUS * catalogue.mean_stars(film).unwrap_or(usual_stars)
                - PLACE_PENALTY * ln(film as f32 + FIRST_PLACE)
                + RECENCY_BONUS * (1.0 - f32::from(age) / f32::from(RECENT_YEARS))
                + NEAR_PICKS_BONUS * picks.iter().map(|&pick| self.likeness(pick, film)).fold(0.0, f32::max)
                + PICKED_GENRE_BONUS * indicator(catalogue.genres(film).intersects(taste.genres()));
            Scored { film, score }
        };
        let depth = if picks.is_empty() && taste.genres().is_empty() { POOL } else { 2 * POOL };
        catalogue.films().filter(|&film| admits(film)).take(depth.max(count)).map(score).collect()
    }

    /// Needs only the catalogue's head. With picks, it leans towards films near them.
    ///
    /// Genres, decades and titles alone give the variety, so the wall does not change when the models arrive.
    pub fn wall(&self, taste: &Taste, filter: &Filter, count: usize) -> Vec<Film> {
        let (catalogue, mut pool) = (&self.catalogue, self.wall_pool(taste, filter, count));
        let mut stems: Vec<SeriesStem> = pool.iter().map(|it| SeriesStem::of(catalogue.title(it.film))).collect();
        let decade = |film| catalogue.year(film).map(|year| year / 10);
        let (mut wall, mut shown) = (Vec::new(), GenreSet::default());
        while wall.len() < count {
            let with_new_genres = |&Scored { film, score }: &Scored| {
                let genres = catalogue.genres(film);
                let share = (genres.len() - genres.shared(shown).len()) as f32 / genres.len().max(1) as f32;
                Scored { film, score: score + NEW_GENRE_BONUS * share }
            };
            let best = pool.iter().map(with_new_genres).enumerate().min_by(|a, b| a.1.best_first(&b.1));
            let Some((place, _)) = best else { break };
            let (pick, stem) = (pool.swap_remove(place).film, stems.swap_remove(place));
            for (other, other_stem) in pool.iter_mut().zip(&stems) {
                let overlap = catalogue.genres(pick).overlap(catalogue.genres(other.film));
                other.score -= SAME_GENRES_PENALTY * overlap * overlap
                    + SAME_DECADE_PENALTY * indicator(decade(pick) == decade(other.film))
                    + SAME_SERIES_PENALTY * indicator(stem.may_continue(other_stem) || other_stem.may_continue(&stem));
            }
            if catalogue.genres(pick).len() <= MOST_GENRES {
                shown = shown.union(catalogue.genres(pick));
            }
            wall.push(pick);
        }
        wall
    }
}
