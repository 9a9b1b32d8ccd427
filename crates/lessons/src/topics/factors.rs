//! Matrix factorisation: its dimensions, a viewer's place among them, and one prediction.

use matinee_engine::math::{best_first, mean_and_spread};
use matinee_engine::{Film, ListOptions, Model, Rated, Scored};
use matinee_figures::numbers::{fixed, rounded, shortened};
use matinee_figures::{Axis, Chart, Mark, Point, Series};
use matinee_worker::protocol::{counted, shown};
use maud::{Markup, html};

use super::{NO_STARS, Sections, leading_terms, overfitting};
use crate::article::{Block, Section};
use crate::context::{Context, LIST_LENGTH, round_numbers_to};
use crate::formula::{Expression, Legend};
use crate::markup::{figure, number, prompt, row, table};

pub const IDEA: &str = "Give every film and every viewer a few numbers, learned from the ratings alone, so that \
    multiplying them gives the stars.";
/// Dimensions are described by this many of the most rated films, whose places are the surest.
const KNOWN_FILMS: usize = 300;
const MAIN_DIMENSIONS: usize = 8;
const FILMS_AT_AN_END: usize = 7;
/// An end is named after the genres of this share of the known films.
const END_SHARE: f32 = 0.12;
/// Up to this many ratings are added one by one, and the rest in ever larger steps.
const SINGLE_STEPS: usize = 20;
const LABELLED_RATINGS: usize = 16;
const LONGEST_LABEL: usize = 20;
const SHOWN_TERMS: usize = 6;

struct Dimension {
    column: usize,
    /// Of the known films along it.
    mean: f32,
    spread: f32,
}

struct Space<'a> {
    context: &'a Context<'a>,
    known: Vec<(Film, Vec<f32>)>,
    /// Those on which films differ most come first.
    dimensions: Vec<Dimension>,
}

/// Less the average film's, which is the direction of a viewer's bias.
fn vector(context: &Context, film: Film) -> Vec<f32> {
    let factors = &context.engine.models.factors;
    let own = if factors.vectors.covers(film) { factors.vectors.row(film) } else { factors.common.clone() };
    own.iter().zip(&factors.common).map(|(own, common)| own - common).collect()
}

impl<'a> Space<'a> {
    fn new(context: &'a Context) -> Self {
        let known = Vec::from_iter(context.most_rated(KNOWN_FILMS).iter().map(|&it| (it, vector(context, it))));
        let dimension = |column: usize| {
            let (mean, spread) = mean_and_spread(known.iter().map(|(_, vector)| vector[column]));
            Dimension { column, mean, spread }
        };
        let mut dimensions = Vec::from_iter((0..context.engine.models.factors.vectors.width()).map(dimension));
        dimensions.sort_by(|a, b| b.spread.total_cmp(&a.spread));
        Self { context, known, dimensions }
    }

    /// The known films, from the high end of a dimension to the low one.
    fn along(&self, dimension: usize) -> Vec<Scored> {
        let column = self.dimensions[dimension].column;
        best_first(self.known.iter().map(|(film, vector)| Scored { film: *film, score: vector[column] }))
    }

    /// The genres that are commonest at an end, beside their share of all the known films.
    fn genres(&self, from_the_end: &[Scored]) -> String {
        let catalogue = &self.context.engine.catalogue;
        let share = |list: &[Scored], genre| {
            list.iter().filter(|it| catalogue.genres(it.film).iter().any(|own| own == genre)).count() as f32
                / list.len() as f32
        };
        let end = &from_the_end[..(from_the_end.len() as f32 * END_SHARE).ceil() as usize];
        let excess = |genre| Scored { film: genre as u32, score: share(end, genre) - share(from_the_end, genre) };
        let leading = best_first((0..catalogue.genre_names().len()).map(excess).filter(|it| it.score > 0.0));
        Vec::from_iter(leading.iter().take(2).map(|it| shown(&catalogue.genre_names()[it.film as usize]))).join(", ")
    }

    fn ends(&self, dimension: usize) -> Markup {
        let high = self.along(dimension);
        let end = |name: &str, list: &[Scored]| {
            let line = |it: &Scored| row(it.film, self.context.film_link(it.film), [number(it.score, 2)]);
            let caption = [format!("The {name} end"), self.genres(list)].join(": ");
            table(caption.trim_end_matches(": "), &["Film", "Factor"], list.iter().take(FILMS_AT_AN_END).map(line))
        };
        html! { div.pair { (end("low", &Vec::from_iter(high.iter().rev().copied()))) (end("high", &high)) } }
    }

    /// Films are drawn in standard deviations, which is the scale of a viewer's vector too.
    fn plane(&self, axes: [usize; 2], given: &[Rated], path: &[Vec<f32>]) -> Chart {
        let dimensions = axes.map(|axis| &self.dimensions[axis]);
        let of_film = |vector: &[f32]| dimensions.map(|it| (vector[it.column] - it.mean) / it.spread.max(1e-6));
        let of_viewer = |vector: &Vec<f32>| dimensions.map(|it| vector[it.column]);
        let point = |[x, y]: [f32; 2]| Point::new(x.into(), y.into());
        let mut series = vec![
            Series::new("Well-known films", Mark::Dots, self.known.iter().map(|it| point(of_film(&it.1)))),
            Series::new("The viewer’s path", Mark::Line, path.iter().map(of_viewer).map(point)),
        ];
        series.extend(path.last().map(|now| Series::named_dot("The viewer", Mark::Focus, of_viewer(now))));
        series.extend(given.iter().rev().take(LABELLED_RATINGS).map(|it| {
            let name =
                format!("{} {}★", shortened(&self.context.title(it.film), LONGEST_LABEL), rounded(it.stars.into(), 1));
            Series::named_dot(
                name,
                if it.is_like() { Mark::Label } else { Mark::HollowLabel },
                of_film(&vector(self.context, it.film)),
            )
        }));
        let [x, y] = axes.map(|axis| Axis::linear(format!("Dimension {}, in standard deviations", axis + 1)));
        Chart { x, y, series }
    }

    fn prediction(&self, film: Film) -> (Block, Chart) {
        let (context, factors) = (self.context, &self.context.engine.models.factors);
        let (viewer, own) = (context.engine.fold_in(&context.viewer.taste), vector(context, film));
        let numbered = (1..).zip(&self.dimensions);
        let mut terms: Vec<(usize, _)> =
            numbered.map(|(number, it)| (number, [viewer.vector[it.column], own[it.column]])).collect();
        terms.sort_by(|(_, a), (_, b)| (b[0] * b[1]).abs().total_cmp(&(a[0] * a[1]).abs()));

        let mut legend = Legend::default();
        let biases = legend.value("μ", "the mean of all ratings", factors.mean, 2)
            + legend.value("b_i", "how much better than that the film is rated", factors.biases.get(film), 2)
            + legend.value("b_u", "how generous the viewer is", viewer.bias, 2);
        let (taste, has) =
            (legend.symbol("p_f", "the viewer’s number on a dimension"), legend.symbol("q_f", "the film’s"));
        let product =
            Expression::sum("f", &Vec::from_iter(terms.iter().map(|it| it.1)), |[p, q]| taste.is(p, 2) * has.is(q, 2));
        let formula = legend.worked(
            "stars",
            biases + product,
            html! { "For " (context.cite(film)) ", with all the viewer’s ratings" },
            (factors.stars(&viewer, film), 2),
        );

        let bar = |&(number, [p, q]): &(usize, [f32; 2])| {
            (format!("Dimension {number}: {} × {}", fixed(p.into(), 2), fixed(q.into(), 2)), p * q)
        };
        (formula, leading_terms("Stars", terms.iter().map(bar).collect(), SHOWN_TERMS))
    }
}

fn dimensions(space: &Space) -> Section {
    let (context, count) = (space.context, space.dimensions.len());
    let stops = Vec::from_iter((1..=count.min(MAIN_DIMENSIONS)).map(|number| number as f32));
    let (number, slider) = context.slider(["dimension", "Dimension"], &stops, 1.0);
    let counts = context.engine.manifest.counts;
    let filled = 100.0 * counts.ratings as f64 / (f64::from(counts.users) * f64::from(counts.films)).max(1.0);
    Section::new("dimensions", "Dimensions that nobody named")
        .explain(html! {
            p {
                "Picture a table with a row for each user and a column for each film. Here " (figure(filled, 1))
                "% of its cells hold a rating. Factorisation fills in the rest by supposing that taste is simple: that "
                (count) " numbers for each film, and as many for each user, are enough to explain the whole table."
            }
            p {
                "Nobody says what those " dfn { "factors" } " should mean. They are whatever explains the ratings best, and \
                 the first few often turn out to be something that a film lover can put into words. The genres over the lists \
                 were counted afterwards."
            }
            (prompt("Step through the dimensions. What would you call each end?"))
        })
        .show(slider)
        .show(space.ends(number as usize - 1))
}

fn folding_in(space: &Space) -> Section {
    let (context, ratings) = (space.context, &space.context.viewer.ratings);
    let singles = (0..=ratings.len().min(SINGLE_STEPS)).map(|count| count as f32);
    let stops =
        Vec::from_iter(singles.chain(round_numbers_to(ratings.len() as f32).filter(|&it| it > SINGLE_STEPS as f32)));
    let (count, slider) = context.slider(["ratings", "Ratings given so far"], &stops, ratings.len() as f32);
    let taste = |count: f32| context.viewer.taste_with(ratings[..count as usize].iter().copied());
    let whole_path = || Vec::from_iter(stops.iter().map(|&it| context.engine.fold_in(&taste(it)).vector));
    let path = &context.viewer.caches.path.get_or_init(whole_path)[..stops.partition_point(|&it| it <= count)];
    // The plane is the one in which the viewer ends furthest from the average, so that there is movement to see.
    let (last, mut axes) =
        (context.engine.fold_in(&context.viewer.taste).vector, Vec::from_iter(0..space.dimensions.len()));
    axes.truncate(MAIN_DIMENSIONS);
    axes.sort_by(|&a, &b| last[space.dimensions[b].column].abs().total_cmp(&last[space.dimensions[a].column].abs()));
    let (given, axes) = (&ratings[..count as usize], [axes[0].min(axes[1]), axes[0].max(axes[1])]);
    let best = Scored::films(&context.engine.rank(Model::Factors, &taste(count), &Default::default(), LIST_LENGTH / 2));
    Section::new("viewer", "A viewer is a point among the films")
        .explain(html! {
            p {
                "A new viewer starts near the middle, as an average one. The films stay where they are, and the viewer moves to \
                 wherever explains their ratings best: towards a film that they liked more than expected, and away from one \
                 that they liked less. This is " dfn { "folding in" } ". The picture has the two main dimensions on which \
                 they end up least average. A solid dot is a film that they liked, and a ring one that they did not."
            }
        })
        .show(slider.playable("Add them one by one"))
        .chart("The viewer’s vector, as ratings are added", space.plane(axes, given, path))
        .show(html! {
            p.caption {
                @match given.last() {
                    Some(it) => { "Last added: " (context.cite(it.film)) ", with " (rounded(it.stars.into(), 1)) " stars. " }
                    None => "No ratings yet. ",
                }
                "The highest predictions now:"
            }
            (context.film_list("The highest predictions", &best))
        })
}

fn failures(context: &Context, list: &[Film]) -> Section {
    let recommended = || Scored::films(&context.engine.recommend(&context.viewer.taste, &ListOptions::default()));
    let own = context.viewer.caches.list.get_or_init(recommended);
    let [by_factors, by_app] = [list, own.as_slice()].map(|list| context.median_ratings(list) as usize);
    Section::failures().show(html! {
        ul.failures {
            li {
                b { "Guessing stars is not choosing films. " } "It learns what people give to a film that they chose to watch, \
                 and not what they would choose, so its top ten often holds films that few would pick."
                @if 2 * by_factors < by_app {
                    " Here its median film has " (counted(by_factors, "rating")) ", against " (by_app) " for the app’s own list."
                }
                " See " (context.link("measures", "why the two measures disagree")) "."
            }
            li { b { "It needs several ratings. " } "With one or two the viewer has hardly moved, and the films’ own terms outweigh their taste." }
            li { b { "It is hard to explain. " } "After the first few, the dimensions mean nothing that can be put into words." }
        }
    })
}

pub fn sections(context: &Context) -> Sections {
    if !context.has(Model::Factors) || context.engine.models.factors.vectors.width() < 2 {
        return Err(NO_STARS);
    }
    let (space, list) = (Space::new(context), context.ranked_films(Model::Factors, LIST_LENGTH));
    let film = context.film("film").or(list.first().copied()).unwrap_or(context.viewer.favourite().film);
    let (formula, terms) = space.prediction(film);
    let prediction = Section::new("prediction", "A prediction is one dot product")
        .explain(html! {
            p {
                "On each dimension, multiply the viewer’s number by the film’s, and add them up: that is the "
                dfn { "dot product" } ". Where the two lean the same way the film gains stars, and where they lean apart it \
                 loses some. The " (context.link("ladder", "biases")) " say where to start. The stars that the app shows have a \
                 small learned correction on top."
            }
        })
        .explain(context.film_field("film", "Film", film))
        .explain(formula)
        .chart("The dot product, largest term first", terms);
    let sections = [dimensions(&space), folding_in(&space), prediction];
    Ok(sections.into_iter().chain(overfitting::section(context)).chain([failures(context, &list)]).collect())
}
