use matinee_engine::pack::{Part, Stage};
use serde::{Deserialize, Serialize};

/// The best known films, laid out by taste.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FilmMap {
    /// In catalogue order, from the first film on.
    pub places: Vec<Place>,
    /// Largest first.
    pub clusters: Vec<Cluster>,
}

/// In a square that is [`FilmMap::SIDE`] wide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub x: u16,
    pub y: u16,
    pub radius: u16,
    pub cluster: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cluster {
    pub name: String,
    /// The most distinctive first.
    pub keywords: Vec<String>,
}

impl FilmMap {
    pub const SIDE: u16 = 16_000;
    /// As many as there are colours to tell apart.
    pub const MOST_CLUSTERS: usize = 14;
}

impl Part for FilmMap {
    const NAME: &'static str = "lab-map";
    const STAGE: Stage = Stage::WhenShown;

    fn is_sound(&self, films: usize) -> bool {
        self.places.len() <= films
            && self.clusters.len() <= Self::MOST_CLUSTERS
            && self.places.iter().all(|place| usize::from(place.cluster) < self.clusters.len())
    }
}
