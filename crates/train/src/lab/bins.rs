//! Histograms, and means that know how many people they rest on.

use std::collections::BTreeMap;

use matinee_engine::Scale;
use matinee_engine::measure::Mean;
use matinee_figures::{Axis, Chart, Extra, Mark, Point, Ticks};

/// Bins are fixed in advance, so their edges say nothing of the largest or smallest value.
#[derive(Clone, Copy)]
pub enum Bins {
    /// Of this width, centred on its multiples.
    Around(f64),
    /// For counts from 1 up, with this many bins to each doubling.
    Doubling(u8),
}

impl Bins {
    /// Half a point on the usual scales, divided into `parts`.
    pub fn of_ratings(scale: Scale, parts: f64) -> Self {
        let span = f64::from(scale.max - scale.min);
        Self::Around(if (3.0..=10.0).contains(&span) { 0.5 } else { span / 10.0 } / parts)
    }

    pub fn index(self, value: f64) -> i32 {
        match self {
            Self::Around(width) => (value / width).round() as i32,
            Self::Doubling(steps) => (value.log2() * f64::from(steps)).floor() as i32,
        }
    }

    pub fn point(self, index: i32, y: f64) -> Point {
        match self {
            Self::Around(width) => Point::new(f64::from(index) * width, y),
            Self::Doubling(steps) => {
                let edge = |index: i32| (f64::from(index) / f64::from(steps)).exp2().ceil();
                Point { x: edge(index), y, extra: Extra::Until(edge(index + 1)) }
            }
        }
    }

    /// Bins that hold fewer than `fewest` values are left out.
    pub fn histogram(self, x: &str, y: &str, values: impl Iterator<Item = f64>, fewest: usize) -> Chart {
        let mut counts = BTreeMap::<i32, usize>::new();
        values.for_each(|value| *counts.entry(self.index(value)).or_default() += 1);
        let points = counts.into_iter().filter(|it| it.1 >= fewest).map(|(bin, count)| self.point(bin, count as f64));
        let ticks = if matches!(self, Self::Doubling(_)) { Ticks::Logarithmic } else { Ticks::Linear };
        Chart::single(Axis::new(x, ticks), Axis::linear(y), Mark::Bars, points)
    }
}

/// Values must arrive user by user.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub mean: Mean,
    pub users: usize,
    last_user: Option<usize>,
}

impl Tally {
    pub fn add(&mut self, user: usize, value: f64) {
        self.mean.add(value);
        self.users += usize::from(self.last_user.replace(user) != Some(user));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_count_lies_within_the_edges_of_its_bin() {
        for (steps, count) in [1, 2].into_iter().flat_map(|steps| (1..5000).map(move |it| (steps, f64::from(it)))) {
            let bin = Bins::Doubling(steps).point(Bins::Doubling(steps).index(count), 0.0);
            assert!(bin.x <= count && Some(count) < bin.extra.value(), "{count} in {bin:?}");
        }
    }

    #[test]
    fn a_tally_counts_each_user_once() {
        let mut tally = Tally::default();
        [0, 0, 0, 4, 4].into_iter().for_each(|user| tally.add(user, 1.0));
        assert_eq!((tally.users, tally.mean.count()), (2, 5));
    }
}
