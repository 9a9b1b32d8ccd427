//! Dense matrices are ndarray's, stored by rows: a film or a user is one slice. faer multiplies and factors them,
//! since it picks the widest vector instructions at run time.

use faer::linalg::solvers::DenseSolveCore;
use faer::{Accum, MatMut, MatRef, Par, Side};
use matinee_engine::math::{RowSlices, Vectors, normalise};
use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;

use super::{Random, normal};

/// Rows that one thread multiplies at a time.
const BLOCK_ROWS: usize = 512;
const POSITIVE_DEFINITE: &str = "a ridge keeps the matrix positive definite";

pub trait ParRowSlices {
    fn par_row_slices_mut(&mut self) -> rayon::slice::ChunksExactMut<'_, f32>;
}

impl ParRowSlices for Array2<f32> {
    fn par_row_slices_mut(&mut self) -> rayon::slice::ChunksExactMut<'_, f32> {
        let width = self.ncols().max(1);
        self.cells_mut().par_chunks_exact_mut(width)
    }
}

/// Takes the first `width` values of each row.
pub fn from_rows<Row: AsRef<[f32]>>(width: usize, rows: impl IntoIterator<Item = Row>) -> Array2<f32> {
    let mut cells = Vec::new();
    let height = rows.into_iter().map(|row| cells.extend_from_slice(&row.as_ref()[..width])).count();
    Array2::from_shape_vec((height, width), cells).expect("every row has that width")
}

pub fn repeated(row: &[f32], height: usize) -> Array2<f32> {
    Array2::from_shape_vec((height, row.len()), row.repeat(height)).expect("every row has that width")
}

pub fn gaussian(height: usize, width: usize, spread: f32, random: &mut Random) -> Array2<f32> {
    Array2::from_shape_simple_fn((height, width), || spread * normal(random))
}

pub fn unit_rows(mut matrix: Array2<f32>) -> Array2<f32> {
    matrix.row_slices_mut().for_each(normalise);
    matrix
}

/// The first `rows` rows in 8 bits, each rounded to its own `step`.
pub fn quantised(matrix: &Array2<f32>, rows: usize, step: impl Fn(usize) -> f32) -> Vectors {
    Vectors::quantise(matrix.row_slices().take(rows).enumerate().map(|(index, row)| (row, step(index))))
}

fn to_faer(view: ArrayView2<'_, f32>) -> MatRef<'_, f32> {
    let (height, width) = view.dim();
    let cells = view.to_slice_memory_order().expect("a view is of whole rows, or their transpose");
    if view.is_standard_layout() {
        MatRef::from_row_major_slice(cells, height, width)
    } else {
        MatRef::from_column_major_slice(cells, height, width)
    }
}

fn from_faer(view: MatRef<f32>) -> Array2<f32> {
    Array2::from_shape_fn(view.shape(), |cell| view[cell])
}

/// On the calling thread.
pub fn multiply_into(out: &mut Array2<f32>, accumulate: Accum, left: ArrayView2<f32>, right: ArrayView2<f32>) {
    let (height, width) = out.dim();
    let out = MatMut::from_row_major_slice_mut(out.cells_mut(), height, width);
    faer::linalg::matmul::matmul(out, accumulate, to_faer(left), to_faer(right), 1.0, Par::Seq);
}

pub fn product(left: ArrayView2<f32>, right: ArrayView2<f32>) -> Array2<f32> {
    let (left, right, width) = (to_faer(left), to_faer(right), right.ncols());
    let mut out = Array2::zeros((left.nrows(), width));
    out.cells_mut().par_chunks_mut((BLOCK_ROWS * width).max(1)).enumerate().for_each(|(block, cells)| {
        let height = cells.len() / width;
        let out = MatMut::from_row_major_slice_mut(cells, height, width);
        let left = left.subrows(block * BLOCK_ROWS, height);
        faer::linalg::matmul::matmul(out, Accum::Replace, left, right, 1.0, Par::Seq);
    });
    out
}

/// `matrixᵀ · matrix`
pub fn gram(matrix: &Array2<f32>) -> Array2<f32> {
    product(matrix.t(), matrix.view())
}

/// The lower factor of a symmetric positive definite matrix.
pub fn cholesky(matrix: &Array2<f32>) -> Array2<f32> {
    from_faer(to_faer(matrix.view()).llt(Side::Lower).expect(POSITIVE_DEFINITE).L())
}

/// The inverse of a symmetric positive definite matrix, of which the upper triangle is read.
pub fn spd_inverse(matrix: &Array2<f32>) -> Array2<f32> {
    // The factor is freed before the copy is made.
    let inverse = to_faer(matrix.t()).llt(Side::Lower).expect(POSITIVE_DEFINITE).inverse();
    from_faer(inverse.transpose())
}

/// The `count` largest eigenvalues of a symmetric matrix, none below zero, and their vectors as columns.
/// Zeros pad both where the matrix is smaller.
pub fn eigen(symmetric: &Array2<f32>, count: usize) -> (Vec<f32>, Array2<f32>) {
    let size = symmetric.ncols();
    let solved =
        to_faer(symmetric.view()).self_adjoint_eigen(Side::Lower).expect("a finite symmetric matrix has eigenvalues");
    let column = |rank: usize| size.checked_sub(rank + 1);
    let values = (0..count).map(|rank| column(rank).map_or(0.0, |column| solved.S()[column].max(0.0))).collect();
    let cell = |(row, rank)| column(rank).map_or(0.0, |column| solved.U()[(row, column)]);
    (values, Array2::from_shape_fn((size, count), cell))
}
