//! A picture of the matrix of users and films.

use matinee_figures::{Axis, Chart, Extra, Figure, Mark, Point, Series};
use rand::seq::index::sample;

use super::bins::Tally;
use super::{NO_RATINGS, Sources};
use crate::privacy::SMALLEST_GROUP;

const SIDE: usize = 100;

pub fn figure(sources: &Sources) -> Figure {
    let reason = if sources.corpus.ratings() == 0 { NO_RATINGS } else { "There are too few users to put into groups." };
    let figure = Figure::new("sparsity", "How empty the matrix is", reason);
    if sources.is_private() {
        let reading = "Users and films are in groups, the busiest first; a stronger cell holds more ratings, and one \
                       with fewer than five users is blank.";
        figure.chart(reading, binned(sources))
    } else {
        let reading = "Users and films are drawn at random and each mark is a rating: a recommender fills in the rest.";
        figure.chart(reading, sampled(sources))
    }
}

fn picture([x, y, shade]: [&str; 3], cells: impl IntoIterator<Item = (usize, usize, f64)>) -> Chart {
    let point = |(column, row, it)| Point { x: column as f64 + 1.0, y: row as f64 + 1.0, extra: Extra::Shade(it) };
    let series = vec![Series::new(shade, Mark::Cells, cells.into_iter().map(point))];
    Chart { x: Axis::linear(x), y: Axis::linear(y), series }
}

fn sampled(Sources { corpus, seed, .. }: &Sources) -> Chart {
    let random = &mut seed.named("sparsity").random();
    let [users, films] = [corpus.users(), corpus.head_with_ratings(1)].map(|all| sample(random, all, all.min(SIDE)));
    let mut cells = Vec::new();
    for (row, user) in users.iter().enumerate() {
        let has_rated = |film| corpus.by_user.row(user).binary_search_by_key(&film, |it| it.film as usize).is_ok();
        cells.extend(films.iter().enumerate().map(|(column, film)| (column, row, f64::from(has_rated(film)))));
    }
    // The first and the last cell stay even if empty, since they give the picture its size.
    let corners = [(0, 0), (films.len().saturating_sub(1), users.len().saturating_sub(1))];
    cells.retain(|&(column, row, rated)| rated > 0.0 || corners.contains(&(column, row)));
    picture(["Film in the sample", "User in the sample", "Rated"], cells)
}

fn binned(sources: &Sources) -> Chart {
    let corpus = sources.corpus;
    let (users, films) = (corpus.users(), corpus.head_with_ratings(1));
    let (rows, columns) = ((users / SMALLEST_GROUP).min(SIDE), films.min(SIDE));
    let mut busiest: Vec<usize> = (0..users).collect();
    busiest.sort_by_key(|&user| std::cmp::Reverse(corpus.by_user.row(user).len()));
    // Group `n` of `groups` holds the places from `start(n)` on.
    let start = |group: usize, groups: usize, all: usize| (group * all).div_ceil(groups);
    let mut cells = Vec::new();
    for row in 0..rows {
        let members = &busiest[start(row, rows, users)..start(row + 1, rows, users)];
        let mut tallies = vec![Tally::default(); columns];
        for &user in members {
            corpus.by_user.row(user).iter().for_each(|it| tallies[it.film as usize * columns / films].add(user, 1.0));
        }
        for (column, tally) in tallies.iter().enumerate().filter(|(_, tally)| tally.users >= sources.quorum()) {
            let room = members.len() * (start(column + 1, columns, films) - start(column, columns, films));
            cells.push((column, row, f64::from(tally.mean.count() as f32 / room as f32)));
        }
    }
    picture(["Group of films, best known first", "Group of users, keenest first", "Share rated"], cells)
}
