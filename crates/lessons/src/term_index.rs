//! Films as rows of TF-IDF, weighted as the trainer weights them, from the facts that a pack carries.

use matinee_engine::columns::{Lists, Texts};
use matinee_engine::models::tf_idf::{Field, rarity};
use matinee_engine::{Engine, Film};
use matinee_worker::protocol::shown;

pub struct Term {
    pub field: Field,
    pub name: String,
    pub films: u32,
    pub rarity: f32,
}

pub struct TermIndex {
    terms: Vec<Term>,
    /// Each film's terms, as rising positions in `terms`.
    rows: Lists<u32>,
}

/// The rows, with another weight for the director.
#[derive(Clone, Copy)]
pub struct Weighted<'a> {
    pub index: &'a TermIndex,
    pub director_weight: f32,
}

impl TermIndex {
    pub fn new(Engine { catalogue, facts, .. }: &Engine) -> Self {
        let mut genre_names = Texts::default();
        catalogue.genre_names().iter().for_each(|name| genre_names.push(name));
        let genres = catalogue.films().map(|film| catalogue.genres(film).iter().map(|genre| genre as u32)).collect();
        let fields = [
            (Field::Director, &facts.directors, &facts.people),
            (Field::Genre, &genres, &genre_names),
            (Field::Mood, &facts.moods.films, &facts.moods.names),
            (Field::Cast, &facts.cast, &facts.people),
            (Field::Keyword, &facts.keywords, &facts.keyword_names),
        ];
        let mut terms = Vec::new();
        let positions = fields.map(|(field, lists, names)| {
            let mut counts = vec![0; names.len()];
            lists.values().iter().for_each(|&name| counts[name as usize] += 1);
            let position = |(name, films): (usize, u32)| {
                field.keeps(films).then(|| {
                    let rarity = rarity(catalogue.len(), films.max(1));
                    terms.push(Term { field, name: shown(names.get(name)), films, rarity });
                    terms.len() as u32 - 1
                })
            };
            (lists, Vec::from_iter(counts.into_iter().enumerate().map(position)))
        });
        let row = |film: usize| {
            let known =
                positions.iter().flat_map(|(lists, at)| lists.row(film).iter().filter_map(|&it| at[it as usize]));
            let mut row = Vec::from_iter(known);
            row.sort_unstable();
            row.dedup();
            row
        };
        Self { rows: (0..catalogue.len()).map(row).collect(), terms }
    }

    pub fn terms(&self, film: Film) -> impl Iterator<Item = &Term> {
        self.rows.row(film as usize).iter().map(|&term| &self.terms[term as usize])
    }

    /// The first film's terms that the second has too, or those that it lacks.
    pub fn compared(&self, [first, second]: [Film; 2], are_shared: bool) -> impl Iterator<Item = &Term> {
        let other = self.rows.row(second as usize);
        let terms = self.rows.row(first as usize).iter();
        terms
            .filter(move |term| other.binary_search(term).is_ok() == are_shared)
            .map(|&term| &self.terms[term as usize])
    }
}

impl Weighted<'_> {
    pub fn field_weight(self, field: Field) -> f32 {
        if field == Field::Director { self.director_weight } else { field.weight() }
    }

    pub fn weight(self, term: &Term) -> f32 {
        self.field_weight(term.field) * term.rarity
    }

    fn squares<'t>(self, terms: impl Iterator<Item = &'t Term>) -> f32 {
        terms.map(|term| self.weight(term).powi(2)).sum()
    }

    pub fn length(self, film: Film) -> f32 {
        self.squares(self.index.terms(film)).sqrt()
    }

    /// For comparing one film with many.
    pub fn cosine_with(self, first: Film) -> impl Fn(Film) -> f32 {
        let length = self.length(first);
        move |second: Film| {
            let shared = self.squares(self.index.compared([first, second], true));
            if shared > 0.0 { shared / (length * self.length(second)) } else { 0.0 }
        }
    }

    pub fn cosine(self, [first, second]: [Film; 2]) -> f32 {
        self.cosine_with(first)(second)
    }
}
