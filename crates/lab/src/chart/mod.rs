//! Draws a chart as SVG for the width that it will have, so that its text is the same size on any screen.

mod axis_scale;
mod named_dots;
mod rows;
mod shapes;
mod style;
mod upright;

use matinee_figures::{Chart, Ticks};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use axis_scale::AxisScale;
pub use shapes::{has_many_lines, keyed_series};
pub use style::ThemeColour;
use style::px;

const TOP: f64 = 30.0;
const BOTTOM: f64 = 46.0;
const LEAST_WIDTH: f64 = 240.0;

type Spot = (i32, i32);

/// A drawing with its axes in place.
struct Drawing<'a> {
    page: DrawingArea<SVGBackend<'a>, Shift>,
    plot: DrawingArea<SVGBackend<'a>, Cartesian2d<AxisScale, AxisScale>>,
}

struct Frame<'a> {
    size: (f64, f64),
    /// The room to the left and to the right of the plot.
    sides: (f64, f64),
    across: (&'a str, AxisScale),
    upward: (&'a str, AxisScale),
    /// Whether grid lines rise from the lower axis, or run from the left one.
    has_rising_grid: bool,
}

const IN_MEMORY: &str = "drawing into a string cannot fail";

impl Frame<'_> {
    fn draw(self, marks: impl FnOnce(&Drawing)) -> String {
        let mut svg = String::new();
        {
            let size = (px(self.size.0) as u32, px(self.size.1) as u32);
            let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            let mut axes = ChartBuilder::on(&page)
                .margin_top(px(TOP))
                .margin_right(px(self.sides.1))
                .x_label_area_size(px(BOTTOM))
                .y_label_area_size(px(self.sides.0))
                .build_cartesian_2d(self.across.1, self.upward.1)
                .expect(IN_MEMORY);
            let mut mesh = axes.configure_mesh();
            if self.has_rising_grid { mesh.disable_y_mesh() } else { mesh.disable_x_mesh() }
                .light_line_style(TRANSPARENT)
                .bold_line_style(ThemeColour::Rule.stroke(1.0))
                .axis_style(TRANSPARENT)
                .set_all_tick_mark_size(px(4.0))
                .label_style(ThemeColour::Faint.text(HPos::Center))
                .draw()
                .expect(IN_MEMORY);
            let drawing = Drawing { plot: axes.plotting_area().clone(), page };
            let middle = (self.sides.0 + self.size.0 - self.sides.1) / 2.0;
            drawing.write(self.across.0, (px(middle), px(self.size.1 - 9.0)), ThemeColour::Text, HPos::Center);
            drawing.write(self.upward.0, (0, px(9.0)), ThemeColour::Text, HPos::Left);
            marks(&drawing);
        }
        style::themed(&svg)
    }
}

impl Drawing<'_> {
    fn at(&self, across: f64, upward: f64) -> Spot {
        self.plot.map_coordinate(&(across, upward))
    }

    fn write(&self, text: &str, at: Spot, colour: ThemeColour, side: HPos) {
        self.page.draw(&Text::new(text, at, colour.text(side))).expect(IN_MEMORY);
    }

    fn fill(&self, corners: [Spot; 2], colour: RGBAColor) {
        self.page.draw(&Rectangle::new(corners, colour.filled())).expect(IN_MEMORY);
    }

    fn line(&self, spots: impl Into<Vec<Spot>>, style: ShapeStyle) {
        self.page.draw(&PathElement::new(spots.into(), style)).expect(IN_MEMORY);
    }

    fn dot(&self, at: Spot, radius: f64, style: ShapeStyle) {
        self.page.draw(&Circle::new(at, px(radius), style)).expect(IN_MEMORY);
    }
}

/// `width` is in CSS pixels.
pub fn svg(chart: &Chart, width: f64) -> String {
    let width = width.max(LEAST_WIDTH);
    match &chart.x.ticks {
        Ticks::Rows(names) => rows::draw(chart, names, width),
        _ => upright::draw(chart, width),
    }
}

#[cfg(test)]
mod tests {
    use matinee_figures::{Axis, Mark, Point};

    use super::*;

    #[test]
    fn a_chart_has_both_labels_no_fixed_colour_and_no_markup_from_its_data() {
        let bars = Chart::bars("Film", Axis::linear("Ratings"), [("<img> \"#000000\"".to_owned(), 3.0)]);
        let drawn = svg(&bars, 358.0);
        assert!(["Film", "Ratings", "&lt;img&gt;", "var(--tone-0)"].iter().all(|it| drawn.contains(it)), "{drawn}");
        assert!(!drawn.contains("<img") && !drawn.contains("\"#"), "{drawn}");
    }

    #[test]
    fn counts_have_no_decimals_however_small() {
        let drawn = svg(&Chart::bars("Model", Axis::linear("Found"), [("a".into(), 1.0), ("b".into(), 0.0)]), 600.0);
        let texts = drawn.lines().filter(|line| !line.starts_with('<'));
        assert_eq!(Vec::from_iter(texts.filter(|it| it.starts_with(['0', '1']))), ["0", "1", "1", "0"]);
    }

    #[test]
    fn a_lone_point_can_be_drawn_with_any_mark_on_any_axis() {
        for ticks in [Ticks::Linear, Ticks::Logarithmic, Ticks::Years, Ticks::Shares] {
            for mark in [Mark::Bars, Mark::Waterfall, Mark::Line, Mark::Dots, Mark::Cells] {
                let chart =
                    Chart::single(Axis::new("x", ticks.clone()), Axis::linear("y"), mark, [Point::new(1.0, 0.0)]);
                assert!(svg(&chart, 0.0).contains("var(--tone-0)"), "{ticks:?} {mark:?}");
            }
        }
    }
}
