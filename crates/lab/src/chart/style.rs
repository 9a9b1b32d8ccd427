//! Colours and sizes. Plotters knows only RGB and whole pixels, so it draws enlarged and in stand-in colours, which
//! become the style sheet's variables. One drawing then serves both themes.

use matinee_figures::{Chart, FilmMap, Mark};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::shapes::keyed_series;

const ENLARGEMENT: f64 = 4.0;
const TEXT_PIXELS: f64 = 13.0;
/// Plotters divides a font's size by this when it writes SVG.
const PLOTTERS_EM: f64 = 1.24;
/// A generous mean width of a letter, in pixels.
pub const LETTER: f64 = 6.4;
const STEPS: usize = 6;
/// How an attribute with a stand-in colour starts. They differ only in their blue.
const STAND_IN: &str = "\"#0000";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ThemeColour {
    Text,
    Faint,
    Edge,
    Rule,
    /// One of a set of colours that are told apart.
    Tone(usize),
    /// One of a set of colours that are in order.
    Step(usize),
}

impl ThemeColour {
    pub fn of_series(chart: &Chart, series: usize) -> Self {
        let count = keyed_series(chart).len();
        match [chart.series[0].mark, chart.series[count - 1].mark] {
            _ if series >= count => Self::Text,
            [Mark::Bars, _] if count > 1 => Self::Step(series * (STEPS - 1) / (count - 1)),
            // A line through a cloud of dots takes the leading colour.
            [Mark::Dots, Mark::Line] => Self::Tone(count - 1 - series),
            _ => Self::Tone(series % FilmMap::MOST_CLUSTERS),
        }
    }

    pub fn variable(self) -> String {
        match self {
            Self::Text => "--ink".into(),
            Self::Faint => "--faint".into(),
            Self::Edge => "--edge".into(),
            Self::Rule => "--rule".into(),
            Self::Tone(tone) => format!("--tone-{tone}"),
            Self::Step(step) => format!("--step-{step}"),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let series = (0..FilmMap::MOST_CLUSTERS).map(Self::Tone).chain((0..STEPS).map(Self::Step));
        [Self::Text, Self::Faint, Self::Edge, Self::Rule].into_iter().chain(series)
    }

    pub fn rgb(self) -> RGBColor {
        RGBColor(0, 0, Self::all().position(|colour| colour == self).unwrap_or(0) as u8)
    }

    pub fn stroke(self, pixels: f64) -> ShapeStyle {
        self.rgb().stroke_width(px(pixels) as u32)
    }

    pub fn text(self, side: HPos) -> TextStyle<'static> {
        let font = FontDesc::new(FontFamily::SansSerif, TEXT_PIXELS * ENLARGEMENT * PLOTTERS_EM, FontStyle::Normal);
        font.color(&self.rgb()).pos(Pos::new(side, VPos::Center))
    }
}

/// CSS pixels in the drawing's units.
pub fn px(pixels: f64) -> i32 {
    (pixels * ENLARGEMENT).round() as i32
}

/// Plotters escapes quotation marks in text, so only attributes can match.
pub fn themed(svg: &str) -> String {
    let replacement = |it: ThemeColour| (format!("{:02X}\"", it.rgb().2), format!("\"var({})\"", it.variable()));
    let replacements = Vec::from_iter(ThemeColour::all().map(replacement));
    let mut pieces = svg.split(STAND_IN);
    let mut themed = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match replacements.iter().find(|(blue, _)| piece.starts_with(blue.as_str())) {
            Some((blue, variable)) => themed.extend([variable.as_str(), &piece[blue.len()..]]),
            None => themed.extend([STAND_IN, piece]),
        }
    }
    themed
}
