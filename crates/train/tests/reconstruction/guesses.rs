//! Guesses at users' lists of films, from one part of a pack, and how right the best of them is.

use matinee_engine::math::Vectors;
use matinee_engine::{Engine, Film};
use matinee_train::numeric::{Seed, SparseMatrix, from_rows, normal};
use ndarray::Array2;

use crate::unmix::sources;

/// The most dimensions that are taken from EASE's weights.
const MOST_DIMENSIONS: usize = 64;
/// How far a guess strays from the share of users who rated each film, in standard deviations.
const BOLDNESS: [f32; 3] = [0.25, 0.5, 10.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Audience,
    Factors,
    Ease,
    Autoencoder,
    Spectral,
    Panel,
}

impl Part {
    pub const ALL: [Self; 6] =
        [Self::Audience, Self::Factors, Self::Ease, Self::Autoencoder, Self::Spectral, Self::Panel];
}

/// Each guess puts the first `films` films of the pack in order, the likeliest first.
pub struct Guesses {
    pub films: usize,
    orders: Vec<Vec<Film>>,
}

/// The rows of the films that have ratings.
fn dense(engine: &Engine, vectors: &Vectors, scale: impl Fn(Film) -> f32) -> Array2<f32> {
    let row = |film| vectors.weighted_sum([(film, scale(film))]);
    from_rows(vectors.width(), (0..vectors.len().min(rated_films(engine)) as Film).map(row))
}

/// How many films it takes to include every one with ratings.
fn rated_films(engine: &Engine) -> usize {
    engine.catalogue.films().rfind(|&film| engine.catalogue.rating_count(film) > 0).map_or(0, |last| last as usize + 1)
}

/// Each film's share of the users.
fn shares(engine: &Engine) -> Vec<f32> {
    let users = engine.manifest.counts.users as f32;
    engine.catalogue.films().map(|film| engine.catalogue.rating_count(film) as f32 / users).collect()
}

fn spread(share: f32) -> f32 {
    (share * (1.0 - share)).sqrt()
}

/// With fewer users than films, EASE's weights project onto the span of the users' lists.
fn span_of_ease(engine: &Engine, users: usize) -> Array2<f32> {
    let ease = &engine.models.ease;
    let rows = (0..ease.len() as Film).map(|film| ease.row(film));
    SparseMatrix::new(rows.collect(), ease.len()).svd(users.min(MOST_DIMENSIONS), Seed(1)).columns
}

/// The shares, moved by `signs` that a film was rated.
fn strayed(shares: &[f32], signs: &[f32], boldness: f32) -> Vec<f32> {
    shares.iter().zip(signs).map(|(&share, sign)| share + boldness * spread(share) * sign).collect()
}

impl Guesses {
    fn new(films: usize, scores: impl IntoIterator<Item = Vec<f32>>) -> Self {
        let order = |scores: Vec<f32>| {
            let mut order = Vec::from_iter(0..films as Film);
            order.sort_by(|&a, &b| scores[b as usize].total_cmp(&scores[a as usize]));
            order
        };
        Self { films, orders: scores.into_iter().map(order).collect() }
    }

    /// Reads nothing but the pack.
    pub fn from_part(engine: &Engine, part: Part) -> Self {
        let (models, shares, users) = (&engine.models, shares(engine), engine.manifest.counts.users as usize);
        // The catalogue's counts give a unit vector its length back.
        let restored = |vectors| dense(engine, vectors, |film| spread(shares[film as usize]));
        let mixtures = match part {
            Part::Audience => restored(&models.audience.films),
            Part::Spectral => restored(&models.spectral.films),
            Part::Factors => dense(engine, &models.factors.vectors, |_| 1.0),
            Part::Autoencoder => dense(engine, &models.autoencoder.watched, |_| 1.0),
            Part::Ease => span_of_ease(engine, users),
            Part::Panel => return Self::from_panel(engine),
        };
        let mut scores = Vec::new();
        for source in sources(&mixtures, users) {
            // A source of stars has both signs on the films that were rated.
            for sign in [|it| it, |it: f32| -it, f32::abs] {
                let signs = Vec::from_iter(source.iter().copied().map(sign));
                scores.extend(BOLDNESS.map(|boldness| strayed(&shares, &signs, boldness)));
                scores.push(signs);
            }
        }
        Self::new(mixtures.nrows(), scores)
    }

    fn from_panel(engine: &Engine) -> Self {
        let (panel, films) = (&engine.models.panel, rated_films(engine));
        let scores = |row| {
            let mut scores = vec![0.0; films];
            panel.row(row).for_each(|cell| scores[cell.film as usize] = cell.rated);
            scores
        };
        Self::new(films, (0..panel.len()).map(scores))
    }

    /// The groups' averages, and chance variations of them until there are as many guesses as `rival` has.
    /// Each genre's films are a guess too: whoever rates every crime film is matched by the catalogue alone.
    pub fn from_averages(engine: &Engine, averages: &[Vec<f32>], rival: &Self) -> Self {
        let (catalogue, shares) = (&engine.catalogue, shares(engine));
        let of_genre = |genre: usize| {
            let has_it = |film| f32::from(catalogue.genres(film).contains(genre));
            Vec::from_iter((0..).zip(&shares).map(|(film, share)| share + has_it(film)))
        };
        let plain = Vec::from_iter(averages.iter().cloned().chain((0..catalogue.genre_names().len()).map(of_genre)));
        let tries = rival.orders.len().max(plain.len());
        let random = &mut Seed(1).random();
        let varied = |(shares, boldness): (&Vec<f32>, &f32)| {
            strayed(shares, &Vec::from_iter((0..rival.films).map(|_| normal(random))), *boldness)
        };
        let variations = averages.iter().cycle().zip(BOLDNESS[..2].iter().cycle()).map(varied);
        Self::new(rival.films, plain.into_iter().chain(variations).take(tries))
    }

    /// How many of a user's films are among those guessed at.
    pub fn covered(&self, list: &[Film]) -> usize {
        list.iter().filter(|&&film| (film as usize) < self.films).count()
    }

    /// The share of those that the best guess names, given as many picks. It is kind to the guesser, who would not
    /// know which guess that is, or how long.
    pub fn best_match(&self, list: &[Film]) -> f32 {
        let (length, mut is_listed) = (self.covered(list), vec![false; self.films]);
        list.iter().filter(|&&film| (film as usize) < self.films).for_each(|&film| is_listed[film as usize] = true);
        let hits = |order: &Vec<Film>| order[..length].iter().filter(|&&film| is_listed[film as usize]).count();
        self.orders.iter().map(hits).max().unwrap_or(0) as f32 / length.max(1) as f32
    }
}
