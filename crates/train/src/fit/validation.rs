//! Which users are held out of each validation fold. They then play visitors to models that never saw them. Settings,
//! the default ranking and the range of predicted stars are all learned from how the models do on them.

use std::borrow::Cow;

use rand::seq::SliceRandom;

use crate::dataset::{FilmRecord, Rating};
use crate::numeric::Seed;
use crate::timeline::{Timeline, is_before, last_heard};

/// Each fold is a whole training run, so a small data set holds out more users at a time instead of fitting more.
const MOST_FOLDS: usize = 3;
/// A fold holds out at least one user in this many.
const USERS_PER_VISITOR: usize = 5;
/// Below this, there is nobody to spare.
const FEWEST_USERS: usize = 30;
/// More folds are fitted until about this many users have played visitors.
const ENOUGH_VISITORS: usize = 800;
const MOST_VISITORS: usize = 3000;
/// A fold of a larger data set uses a sample of its users.
const MOST_RATINGS: usize = 2_500_000;
/// Where visitors come after the ratings end, each fold holds out about this share of the latest users, and its ratings
/// end at least this many years early.
const LATER_FOLDS: [(f32, u16); 3] = [(0.2, 3), (0.3, 4), (0.45, 5)];
/// If more of the users than this are that late, the others stay in training with their earlier ratings.
const MOST_HELD_OUT: f32 = 0.5;
/// Later users are few, so this share of all users, from before the cut, show how to weigh a long history too.
const CONTEMPORARY_SHARE: f32 = 0.14;

pub struct Fold<'a> {
    pub training: Vec<Cow<'a, [Rating]>>,
    pub held_out: Vec<&'a [Rating]>,
    /// If the training ratings end before this year, and the held-out users do not.
    pub first_new_year: Option<u16>,
}

/// As many of the users as stay within the limit on ratings.
fn sample<'a>(users: impl Iterator<Item = Cow<'a, [Rating]>>) -> Vec<Cow<'a, [Rating]>> {
    let mut ratings = 0;
    let fits = |user: &Cow<[Rating]>| {
        ratings += user.len();
        ratings <= MOST_RATINGS
    };
    users.filter(|user| !user.is_empty()).take_while(fits).collect()
}

/// `users` are in random order.
fn later_fold<'a>(
    films: &[FilmRecord],
    users: &[&'a [Rating]],
    (share, years): (f32, u16),
    seed: Seed,
) -> Option<Fold<'a>> {
    let moments: Vec<f32> = users.iter().map(|ratings| last_heard(films, ratings)).collect();
    let year = Timeline::split_year(&moments, share, years);
    let most = MOST_VISITORS.min((users.len() as f32 * MOST_HELD_OUT) as usize);
    let most_contemporaries = MOST_VISITORS.min((users.len() as f32 * CONTEMPORARY_SHARE) as usize);
    let (mut held_out, mut contemporaries, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (&user, moment) in users.iter().zip(moments) {
        match moment >= f32::from(year) {
            true if held_out.len() < most => held_out.push(user),
            false if contemporaries.len() < most_contemporaries => contemporaries.push(user),
            _ => others.push(user),
        }
    }
    let has_later_users = !held_out.is_empty();
    held_out.extend(contemporaries);
    held_out.shuffle(&mut seed.random());
    let earlier = |user: &[Rating]| user.iter().copied().filter(|rating| is_before(films, rating, year)).collect();
    let training = sample(others.into_iter().map(earlier));
    (training.len() >= FEWEST_USERS / 2 && has_later_users).then_some(Fold {
        training,
        held_out,
        first_new_year: Some(year),
    })
}

/// If the site's visitors `come_later` than the ratings, so do the held-out users: their films are then as new to a
/// fold's models as today's are to the pack's.
pub fn folds<'a>(films: &[FilmRecord], users: &[&'a [Rating]], come_later: bool, seed: Seed) -> Vec<Fold<'a>> {
    if users.len() < FEWEST_USERS {
        return Vec::new();
    }
    let mut users = users.to_vec();
    users.shuffle(&mut seed.random());
    let mut folds: Vec<Fold> = Vec::new();
    for cut in LATER_FOLDS.into_iter().filter(|_| come_later) {
        if folds.iter().map(|fold| fold.held_out.len()).sum::<usize>() < 3 * ENOUGH_VISITORS {
            folds.extend(later_fold(films, &users, cut, seed.at(folds.len())));
            let others_first = users.len() / LATER_FOLDS.len();
            users.rotate_left(others_first);
        }
    }
    if !folds.is_empty() {
        return folds;
    }
    let enough = ENOUGH_VISITORS.div_ceil(MOST_FOLDS).min(users.len() / MOST_FOLDS);
    let size = (users.len() / USERS_PER_VISITOR).clamp(enough, MOST_VISITORS);
    let fold = |fold: usize| {
        let mut others = users.clone();
        let held_out = others.drain(fold * size..(fold + 1) * size).collect();
        Fold { training: sample(others.into_iter().map(Cow::Borrowed)), held_out, first_new_year: None }
    };
    (0..ENOUGH_VISITORS.div_ceil(size).min(MOST_FOLDS)).map(fold).collect()
}
