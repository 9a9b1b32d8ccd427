use matinee_engine::pack::{Part, Stage};
use serde::{Deserialize, Serialize};

use crate::{Chart, Table};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Names its element and its download.
    pub id: String,
    pub title: String,
    /// One sentence on how to read it or, where there are no views, on why it is left out.
    pub reading: String,
    /// The reader chooses one at a time.
    pub views: Vec<View>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub name: String,
    pub plot: Plot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Plot {
    Chart(Chart),
    Table(Table),
    /// A table of names and numbers, set large.
    Counts(Table),
}

impl Plot {
    pub fn table(&self) -> Table {
        match self {
            Self::Chart(chart) => chart.table(),
            Self::Table(table) | Self::Counts(table) => table.clone(),
        }
    }

    fn is_sound(&self) -> bool {
        match self {
            Self::Chart(chart) => chart.is_sound(),
            Self::Table(table) | Self::Counts(table) => table.is_sound(),
        }
    }
}

impl Figure {
    /// A figure that is left out for this `reason`, until it is given something to show.
    pub fn new(id: &str, title: impl Into<String>, reason: &str) -> Self {
        Self { id: id.into(), title: title.into(), reading: reason.into(), views: Vec::new() }
    }

    /// Plots without any points are passed over.
    #[must_use]
    pub fn plots(self, reading: &str, plots: impl IntoIterator<Item = (String, Plot)>) -> Self {
        let sound = plots.into_iter().filter(|(_, plot)| plot.is_sound());
        let views: Vec<View> = sound.map(|(name, plot)| View { name, plot }).collect();
        if views.is_empty() { self } else { Self { reading: reading.into(), views, ..self } }
    }

    #[must_use]
    pub fn charts(self, reading: &str, charts: impl IntoIterator<Item = (impl Into<String>, Chart)>) -> Self {
        self.plots(reading, charts.into_iter().map(|(name, chart)| (name.into(), Plot::Chart(chart))))
    }

    #[must_use]
    pub fn chart(self, reading: &str, chart: impl Into<Option<Chart>>) -> Self {
        self.charts(reading, chart.into().map(|chart| ("", chart)))
    }
}

macro_rules! figures_part {
    ($type:ident, $name:literal) => {
        /// The figures of one page of the Lab.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $type(pub Vec<Figure>);

        impl Part for $type {
            const NAME: &'static str = $name;
            const STAGE: Stage = Stage::WhenShown;

            fn is_sound(&self, _: usize) -> bool {
                self.0.iter().flat_map(|figure| &figure.views).all(|view| view.plot.is_sound())
            }
        }
    };
}

figures_part!(DataFigures, "lab-data");
figures_part!(ModelFigures, "lab-models");
figures_part!(BiasFigures, "lab-bias");
