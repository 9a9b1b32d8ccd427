//! The one table of models, and the questions that go through it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::recommender::{Predictor, Recommender};
use super::{biases, chart, spectral};
use crate::pack::{PackError, Part, PartEntry, decode};
use crate::{Engine, Film, Filter, Rated, Scored, Taste};

/// Hands the table to a macro. A line names a model, the type that is its [`Recommender`], and the field of [`Models`]
/// that holds it, if it is a part of the pack. The trainer takes the same table, so a part that it cannot fit does not
/// compile.
#[macro_export]
macro_rules! with_model_table {
    ($then:ident) => {
        $then! {
            models {
                Hybrid: super::Hybrid, in hybrid;
                Chart: chart::WeightedRating;
                Content: super::Content, in content;
                UserKnn: super::Panel, in panel;
                Biases: super::Biases, in biases;
                Factors: super::Factors, in factors;
                Spectral: super::Spectral, in spectral;
                SpectralUsers: spectral::UserClusters;
                Ease: super::Ease, in ease;
                Autoencoder: super::Autoencoder, in autoencoder;
            }
            supporting_parts {
                super::Audience, in audience;
                super::Refiner, in refiner;
            }
        }
    };
}

/// Each method is a `match` of its own, so that a program that only shows the names links none of the scoring.
macro_rules! define_models {
    (
        models { $($model:ident: $type:ty $(, in $field:ident)?;)* }
        supporting_parts { $($part_type:ty, in $part:ident;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Model { $($model),* }

        /// The fitted parts of a pack. Each is empty until loaded, and where the data could not support it.
        #[derive(Clone, Debug, Default)]
        pub struct Models {
            $($(pub $field: $type,)?)*
            $(pub $part: $part_type,)*
        }

        impl Models {
            /// Ignores a part that is no model's.
            pub(crate) fn load(&mut self, entry: &PartEntry, bytes: &[u8], films: usize) -> Result<(), PackError> {
                match entry.name.as_str() {
                    $($(<$type>::NAME => self.$field = decode(entry, bytes, films)?,)?)*
                    $(<$part_type>::NAME => self.$part = decode(entry, bytes, films)?,)*
                    _ => {}
                }
                Ok(())
            }
        }

        impl Model {
            pub const ALL: [Self; [$(Self::$model),*].len()] = [$(Self::$model),*];

            /// See [`Recommender::ID`].
            pub fn name(self) -> &'static str {
                match self { $(Self::$model => <$type>::ID),* }
            }

            /// See [`Recommender::LABEL`].
            pub fn label(self) -> &'static str {
                match self { $(Self::$model => <$type>::LABEL),* }
            }

            /// See [`Recommender::METHOD`].
            pub fn method(self) -> &'static str {
                match self { $(Self::$model => <$type>::METHOD),* }
            }

            /// See [`Recommender::PARTS`].
            pub fn parts(self) -> &'static [&'static str] {
                match self { $(Self::$model => <$type>::PARTS),* }
            }

            /// The others only put films in order.
            pub fn predicts_stars(self) -> bool {
                match self { $(Self::$model => const { <$type>::STARS.is_some() }),* }
            }

            fn predictor(self) -> Option<Predictor> {
                match self { $(Self::$model => <$type>::STARS),* }
            }
        }

        impl Engine {
            /// Whether the loaded pack has what the model needs, or has it among its [`Self::missing_parts`].
            pub fn offers(&self, model: Model) -> bool {
                self.missing_parts(model).next().is_some() || match model { $(Model::$model => <$type>::is_offered(self)),* }
            }

            fn ranked_by(&self, model: Model, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
                match model { $(Model::$model => <$type as Recommender>::rank(self, taste, filter, count)),* }
            }

            pub(crate) fn contribution(&self, model: Model, like: Rated, film: Film) -> f32 {
                match model { $(Model::$model => <$type>::contribution(self, like, film)),* }
            }
        }
    };
}

with_model_table!(define_models);

impl Model {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|model| model.name().eq_ignore_ascii_case(name))
    }
}

/// The first in the table.
impl Default for Model {
    fn default() -> Self {
        Self::ALL[0]
    }
}

/// "People like you (user-user)"
impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ({})", self.label(), self.method())
    }
}

impl Engine {
    /// Whether the pack can predict stars: its data had more than one grade of rating.
    pub fn has_stars(&self) -> bool {
        self.manifest.scale.is_graded() && self.offers(Model::Biases)
    }

    /// A model's plain ranking. Where it has too few films to speak of, the best known of the rest follow.
    pub fn rank(&self, model: Model, taste: &Taste, filter: &Filter, count: usize) -> Vec<Scored> {
        let (admits, count) = (self.admitter(taste, filter), count.min(self.catalogue.len()));
        let mut list = self.ranked_by(model, taste, filter, count);
        if list.len() < count {
            let score = list.last().map_or(0.0, |last| last.score.min(0.0));
            let mut listed = Scored::films(&list);
            listed.sort_unstable();
            let rest = self.catalogue.films().filter(|&film| admits(film) && listed.binary_search(&film).is_err());
            list.extend(rest.take(count - listed.len()).map(|film| Scored { film, score }));
        }
        list
    }

    /// The stars that the visitor would give each film. A model that only ranks answers with the biases.
    pub fn predict(&self, model: Model, taste: &Taste, films: &[Film]) -> Vec<f32> {
        let stars = model.predictor().unwrap_or(biases::stars)(self, taste, films);
        stars.into_iter().map(|stars| self.manifest.scale.clamp_stars(stars)).collect()
    }

    /// The stars for a film of which the pack knows nothing.
    pub fn predict_unknown(&self, taste: &Taste) -> f32 {
        self.manifest.scale.clamp_stars(self.models.biases.mean + self.models.biases.visitor(taste))
    }
}
