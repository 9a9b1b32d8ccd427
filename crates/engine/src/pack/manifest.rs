use serde::{Deserialize, Serialize};

use super::PackError;
use crate::{Film, Scale};

pub const MANIFEST_FILE: &str = "manifest.json";
/// Raised only when an older reader could not use the pack at all.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub name: String,
    /// What the site is called, if not "Matinee".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site_name: Option<String>,
    pub credit: String,
    pub terms: String,
    pub counts: Counts,
    pub scale: Scale,
    /// Half of the ratings are of films from before this year. The networks count years from it.
    #[serde(default = "super::upgrade::unstated_median_year")]
    pub median_year: u16,
    /// The panel holds single users' ratings, not group averages.
    pub ratings_published: bool,
    /// In the order in which they must be loaded.
    pub parts: Vec<PartEntry>,
}

/// What the models were fitted on, after anything was withheld.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub films: u32,
    pub users: u32,
    pub ratings: u64,
}

/// When a part is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// The catalogue's head.
    FirstScreen,
    /// Only in a large pack: more of the catalogue, with small facts and models for it, which the later ones replace.
    Preview,
    /// The rest of the catalogue, and its facts.
    Catalogue,
    Models,
    /// Overviews, posters, the Lab's figures, and models that the default list does not read.
    #[serde(other)]
    WhenShown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartEntry {
    /// Says what the part holds. Several parts share a name where each holds a run of films.
    pub name: String,
    pub version: u32,
    pub stage: Stage,
    pub file: String,
    pub bytes: u64,
    pub hash: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub films: Option<std::ops::Range<Film>>,
}

impl Manifest {
    /// Inline, to share its JSON reader with the profile's in the download.
    #[inline]
    pub fn parse(bytes: &[u8]) -> Result<Self, PackError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let unreadable = |_| PackError::Damaged(format!("{MANIFEST_FILE} cannot be read"));
        let Version { format } = serde_json::from_slice(bytes).map_err(unreadable)?;
        if format > FORMAT {
            return Err(PackError::Newer(format!("format {format}; this version reads {FORMAT}")));
        }
        let manifest: Self = serde_json::from_slice(bytes).map_err(unreadable)?;
        if let Some(part) = manifest.parts.iter().find(|part| !super::is_part_file(&part.file)) {
            return Err(PackError::Damaged(format!("{:?} is not the name of a part", part.file)));
        }
        if manifest.scale.min > manifest.scale.max {
            return Err(PackError::Damaged(format!("{MANIFEST_FILE} has its rating scale upside down")));
        }
        if !manifest.parts.iter().any(|part| part.stage == Stage::FirstScreen) {
            return Err(PackError::Damaged(format!("{MANIFEST_FILE} names no catalogue")));
        }
        Ok(manifest)
    }

    /// The parts of every stage up to and including `stage`, in loading order.
    pub fn parts_through(&self, stage: Stage) -> impl Iterator<Item = &PartEntry> {
        self.parts.iter().filter(move |part| part.stage <= stage)
    }

    /// The first stage that gives personal lists.
    pub fn list_stage(&self) -> Stage {
        if self.parts.iter().any(|part| part.stage == Stage::Preview) { Stage::Preview } else { Stage::Models }
    }

    pub fn parts_named(&self, name: &str) -> impl Iterator<Item = &PartEntry> {
        self.parts.iter().filter(move |part| part.name == name)
    }
}
