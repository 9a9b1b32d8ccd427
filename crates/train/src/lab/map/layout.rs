//! Linked films attract and all others repel, by sampling as in LargeVis and UMAP. It runs on one thread, since
//! racing updates would give another map each time.

use matinee_engine::math::{RowSlices, mean_and_spread};
use ndarray::Array2;
use rand::RngExt;

use super::graph::Graph;
use crate::numeric::{Seed, normal};

const ROUNDS: usize = 200;
const STRANGERS: usize = 5;
/// It grows from the first to the last round: regions form first, and then open up.
const REPULSION: (f32, f32) = (2.0, 200.0);
/// Keeps islands from drifting off.
const GRAVITY: f32 = 0.04;
/// A link between two clusters pulls this much less, which opens channels between them.
const ACROSS_CLUSTERS: f32 = 0.4;
const START_SPREAD: f32 = 4.0;
const LONGEST_STEP: f32 = 2.0;

pub type Point = [f32; 2];

pub fn between(from: Point, to: Point) -> (Point, f32) {
    let offset = [to[0] - from[0], to[1] - from[1]];
    (offset, offset[0] * offset[0] + offset[1] * offset[1])
}

pub fn shift(point: &mut Point, offset: Point, by: f32) {
    *point = [point[0] + offset[0] * by, point[1] + offset[1] * by];
}

/// Starts from the graph's second and third eigenvectors, which give the map its overall shape.
pub fn arrange(graph: &Graph, spectrum: &Array2<f32>, clusters: &[u8], seed: Seed) -> Vec<Point> {
    let random = &mut seed.random();
    let spreads = [1, 2].map(|axis| mean_and_spread(spectrum.row_slices().map(|row| row[axis])).1.max(1e-9));
    let start = |row: &[f32]| [0, 1].map(|axis| START_SPREAD * row[axis + 1] / spreads[axis] + 0.1 * normal(random));
    let mut points: Vec<Point> = spectrum.row_slices().map(start).collect();
    for round in 0..ROUNDS {
        let rate = 1.0 - round as f32 / ROUNDS as f32;
        let repulsion = REPULSION.1 + (REPULSION.0 - REPULSION.1) * rate;
        for (film, links) in graph.0.iter().enumerate() {
            points[film] = points[film].map(|it| it * (1.0 - GRAVITY * rate));
            for &(other, strength) in links {
                let other = other as usize;
                let chance = if clusters[film] == clusters[other] { strength } else { strength * ACROSS_CLUSTERS };
                if random.random::<f32>() >= chance {
                    continue;
                }
                let (offset, squared) = between(points[film], points[other]);
                let pull = (2.0 * rate / (1.0 + squared)).min(0.5);
                shift(&mut points[film], offset, pull);
                shift(&mut points[other], offset, -pull);
                // All push from one place, so that no division waits for the one before.
                let mut point = points[film];
                for _ in 0..STRANGERS {
                    let stranger = (u64::from(random.random::<u32>()) * points.len() as u64) >> u32::BITS;
                    let (offset, squared) = between(points[film], points[stranger as usize]);
                    let push = 2.0 * repulsion / ((0.01 + squared) * (1.0 + squared));
                    shift(&mut point, offset.map(|it| (it * push).clamp(-LONGEST_STEP, LONGEST_STEP)), -rate);
                }
                points[film] = point;
            }
        }
    }
    points
}
