//! When each user was last heard from. It matters where the catalogue goes on after the ratings end: the site's visitors
//! then come later than every user, recent users are the most like them, and no user passed over a film that was not out.

use crate::dataset::{FilmRecord, Rating};

const SECONDS_PER_YEAR: f32 = 31_556_952.0;
/// The catalogue goes on if one film in this many, and at least `FEWEST_LATER_FILMS`, came out after the last rating.
const FILMS_PER_LATER_FILM: usize = 100;
const FEWEST_LATER_FILMS: usize = 10;
/// A film's chance of having reached a user rises from 0 to 1 between so many years after its year began.
const REACH: (f32, f32) = (0.3, 1.5);
/// The part of a user's weight above `LEAST_WEIGHT` halves with every so many years since they were last heard from.
const HALF_LIFE_YEARS: f32 = 4.0;
const LEAST_WEIGHT: f32 = 0.25;

/// In years, such as 2015.5: the time of the last rating, or the middle of the newest rated film's year if that is later.
/// A rating without a date counts as given at the end of its film's year.
pub fn last_heard(films: &[FilmRecord], ratings: &[Rating]) -> f32 {
    let moment = |rating: &Rating| {
        let released = films[rating.film as usize].year.map_or(0.0, f32::from);
        match rating.time {
            0 => released + 0.99,
            time => (1970.0 + time as f32 / SECONDS_PER_YEAR).max(released + 0.5),
        }
    };
    ratings.iter().map(moment).fold(0.0, f32::max)
}

/// How likely a film of `year` is to have been out for a user who was last heard from at `moment`.
pub fn reach(moment: f32, year: Option<u16>) -> f32 {
    year.map_or(1.0, |year| ((moment - f32::from(year) - REACH.0) / (REACH.1 - REACH.0)).clamp(0.0, 1.0))
}

#[derive(Clone, Debug)]
pub struct Timeline {
    /// For each user.
    pub last_heard: Vec<f32>,
    /// For each user, with a mean of 1.
    pub weights: Vec<f32>,
}

impl Timeline {
    /// None unless the catalogue goes on after the ratings end.
    pub fn new(films: &[FilmRecord], users: &[&[Rating]]) -> Option<Self> {
        let last_heard: Vec<f32> = users.iter().map(|ratings| last_heard(films, ratings)).collect();
        let end = last_heard.iter().copied().fold(0.0, f32::max);
        let later = films.iter().filter(|film| film.year.is_some_and(|year| f32::from(year) > end)).count();
        if end < 1.0 || later < FEWEST_LATER_FILMS.max(films.len() / FILMS_PER_LATER_FILM) {
            return None;
        }
        let weight = |moment: &f32| LEAST_WEIGHT + (1.0 - LEAST_WEIGHT) * ((moment - end) / HALF_LIFE_YEARS).exp2();
        let mean = last_heard.iter().map(weight).sum::<f32>() / users.len() as f32;
        Some(Self { weights: last_heard.iter().map(|moment| weight(moment) / mean).collect(), last_heard })
    }

    /// The first year whose films the latest `share` of the users could see and the others could not, leaving at least
    /// `years` for them to see.
    pub fn split_year(last_heard: &[f32], share: f32, years: u16) -> u16 {
        let mut moments = last_heard.to_vec();
        let end = crate::numeric::quantile(&mut moments, 1.0) as u16;
        (crate::numeric::quantile(&mut moments, 1.0 - share).round() as u16).min((end + 1).saturating_sub(years))
    }
}

/// Whether a rating was given before `year` began. Without a date, it may have been if its film was out.
pub fn is_before(films: &[FilmRecord], rating: &Rating, year: u16) -> bool {
    last_heard(films, std::slice::from_ref(rating)) < f32::from(year)
}
