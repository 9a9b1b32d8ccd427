//! Charts whose measure runs up the page: histograms, curves and the picture of the matrix.

use matinee_figures::{Chart, Mark};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis_scale::AxisScale;
use super::shapes::{Shape, has_counts, has_many_lines, shapes};
use super::style::{LETTER, ThemeColour, px};
use super::{Drawing, Frame, Spot, named_dots};

const LEFT: f64 = 48.0;
/// A line with more points than this does not mark each.
const FEW_POINTS: usize = 30;
const NAME_HEIGHT: f64 = 15.0;
const WIDTH_PER_TICK: f64 = 42.0;
/// Below 1, so that a sparse cell still shows beside the fullest.
const SHADE_POWER: f64 = 0.4;

pub fn draw(chart: &Chart, width: f64) -> String {
    let (shapes, mark, is_named) = (shapes(chart), chart.series[0].mark, has_many_lines(chart));
    let longest_name = chart.series.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
    let right = if is_named { longest_name as f64 * LETTER + 14.0 } else { 16.0 };
    let (spare_x, spare_y) = match mark {
        Mark::Cells => (0.0, 0.0),
        Mark::Bars => (0.0, 0.04),
        _ => (0.02, 0.06),
    };
    let most_ticks = ((width / WIDTH_PER_TICK) as usize).min(12);
    let across = AxisScale::new(&chart.x, shapes.iter().flat_map(|it| [it.x.0, it.x.1]), spare_x, most_ticks);
    let upward = AxisScale::new(&chart.y, shapes.iter().flat_map(|it| [it.y.0, it.y.1]), spare_y, 7);
    let upward = if has_counts(chart) { upward.in_whole_numbers() } else { upward };
    let upward = if mark == Mark::Cells { upward.reversed() } else { upward };
    let (corner, opposite) = ((across.ends.0, upward.ends.0), (across.ends.1, upward.ends.1));
    let has_named_dots = mark == Mark::Dots && chart.series.iter().any(|it| it.mark.is_named());
    let height = if is_named || has_named_dots || mark == Mark::Cells {
        (width * 0.7).max(380.0)
    } else {
        (width * 0.55).max(260.0)
    };
    let frame = Frame {
        size: (width, height.min(if has_named_dots { 500.0 } else { 440.0 })),
        sides: (LEFT, right),
        across: (&chart.x.label, across),
        upward: (&chart.y.label, upward),
        has_rising_grid: false,
    };
    frame.draw(|drawing| {
        let (origin, far) = (drawing.at(corner.0, corner.1), drawing.at(opposite.0, opposite.1));
        let all: Vec<&[Shape]> = shapes.chunk_by(|a, b| a.series == b.series).collect();
        let draw = |shapes: &&[Shape]| series(drawing, chart, shapes);
        // Of many lines, the first is the one to follow, so it lies on top.
        if is_named {
            all.iter().rev().for_each(draw)
        } else {
            all.iter().for_each(draw)
        }
        drawing.line([origin, (far.0, origin.1)], ThemeColour::Edge.stroke(1.0));
        if mark == Mark::Cells {
            drawing.line([origin, (origin.0, far.1), far, (far.0, origin.1)], ThemeColour::Edge.stroke(1.0));
        }
        if is_named {
            name_lines(drawing, chart, &all, (far.0, origin.1));
        }
        named_dots::draw(drawing, chart, (far.0, origin.1));
    })
}

fn series(drawing: &Drawing, chart: &Chart, shapes: &[Shape]) {
    let index = shapes[0].series;
    let colour = ThemeColour::of_series(chart, index);
    let centre = |shape: &Shape| drawing.at(shape.point.x, shape.point.y);
    let corners = |shape: &Shape| [drawing.at(shape.x.0, shape.y.1), drawing.at(shape.x.1, shape.y.0)];
    match chart.series[index].mark {
        Mark::Bars | Mark::Waterfall => {
            for [top, bottom] in shapes.iter().map(corners) {
                let gap = ((bottom.0 - top.0) / 14).max(1);
                let height = (bottom.1 - top.1).max(px(1.0));
                drawing.fill([(top.0 + gap, bottom.1 - height), (bottom.0 - gap, bottom.1)], colour.rgb().into());
            }
        }
        Mark::Cells => {
            let shade = |shape: &Shape| shape.point.extra.value().unwrap_or(1.0);
            let strongest = shapes.iter().map(shade).fold(f64::MIN_POSITIVE, f64::max);
            for shape in shapes {
                let strength = ((shade(shape) / strongest).powf(SHADE_POWER) * 100.0).round() / 100.0;
                drawing.fill(
                    [drawing.at(shape.x.0, shape.y.0), drawing.at(shape.x.1, shape.y.1)],
                    colour.rgb().mix(strength),
                );
            }
        }
        Mark::Label | Mark::Focus | Mark::HollowLabel => {}
        // As in the legend.
        Mark::Dots if index == 1 => shapes.iter().for_each(|it| drawing.dot(centre(it), 3.0, colour.stroke(0.75))),
        Mark::Dots => shapes.iter().for_each(|it| drawing.dot(centre(it), 2.5, colour.rgb().mix(0.5).filled())),
        Mark::Line => {
            let weight = if !has_many_lines(chart) {
                2.25
            } else if index == 0 {
                3.5
            } else {
                1.5
            };
            drawing.line(Vec::from_iter(shapes.iter().map(centre)), colour.stroke(weight));
            for shape in shapes.iter().filter(|_| shapes.len() <= FEW_POINTS) {
                drawing.line(corners(shape), colour.stroke(1.25));
                drawing.dot(centre(shape), weight + 0.75, colour.rgb().filled());
            }
        }
    }
}

/// Each name stands as near to its line's end as the others allow, and no lower than `foot`.
fn name_lines(drawing: &Drawing, chart: &Chart, lines: &[&[Shape]], foot: Spot) {
    let end = |line: &&[Shape]| line.last().map(|it| (drawing.at(it.point.x, it.point.y), it.series));
    let mut ends: Vec<(Spot, usize)> = lines.iter().filter_map(end).collect();
    ends.sort_by_key(|&((_, y), _)| y);
    let mut above = 0;
    for (place, &(end, series)) in ends.iter().enumerate() {
        let lowest = foot.1 - px(NAME_HEIGHT * (ends.len() - 1 - place) as f64);
        above = end.1.max(above + px(NAME_HEIGHT)).min(lowest);
        let colour = ThemeColour::of_series(chart, series);
        drawing.line([end, (foot.0 + px(9.0), above)], colour.stroke(0.75));
        drawing.write(&chart.series[series].name, (foot.0 + px(12.0), above), colour, HPos::Left);
    }
}
