//! What the Lab's map and figures need. Its lessons have a worker of their own.

use matinee_engine::{Film, ListOptions, Scored};

use super::View;
use crate::protocol::PartLocation;

impl View<'_> {
    pub fn locate_part(self, name: &str) -> Option<PartLocation> {
        let part = self.pack.engine.manifest.parts_named(name).next()?;
        Some(PartLocation {
            file: part.file.clone(),
            version: part.version,
            bytes: part.bytes,
            hash: part.hash.clone(),
        })
    }

    pub fn top_ten(self) -> Vec<Film> {
        Scored::films(&self.pack.engine.recommend(&self.matched.taste, &ListOptions::default()))
    }
}
