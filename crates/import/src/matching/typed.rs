//! Titles as people type them from memory.

use matinee_engine::titles::{has_article, normalise, split_year, without_article};
use matinee_engine::{Catalogue, Film};

use super::index::names;
use super::keys::{Keys, is_respelling};

/// A misspelling or a piece of a title is taken only for a film this well known, and so is one word without a year.
/// Further down a catalogue, it is as likely the title of a film that the catalogue lacks.
pub const WELL_KNOWN_FILMS: Film = 2000;
/// The first words of a title, if they are long enough to be no title of their own, will do for a film this famous.
const FAMOUS_FILMS: Film = 500;
const LETTERS_OF_AN_OPENING: usize = 8;

/// Whether someone who types this text means the film, given that no film has just that title.
pub fn is_meant_by(text: &str, catalogue: &Catalogue, film: Film) -> bool {
    let (title, year) = split_year(text);
    let typed = format!("{} ", without_article(&normalise(title)));
    let is_opening = || names(catalogue, film).any(|name| without_article(&normalise(name)).starts_with(&typed));
    let fits = film < WELL_KNOWN_FILMS && is_called(title, catalogue, film)
        || film < FAMOUS_FILMS && typed.len() > LETTERS_OF_AN_OPENING && is_opening();
    let is_in_its_year = year.zip(catalogue.year(film)).is_none_or(|(typed, its)| typed.abs_diff(its) <= 1);
    fits && is_in_its_year && !adds_an_article(text, catalogue, film)
}

/// Whether a title is the film's, a whole piece of it, or a misspelling of it.
pub fn is_called(title: &str, catalogue: &Catalogue, film: Film) -> bool {
    let (mut keys, plain) = (Keys::default(), normalise(title));
    let typed = keys.whole(title).to_owned();
    names(catalogue, film).any(|name| {
        let mut is_piece = false;
        keys.each(name, |key, _| is_piece |= key == typed);
        is_piece || is_respelling(without_article(&plain), without_article(&normalise(name)))
    })
}

/// A remake often adds only an article to a title. Without a year, that is all there is to tell them apart.
pub fn adds_an_article(text: &str, catalogue: &Catalogue, film: Film) -> bool {
    let with_article = |title: &str| has_article(&normalise(title));
    let holds_it = |name: &str| with_article(name) || normalise(name).contains(&normalise(text));
    split_year(text).1.is_none() && with_article(text) && !names(catalogue, film).any(holds_it)
}
