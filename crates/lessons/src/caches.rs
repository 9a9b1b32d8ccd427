//! What is too slow to work out again at each step of a slider.

use std::cell::{OnceCell, RefCell};

use matinee_engine::models::panel::Cell;
use matinee_engine::{Film, Model};
use matinee_figures::Series;

use crate::factorisation::{Epoch, SmallSet};
use crate::term_index::TermIndex;
use crate::viewers::Viewer;

/// What depends on the pack alone.
#[derive(Default)]
pub struct Caches {
    pub samples: OnceCell<Vec<Viewer>>,
    /// The whole catalogue.
    pub most_rated: OnceCell<Vec<Film>>,
    pub terms: OnceCell<TermIndex>,
    /// The film that each is compared with, until another is chosen.
    pub counterparts: Keyed<Film, Option<Film>>,
    pub small_set: OnceCell<SmallSet>,
    /// By their penalty.
    pub trainings: Keyed<f32, Vec<Epoch>>,
    pub ladder_rows: OnceCell<Vec<Vec<Cell>>>,
    pub film_clusters: OnceCell<Vec<Option<u8>>>,
}

/// What depends on a viewer too.
#[derive(Default)]
pub struct ViewerCaches {
    /// By the model and their length.
    pub rankings: Keyed<(Model, usize), Vec<Film>>,
    /// The app's own.
    pub list: OnceCell<Vec<Film>>,
    pub lists_without_hidden_likes: Keyed<Model, Vec<Film>>,
    pub candidate_count: OnceCell<usize>,
    /// The most liked films, and how many of them are in the top ten at each `k`.
    pub sameness: OnceCell<(Vec<Film>, Series)>,
    /// The viewer's factors as their ratings are added.
    pub path: OnceCell<Vec<Vec<f32>>>,
    /// The well-known film with the most rated ones in its cluster.
    pub best_informed: OnceCell<Option<Film>>,
}

/// A value for each of a few keys.
pub struct Keyed<K, V>(RefCell<Vec<(K, V)>>);

impl<K, V> Default for Keyed<K, V> {
    fn default() -> Self {
        Self(RefCell::new(Vec::new()))
    }
}

impl<K: PartialEq, V: Clone> Keyed<K, V> {
    pub fn get_or_init(&self, key: K, make: impl FnOnce() -> V) -> V {
        if let Some((_, value)) = self.0.borrow().iter().find(|it| it.0 == key) {
            return value.clone();
        }
        let value = make();
        self.0.borrow_mut().push((key, value.clone()));
        value
    }
}
