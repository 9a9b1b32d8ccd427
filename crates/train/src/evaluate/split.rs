//! Ways to divide ratings into what a model may see and what it is tested on.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::corpus::by_user;
use crate::dataset::{FilmRecord, Rating};
use crate::numeric::Seed;
use crate::timeline::{Timeline, last_heard};

const TEST_SHARE: f64 = 0.1;
const USER_FOLDS: usize = 5;
/// With fewer users, one fifth of them is too few to judge by, and every fifth is held out in turn.
const MANY_USERS: usize = 2000;
/// Later users must have had this many years of new films to see.
const FEWEST_NEW_YEARS: u16 = 3;

#[derive(Clone, Debug)]
pub enum Split {
    /// A tenth of the ratings.
    Random,
    /// A tenth of each user's ratings.
    PerUser,
    /// Every rating once, in this many folds.
    KFold(usize),
    /// The latest tenth of the ratings.
    Time,
    /// A fifth of the users, who arrive as visitors.
    Users,
    /// The latest fifth of the users, who arrive as visitors to models of those who had left before.
    LaterUsers,
    /// These ratings, sorted by user; all of the data set is for training.
    Given(Vec<Rating>),
}

/// Both sets are sorted by user.
pub struct Trial<'a> {
    pub training: Cow<'a, [Rating]>,
    pub test: Vec<Rating>,
    /// If no training rating is from this year or later.
    pub first_new_year: Option<u16>,
}

impl Split {
    pub fn trials<'a>(
        &self,
        films: &[FilmRecord],
        ratings: &'a [Rating],
        seed: Seed,
    ) -> Result<impl Iterator<Item = Trial<'a>>> {
        ensure!(!ratings.is_empty(), "there are no ratings to evaluate on");
        let (users, random) = (by_user(ratings), &mut seed.random());
        let mut first_new_year = None;
        // The first `trials` folds are each tested once. A rating in a later fold is only trained on.
        let (trials, fold_of): (usize, Vec<usize>) = match self {
            Self::Given(_) => (1, Vec::new()),
            Self::Random => (1, ratings.iter().map(|_| usize::from(!random.random_bool(TEST_SHARE))).collect()),
            Self::KFold(folds) => {
                ensure!(*folds >= 2, "cross-validation needs at least two folds");
                (*folds, shuffled_folds(ratings.len(), *folds, random))
            }
            Self::PerUser => {
                let folds = (1.0 / TEST_SHARE) as usize;
                // Counted from the back, so that a user with a handful of ratings keeps them all.
                let drawn = users.iter().flat_map(|user| shuffled_folds(user.len(), folds, random));
                (1, drawn.map(|fold| folds - 1 - fold).collect())
            }
            Self::Time => {
                let mut times: Vec<u32> = ratings.iter().map(|rating| rating.time).collect();
                let cut = *times.select_nth_unstable((ratings.len() as f64 * (1.0 - TEST_SHARE)) as usize).1;
                ensure!(cut != 0, "a split by time needs timestamps, which these ratings lack");
                (1, ratings.iter().map(|rating| usize::from(rating.time <= cut)).collect())
            }
            Self::LaterUsers => {
                let moments: Vec<f32> = users.iter().map(|ratings| last_heard(films, ratings)).collect();
                let year =
                    *first_new_year.insert(Timeline::split_year(&moments, 1.0 / USER_FOLDS as f32, FEWEST_NEW_YEARS));
                let folds = users
                    .iter()
                    .zip(moments)
                    .map(|(user, moment)| vec![usize::from(moment < f32::from(year)); user.len()]);
                (1, folds.flatten().collect())
            }
            Self::Users => {
                let folds = shuffled_folds(users.len(), USER_FOLDS, random);
                let fold_of = users.iter().zip(folds).flat_map(|(user, fold)| std::iter::repeat_n(fold, user.len()));
                (if users.len() < MANY_USERS { USER_FOLDS } else { 1 }, fold_of.collect())
            }
        };
        Ok((0..trials).map(move |fold| match self {
            Self::Given(test) => Trial { training: ratings.into(), test: test.clone(), first_new_year },
            _ => {
                let side = |tested: bool| {
                    ratings.iter().zip(&fold_of).filter(move |(_, it)| (**it == fold) == tested).map(|(it, _)| *it)
                };
                Trial { training: side(false).collect(), test: side(true).collect(), first_new_year }
            }
        }))
    }
}

fn shuffled_folds(count: usize, folds: usize, random: &mut crate::numeric::Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).map(|index| index % folds).collect();
    order.shuffle(random);
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratings() -> Vec<Rating> {
        (0..1000).map(|at| Rating { user: at / 20, film: at % 20, stars: 3.0, time: 1 + at * 37 % 1000 }).collect()
    }

    fn trials(split: &Split) -> Vec<(Vec<Rating>, Vec<Rating>)> {
        split.trials(&[], &ratings(), Seed(1)).unwrap().map(|trial| (trial.training.into_owned(), trial.test)).collect()
    }

    #[test]
    fn no_rating_is_on_both_sides_or_lost() {
        for split in [Split::Random, Split::PerUser, Split::KFold(4), Split::Time, Split::Users] {
            for (training, test) in trials(&split) {
                assert!(!test.is_empty() && training.len() + test.len() == 1000, "{split:?}");
                assert!(test.iter().all(|rating| !training.contains(rating)), "{split:?}");
            }
        }
    }

    #[test]
    fn each_split_holds_out_what_it_says() {
        let (training, test) = &trials(&Split::Time)[0];
        assert!(training.iter().map(|it| it.time).max() < test.iter().map(|it| it.time).min());
        assert!(by_user(&trials(&Split::PerUser)[0].1).iter().map(|user| user.len()).eq([2; 50]));
        assert_eq!(trials(&Split::KFold(4)).iter().map(|(_, test)| test.len()).sum::<usize>(), 1000);
        for (training, test) in trials(&Split::Users) {
            assert!(test.iter().all(|rating| training.iter().all(|other| other.user != rating.user)));
        }
    }
}
