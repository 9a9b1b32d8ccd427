//! "In the mood for": genres and moods that lead tonight's list. Unlike a filter, they never leave it short.

use crate::words::printable;
use crate::{Engine, Film, GenreSet, Taste};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mood {
    genres: GenreSet,
    /// Positions among the names of [`crate::Facts::moods`].
    moods: Vec<u32>,
}

impl Mood {
    /// Takes the name of a genre or a mood, in any letter case. False if the pack has neither.
    #[inline]
    pub fn add(&mut self, Engine { catalogue, facts, .. }: &Engine, name: &str) -> bool {
        let is_named = |other: &str| printable(other).eq_ignore_ascii_case(name.trim());
        let genre = catalogue.genre_names().iter().position(|genre| is_named(genre));
        let mood = facts.moods.names.iter().position(is_named).filter(|_| genre.is_none());
        self.genres = self.genres.iter().chain(genre).collect();
        self.moods.extend(mood.map(|mood| mood as u32));
        genre.or(mood).is_some()
    }

    /// A point for one of the genres, and a point for one of the moods.
    pub fn fit(&self, Engine { catalogue, facts, .. }: &Engine, film: Film) -> u8 {
        let has_mood = facts.moods.films.row(film as usize).iter().any(|mood| self.moods.contains(mood));
        u8::from(catalogue.genres(film).intersects(self.genres)) + u8::from(has_mood)
    }

    /// The taste with tonight's genres picked, so that a plain comedy comes before a film that is a comedy too.
    pub fn tilted(&self, taste: &Taste) -> Taste {
        taste.clone().with_genres(taste.genres().union(self.genres))
    }

    /// The films that fit best come first. Those that fit alike are in the order that `list` gives for a taste and a count.
    pub fn lead<T>(
        &self,
        engine: &Engine,
        taste: &Taste,
        count: usize,
        list: &dyn Fn(&Taste, usize) -> Vec<T>,
    ) -> Vec<T> {
        let best_fit = u8::from(!self.genres.is_empty()) + u8::from(!self.moods.is_empty());
        if best_fit == 0 {
            return list(taste, count);
        }
        let mut films = Vec::new();
        for fit in (0..=best_fit).rev() {
            if films.len() < count {
                films.extend(list(&self.open_only_to(engine, taste, fit), count - films.len()));
            }
        }
        films
    }

    fn open_only_to(&self, engine: &Engine, taste: &Taste, fit: u8) -> Taste {
        self.tilted(taste).hiding(engine.catalogue.films().filter(|&film| self.fit(engine, film) != fit))
    }
}
