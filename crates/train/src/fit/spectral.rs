//! Spectral clustering with the affinity `1 + cosine` between centred ratings.
//!
//! That affinity is `F·Fᵀ` for `F = [1 | unit rows]`, so its normalised eigenvectors are singular vectors of a sparse
//! matrix, and no dense matrix is formed at any size.

use matinee_engine::Engine;
use matinee_engine::models::{Panel, Spectral};
use matinee_engine::pack::Part;
use ndarray::{Array2, aview1};

use super::job::{Fit, Job, Round};
use super::leverage;
use super::plan::FEWEST_SPECTRAL_RATINGS;
use crate::corpus::Corpus;
use crate::numeric::{Seed, SparseMatrix, kmeans, quantised, unit_rows};

/// `k`
pub const CLUSTERS: usize = 10;
/// `p`
pub const NEIGHBOURS: usize = 10;
const DIMENSIONS: usize = 16;
const STEP: f32 = 0.07;

/// A sparse row. Rows are made anew for each use, since a large data set's would take much memory.
trait Row: Iterator<Item = (u32, f32)> + Clone {}

impl<T: Iterator<Item = (u32, f32)> + Clone> Row for T {}

/// Centred on its mean and scaled to unit length.
fn centred(row: impl Row) -> impl Row {
    let mean = row.clone().map(|(_, stars)| stars).sum::<f32>() / row.clone().count() as f32;
    let length = row.clone().map(|(_, stars)| (stars - mean).powi(2)).sum::<f32>().sqrt().max(1e-3);
    row.map(move |(column, stars)| (column, (stars - mean) / length))
}

fn cluster(rows: impl ExactSizeIterator<Item: Row> + Clone, columns: usize, clusters: usize, seed: Seed) -> Vec<u8> {
    let count = rows.len();
    if count == 0 {
        return Vec::new();
    }
    let mut sums = vec![0.0; columns];
    rows.clone().flatten().for_each(|(column, value)| sums[column as usize] += value);
    let normalised = rows.map(|row| {
        let degree = count as f32 + row.clone().map(|(column, value)| value * sums[column as usize]).sum::<f32>();
        let scale = degree.max(1.0).sqrt().recip();
        row.map(move |(column, value)| (column, value * scale)).chain([(columns as u32, scale)])
    });
    let mut svd = SparseMatrix::new(normalised.collect(), columns + 1).svd(clusters, seed);
    let unit: Vec<f32> = svd.values.iter().map(|value| 1.0 / (value + 1e-4)).collect();
    svd.rows *= &aview1(&unit);
    kmeans(&unit_rows(svd.rows), clusters, seed)
}

pub fn fit(corpus: &Corpus, films: usize, panel: &Panel, clusters: usize, seed: Seed) -> Spectral {
    let panel_rows = (0..panel.len()).map(|row| centred(panel.row(row).map(|cell| (cell.film, cell.stars))));
    let rows = (0..films).map(|film| {
        let raters = corpus.by_film.row(film);
        centred(if raters.len() < FEWEST_SPECTRAL_RATINGS { &[][..] } else { raters }.iter().copied())
    });
    let film_clusters = cluster(rows.clone(), corpus.users(), clusters, seed.named("films"));
    let vectors = if films == 0 {
        Array2::default((0, 0))
    } else {
        // The cosines of a film with few ratings are mostly noise, so it has less say in the basis.
        let weighted = rows.map(|row| {
            let weight = (row.clone().count() as f32).powf(0.25);
            row.map(move |(user, value)| (user, value * weight))
        });
        unit_rows(leverage::svd(weighted.collect(), corpus, DIMENSIONS, seed).svd.rows)
    };
    Spectral {
        film_clusters,
        films: quantised(&vectors, films, |_| STEP),
        neighbours: NEIGHBOURS,
        panel_clusters: cluster(panel_rows, corpus.films(), clusters, seed.named("users")),
    }
}

impl Fit for Spectral {
    const ROUND: Round = Round::Third;

    fn fit(job: &Job, engine: &Engine) -> Self {
        if !engine.manifest.scale.is_graded() {
            return Self::default();
        }
        fit(job.corpus, job.plan.spectral_films, &engine.models.panel, CLUSTERS, job.seed.named(Self::NAME))
    }

    fn films(&self) -> Option<usize> {
        Some(self.films.len())
    }
}
