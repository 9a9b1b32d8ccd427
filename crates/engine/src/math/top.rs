//! The best few of many scores, by selection. Ties go to the earlier, more popular film.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::Film;

const SHORT_LIST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub film: Film,
    pub score: f32,
}

impl Scored {
    /// A list without its scores.
    pub fn films(list: &[Self]) -> Vec<Film> {
        list.iter().map(|scored| scored.film).collect()
    }

    pub fn best_first(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }

    /// An integer that is lower for a better place, so that selection compares once.
    fn key(self) -> u64 {
        // Adding zero turns -0.0 into 0.0.
        let bits = (self.score + 0.0).to_bits();
        let ordered = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
        u64::from(!ordered) << 32 | u64::from(self.film)
    }

    fn from_key(key: u64) -> Self {
        let ordered = !(key >> 32) as u32;
        let bits = if ordered >> 31 == 1 { ordered & !(1 << 31) } else { !ordered };
        Self { film: key as u32, score: f32::from_bits(bits) }
    }
}

/// Collects the best `count` films. Of two with the same score, the one offered first stays.
pub struct Top {
    count: usize,
    bar: f32,
    keys: Vec<u64>,
}

impl Top {
    pub fn new(count: usize) -> Self {
        let bar = if count == 0 { f32::INFINITY } else { f32::NEG_INFINITY };
        Self { count, bar, keys: Vec::with_capacity(count.min(1024) * 2) }
    }

    /// The score that a film must beat.
    pub fn bar(&self) -> f32 {
        self.bar
    }

    /// Leaves out scores of zero or less.
    #[must_use]
    pub fn of_positives(self) -> Self {
        Self { bar: self.bar.max(0.0), ..self }
    }

    /// `admits` is only asked about films that score well enough, so filters cost next to nothing.
    #[inline]
    pub fn offer(&mut self, film: Film, score: f32, admits: impl Fn(Film) -> bool) {
        if score > self.bar && admits(film) {
            self.keep(Scored { film, score });
        }
    }

    /// Offers `first` and the three films after it.
    #[inline]
    fn offer_four(&mut self, first: Film, scores: f32x4, admits: impl Fn(Film) -> bool) {
        let mut above = scores.simd_gt(f32x4::splat(self.bar)).to_bitmask();
        while above != 0 {
            let lane = above.trailing_zeros();
            self.offer(first + lane, scores.as_array()[lane as usize % 4], &admits);
            above &= above - 1;
        }
    }

    /// The best of the admitted films, where `scores[film]` is a film's score.
    pub fn of(mut self, scores: &[f32], admits: &dyn Fn(Film) -> bool) -> Vec<Scored> {
        let (blocks, rest) = scores.as_chunks::<16>();
        for (first, &block) in (0..).step_by(16).zip(blocks) {
            let fours: [f32x4; 4] = bytemuck::cast(block);
            let highest = fours[0].fast_max(fours[1]).fast_max(fours[2].fast_max(fours[3]));
            if highest.simd_gt(f32x4::splat(self.bar)).any() {
                (first..).step_by(4).zip(fours).for_each(|(first, four)| self.offer_four(first, four, admits));
            }
        }
        (blocks.len() as Film * 16..).zip(rest).for_each(|(film, &score)| self.offer(film, score, admits));
        self.best_first()
    }

    /// A short list is kept in order, which raises the bar at once. A long one is cut by selection now and then.
    fn keep(&mut self, scored: Scored) {
        let key = scored.key();
        if self.count > SHORT_LIST {
            self.keys.push(key);
            if self.keys.len() / 2 >= self.count {
                self.cut();
            }
            return;
        }
        if self.keys.len() < self.count {
            self.keys.push(key);
        }
        let keys = &mut self.keys[..];
        let mut place = keys.len() - 1;
        while place > 0 && keys[place - 1] > key {
            keys[place] = keys[place - 1];
            place -= 1;
        }
        keys[place] = key;
        if keys.len() == self.count {
            self.bar = Scored::from_key(keys[keys.len() - 1]).score;
        }
    }

    fn cut(&mut self) {
        if self.keys.len() > self.count {
            self.bar = Scored::from_key(*self.keys.select_nth_unstable(self.count - 1).1).score;
            self.keys.truncate(self.count);
        }
    }

    pub fn best_first(mut self) -> Vec<Scored> {
        self.cut();
        self.keys.sort_unstable();
        self.keys.into_iter().map(Scored::from_key).collect()
    }
}

/// The best `count` of the admitted films, where `scores[film]` is a film's score.
pub fn top(scores: &[f32], count: usize, admits: impl Fn(Film) -> bool) -> Vec<Scored> {
    Top::new(count).of(scores, &admits)
}

/// The positions of the `count` largest positive values, largest first.
pub fn largest(values: &[f32], count: usize) -> Vec<Scored> {
    Top::new(count).of_positives().of(values, &|_| true)
}

/// The `count` items with the largest positive `size`, largest first.
pub fn leading<T: Copy>(items: &[T], count: usize, size: impl Fn(&T) -> f32) -> Vec<T> {
    let sizes: Vec<f32> = items.iter().map(size).collect();
    largest(&sizes, count).iter().map(|place| items[place.film as usize]).collect()
}

/// Sorts as integers. Each comparison function would add its own copy of the sort to the download.
pub fn best_first(list: impl IntoIterator<Item = Scored>) -> Vec<Scored> {
    Top { count: usize::MAX, bar: 0.0, keys: list.into_iter().map(Scored::key).collect() }.best_first()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn selection_agrees_with_a_stable_sort(levels in prop::collection::vec(-8i8..8, 0..200), count in 0usize..70) {
            let scores: Vec<f32> = levels.iter().map(|&level| f32::from(level) / 2.0).collect();
            let admits = |film| film % 3 != 0;
            let mut sorted: Vec<_> = (0..).zip(&scores).map(|(film, &score)| Scored { film, score }).collect();
            sorted.retain(|scored| admits(scored.film));
            sorted.sort_by(|a, b| b.score.total_cmp(&a.score));
            sorted.truncate(count);
            prop_assert_eq!(top(&scores, count, admits), sorted);
        }
    }
}
