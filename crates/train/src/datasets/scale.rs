//! Brings the ratings of all files onto one scale, whose ends no single rating can move.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Result, anyhow, ensure};
use matinee_engine::Scale;
use matinee_engine::scale::{LOWEST_STARS, TOP_STARS};
use matinee_table::scale::{self, HIGH_SHARE, Reading, Zeros, most_slips};

use super::raw::{RatedFile, RawRatings};
use super::report::{A_FEW, ROWS_PER_FAULT, Report, grouped};
use crate::dataset::Rating;
use crate::privacy::QUORUM;

/// A file must have this many ratings to show that its scale is longer than a pack's.
const RATINGS_OF_A_LONGER_SCALE: usize = 10;
/// A shorter one takes more, from several people, as one person may just be hard to please.
const RATINGS_OF_A_SHORTER_SCALE: usize = 20;

/// The scale of the ratings that state none.
#[derive(Clone, Copy)]
pub enum Expected {
    /// Each file shows its own.
    Unknown,
    Exactly(Scale),
    /// A pack's, unless a file plainly has another.
    Likely(Scale),
}

/// The scale that all the ratings are on after [`unify`].
#[derive(Clone, Copy)]
pub struct Common {
    /// None if it is no usual one.
    top: Option<f32>,
    /// A file says that this is the top mark, however far below it the ratings stay.
    is_stated: bool,
}

/// Converts every rating to the scale that most have, and drops slips and zeros that stand for no rating.
pub fn unify(raw: &mut RawRatings, expected: Expected, report: &mut Report) -> Result<Common> {
    let RawRatings { ratings, files, .. } = raw;
    let mut readings = files.iter().map(|file| read(file, ratings, expected)).collect::<Result<Vec<_>>>()?;
    if readings.iter().any(|reading| reading.top.is_none()) {
        readings.iter_mut().for_each(|reading| reading.top = None);
    }
    let (common, onto) = match expected {
        Expected::Exactly(scale) | Expected::Likely(scale) => (Common { top: Some(scale.max), is_stated: true }, scale),
        Expected::Unknown => commonest(files, &readings, ratings),
    };
    let lowest = match expected {
        Expected::Exactly(scale) => scale.min,
        _ => onto.min.min(0.0),
    };
    let is_mixed = files
        .iter()
        .zip(&readings)
        .flat_map(|(file, reading)| tops(file, *reading))
        .any(|(top, _)| top.is_some_and(|top| top != onto.max));

    for (file, reading) in files.iter().zip(readings) {
        let (mut strays, mut zeros) = (0, 0);
        let allowed = reading.top.map_or(lowest..=onto.max, |top| 0.0..=top);
        for (run, stated) in &file.runs {
            let foreign_top = stated.or(reading.top).filter(|&top| top != onto.max);
            for Rating { stars: rating, .. } in &mut ratings[run.clone()] {
                if stated.is_none() && *rating == 0.0 && reading.zeros == Zeros::Unrated {
                    (*rating, zeros) = (f32::NAN, zeros + 1);
                } else if stated.is_none() && !allowed.contains(rating) {
                    (*rating, strays) = (f32::NAN, strays + 1);
                } else if let Some(top) = foreign_top {
                    *rating = onto.to_rating(*rating / top * TOP_STARS);
                }
            }
        }
        let (range, count) = (format!("{} to {}", allowed.start(), allowed.end()), file.written(ratings).count());
        let first = file.first_outside(*allowed.end());
        ensure!(
            strays * ROWS_PER_FAULT <= count || (strays == 1 && count > A_FEW),
            "{} has ratings outside the scale of {range}: {}{}",
            file.name,
            grouped(strays),
            first.map(|place| format!(" (first at {place})")).unwrap_or_default()
        );
        report.change(&format!("Ratings outside {range} dropped"), strays, first);
        report.change("Zeros dropped, as they stand for no rating", zeros, None);
        let own = tops(file, reading).filter_map(|(top, _)| top).map(|top| top.to_string()).collect::<BTreeSet<_>>();
        if is_mixed && !own.is_empty() {
            report.notes.push(format!("{}: ratings out of {}.", file.name, Vec::from_iter(own).join(" and ")));
        }
        report
            .notes
            .extend(reading.zeros.sentence().filter(|_| onto.max > 1.0).map(|it| format!("{}: {it}", file.name)));
    }
    ratings.retain(|rating| !rating.stars.is_nan());
    files.clear();
    Ok(common)
}

/// A reading without a top mark leaves the ratings as they are.
fn read(file: &RatedFile, ratings: &[Rating], expected: Expected) -> Result<Reading> {
    let as_they_are = Reading { top: None, zeros: Zeros::Absent };
    let own = || scale::read(file.written(ratings));
    let pack = match expected {
        Expected::Exactly(_) => return Ok(as_they_are),
        Expected::Likely(scale) => scale,
        Expected::Unknown => {
            let advice = "give those a file of their own, write them as \"8/10\", or pass --scale";
            return own().map_err(|cause| anyhow!("the scale of {} is unclear: {cause}; {advice}", file.name));
        }
    };
    let (own, plain) = (own().unwrap_or(as_they_are), file.plain(ratings));
    let count = plain.clone().count();
    let is_longer = || {
        count >= RATINGS_OF_A_LONGER_SCALE && plain.clone().filter(|it| it.stars > pack.max).count() > most_slips(count)
    };
    let is_shorter = |top: f32| {
        let people = || plain.clone().map(|it| it.user).collect::<HashSet<_>>().len();
        2.0 * top <= pack.max && count >= RATINGS_OF_A_SHORTER_SCALE && people() >= QUORUM
    };
    let top = own.top.filter(|&top| is_longer() || is_shorter(top));
    Ok(Reading { top, zeros: if pack.min > 0.0 || top.is_some() { own.zeros } else { Zeros::Absent } })
}

/// The top mark of each run of a file's ratings, and its length.
fn tops(file: &RatedFile, reading: Reading) -> impl Iterator<Item = (Option<f32>, usize)> {
    file.runs.iter().map(move |(run, stated)| (stated.or(reading.top), run.len()))
}

/// The scale of most ratings, and the range that others are mapped onto.
fn commonest(files: &[RatedFile], readings: &[Reading], ratings: &[Rating]) -> (Common, Scale) {
    let mut counts = BTreeMap::new();
    for (top, count) in files.iter().zip(readings).flat_map(|(file, reading)| tops(file, *reading)) {
        *counts.entry(top.map(f32::to_bits)).or_insert(0) += count;
    }
    let most = counts.iter().rev().max_by_key(|(top, count)| (top.is_none(), **count));
    let Some(top) = most.and_then(|(top, _)| top.map(f32::from_bits)) else {
        let plain = files.iter().flat_map(|file| file.plain(ratings)).map(|rating| rating.stars);
        return (Common { top: None, is_stated: false }, range(plain));
    };
    let runs = files.iter().flat_map(|file| &file.runs);
    let stated: usize = runs.filter(|(_, stated)| *stated == Some(top)).map(|(run, _)| run.len()).sum();
    let min = if top <= 1.0 { 0.0 } else { top * LOWEST_STARS / TOP_STARS };
    (Common { top: Some(top), is_stated: 2 * stated > ratings.len() }, Scale { min, max: top })
}

fn range(values: impl Iterator<Item = f32>) -> Scale {
    let (min, max) = values.fold((f32::MAX, f32::MIN), |(min, max), value| (min.min(value), max.max(value)));
    Scale { min, max }
}

/// The ends of the scale, from ratings without repeats. A pack shows them, so each is a usual end, or one that two
/// people gave to a film whose ratings are not withheld. Who gave which rating plays no part.
pub fn ends(ratings: &[Rating], films: usize, common: Common) -> Scale {
    let all = range(ratings.iter().map(|rating| rating.stars));
    if !all.is_graded() {
        return all;
    }
    let shared = shared_range(ratings, films);
    let high = shared.map_or(all.max, |shared| shared.max);
    let is_reached = |&top: &f32| {
        let near_top = || ratings.iter().filter(|rating| rating.stars >= HIGH_SHARE * top).count();
        common.is_stated || high >= HIGH_SHARE * top || near_top() > most_slips(ratings.len())
    };
    let max = common.top.filter(is_reached).unwrap_or(high);
    let low = shared.map(|shared| shared.min);
    let min = match low {
        _ if common.top.is_none() && all.min < 0.0 => low.unwrap_or(all.min),
        _ if max <= 1.0 => 0.0,
        Some(..LOWEST_STARS) => 0.0,
        Some(..1.0) => LOWEST_STARS,
        _ => 1.0,
    };
    if min < max { Scale { min, max } } else { all }
}

/// A rating beyond an end that only it reaches counts as that end.
pub fn stars(scale: Scale, rating: f32) -> f32 {
    scale.to_stars(rating).clamp(LOWEST_STARS, TOP_STARS)
}

/// From the second lowest to the second highest rating of any film with enough raters.
fn shared_range(ratings: &[Rating], films: usize) -> Option<Scale> {
    let mut extremes = vec![(0, [f32::MAX; 2], [f32::MIN; 2]); films];
    for &Rating { film, stars, .. } in ratings {
        let (count, lowest, highest) = &mut extremes[film as usize];
        *count += 1;
        *lowest = [lowest[0].min(stars), lowest[1].min(lowest[0].max(stars))];
        *highest = [highest[0].max(stars), highest[1].max(highest[0].min(stars))];
    }
    let seconds = extremes
        .iter()
        .filter(|(count, ..)| *count >= QUORUM as u32)
        .flat_map(|(_, lowest, highest)| [lowest[1], highest[1]]);
    Some(range(seconds)).filter(|range| range.min <= range.max)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each list is one film's ratings.
    fn ends_of(films: &[&[f32]], top: Option<f32>) -> (f32, f32) {
        let of_film = |(film, values): (u32, &&[f32])| {
            values.iter().map(|&stars| Rating { user: 0, film, stars, time: 0 }).collect::<Vec<_>>()
        };
        let ratings: Vec<_> = (0..).zip(films).flat_map(of_film).collect();
        let scale = ends(&ratings, films.len(), Common { top, is_stated: false });
        (scale.min, scale.max)
    }

    #[test]
    fn usual_scales_are_recognised_from_part_of_their_range() {
        assert_eq!(ends_of(&[&[0.5, 0.5, 3.0, 5.0, 4.0]], Some(5.0)), (0.5, 5.0));
        assert_eq!(ends_of(&[&[2.0, 3.0, 4.0]], Some(5.0)), (1.0, 5.0));
        assert_eq!(ends_of(&[&[3.0, 9.0]], Some(10.0)), (1.0, 10.0));
        assert_eq!(ends_of(&[&[0.0, 0.0, 40.0, 85.0, 90.0]], Some(100.0)), (0.0, 100.0));
    }

    #[test]
    fn other_scales_keep_their_own_range() {
        assert_eq!(ends_of(&[&[0.0, 1.0]], Some(1.0)), (0.0, 1.0));
        assert_eq!(ends_of(&[&[-10.0, -2.0, 9.5]], None), (-10.0, 9.5));
        assert_eq!(ends_of(&[&[2.0, 20.0]], Some(100.0)), (1.0, 20.0));
        assert_eq!(ends_of(&[&[1.0, 4.0, 6.0, 7.0]], Some(10.0)), (1.0, 7.0));
        assert_eq!(ends_of(&[&[1.0, 1.0]], Some(5.0)), (1.0, 1.0));
    }

    #[test]
    fn one_members_rating_sets_neither_end() {
        let usual: &[f32] = &[1.0, 2.0, 4.0, 5.0, 5.0];
        assert_eq!(ends_of(&[usual, &[0.0], &[0.0, 0.0], &[0.0, 3.0, 3.0, 4.0, 4.0]], Some(5.0)), (1.0, 5.0));
        assert_eq!(ends_of(&[&[1.0, 4.0, 6.0, 7.0, 7.0], usual, &[9.0]], Some(10.0)), (1.0, 7.0));
    }
}
