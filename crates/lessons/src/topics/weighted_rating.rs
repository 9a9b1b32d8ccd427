//! The weighted rating.

use matinee_engine::math::top;
use matinee_engine::models::{Chart as Weighing, ChartOptions};
use matinee_engine::words::grouped;
use matinee_engine::{Film, Filter, Scored};
use matinee_figures::numbers::fixed;
use matinee_figures::{Axis, Chart, Mark, Point, Series, Ticks};
use matinee_worker::protocol::counted;
use maud::{Markup, html};

use super::{NO_STARS, Sections};
use crate::article::{Block, Section};
use crate::context::{Context, LIST_LENGTH, round_numbers_to};
use crate::formula::{Legend, var};
use crate::markup::{cell, figure, leading_to, number, prompt, row, table};

pub const IDEA: &str = "Recommend what everyone rates highly, but do not believe a film that has only a few votes.";
const PLAIN_LEADERS: usize = 5;
const MOST_DOTS: usize = 260;

/// Every film's score at one value of `m`.
struct Ranking<'a> {
    context: &'a Context<'a>,
    weighing: Weighing,
    /// Zero for a film without votes.
    means: Vec<f32>,
    scores: Vec<f32>,
}

impl Ranking<'_> {
    fn best(&self, by: &[f32], count: usize) -> Vec<Film> {
        Scored::films(&top(by, count, |film| self.context.ratings_of(film) > 0))
    }

    fn place(&self, film: Film) -> usize {
        let own = self.scores[film as usize];
        let is_ahead = |&(other, &score): &(Film, &f32)| score > own || score == own && other < film;
        1 + (0..).zip(&self.scores).filter(is_ahead).filter(|it| self.context.ratings_of(it.0) > 0).count()
    }

    fn table(&self, caption: &str, listed: &[Film], chosen: Film) -> Markup {
        let line = |&film: &Film| {
            let [mean, score] = [&self.means, &self.scores].map(|it| number(it[film as usize], 2));
            let cells = [number(self.context.ratings_of(film), 0), mean, score, cell(grouped(self.place(film)))];
            row(film, self.context.film_choice("film", film, chosen), cells)
        };
        leading_to("example", table(caption, &["Film", "Votes", "Mean", "Weighted", "Place"], listed.iter().map(line)))
    }

    fn formula(&self, film: Film) -> Block {
        let (mut legend, has_votes) = (Legend::default(), self.context.ratings_of(film) > 0);
        if !has_votes && self.weighing.min_votes == 0.0 {
            let film = self.context.cite(film);
            return html! { p.empty { (film) " has no votes, real or made up, so it has no rating at all. Raise " (var("m")) "." } }.into();
        }
        let meaning =
            if has_votes { "their mean, in stars" } else { "their mean, which counts for nothing without votes" };
        let votes = legend.value("v", "the film’s votes", self.context.ratings_of(film) as f32, 0);
        let mean = legend.value("R", meaning, self.means[film as usize], 2);
        let prior_votes =
            legend.value("m", "the made-up votes that every film starts with", self.weighing.min_votes, 0);
        let prior = legend.value("C", "what those say: the mean of all films’ means", self.weighing.mean, 2);
        let weighted = (votes.clone() * mean + prior_votes.clone() * prior) / (votes + prior_votes);
        legend.worked("W", weighted, html! { "For " (self.context.cite(film)) }, (self.scores[film as usize], 2))
    }

    /// Films from the most rated to the least, at ever wider steps, since most have only a few votes.
    fn chart(&self, chosen: Film) -> Chart {
        let all = self.context.most_rated(usize::MAX);
        let rated = &all[..all.partition_point(|&film| self.context.ratings_of(film) > 0)];
        let mut places = Vec::from_iter((0..MOST_DOTS).map(|dot| rated.len() * dot * dot / (MOST_DOTS * MOST_DOTS)));
        places.dedup();
        let dots = |name, values: &[f32]| {
            let point = |film: Film| Point::new(self.context.ratings_of(film).into(), values[film as usize].into());
            Series::new(name, Mark::Dots, places.iter().map(|&place| point(rated[place])))
        };
        let own = [self.context.ratings_of(chosen) as f32, self.scores[chosen as usize]];
        let mut series = vec![dots("Weighted rating", &self.scores), dots("Plain mean", &self.means)];
        series.extend((own[0] > 0.0).then(|| Series::named_dot(self.context.title(chosen), Mark::Focus, own)));
        Chart { x: Axis::new("Votes", Ticks::Logarithmic), y: Axis::linear("Stars"), series }
    }
}

pub fn sections(context: &Context) -> Sections {
    let (engine, catalogue) = (context.engine, &context.engine.catalogue);
    let most_votes = catalogue.films().map(|film| context.ratings_of(film)).max().unwrap_or(0);
    if most_votes == 0 || !engine.manifest.scale.is_graded() {
        return Err(NO_STARS);
    }
    let (options, stops) = (ChartOptions::default(), [0.0].into_iter().chain(round_numbers_to(most_votes as f32)));
    let usual = engine.chart(&options, &Filter::default(), 1);
    let (min_votes, slider) =
        context.slider(["m", "Made-up votes, m"], &Vec::from_iter(stops), usual.min_votes.round());
    let weighing = Weighing { films: Vec::new(), min_votes, mean: usual.mean };
    let means = Vec::from_iter(catalogue.films().map(|film| catalogue.mean_stars(film).unwrap_or(0.0)));
    let scores = (0..).zip(&means).map(|(film, &mean)| weighing.weigh(context.ratings_of(film) as f32, mean)).collect();
    let ranking = Ranking { context, weighing, means, scores };
    let (leaders, best) = (ranking.best(&ranking.means, PLAIN_LEADERS), ranking.best(&ranking.scores, LIST_LENGTH));
    let (leader, film) = (leaders[0], context.film("film").unwrap_or(leaders[0]));
    let famous = context.most_rated(best.len() * 10);

    let sinking = Section::new("sinking", "A mean is not enough")
        .explain(html! {
            p {
                "Sort the films by their mean rating, and the best film there is turns out to be " (context.cite(leader))
                ": " (figure(ranking.means[leader as usize], 1)) " stars, from "
                (counted(context.ratings_of(leader) as usize, "vote")) ". Among thousands of films with few votes, some are \
                 bound to have been lucky."
            }
            p {
                "The cure is to start every film with " (var("m")) " made-up votes, all of them average. A handful of real \
                 votes hardly moves that. Hundreds swamp it."
            }
            (prompt(html! { "Drag " (var("m")) " to zero, then slowly up, and watch the films with few votes sink." }))
        })
        .show(slider.clone())
        .show(ranking.table("The top ten", &best, film))
        .show(ranking.table("Where the highest plain means are now", &leaders, film));
    let example = Section::new("example", "One film’s sum")
        .explain(html! {
            p {
                "The weighted rating is just the mean of the real and the made-up votes together. With as many of one as of \
                 the other, it lies halfway between " (var("R")) " and " (var("C")) ". Statisticians call this shrinkage, \
                 and the made-up votes a prior."
            }
        })
        .explain(context.film_field("film", "Film", film))
        .explain(ranking.formula(film))
        .show(slider)
        .chart("The fewer its votes, the further a film is pulled towards C", ranking.chart(film));
    let failures = Section::failures().show(html! {
        ul.failures {
            li { b { "It is the same for everyone. " } "Nothing in the formula is about the viewer." }
            li {
                b { "It turns into a chart of fame. " } "At this " (var("m")) ", "
                (best.iter().filter(|film| famous.contains(film)).count()) " of the top ten are among the " (famous.len())
                " most rated films. A masterpiece that few have seen cannot be told from a fluke."
            }
            li {
                b { "It has nothing to say of a new film. " } (context.share_of_catalogue(|it| context.ratings_of(it) == 0))
                " have no votes, and so would all score " (var("C")) "."
            }
            li {
                b { "There is no right " (var("m")) ". " } "This site’s chart takes a number of votes that "
                (fixed((100.0 - options.percentile).into(), 0)) "% of rated films reach, which is "
                (fixed(usual.min_votes.into(), 0)) ", and also leaves off the films with fewer."
            }
        }
    });
    Ok(vec![sinking, example, failures])
}
