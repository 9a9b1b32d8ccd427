//! Figures about films. A film has ratings here only if they reach the quorum, so any group of films does too.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use matinee_engine::measure::Mean;
use matinee_engine::{Film, GenreSet};
use matinee_figures::{Axis, Chart, Figure, Mark, Point, Ticks};

use super::bins::Bins;
use super::{NO_RATINGS, Sources};
use crate::dataset::FilmRecord;

const LONGEST_LIST: usize = 20;
/// The mean of fewer ratings is noise.
const FEWEST_RATINGS_AT_A_RATE: usize = 20;
const NO_GENRES: &str = "These films have no genres.";
const NO_YEARS: &str = "These films have no years.";
const NO_TMDB: &str = "This data has no TMDB votes.";

fn rated_films(sources: &Sources) -> impl Iterator<Item = Film> + Clone {
    sources.corpus.rated_films().map(|film| film as Film)
}

/// The ratings of the films that share each key.
fn grouped_ratings<K: Ord>(sources: &Sources, key: impl Fn(Film) -> Option<K>) -> BTreeMap<K, Mean> {
    let mut groups = BTreeMap::<K, Mean>::new();
    for (film, key) in rated_films(sources).filter(|_| sources.has_stars()).filter_map(|it| Some((it, key(it)?))) {
        let group = groups.entry(key).or_default();
        sources.corpus.by_film.row(film as usize).iter().for_each(|&(_, stars)| group.add(sources.rating(stars)));
    }
    groups
}

pub fn ratings_per_film(sources: &Sources) -> Figure {
    let counts = rated_films(sources).map(|film| f64::from(sources.engine.catalogue.rating_count(film)));
    Figure::new("ratings-per-film", "Ratings per film", sources.without_ratings()).chart(
        "Each column counts the films with that many ratings; those on the left give a model little to learn from.",
        Bins::Doubling(1).histogram("Ratings of a film", "Films", counts, 1),
    )
}

pub fn mean_per_film(sources: &Sources) -> Figure {
    let means = rated_films(sources).filter_map(|film| sources.engine.catalogue.mean_stars(film));
    let (bins, means) = (Bins::of_ratings(sources.dataset.scale, 2.0), means.map(|stars| sources.rating(stars)));
    Figure::new("mean-per-film", "Mean rating per film", sources.without_stars(NO_RATINGS)).chart(
        "Disliked films are on the left and loved ones on the right: the spread is what a film term corrects.",
        sources.has_stars().then(|| bins.histogram("A film’s mean rating", "Films", means, 1)),
    )
}

pub fn most_rated(sources: &Sources) -> Figure {
    let catalogue = &sources.engine.catalogue;
    let bar = |film| (catalogue.dated_title(film), f64::from(catalogue.rating_count(film)));
    let mut films = Vec::from_iter(rated_films(sources));
    films.sort_by_key(|&film| Reverse(catalogue.rating_count(film)));
    Figure::new("most-rated", "The most rated films", sources.without_ratings()).chart(
        "The longer a bar, the more people rated the film, whatever they thought of it.",
        Chart::bars("Film", Axis::linear("Ratings"), films.into_iter().take(LONGEST_LIST).map(bar)),
    )
}

pub fn per_year(sources: &Sources) -> Figure {
    let years = sources.dataset.films.iter().filter_map(|film| film.year.map(f64::from));
    let mut chart = Bins::Around(1.0).histogram("Year of release", "Films", years, 1);
    chart.x.ticks = Ticks::Years;
    Figure::new("films-per-year", "Films per year", NO_YEARS)
        .chart("Each column counts the catalogue’s films from one year.", chart)
}

pub fn genres(sources: &Sources) -> Figure {
    let catalogue = &sources.engine.catalogue;
    let mut counts: Vec<(String, u32)> = catalogue.genre_names().iter().map(|name| (name.clone(), 0)).collect();
    catalogue.films().flat_map(|film| catalogue.genres(film).iter()).for_each(|genre| counts[genre].1 += 1);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    Figure::new("genres", "Genres", NO_GENRES).chart(
        "A film counts once for each of its genres, so the bars add up to more than the catalogue.",
        Chart::bars("Genre", Axis::linear("Films"), counts.into_iter().map(|(name, count)| (name, count.into()))),
    )
}

pub fn recurring_people(sources: &Sources) -> Figure {
    let chart = |role: &'static str, names: fn(&FilmRecord) -> &[String]| {
        let mut credits = HashMap::<&str, u32>::new();
        sources.dataset.films.iter().flat_map(names).for_each(|name| *credits.entry(name).or_default() += 1);
        (role, Bins::Doubling(1).histogram("Films to a name", "People", credits.into_values().map(f64::from), 1))
    };
    Figure::new("people", "How often cast and crew recur", "This data names no cast or crew.").charts(
        "People in the first column have one film, and so link it to no other; the rest make films alike.",
        [chart("Cast", |it| &it.cast), chart("Directors", |it| &it.directors), chart("Writers", |it| &it.writers)],
    )
}

fn tmdb_votes<'a>(sources: &Sources<'a>) -> impl Iterator<Item = matinee_engine::facts::Votes> + use<'a> {
    sources.dataset.films.iter().filter_map(|film| film.tmdb_votes).filter(|votes| votes.count > 0)
}

pub fn tmdb_counts(sources: &Sources) -> Figure {
    Figure::new("tmdb-counts", "TMDB vote counts", NO_TMDB).chart(
        "Each column counts the films with that many votes at TMDB, a second measure of fame.",
        Bins::Doubling(1).histogram("Votes at TMDB", "Films", tmdb_votes(sources).map(|it| it.count.into()), 1),
    )
}

pub fn tmdb_means(sources: &Sources) -> Figure {
    // Averages come in tenths, so these bins hold two each once the ties are broken upwards.
    let means = tmdb_votes(sources).map(|votes| f64::from(votes.mean) + 0.001);
    Figure::new("tmdb-means", "TMDB vote averages", NO_TMDB).chart(
        "Each column counts the films with that average at TMDB, out of ten.",
        Bins::Around(0.2).histogram("Average at TMDB", "Films", means, 1),
    )
}

/// Years run from a film's release to `last_year`, or to the latest release where the ratings have no dates.
pub fn by_rate(sources: &Sources, last_year: Option<u16>) -> Figure {
    let catalogue = &sources.engine.catalogue;
    let end = last_year.or_else(|| catalogue.films().filter_map(|film| catalogue.year(film)).max()).unwrap_or(0);
    let half_doublings = |film| {
        let years = f64::from(end.saturating_sub(catalogue.year(film)?)) + 1.0;
        Some(((f64::from(catalogue.rating_count(film)) / years).log2() * 2.0).round() as i32)
    };
    let point = |(bin, ratings): (i32, Mean)| {
        let mean = ratings.estimate().filter(|_| ratings.count() >= FEWEST_RATINGS_AT_A_RATE)?;
        Some(Point::estimated((f64::from(bin) / 2.0).exp2(), mean))
    };
    let points = grouped_ratings(sources, half_doublings).into_iter().filter_map(point);
    let x = Axis::new("Ratings per year since release", Ticks::Logarithmic);
    let reason = sources.without_stars("Too few of the rated films have a year.");
    Figure::new("by-rate", "Rating against ratings per year", reason).chart(
        "Films are grouped by how often they are rated; a rising line means that the much watched are better liked.",
        Chart::single(x, Axis::linear("Mean rating"), Mark::Line, points),
    )
}

pub fn genre_combinations(sources: &Sources) -> Figure {
    let catalogue = &sources.engine.catalogue;
    let groups = grouped_ratings(sources, |film| Some(catalogue.genres(film)).filter(|genres| !genres.is_empty()));
    let mut groups: Vec<(GenreSet, Mean)> = groups.into_iter().collect();
    groups.sort_by_key(|(_, ratings)| Reverse(ratings.count()));
    let name = |set: GenreSet| Vec::from_iter(set.iter().map(|it| catalogue.genre_names()[it].as_str())).join(", ");
    let commonest = groups.into_iter().take(LONGEST_LIST);
    let mut rows: Vec<_> = commonest.filter_map(|(set, ratings)| Some((name(set), ratings.estimate()?))).collect();
    rows.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    Figure::new("genre-combinations", "Genre combinations", sources.without_stars(NO_GENRES)).chart(
        "These are the most rated combinations; where two bars of two standard errors do not overlap, they differ.",
        Chart::estimates("Genres", Axis::linear("Mean rating"), rows),
    )
}
