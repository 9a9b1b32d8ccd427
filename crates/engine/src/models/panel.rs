//! User-user filtering: the rows of the panel that are most like the visitor vote.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use wide::{f32x4, i32x4};

use super::Biases;
use super::recommender::{Predictor, Recommender};
use crate::columns::{Lists, Sparse};
use crate::math::{Accumulator, Entry, Scored, indicator, largest};
use crate::pack::Part;
use crate::scale::LIKE_STARS;
use crate::{Engine, Film, Filter, Taste};

const STEPS_PER_STAR: f32 = 10.0;
const LIKE_STEPS: u8 = (LIKE_STARS * STEPS_PER_STAR) as u8;
const UNIT_STEPS: f32 = 32_767.0;
/// The low bits of a row's sum count the shared films, and the rest hold the dot product.
const COUNT_BITS: u32 = 13;
const SHARE_STEPS: f32 = 32.0;
/// A similarity that rests on this many shared films counts half.
pub const HALF_TRUST_FILMS: f32 = 3.0;
/// Predicted stars lean towards the biases as if a neighbour this similar had voted for them.
const PRIOR_SIMILARITY: f32 = 0.3;
/// How many of the most similar rows the pooled votes count,
const POOLED_ROWS: usize = 400;
/// and how many more for a single film, whose fans are all about equally telling.
const SINGLE_FILM_ROWS: usize = 2000;
/// Added to a film's fans and to a row's likes, so that co-occurrence is not led by those with very few.
const COOCCURRENCE_DAMPING: f32 = 5.0;

/// What a row, one user or a group of them, made of a film.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub film: Film,
    pub stars: f32,
    /// The share of the row's users who rated the film.
    pub rated: f32,
    /// The share of the row's users who liked it.
    pub liked: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Panel {
    rows: Sparse,
    stars: Vec<u8>,
    /// Rated and liked shares. Empty where each row is one user.
    shares: Vec<(u8, u8)>,
    /// How many rows vote on a list.
    pub voters: usize,
    /// How many of the rows that rated a film predict its stars.
    pub predictors: usize,
    #[serde(skip)]
    index: OnceLock<Index>,
    #[serde(skip)]
    centred_by_film: OnceLock<Lists<(u32, f32)>>,
}

#[derive(Clone, Debug)]
struct Index {
    /// Each film's rows, with its part in the row's unit vector, in steps of `1 / UNIT_STEPS`.
    raters: Lists<Entry>,
    /// Each film's rows, with the share that liked it.
    fans: Lists<(u32, f32)>,
    likes: Lists<(Film, f32)>,
    like_totals: Vec<f32>,
}

impl Part for Panel {
    const NAME: &'static str = "panel";

    fn is_sound(&self, films: usize) -> bool {
        self.len() <= Self::MOST_ROWS
            && self.rows.fits(films, self.stars.len())
            && (self.shares.is_empty() || self.shares.len() == self.stars.len())
            && self.stars.iter().all(|&stars| stars > 0)
            && self.shares.iter().all(|&(rated, _)| rated > 0)
    }
}

impl Panel {
    pub const MOST_ROWS: usize = Entry::COLUMNS;

    /// Each row lists its films in catalogue order.
    pub fn new(rows: &Lists<Cell>, voters: usize, predictors: usize) -> Self {
        let steps = |value: f32, per_unit: f32| libm::roundf(value * per_unit) as u8;
        let cells = rows.values().iter();
        let single_users = cells.clone().all(|cell| cell.rated == 1.0 && cell.liked == is_liked(cell.stars));
        let share = |cell: &Cell| (steps(cell.rated, SHARE_STEPS).max(1), steps(cell.liked, SHARE_STEPS));
        Self {
            rows: Sparse(rows.map(|cell| cell.film)),
            stars: cells.clone().map(|cell| steps(cell.stars, STEPS_PER_STAR).max(1)).collect(),
            shares: if single_users { Vec::new() } else { cells.map(share).collect() },
            voters,
            predictors,
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.rows.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.stars.is_empty()
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = Cell> + Clone {
        self.rows.0.span(row).map(|cell| {
            let stars = f32::from(self.stars[cell]) / STEPS_PER_STAR;
            let (rated, liked) = self.shares.get(cell).map_or((1.0, is_liked(stars)), |&(rated, liked)| {
                (f32::from(rated) / SHARE_STEPS, f32::from(liked) / SHARE_STEPS)
            });
            Cell { film: self.rows.0.values()[cell], stars, rated, liked }
        })
    }

    fn by_film(&self, rows: &Lists<(Film, f32)>) -> Lists<(u32, f32)> {
        let films = self.rows.0.rows().filter_map(<[u32]>::last).max().map_or(0, |&last| last as usize + 1);
        rows.transposed(films, |row, (film, value)| (film as usize, (row as u32, value)))
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let unit_row = |row| {
                let entries = self.row(row).map(|cell| (cell.film, cell.rated * cell.stars));
                let length = entries.clone().map(|(_, value)| value * value).sum::<f32>().sqrt();
                entries.map(move |(film, value)| (film, value / length))
            };
            let liked_row = |row| self.row(row).filter(|cell| cell.liked > 0.0).map(|cell| (cell.film, cell.liked));
            let likes: Lists<_> = (0..self.len()).map(liked_row).collect();
            Index {
                raters: self
                    .by_film(&(0..self.len()).map(unit_row).collect())
                    .map(|(row, value)| Entry::new(row, (value * UNIT_STEPS + 0.5) as i16)),
                fans: self.by_film(&likes),
                like_totals: likes.rows().map(|row| row.iter().map(|&(_, liked)| liked).sum()).collect(),
                likes,
            }
        })
    }

    /// Each row's cosine with the visitor, damped where they share few films.
    pub fn similarities(&self, taste: &Taste) -> Vec<f32> {
        let raters = &self.index().raters;
        // Later films are so rare that they add nothing, and counting them would overflow.
        let rated = &taste.rated()[..taste.rated().len().min((1 << COUNT_BITS) - 1)];
        let length = rated.iter().map(|rated| rated.stars * rated.stars).sum::<f32>().sqrt();
        let mut sums = Accumulator::new(self.len());
        for rated in rated {
            // A cosine is at most 1, so the products of 15-bit parts sum to at most 2^30.
            let part = (rated.stars / length * UNIT_STEPS + 0.5) as i32;
            sums.add(raters.row(rated.film as usize), |value| (part * value) & (-1 << COUNT_BITS) | 1);
        }
        sums.scores(|sum| {
            let cosine = sum.round_float() * (UNIT_STEPS * UNIT_STEPS).recip();
            let shared = (sum & i32x4::splat((1 << COUNT_BITS) - 1)).round_float();
            cosine * shared / (shared + HALF_TRUST_FILMS)
        })
    }

    /// The rows that vote, most similar first. `Scored::film` is a row here.
    pub fn neighbours(&self, taste: &Taste) -> Vec<Scored> {
        largest(&self.similarities(taste), self.voters)
    }

    /// Each film's likes among the neighbours, weighted by similarity.
    pub fn votes(&self, neighbours: &[Scored]) -> Vec<f32> {
        let index = self.index();
        let mut votes = vec![0.0; index.raters.len()];
        for neighbour in neighbours {
            let weight = neighbour.score * neighbour.score;
            index
                .likes
                .row(neighbour.film as usize)
                .iter()
                .for_each(|&(film, liked)| votes[film as usize] += weight * liked);
        }
        votes
    }

    /// Four shares of neighbours for each film: who like it among the wide and the narrow circle by cosine, who like it
    /// by co-occurrence with heavy users counting less, and who rated it at all, which is the steadier figure.
    pub fn pooled_votes(&self, taste: &Taste) -> Vec<f32x4> {
        let index = self.index();
        let mut shared_likes = vec![0.0; self.len()];
        for like in taste.likes() {
            let fans = index.fans.row(like.film as usize);
            let rarity = 1.0 / (fans.len() as f32 + COOCCURRENCE_DAMPING);
            fans.iter().for_each(|&(row, liked)| shared_likes[row as usize] += liked * rarity);
        }
        let pool = largest(&self.similarities(taste), POOLED_ROWS + SINGLE_FILM_ROWS / taste.rated().len().max(1));
        let closest = pool.first().map_or(1.0, |row| row.score);
        let (mut votes, mut total) = (vec![f32x4::ZERO; index.raters.len()], f32x4::splat(1e-12));
        for Scored { film: row, score } in pool {
            let (row, wide) = (row as usize, (score / closest) * (score / closest));
            let together = shared_likes[row] / (index.like_totals[row] + COOCCURRENCE_DAMPING);
            let (for_likes, for_ratings) = (
                f32x4::from_array([wide, wide * wide * wide, together, 0.0]),
                f32x4::from_array([0.0, 0.0, 0.0, wide]),
            );
            total += for_likes + for_ratings;
            let (films, cells) = (self.rows.0.row(row), self.rows.0.span(row));
            if let Some(shares) = self.shares.get(cells.clone()) {
                let (per_like, per_rating) = (for_likes / SHARE_STEPS, for_ratings / SHARE_STEPS);
                for (&film, &(rated, liked)) in films.iter().zip(shares) {
                    votes[film as usize] += per_like * f32::from(liked) + per_rating * f32::from(rated);
                }
            } else {
                // The quotient is 1 for a like and else 0. A comparison would compile to a branch that cannot be predicted.
                for (&film, &stars) in films.iter().zip(&self.stars[cells]) {
                    votes[film as usize] += for_ratings + for_likes * f32::from(stars / LIKE_STEPS);
                }
            }
        }
        let share = f32x4::ONE / total;
        votes.iter_mut().for_each(|votes| *votes *= share);
        votes
    }

    /// The biases, plus the weighted mean of what the most similar raters of each film gave beyond theirs.
    pub fn predict(&self, biases: &Biases, taste: &Taste, similarities: &[f32], films: &[Film]) -> Vec<f32> {
        let centred = self.centred_by_film.get_or_init(|| {
            let centred_row = |row| {
                let bias = biases.visitor(&Taste::new(self.row(row).map(|cell| (cell.film, cell.stars))));
                self.row(row).map(move |cell| (cell.film, cell.stars - biases.baseline(cell.film) - bias))
            };
            self.by_film(&(0..self.len()).map(centred_row).collect())
        });
        let visitor = biases.visitor(taste);
        let predict = |&film: &Film| {
            let raters = centred.row(film as usize);
            let weights: Vec<f32> = raters.iter().map(|&(row, _)| similarities[row as usize]).collect();
            let voters = largest(&weights, self.predictors);
            let sum: f32 = voters.iter().map(|voter| voter.score * raters[voter.film as usize].1).sum();
            let total: f32 = voters.iter().map(|voter| voter.score).sum();
            biases.baseline(film) + visitor + sum / (total + PRIOR_SIMILARITY)
        };
        films.iter().map(predict).collect()
    }
}

fn is_liked(stars: f32) -> f32 {
    indicator(stars >= LIKE_STARS)
}

impl Recommender for Panel {
    const ID: &str = "user-knn";
    const LABEL: &str = "People like you";
    const METHOD: &str = "user-user";
    const PARTS: &[&str] = &[Self::NAME, Biases::NAME];
    const STARS: Option<Predictor> = Some(|engine, taste, films| {
        let panel = &engine.models.panel;
        panel.predict(&engine.models.biases, taste, &panel.similarities(taste), films)
    });

    fn is_offered(engine: &Engine) -> bool {
        !engine.models.panel.is_empty()
    }

    fn rank(engine: &Engine, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
        let panel = &engine.models.panel;
        engine.top_positive(&panel.votes(&panel.neighbours(taste)), taste, filter, count)
    }
}
