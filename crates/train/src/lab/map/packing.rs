//! Gives each film a disc, larger for the better known, and nudges the discs apart so that none hides another.

use std::f32::consts::PI;

use matinee_engine::math::mean_and_spread;
use matinee_figures::FilmMap;

use super::graph::Graph;
use super::layout::{Point, between, shift};

/// Discs grow for this many rounds, slowly enough for each to keep its neighbours, and then settle.
const GROWING_ROUNDS: usize = 150;
const SETTLING_ROUNDS: usize = 60;
/// How hard links pull while the discs grow.
const PULL: f32 = 0.03;
/// Links pull hardest over this many times the room that two discs take.
const REACH: f32 = 3.0;
/// The share of the map's ellipse that the discs cover, gaps included.
const COVERED: f32 = 0.4;
/// The share of its room that a disc fills.
const INK: f32 = 0.84;
/// How much wider than high the map is.
const ASPECT: f32 = 1.45;
/// Islands further out than this, in standard deviations, are drawn in towards the rest.
const SHORE: f32 = 1.7;

/// Turns the cloud so that it lies along `x`, and scales it to an ellipse of about this area.
fn frame(points: &mut [Point], area: f32) {
    let moments = |points: &[Point]| [0, 1].map(|axis| mean_and_spread(points.iter().map(move |it| it[axis])));
    let [(x, wide), (y, high)] = moments(points);
    let together = points.iter().map(|it| (it[0] - x) * (it[1] - y)).sum::<f32>() / points.len() as f32;
    let (sin, cos) = (0.5 * (2.0 * together).atan2(wide * wide - high * high)).sin_cos();
    points
        .iter_mut()
        .for_each(|it| *it = [(it[0] - x) * cos + (it[1] - y) * sin, (it[1] - y) * cos - (it[0] - x) * sin]);
    let (spreads, unit) = (moments(points).map(|(_, spread)| spread.max(1e-6)), (area / PI).sqrt() / 2.0);
    for point in points {
        let [x, y] = [point[0] / spreads[0], point[1] / spreads[1]];
        let reach = x.hypot(y).max(SHORE);
        let scale = unit * (SHORE + 0.5 * (2.0 * (reach - SHORE)).ln_1p()) / reach;
        *point = [x * scale * ASPECT.sqrt(), y * scale / ASPECT.sqrt()];
    }
}

/// Far links pull less than near ones, so that each film stays with some of its kin rather than between them all.
fn gather(points: &mut [Point], radii: &[f32], graph: &Graph, pull: f32) {
    for (film, links) in graph.0.iter().enumerate() {
        for &(other, strength) in links {
            let (offset, squared) = between(points[film], points[other as usize]);
            let room = radii[film] + radii[other as usize];
            let slack = (1.0 - room / squared.sqrt()).max(0.0);
            shift(&mut points[film], offset, pull * strength * slack / (1.0 + squared / (REACH * room).powi(2)));
        }
    }
}

/// Pushes apart the discs that overlap. `order` is from left to right as of the last call, and so nearly sorted.
fn push_apart(points: &mut [Point], radii: &[f32], order: &mut [usize]) {
    order.sort_by(|&a, &b| (points[a][0] - radii[a]).total_cmp(&(points[b][0] - radii[b])));
    let column = |value: &dyn Fn(usize) -> f32| Vec::from_iter(order.iter().map(|&film| value(film)));
    let [lefts, tops, bottoms] =
        [(0, -1.0), (1, -1.0), (1, 1.0)].map(|(axis, side)| column(&|it| points[it][axis] + side * radii[it]));
    for (place, &film) in order.iter().enumerate() {
        let end = lefts.partition_point(|&left| left < lefts[place] + 2.0 * radii[film]);
        let is_level = |&other: &usize| (tops[other] < bottoms[place]) & (bottoms[other] > tops[place]);
        for other in (place + 1..end).filter(is_level).map(|other| order[other]) {
            let ((offset, squared), room) = (between(points[film], points[other]), radii[film] + radii[other]);
            if squared < room * room {
                let overlap = room / squared.sqrt().max(1e-6) - 1.0;
                shift(&mut points[film], offset, -overlap * radii[other] / room);
                shift(&mut points[other], offset, overlap * radii[film] / room);
            }
        }
    }
}

fn separate(points: &mut [Point], full_radii: &[f32], graph: &Graph) {
    let mut order: Vec<usize> = (0..points.len()).collect();
    for round in 1..=GROWING_ROUNDS + SETTLING_ROUNDS {
        let growth = (round as f32 / GROWING_ROUNDS as f32).min(1.0);
        let radii: &[f32] = &Vec::from_iter(full_radii.iter().map(|radius| radius * growth.sqrt()));
        if round < GROWING_ROUNDS {
            gather(points, radii, graph, PULL);
        }
        push_apart(points, radii, &mut order);
    }
}

/// Each film's `x`, `y` and radius on the map's square.
pub fn pack(mut points: Vec<Point>, graph: &Graph) -> Vec<[u16; 3]> {
    let films = points.len() as f32;
    let radii: Vec<f32> = (0..points.len()).map(|film| (film as f32 / films + 0.012).powf(-0.3)).collect();
    frame(&mut points, radii.iter().map(|radius| PI * radius * radius).sum::<f32>() / COVERED);
    separate(&mut points, &radii, graph);
    let reach = points.iter().flatten().fold(0.0, |reach: f32, it| reach.max(it.abs())) + radii[0];
    let scale = f32::from(FilmMap::SIDE) / (2.0 * reach);
    let place = |(&[x, y], radius): (&Point, f32)| [x + reach, y + reach, radius * INK].map(|it| (it * scale) as u16);
    points.iter().zip(radii).map(place).collect()
}
