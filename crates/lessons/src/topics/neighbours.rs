//! User-user collaborative filtering.

use matinee_engine::math::{at, largest, top};
use matinee_engine::models::panel::{Cell, HALF_TRUST_FILMS};
use matinee_engine::{Film, Model, Scored};
use matinee_figures::{Axis, Chart, Mark, Point, Series, Ticks};
use matinee_worker::protocol::counted;
use maud::{Markup, html};

use super::{NO_RATINGS, Sections, leading_terms};
use crate::article::{Block, Section};
use crate::context::{Context, LIST_LENGTH, round_numbers_to};
use crate::formula::{Expression, Legend, var};
use crate::markup::{bar, cell, choice, number, prompt, row, table};

pub const IDEA: &str = "Find the people who rate most like the viewer, and recommend what they love. It needs to know \
    nothing about the films.";
const SHOWN_NEIGHBOURS: usize = 8;
const SHOWN_FILMS: usize = 8;
const MOST_VOTERS: usize = 700;

/// The rows of the panel that share a film with the viewer, nearest first.
struct Neighbours<'a> {
    context: &'a Context<'a>,
    rows: Vec<Scored>,
}

fn name(place: usize) -> String {
    format!("Neighbour {}", place + 1)
}

/// A group's entry is its mean, times the share of it that rated the film.
fn entry(cell: Cell) -> f32 {
    cell.rated * cell.stars
}

impl Neighbours<'_> {
    fn cells(&self, place: usize) -> impl Iterator<Item = Cell> {
        self.context.engine.models.panel.row(self.rows[place].film as usize)
    }

    /// With the viewer's stars and the neighbour's, the largest product first.
    fn shared(&self, place: usize) -> Vec<(Film, [f32; 2])> {
        let both = |cell: Cell| Some((cell.film, [self.context.viewer.taste.stars(cell.film)?, entry(cell)]));
        let mut shared = Vec::from_iter(self.cells(place).filter_map(both));
        shared.sort_by(|(_, a), (_, b)| (b[0] * b[1]).total_cmp(&(a[0] * a[1])));
        shared
    }

    fn table(&self, chosen: usize) -> Markup {
        let line = |(place, neighbour): (usize, &Scored)| {
            let counts = [self.cells(place).count(), self.shared(place).len()].map(|count| number(count as u32, 0));
            let [rated, shared] = counts;
            let button = choice("neighbour", &(place + 1).to_string(), &name(place), place == chosen);
            row(place, button, [rated, shared, bar(neighbour.score, self.rows[0].score, 3)])
        };
        let nearest = self.rows.iter().enumerate().take(SHOWN_NEIGHBOURS);
        table("The nearest neighbours", &["Who", "Rated", "Shared", "Similarity"], nearest.map(line))
    }

    fn shared_table(&self, place: usize) -> Markup {
        let shared = self.shared(place);
        let line =
            |&(film, stars): &(Film, [f32; 2])| row(film, self.context.film_link(film), stars.map(|it| number(it, 1)));
        let first = if shared.len() > SHOWN_FILMS { format!(", the first {SHOWN_FILMS}") } else { String::new() };
        let caption = format!("{} shared with {}{first}", counted(shared.len(), "film"), name(place));
        table(&caption, &["Film", "The viewer", "The neighbour"], shared.iter().take(SHOWN_FILMS).map(line))
    }

    fn similarity_formula(&self, place: usize) -> Block {
        let length = |entries: &mut dyn Iterator<Item = f32>| entries.map(|it| it * it).sum::<f32>().sqrt();
        let own_length = length(&mut self.context.viewer.ratings.iter().map(|it| it.stars));
        let (mut legend, shared) = (Legend::default(), Vec::from_iter(self.shared(place).into_iter().map(|it| it.1)));
        let own = legend.symbol("a_i", "the viewer’s stars for a film, or 0");
        let theirs = legend.symbol("b_i", "the neighbour’s");
        let lengths = legend.value("‖a‖", "the root of all the viewer’s squared stars", own_length, 1)
            * legend.value("‖b‖", "and of the neighbour’s", length(&mut self.cells(place).map(entry)), 1);
        let count = legend.value("n", "the films that they share", shared.len() as f32, 0);
        let cosine = Expression::sum("i", &shared, |[a, b]| own.is(a, 1) * theirs.is(b, 1)).over(lengths);
        let similarity = cosine * (count.clone() / (count + Expression::constant(HALF_TRUST_FILMS)));
        legend.worked("s", similarity, html! { "For " (name(place)) }, (self.rows[place].score, 3))
    }

    fn votes(&self, voters: usize) -> Vec<f32> {
        self.context.engine.models.panel.votes(&self.rows[..voters])
    }

    fn list(&self, votes: &[f32]) -> Vec<Scored> {
        top(votes, LIST_LENGTH, |film| votes[film as usize] > 0.0 && self.context.viewer.taste.is_open(film))
    }

    /// The places of the voters who like the film, each with their similarity and how much they like it.
    fn fans(&self, voters: usize, film: Film) -> Vec<(usize, [f32; 2])> {
        // A row is in catalogue order, so the search ends early for a famous film.
        let liking = |place| {
            self.cells(place).find(|cell| cell.film >= film).filter(|cell| cell.film == film && cell.liked > 0.0)
        };
        (0..voters).filter_map(|place| Some((place, [self.rows[place].score, liking(place)?.liked]))).collect()
    }

    fn vote_formula(&self, fans: &[(usize, [f32; 2])], film: Film, score: f32) -> Block {
        let mut legend = Legend::default();
        let similarity = legend.symbol("s_u", "a neighbour’s similarity; squared, so that the nearest count most");
        let (meaning, decimals) = match self.context.engine.manifest.ratings_published {
            true => ("1 if they gave the film four stars or more, and otherwise 0", 0),
            false => ("the share of the group that gave the film four stars or more", 2),
        };
        let (likes, items) = (legend.symbol("l_u", meaning), Vec::from_iter(fans.iter().map(|fan| fan.1)));
        let votes = Expression::sum("u", &items, |[s, l]| similarity.is(s, 3).squared() * likes.is(l, decimals));
        let example = html! { "For " (self.context.cite(film)) ", which has " (counted(fans.len(), "vote")) };
        legend.worked("score", votes, example, (score, 3))
    }

    /// How much of the list at each `k` is what every row of the panel, voting alike, would give.
    fn sameness_chart(&self, stops: &[f32], chosen: f32, list: &[Scored]) -> Chart {
        let shared = |list: &[Scored], most_liked: &[Film]| {
            list.iter().filter(|it| most_liked.contains(&it.film)).count() as f32
        };
        let (most_liked, line) = self.context.viewer.caches.sameness.get_or_init(|| {
            let panel = &self.context.engine.models.panel;
            let everybody = Vec::from_iter((0..panel.len() as Film).map(|film| Scored { film, score: 1.0 }));
            let most_liked = Scored::films(&self.list(&panel.votes(&everybody)));
            let point =
                |&k: &f32| Point::new(k.into(), shared(&self.list(&self.votes(k as usize)), &most_liked).into());
            let line = Series::new("The top ten", Mark::Line, stops.iter().map(point));
            (most_liked, line)
        });
        let dot = Series::named_dot(format!("k = {chosen}"), Mark::Focus, [chosen, shared(list, most_liked)]);
        let series = vec![line.clone(), dot];
        Chart { x: Axis::new("Neighbours, k", Ticks::Logarithmic), y: Axis::linear("Films in common"), series }
    }
}

fn votes_chart(fans: &[(usize, [f32; 2])]) -> Chart {
    let vote = |&(place, [similarity, liked]): &(usize, [f32; 2])| (name(place), similarity * similarity * liked);
    leading_terms("Vote", fans.iter().map(vote).collect(), SHOWN_NEIGHBOURS)
}

pub fn sections(context: &Context) -> Sections {
    let (panel, users) = (&context.engine.models.panel, context.engine.manifest.counts.users as usize);
    if !context.has(Model::UserKnn) {
        return Err(NO_RATINGS);
    }
    let near = Neighbours { context, rows: largest(&panel.similarities(&context.viewer.taste), MOST_VOTERS) };
    if near.rows.is_empty() {
        return Err(
            "Nobody in this site’s data has rated any of these films, so there are no neighbours. That is where \
                    this method fails. Choose one of the made-up viewers to see it work.",
        );
    }
    let neighbour = context.place("neighbour", near.rows.len()).unwrap_or(0);
    let stops = Vec::from_iter(round_numbers_to(near.rows.len() as f32));
    let (k, slider) =
        context.slider(["k", "Neighbours who vote, k"], &stops, panel.voters.clamp(1, near.rows.len()) as f32);
    let votes = near.votes(k as usize);
    let list = near.list(&votes);
    let film = context.film("film").or(list.first().map(|it| it.film)).unwrap_or(context.viewer.favourite().film);
    let fans = near.fans(k as usize, film);
    let line = |it: &Scored| {
        let cells = [cell(near.fans(k as usize, it.film).len()), bar(it.score, list[0].score, 3)];
        row(it.film, context.film_choice("film", it.film, film), cells)
    };

    let similarity = Section::new("similarity", "Who rates like this viewer?")
        .explain(html! {
            p {
                "This site carries the ratings of " (counted(panel.len(), context.rater()))
                @if panel.len() < users { ", out of the " (counted(users, "user")) " that it was trained on" }
                ". Write each one’s stars as a \
                 long list, with 0 for a film that they have not rated, and compare it with the viewer’s by the "
                (context.link("content", "cosine")) ": 1 for the same list, and 0 for no film in common. Agreeing on one or \
                 two films may be chance, so the last factor holds such a neighbour back."
                @if !context.engine.manifest.ratings_published {
                    " To keep its users private, each neighbour here is a group, whose stars are its mean times the share of \
                     it that rated the film."
                }
            }
            (prompt("Pick a neighbour, to see what they have in common."))
        })
        .explain(near.similarity_formula(neighbour))
        .show(near.table(neighbour))
        .show(near.shared_table(neighbour));
    let voting = Section::new("votes", "The nearest ones vote")
        .explain(html! {
            p {
                "Each of the " (var("k")) " nearest neighbours votes for every film that they like, and a nearer neighbour’s \
                 vote weighs more. The films with the most, of those that the viewer has not rated, are the list."
            }
        })
        .explain(near.vote_formula(&fans, film, at(&votes, film)))
        .explain(prompt(html! { "Drag " (var("k")) " down to 1, and up to everybody. Pick a film to see who voted for it." }))
        .show(slider.clone())
        .show(table("The top ten", &["Film", "Voters", "Score"], list.iter().map(line)))
        .chart(&format!("How the votes for {} add up", context.title(film)), votes_chart(&fans));
    let failures = Section::failures()
        .explain(html! {
            ul.failures {
                li { b { "With few neighbours, it is a stranger’s list. " } "At " (var("k")) " = 1, all that one person likes is tied for first place." }
                li { b { "With many, it is everybody’s. " } "Famous films have fans in every neighbourhood, so they collect the most votes." }
                li {
                    b { "It cannot recommend what nobody has rated. " } "That is the " dfn { "cold start" } ", and it rules out "
                    (context.share_of_catalogue(|film| context.ratings_of(film) == 0)) "."
                }
            }
        })
        .show(slider)
        .chart("How much of the top ten is simply the ten most liked films", near.sameness_chart(&stops, k, &list));
    Ok(vec![similarity, voting, failures])
}
