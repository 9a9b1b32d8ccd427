//! TF-IDF over weighted fields, reduced to dense unit vectors by a truncated SVD.

use std::collections::{HashMap, HashSet};

use matinee_engine::columns::Lists;
use matinee_engine::math::RowSlices;
use matinee_engine::models::tf_idf::{Field, rarity};
use ndarray::Array2;
use rayon::prelude::*;
use rust_stemmers::{Algorithm, Stemmer};

use crate::dataset::FilmRecord;
use crate::numeric::{Seed, SparseMatrix, from_rows, unit_rows};

pub const DIMENSIONS: usize = 48;
const LEADING_CAST: usize = 5;
/// About the length of a well-described film's weights.
const PIVOT: f32 = 30.0;
/// Lets themes count beside the few strong genre directions.
const WHITENING: f32 = 0.6;

type Term = (Field, String);

/// Unit vectors for every film, in the data set's order, and for every genre.
pub struct ContentSpace {
    pub films: Array2<f32>,
    pub genres: Array2<f32>,
    /// Each film's row of TF-IDF, and how many terms there are.
    pub rows: Lists<(u32, f32)>,
    pub terms: usize,
}

struct Reader {
    stemmer: Stemmer,
    stop_words: HashSet<&'static str>,
}

impl Reader {
    fn stems(&self, text: &str) -> Vec<String> {
        let text = text.to_lowercase();
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        let telling = words.filter(|word| word.len() > 1 && !self.stop_words.contains(word));
        telling.map(|word| self.stemmer.stem(word).into_owned()).collect()
    }

    /// Sorted, with a term repeated as often as it occurs.
    fn terms(&self, film: &FilmRecord) -> Vec<Term> {
        let prose =
            [&film.overview, &film.tagline, &film.restricted_prose].into_iter().flat_map(|text| self.stems(text));
        let tags = film.tags.iter().map(|tag| &tag.text);
        let keywords = film.keywords.iter().chain(tags).map(|keyword| (Field::Keyword, self.stems(keyword).join(" ")));
        let named = [
            (Field::Genre, &film.genres[..]),
            (Field::Cast, &film.cast[..film.cast.len().min(LEADING_CAST)]),
            (Field::Director, &film.directors),
            (Field::Writer, &film.writers),
            (Field::Collection, std::slice::from_ref(&film.collection)),
            (Field::Mood, &film.moods),
            (Field::Mood, &film.content_notes),
            (Field::Language, std::slice::from_ref(&film.language)),
            (Field::Country, &film.countries[..film.countries.len().min(1)]),
        ];
        let names = named.into_iter().flat_map(|(field, names)| names.iter().map(move |name| (field, name.clone())));
        let mut terms: Vec<Term> = prose.map(|stem| (Field::Prose, stem)).chain(keywords).chain(names).collect();
        terms.retain(|(_, text)| !text.is_empty());
        terms.sort_unstable();
        terms
    }
}

impl ContentSpace {
    pub fn fit(films: &[FilmRecord], genres: &[String], seed: Seed) -> Self {
        let reader = Reader {
            stemmer: Stemmer::create(Algorithm::English),
            stop_words: stop_words::get(stop_words::Language::English).iter().copied().collect(),
        };
        let documents: Vec<Vec<Term>> = films.par_iter().map(|film| reader.terms(film)).collect();
        let mut films_with = HashMap::<&Term, u32>::new();
        for repeats in documents.iter().flat_map(|terms| terms.chunk_by(Term::eq)) {
            *films_with.entry(&repeats[0]).or_default() += 1;
        }

        let mut columns = HashMap::<&Term, u32>::new();
        let mut rows = Lists::default();
        for terms in &documents {
            let mut row = Vec::new();
            for repeats in terms.chunk_by(Term::eq).filter(|it| it[0].0.keeps(films_with[&it[0]])) {
                let (term, next) = (&repeats[0], columns.len() as u32);
                let weight =
                    term.0.weight() * (1.0 + (repeats.len() as f32).ln()) * rarity(films.len(), films_with[term]);
                row.push((*columns.entry(term).or_insert(next), weight));
            }
            // Films known only by their genres would otherwise spend most dimensions on genre combinations.
            let length = (row.iter().map(|(_, weight)| weight * weight).sum::<f32>() + PIVOT * PIVOT).sqrt();
            rows.push(row.into_iter().map(|(column, weight)| (column, weight / length)));
        }
        if columns.is_empty() {
            return Self {
                films: Array2::zeros((films.len(), DIMENSIONS)),
                genres: Array2::zeros((genres.len(), DIMENSIONS)),
                rows,
                terms: 0,
            };
        }

        let mut svd = SparseMatrix::new(rows.clone(), columns.len()).svd(DIMENSIONS, seed);
        let whitening = svd.whitening(WHITENING);
        svd.rows *= &whitening;
        svd.columns *= &whitening;
        let genre = |name: &String| svd.columns.row_slice(columns[&(Field::Genre, name.clone())] as usize);
        Self {
            genres: unit_rows(from_rows(DIMENSIONS, genres.iter().map(genre))),
            films: unit_rows(svd.rows),
            rows,
            terms: columns.len(),
        }
    }
}
