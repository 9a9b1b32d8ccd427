//! A user's ratings, split into what the network is given and what it must name.

use std::ops::Range;

use matinee_engine::Rated;
use matinee_engine::scale::TOP_STARS;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::numeric::Random;

const MOST_FAVOURITES: f32 = 25.0;
/// The share of examples that give only favourites; the others give a history.
const FAVOURITES_SHARE: f32 = 0.35;
/// The share of a user's ratings that a history gives.
const GIVEN_SHARE: Range<f32> = 0.2..0.9;

pub struct User<'a> {
    pub ratings: &'a [Rated],
    /// Of being drawn, from 0 to 1.
    pub chance: f32,
    pub last_year: f32,
}

#[derive(Clone, Default)]
pub struct Example {
    /// The hidden ones, then the given ones.
    ratings: Vec<Rated>,
    hidden: usize,
    /// A film of a later year was not out, so it was not passed over.
    pub last_year: f32,
}

fn draw_user<'a>(users: &'a [User], random: &mut Random) -> &'a User<'a> {
    loop {
        let user = users.choose(random).expect("there are users");
        if user.chance == 1.0 || random.random::<f32>() < user.chance {
            return user;
        }
    }
}

impl Example {
    pub fn given(&self) -> &[Rated] {
        &self.ratings[self.hidden..]
    }

    pub fn hidden(&self) -> &[Rated] {
        &self.ratings[..self.hidden]
    }

    /// Without a branch, since the choice is a coin's.
    fn split(&mut self, ratings: &[Rated], mut is_given: impl FnMut(Rated) -> bool) {
        self.ratings.resize(ratings.len(), Rated::default());
        let (slots, mut hidden) = (&mut self.ratings[..], 0);
        for (seen, &rated) in ratings.iter().enumerate() {
            let last_free = slots.len() - 1 - (seen - hidden);
            (slots[hidden], slots[last_free]) = (rated, rated);
            hidden += usize::from(!is_given(rated));
        }
        self.hidden = hidden;
    }

    pub fn redraw(&mut self, users: &[User], random: &mut Random) {
        let user = draw_user(users, random);
        self.last_year = user.last_year;
        if random.random::<f32>() < FAVOURITES_SHARE {
            self.split(user.ratings, Rated::is_like);
            let likes = &mut self.ratings[self.hidden..];
            let count = (MOST_FAVOURITES.powf(random.random()) as usize).min(likes.len() / 2);
            // The chosen ones end up last.
            let (favourites, others) = likes.partial_shuffle(random, count);
            favourites.iter_mut().for_each(|rated| rated.stars = TOP_STARS);
            self.hidden += others.len();
        } else {
            let share = random.random_range(GIVEN_SHARE);
            self.split(user.ratings, |_| random.random::<f32>() < share);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::Seed;

    #[test]
    fn every_film_is_given_or_hidden_and_only_given_likes_become_favourites() {
        let ratings = Vec::from_iter((0..40).map(|film| Rated { film, stars: (1 + film % 4) as f32 }));
        let (users, random) = ([User { ratings: &ratings, chance: 1.0, last_year: 0.0 }], &mut Seed(1).random());
        let mut example = Example::default();
        for _ in 0..50 {
            example.redraw(&users, random);
            let mut films = Vec::from_iter(example.given().iter().chain(example.hidden()).map(|rated| rated.film));
            films.sort_unstable();
            assert!(films.into_iter().eq(0..40));
            assert!(example.hidden().iter().all(|rated| ratings.contains(rated)));
            assert!(example.given().iter().all(|it| ratings.contains(it) || ratings[it.film as usize].is_like()));
        }
    }
}
