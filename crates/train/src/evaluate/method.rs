use matinee_engine::{Engine, Film, ListOptions, Model, Scored};

use crate::visitors::Visit;

/// A row of the evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A model's plain ranking, and its stars.
    Model(Model),
    /// The list that the app shows: the default ranking after its second stage.
    ForYou,
    /// Factors trained by SGD, which do not ship.
    Sgd,
}

impl Method {
    pub fn all() -> impl Iterator<Item = Self> {
        let single_models = Model::ALL.into_iter().filter(|&model| model != Model::Hybrid);
        single_models.map(Self::Model).chain([Self::Sgd, Self::Model(Model::Hybrid), Self::ForYou])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Model(model) => model.name(),
            Self::ForYou => "for-you",
            Self::Sgd => "sgd",
        }
    }

    /// The same words as the app's.
    pub fn label(self) -> String {
        match self {
            Self::Model(model) => model.to_string(),
            Self::ForYou => "For you".into(),
            Self::Sgd => "SGD factors".into(),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|method| method.name().eq_ignore_ascii_case(name))
    }

    /// The model that answers for it in the engine.
    pub fn model(self) -> Model {
        match self {
            Self::Model(model) => model,
            Self::ForYou => Model::Hybrid,
            Self::Sgd => Model::Factors,
        }
    }

    pub fn predicts_stars(self) -> bool {
        self != Self::ForYou && self.model().predicts_stars()
    }

    pub fn list(self, engine: &Engine, visit: &Visit, count: usize) -> Vec<Film> {
        let list = match self {
            Self::ForYou => engine.recommend(
                &visit.taste,
                &ListOptions { filter: visit.filter.clone(), count, ..ListOptions::default() },
            ),
            _ => engine.rank(self.model(), &visit.taste, &visit.filter, count),
        };
        Scored::films(&list)
    }
}
