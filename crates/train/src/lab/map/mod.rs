//! The map of films. It is drawn from the finished pack alone, so it tells nothing that the pack does not.

mod graph;
mod layout;
mod naming;
mod packing;

use std::cmp::Reverse;

use matinee_engine::Engine;
use matinee_engine::math::top;
use matinee_figures::{FilmMap, Place};

use crate::corpus::Corpus;
use crate::numeric::{Seed, kmeans, unit_rows};
use graph::Graph;

const MOST_FILMS: usize = 10_000;
/// Without ratings the rest of the training takes a moment, and a full map would be most of its time.
const MOST_UNRATED_FILMS: usize = 1500;
/// The map has as many films as have this many ratings. With fewer, a film lies only beside those of the same few people.
const FEWEST_RATINGS: usize = 3;
const FEWEST_FILMS: usize = 20;
/// A cluster is a splinter if this many of its size would not fill the map.
const SPLINTERS_PER_MAP: usize = 80;
const FILMS_PER_CLUSTER: usize = 20;

/// Empty where there are too few films, or nothing is known of them.
pub fn draw(engine: &Engine, corpus: &Corpus, seed: Seed) -> FilmMap {
    let catalogue = &engine.catalogue;
    // Far down the order of fame, a film without ratings has only its genres, and such films gather in islands.
    let well_rated = (0..corpus.films()).filter(|&film| corpus.count(film) >= FEWEST_RATINGS).count();
    let films =
        if well_rated >= FEWEST_FILMS { well_rated.min(MOST_FILMS) } else { catalogue.len().min(MOST_UNRATED_FILMS) };
    let Some(graph) = (films >= FEWEST_FILMS).then(|| Graph::new(engine, films)).flatten() else {
        return FilmMap::default();
    };
    let count = (films / FILMS_PER_CLUSTER).clamp(2, FilmMap::MOST_CLUSTERS);
    let spectrum = graph.spectrum(count.max(3), seed.named("spectrum"));
    let mut clusters = kmeans(&unit_rows(spectrum.clone()), count, seed.named("clusters"));
    absorb_splinters(&mut clusters, &graph);
    let clusters = largest_first(clusters);
    let points = layout::arrange(&graph, &spectrum, &clusters, seed.named("layout"));
    let places = packing::pack(points, &graph).into_iter().zip(&clusters);
    FilmMap {
        places: places.map(|([x, y, radius], &cluster)| Place { x, y, radius, cluster }).collect(),
        clusters: naming::name(engine, &clusters),
    }
}

/// A tiny cluster is mostly the rare films of a few people. It joins the cluster that it has the most links to.
fn absorb_splinters(labels: &mut [u8], graph: &Graph) {
    for splinter in 0..FilmMap::MOST_CLUSTERS as u8 {
        let members: Vec<usize> = (0..labels.len()).filter(|&film| labels[film] == splinter).collect();
        if members.len() * SPLINTERS_PER_MAP >= labels.len() {
            continue;
        }
        let mut pulls = [0.0; FilmMap::MOST_CLUSTERS];
        for &(other, strength) in members.iter().flat_map(|&film| &graph.0[film]) {
            pulls[usize::from(labels[other as usize])] += strength;
        }
        if let [host] = top(&pulls, 1, |it| it != u32::from(splinter) && pulls[it as usize] > 0.0)[..] {
            members.iter().for_each(|&film| labels[film] = host.film as u8);
        }
    }
}

/// Numbers the clusters by falling size, without gaps.
fn largest_first(labels: Vec<u8>) -> Vec<u8> {
    let mut order: Vec<u8> = (0..FilmMap::MOST_CLUSTERS as u8).collect();
    order.sort_by_cached_key(|&cluster| Reverse(labels.iter().filter(|&&it| it == cluster).count()));
    labels.iter().map(|label| order.iter().position(|it| it == label).unwrap_or(0) as u8).collect()
}
