//! Films as unit vectors of what they are about and who made them.

use serde::{Deserialize, Serialize};

use super::Recommender;
use crate::math::{Query, Scored, Vectors, add_scaled, dot, normalise};
use crate::pack::Part;
use crate::{Catalogue, Engine, Film, Filter, GenreSet, Rated, Taste};

/// Below this cosine, a film is not called similar.
pub const SIMILARITY_FLOOR: f32 = 0.1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Content {
    /// A film past the last row is known by its genres alone.
    pub films: Vectors,
    /// One row per genre, in the same space.
    pub genres: Vectors,
}

impl Part for Content {
    const NAME: &'static str = "content";

    fn is_sound(&self, films: usize) -> bool {
        self.films.len() <= films && (self.genres.is_empty() || self.genres.width() == self.films.width())
    }
}

impl Content {
    fn of_genres(&self, genres: GenreSet) -> Vec<f32> {
        let mut vector = vec![0.0; self.films.width()];
        genres.iter().for_each(|genre| self.genres.add_row(&mut vector, 1.0, genre as u32));
        normalise(&mut vector);
        vector
    }

    pub fn vector(&self, catalogue: &Catalogue, film: Film) -> Vec<f32> {
        if self.films.covers(film) { self.films.row(film) } else { self.of_genres(catalogue.genres(film)) }
    }

    pub fn similarity(&self, catalogue: &Catalogue, first: Film, second: Film) -> f32 {
        if self.films.covers(first.max(second)) {
            self.films.dot_rows(first, second)
        } else {
            dot(&self.vector(catalogue, first), &self.vector(catalogue, second))
        }
    }

    /// The unit vector in the direction of the mean of the likes and the picked genres.
    pub fn profile(&self, catalogue: &Catalogue, taste: &Taste) -> Vec<f32> {
        let mut sum = vec![0.0; self.films.width()];
        for Rated { film, .. } in taste.likes() {
            if self.films.covers(film) {
                self.films.add_row(&mut sum, 1.0, film);
            } else {
                add_scaled(&mut sum, 1.0, &self.of_genres(catalogue.genres(film)));
            }
        }
        taste.genres().iter().for_each(|genre| self.genres.add_row(&mut sum, 1.0, genre as u32));
        normalise(&mut sum);
        sum
    }
}

impl Recommender for Content {
    const ID: &str = "content";
    const LABEL: &str = "Similar stories and makers";
    const METHOD: &str = "content";
    const PARTS: &[&str] = &[Self::NAME];

    fn is_offered(engine: &Engine) -> bool {
        !engine.models.content.films.is_empty()
    }

    fn rank(engine: &Engine, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
        let content = &engine.models.content;
        let profile = Query::new(&content.profile(&engine.catalogue, taste));
        let mut list = content.films.top(&profile, count, engine.admitter(taste, filter));
        list.retain(|scored| scored.score >= SIMILARITY_FLOOR);
        list
    }

    fn contribution(engine: &Engine, like: Rated, film: Film) -> f32 {
        engine.models.content.similarity(&engine.catalogue, like.film, film)
    }
}
