//! Divides the size budget among the models. Rarely rated films get smaller models, or none.

use crate::corpus::Corpus;

const SMALLEST_DEFAULT: f64 = 1_480_000.0;
/// Leaves room for the app within an 8 MB download.
const LARGEST_DEFAULT: f64 = 7_200_000.0;
/// The networks and tables whose size does not depend on the number of films.
const FIXED_BYTES: usize = 70_000;
/// EASE inverts a dense matrix of this side.
const LARGEST_HEAD: usize = 6000;
/// The autoencoder's batch follows the number of users, since a large one would hold the same few again and again.
const SMALLEST_BATCH: usize = 128;
const LARGEST_BATCH: usize = 256;
const MOST_SPECTRAL_FILMS: usize = 15_000;
pub const FEWEST_EASE_RATINGS: usize = 5;
pub const AUDIENCE_DIMENSIONS: usize = 32;
/// A film with fewer ratings has no cluster, and is predicted by the biases.
pub const FEWEST_SPECTRAL_RATINGS: usize = 5;
const MOST_WEIGHTS_PER_FILM: usize = 300;
/// The smallest default budget is for up to this many ratings and films.
const SMALL_DATA_RATINGS: f64 = 110_000.0;
const SMALL_DATA_FILMS: f64 = 10_000.0;

// Compressed sizes, measured on MovieLens and rounded up.
const BYTES_PER_RATED_FILM: f32 = 3.0;
const BYTES_PER_CONTENT_ROW: f32 = 16.0;
const BYTES_PER_FACTOR: f32 = 0.45;
const BYTES_PER_AUDIENCE_DIMENSION: f32 = 0.5;
const BYTES_PER_CODE_DIMENSION: f32 = 1.4;
const BYTES_PER_PANEL_CELL: f32 = 1.25;
const BYTES_PER_WEIGHT: f32 = 1.4;

/// More dimensions only help where there are this many ratings to fill them.
const WIDE_MODEL_RATINGS: usize = 400_000;
/// Of the factors, and of the autoencoder's code.
const NARROW_DIMENSIONS: (usize, usize) = (32, 32);
const WIDE_DIMENSIONS: (usize, usize) = (64, 96);
const FEWEST_AUDIENCE_RATERS: usize = 3;
const FEWEST_AUTOENCODER_RATERS: usize = 8;
const MOST_AUTOENCODER_FILMS: usize = 8000;
const MOST_PANEL_CELLS: usize = 1_000_000;

/// The Gibbs chain passes over about this many ratings in all.
const SWEPT_RATINGS: usize = 100_000_000;
const FEWEST_SWEEPS: usize = 48;
const MOST_SWEEPS: usize = 160;
/// For a validation fold. A tiny data set has this many too, and one more for each `RATINGS_PER_SWEEP`.
const SHORT_CHAIN_SWEEPS: usize = 32;
const RATINGS_PER_SWEEP: usize = 100;
/// The autoencoder has a step, and an example in each batch, for this many users.
const USERS_PER_STEP: usize = 4;
const FEWEST_STEPS: usize = 500;
const MOST_STEPS: usize = 6000;
const MOST_VALIDATION_STEPS: usize = 2000;

/// Bytes for catalogue and models together. It grows with the data, because more ratings support more weights.
pub fn default_budget(films: usize, ratings: usize) -> usize {
    let growth = (ratings as f64 / SMALL_DATA_RATINGS).sqrt().max(films as f64 / SMALL_DATA_FILMS);
    (SMALLEST_DEFAULT * growth).clamp(SMALLEST_DEFAULT, LARGEST_DEFAULT) as usize
}

/// How many things to try next, when `count` of them took `bytes` and there is only `room`.
pub fn scaled_to_fit(count: usize, bytes: usize, room: usize) -> usize {
    /// Compressed size is not quite in proportion, so it aims low.
    const MARGIN: f64 = 0.97;
    (count as f64 * MARGIN * room as f64 / bytes as f64) as usize
}

#[derive(Clone, Copy, Debug)]
pub struct FactorSize {
    pub sweeps: usize,
    /// How many films get a vector, and of how many dimensions.
    pub films: usize,
    pub dimensions: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct AutoencoderSize {
    pub films: usize,
    pub dimensions: usize,
    pub steps: usize,
    /// Examples in each step.
    pub batch: usize,
}

/// How many films, from the best known on, each model covers.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub content_films: usize,
    pub audience_films: usize,
    pub spectral_films: usize,
    pub factors: FactorSize,
    pub autoencoder: AutoencoderSize,
    pub panel_cells: usize,
    pub ease_films: usize,
    pub ease_weights: usize,
}

/// Each model's per cent of the room.
struct Shares {
    content: f32,
    factors: f32,
    audience: f32,
    autoencoder: f32,
    panel: f32,
    ease: f32,
}

const SHARES: Shares =
    Shares { content: 27.0, factors: 18.0, audience: 8.0, autoencoder: 13.0, panel: 19.0, ease: 15.0 };
/// Films that came out after the ratings end are known by their content and their predicted audience.
const SHARES_WITH_NEW_FILMS: Shares =
    Shares { content: 21.0, factors: 11.0, audience: 14.0, autoencoder: 15.0, panel: 17.0, ease: 22.0 };

fn most_ease_weights(films: usize) -> usize {
    films * films.min(MOST_WEIGHTS_PER_FILM)
}

/// Hands out shares of what is left, so that what one model does not need goes to those after it.
struct Budget {
    bytes: f32,
    shares: f32,
}

impl Budget {
    fn allot(&mut self, share: f32, wanted: usize, bytes_each: f32) -> usize {
        let count = wanted.min((self.bytes * share / self.shares / bytes_each) as usize);
        self.bytes -= count as f32 * bytes_each;
        self.shares -= share;
        count
    }
}

impl Plan {
    pub fn new(corpus: &Corpus, bytes: usize) -> Self {
        let (rated, ratings) = (corpus.head_with_ratings(1), corpus.ratings());
        let (factor_dimensions, code_dimensions) =
            if ratings > WIDE_MODEL_RATINGS { WIDE_DIMENSIONS } else { NARROW_DIMENSIONS };
        let mut budget = Budget {
            bytes: (bytes - FIXED_BYTES.min(bytes / 3)) as f32 - BYTES_PER_RATED_FILM * rated as f32,
            shares: 100.0,
        };
        let shares = if corpus.timeline.is_some() { SHARES_WITH_NEW_FILMS } else { SHARES };
        let content_films =
            budget.allot(if ratings == 0 { 99.0 } else { shares.content }, corpus.films(), BYTES_PER_CONTENT_ROW);
        let mut allot =
            |share, wanted, bytes_each| if ratings == 0 { 0 } else { budget.allot(share, wanted, bytes_each) };
        let factor_films = allot(shares.factors, corpus.films(), BYTES_PER_FACTOR * factor_dimensions as f32);
        let audience_films =
            if corpus.timeline.is_some() { corpus.films() } else { corpus.head_with_raters(FEWEST_AUDIENCE_RATERS) };
        let audience_films =
            allot(shares.audience, audience_films, BYTES_PER_AUDIENCE_DIMENSION * AUDIENCE_DIMENSIONS as f32);
        let code_films = corpus.head_with_raters(FEWEST_AUTOENCODER_RATERS).min(MOST_AUTOENCODER_FILMS);
        let code_films = allot(shares.autoencoder, code_films, BYTES_PER_CODE_DIMENSION * code_dimensions as f32);
        let panel_cells = allot(shares.panel, ratings.min(MOST_PANEL_CELLS), BYTES_PER_PANEL_CELL);
        let ease_films = corpus.head_with_ratings(FEWEST_EASE_RATINGS).min(LARGEST_HEAD);
        let ease_weights = allot(shares.ease, most_ease_weights(ease_films), BYTES_PER_WEIGHT);
        // It loads only when it is chosen, so it is outside the budget.
        let spectral_films = corpus.head_with_ratings(FEWEST_SPECTRAL_RATINGS).min(MOST_SPECTRAL_FILMS);
        Self {
            content_films,
            audience_films,
            spectral_films,
            factors: FactorSize {
                sweeps: (SWEPT_RATINGS / ratings.max(1))
                    .clamp(FEWEST_SWEEPS, MOST_SWEEPS)
                    .min(SHORT_CHAIN_SWEEPS + ratings / RATINGS_PER_SWEEP),
                films: factor_films,
                dimensions: factor_dimensions,
            },
            autoencoder: AutoencoderSize {
                films: code_films,
                dimensions: code_dimensions,
                steps: (corpus.users() / USERS_PER_STEP).clamp(FEWEST_STEPS, MOST_STEPS),
                batch: (corpus.users() / USERS_PER_STEP).clamp(SMALLEST_BATCH, LARGEST_BATCH),
            },
            panel_cells,
            ease_films,
            ease_weights,
        }
    }

    pub fn ease_weights_within(&self, bytes: usize) -> usize {
        most_ease_weights(self.ease_films).min((bytes as f32 / BYTES_PER_WEIGHT) as usize).max(self.ease_weights)
    }

    /// The same plan for a part of the users. A short chain is enough to learn how far its factors can be trusted.
    pub fn for_validation(mut self) -> Self {
        self.factors.sweeps = SHORT_CHAIN_SWEEPS;
        self.autoencoder.steps = self.autoencoder.steps.min(MOST_VALIDATION_STEPS);
        self
    }
}
