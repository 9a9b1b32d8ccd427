//! Spectral clusters of films, and prediction from neighbours within one.

use matinee_engine::math::best_first;
use matinee_engine::models::Spectral;
use matinee_engine::models::spectral::PRIOR_SIMILARITY;
use matinee_engine::words::grouped;
use matinee_engine::{Film, Model, Scored};
use matinee_worker::protocol::counted;
use maud::{Markup, html};

use super::{NO_STARS, Sections};
use crate::article::{Block, Section};
use crate::context::Context;
use crate::formula::{Expression, Legend, var};
use crate::markup::{bar, leading_to, number, prompt, row, table};

pub const IDEA: &str =
    "Cut the films into families that are rated alike, and judge a film by the viewer’s ratings in its family.";
const EXAMPLES: usize = 3;
/// Examples come from this many of the most rated films.
const KNOWN_FILMS: usize = 1000;
/// The usual example is one of this many of those that the viewer has not seen.
const EXAMPLE_CANDIDATES: usize = 50;
const MOST_NEIGHBOURS: usize = 20;

/// A film with too few ratings has no vector, and its cluster means nothing.
fn cluster_of(context: &Context, film: Film) -> Option<u8> {
    let spectral = &context.engine.models.spectral;
    let meaningful = |(film, &cluster): (Film, &u8)| (spectral.films.dot_rows(film, film) > 0.0).then_some(cluster);
    let all = || Vec::from_iter((0..).zip(&spectral.film_clusters).map(meaningful));
    context.caches.film_clusters.get_or_init(all).get(film as usize).copied().flatten()
}

/// The viewer's films in a film's cluster that are at all like it, most alike first.
fn peers(context: &Context, film: Film) -> Vec<Scored> {
    let (spectral, cluster) = (&context.engine.models.spectral, cluster_of(context, film));
    let is_peer = |other| cluster.is_some() && cluster_of(context, other) == cluster;
    let rated = context.viewer.ratings.iter().map(|it| it.film).filter(|&other| is_peer(other));
    best_first(
        rated
            .map(|other| Scored { film: other, score: spectral.films.dot_rows(film, other) })
            .filter(|it| it.score > 0.0),
    )
}

fn families(context: &Context, known: &[Film], chosen: Film) -> Markup {
    let spectral = &context.engine.models.spectral;
    let line = |cluster: u8| {
        let is_in = |film: &Film| cluster_of(context, *film) == Some(cluster);
        let examples = Vec::from_iter(known.iter().copied().filter(is_in).take(EXAMPLES));
        let names = html! { span.choices { @for &film in &examples { (context.film_choice("film", film, chosen)) } } };
        let rated = context.viewer.ratings.iter().filter(|it| is_in(&it.film)).count();
        let counts = [known.iter().filter(|film| is_in(film)).count(), rated];
        (!examples.is_empty()).then(|| row(cluster, names, counts.map(|count| number(count as u32, 0))))
    };
    let clusters = 0..=spectral.film_clusters.iter().copied().max().unwrap_or(0);
    table(
        &format!("The clusters of the {} most rated films", grouped(known.len())),
        &["Most rated", "Films", "Rated by the viewer"],
        clusters.filter_map(line),
    )
}

/// What the viewer gave a film, beyond what the biases expect.
fn surprise(context: &Context, film: Film) -> f32 {
    let (biases, taste) = (&context.engine.models.biases, &context.viewer.taste);
    taste.stars(film).unwrap_or(0.0) - biases.baseline(film) - biases.visitor(taste)
}

fn formula(context: &Context, film: Film, voters: &[Scored], neighbours: usize) -> Block {
    let (models, taste, mut legend) = (&context.engine.models, &context.viewer.taste, Legend::default());
    let start =
        legend.value("e", "what the biases expect", models.biases.baseline(film) + models.biases.visitor(taste), 2);
    let alike = legend.symbol("s_j", "how alike a rated film is, by the cosine of their ratings");
    let beyond = legend.symbol("d_j", "the stars that it got, beyond what the biases expected");
    let items = Vec::from_iter(voters.iter().map(|it| [it.score, surprise(context, it.film)]));
    let total =
        legend.value("c", "a constant, so that a few faint likenesses move the guess little", PRIOR_SIMILARITY, 1)
            + Expression::sum("j", &items, |[s, _]| alike.is(s, 2));
    let stars = start + Expression::sum("j", &items, |[s, d]| alike.is(s, 2) * beyond.is(d, 2)).over(total);
    let result = Spectral { neighbours, ..models.spectral.clone() }.predict(&models.biases, taste, &[film])[0];
    legend.worked("stars", stars, html! { "For " (context.cite(film)) }, (result, 2))
}

pub fn sections(context: &Context) -> Sections {
    let spectral = &context.engine.models.spectral;
    if !context.has(Model::Spectral) {
        let is_missing = context.engine.offers(Model::Spectral);
        return Err(if is_missing {
            "This model could not be loaded. Check your connection and reload."
        } else {
            NO_STARS
        });
    }
    let known = context.most_rated(KNOWN_FILMS);
    let unseen = known.iter().copied().filter(|&film| context.viewer.taste.is_open(film)).take(EXAMPLE_CANDIDATES);
    let best_informed = || unseen.min_by_key(|&film| std::cmp::Reverse(peers(context, film).len()));
    let film = context.film("film").or(*context.viewer.caches.best_informed.get_or_init(best_informed)).unwrap_or(0);
    let mut voters = peers(context, film);
    let stops = Vec::from_iter((0..=voters.len().clamp(1, MOST_NEIGHBOURS)).map(|count| count as f32));
    let (count, slider) =
        context.slider(["p", "Rated films that count, p"], &stops, spectral.neighbours.min(voters.len()) as f32);
    voters.truncate(count as usize);
    let line = |it: &Scored| {
        row(it.film, context.film_link(it.film), [number(surprise(context, it.film), 2), bar(it.score, 1.0, 2)])
    };
    let mut is_rated = [false; u8::MAX as usize + 1];
    for cluster in context.viewer.ratings.iter().filter_map(|it| cluster_of(context, it.film)) {
        is_rated[usize::from(cluster)] = true;
    }
    let is_blind = |film| cluster_of(context, film).is_none_or(|cluster| !is_rated[usize::from(cluster)]);

    let cutting = Section::new("cutting", "Cutting a graph")
        .explain(html! {
            p {
                "Join every two films by a link that is stronger the more alike they are rated. A good cut through that graph \
                 breaks only weak links, and finding the best one is far too slow. " dfn { "Spectral clustering" } " finds a \
                 good one. It gives each film a few coordinates, chosen so that strongly linked films lie as close together as \
                 they can; these are the leading eigenvectors of the table of links. Then " dfn { "k-means" } " picks centres, \
                 and puts each film with the nearest."
            }
            p { "It saw no genres. The " (context.link("map", "map")) " is cut in the same way, from a richer graph." }
            (prompt("Pick a film, to see its stars worked out below."))
        })
        .show(leading_to("predicting", families(context, known, film)));
    let predicting = Section::new("predicting", "Asking only the family")
        .explain(html! {
            p {
                "To guess a film’s stars, start from " (context.link("ladder", "the biases")) ". Then take the " (var("p"))
                " most similar films that the viewer has rated in its cluster. If those got more stars than the biases expected, \
                 so will this one."
            }
        })
        .explain(context.film_field("film", "Film", film))
        .explain(formula(context, film, &voters, count as usize))
        .show(slider)
        .show(table(
            &format!("The viewer’s {} in that cluster", counted(voters.len(), "most similar film")),
            &["Film", "Surprise", "Similarity"],
            voters.iter().map(line),
        ));
    let failures = Section::failures().show(html! {
        ul.failures {
            li {
                b { "It throws evidence away. " } "For " (context.share_of_catalogue(is_blind))
                ", the film has too few ratings to have a cluster, or this viewer has rated nothing in it. The guess is then only the biases."
            }
            li { b { "It always finds clusters. " } "Ask for ten and there are ten, whether or not the ratings hold ten families. With few users, expect odd company." }
            li { b { "A film gets one family. " } "A horror comedy has to be a horror film or a comedy." }
        }
    });
    Ok(vec![cutting, predicting, failures])
}
