//! Sparse matrices: ridge regression, and truncated SVD by randomised subspace iteration (Halko, Martinsson and
//! Tropp, 2011).

use matinee_engine::columns::Lists;
use matinee_engine::math::RowSlices;
use ndarray::{Array1, Array2, Axis, aview1};
use rayon::prelude::*;

use super::{Seed, add_rows, eigen, gaussian, gram, product};

/// A product takes this many sparse rows past this many dense ones at a time.
const ROWS_PER_TASK: usize = 256;
const CACHED_ROWS: usize = 4096;
const OVERSAMPLING: usize = 16;
const ITERATIONS: usize = 5;
const RIDGE_ITERATIONS: usize = 30;
/// Directions weaker than this share of the strongest are rounding noise.
const NOISE: f32 = 1e-6;

pub struct SparseMatrix {
    rows: Lists<(u32, f32)>,
    columns: Lists<(u32, f32)>,
}

pub struct Svd {
    /// Falling; zero past the matrix's rank.
    pub values: Vec<f32>,
    /// One row per row of the matrix: `U·Σ`.
    pub rows: Array2<f32>,
    /// One row per column of the matrix: `V`.
    pub columns: Array2<f32>,
}

impl Svd {
    /// A factor for each dimension that evens them out: not at all with a `strength` of 0, and wholly with 1.
    pub fn whitening(&self, strength: f32) -> Array1<f32> {
        /// As a share of the largest value. It keeps the weakest dimensions, which are noise, from being blown up.
        const FLOOR: f32 = 0.01;
        self.values.iter().map(|value| (value + FLOOR * self.values[0]).powf(-strength)).collect()
    }
}

pub fn times(sparse: &Lists<(u32, f32)>, dense: &Array2<f32>) -> Array2<f32> {
    let (mut out, width) = (Array2::zeros((sparse.len(), dense.ncols())), dense.ncols().max(1));
    let tasks = out.cells_mut().par_chunks_mut(ROWS_PER_TASK * width).enumerate().with_max_len(1);
    tasks.for_each(|(task, sums)| {
        let mut rests = Vec::from_iter((task * ROWS_PER_TASK..).take(sums.len() / width).map(|row| sparse.row(row)));
        // Any order of a row's columns gives the product; a rising one keeps to the stretch of `dense` that is cached.
        for end in (1..=dense.nrows().div_ceil(CACHED_ROWS)).map(|stretch| (stretch * CACHED_ROWS) as u32) {
            for (rest, sum) in rests.iter_mut().zip(sums.chunks_exact_mut(width)) {
                let cells;
                (cells, *rest) = rest.split_at(rest.iter().take_while(|cell| cell.0 < end).count());
                if !cells.is_empty() {
                    add_rows(sum, dense, cells.iter().copied());
                }
            }
        }
    });
    out
}

fn orthonormal(matrix: &Array2<f32>) -> Array2<f32> {
    let (values, mut rotation) = eigen(&gram(matrix), matrix.ncols());
    let scales: Vec<f32> =
        values.iter().map(|&it| if it > NOISE * values[0] { it.sqrt().recip() } else { 0.0 }).collect();
    rotation *= &aview1(&scales);
    product(matrix.view(), rotation.view())
}

impl SparseMatrix {
    pub fn new(rows: Lists<(u32, f32)>, columns: usize) -> Self {
        Self { columns: rows.transposed(columns, |row, (column, value)| (column as usize, (row as u32, value))), rows }
    }

    /// It never holds more than two copies.
    pub fn scale_columns(&mut self, scales: &[f32]) {
        self.columns = Lists::default();
        self.rows = self.rows.map(|(column, value)| (column, value * scales[column as usize]));
        *self = Self::new(std::mem::take(&mut self.rows), scales.len());
    }

    /// The weights that best give `targets` from the rows, under a ridge of 1. Conjugate gradients solve the dual
    /// problem, which has one unknown per row.
    pub fn ridge_regression(&self, targets: &Array2<f32>) -> Array2<f32> {
        let column_dots = |a: &Array2<f32>, b: &Array2<f32>| (a * b).sum_axis(Axis(0)) + f32::MIN_POSITIVE.sqrt();
        let (mut dual, mut residual, mut direction) = (Array2::zeros(targets.dim()), targets.clone(), targets.clone());
        let mut error = column_dots(&residual, &residual);
        for _ in 0..RIDGE_ITERATIONS {
            let image = times(&self.rows, &times(&self.columns, &direction)) + &direction;
            let step = &error / column_dots(&direction, &image);
            dual += &(&direction * &step);
            residual -= &(image * &step);
            let next_error = column_dots(&residual, &residual);
            direction = direction * &(&next_error / &error) + &residual;
            error = next_error;
        }
        times(&self.columns, &dual)
    }

    pub fn svd(&self, rank: usize, seed: Seed) -> Svd {
        self.svd_after(ITERATIONS, rank, seed)
    }

    pub fn svd_after(&self, iterations: usize, rank: usize, seed: Seed) -> Svd {
        let mut basis = gaussian(self.columns.len(), rank + OVERSAMPLING, 1.0, &mut seed.random());
        for _ in 0..iterations {
            basis = orthonormal(&times(&self.columns, &orthonormal(&times(&self.rows, &basis))));
        }
        let projected = times(&self.rows, &basis);
        let (squares, rotation) = eigen(&gram(&projected), rank);
        Svd {
            values: squares.into_iter().map(f32::sqrt).collect(),
            rows: product(projected.view(), rotation.view()),
            columns: product(basis.view(), rotation.view()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_of_many_stretches_is_the_dense_one() {
        let (height, width) = (ROWS_PER_TASK + 3, 2 * CACHED_ROWS + 5);
        let cells = |row: usize| [row, width - 1 - row, CACHED_ROWS, 7].map(|column| (column as u32, row as f32));
        let (sparse, dense): (Lists<_>, _) =
            ((0..height).map(cells).collect(), gaussian(width, 3, 1.0, &mut Seed(1).random()));
        let mut expected = Array2::zeros((height, width));
        (0..height)
            .for_each(|row| sparse.row(row).iter().for_each(|&(column, it)| expected[(row, column as usize)] += it));
        assert!((times(&sparse, &dense) - expected.dot(&dense)).iter().all(|it| it.abs() < 1e-2));
    }

    #[test]
    fn finds_the_singular_values_of_a_small_matrix_and_pads_with_zeros() {
        let rows = [vec![(0, 3.0), (1, 4.0)], vec![(2, 2.0)], vec![]];
        let svd = SparseMatrix::new(rows.into_iter().collect(), 3).svd(4, Seed(1));
        for (found, expected) in svd.values.iter().zip([5.0, 2.0, 0.0, 0.0]) {
            assert!((found - expected).abs() < 1e-2, "{:?}", svd.values);
        }
        assert!((svd.rows.row_slice(0)[0].abs() - 5.0).abs() < 1e-3);
    }
}
