//! Tells a title from a request: "The French Connection" does not ask for French films.

use matinee_engine::Film;
use matinee_engine::search::SURE_SCORE;
use matinee_engine::titles::{has_article, normalise, without_article};

use crate::clause::{Clause, Kind};
use crate::indexes::Search;
use crate::reader::Reader;

/// The whole title of one of this many best-known films is taken for nothing else,
const FAMOUS_FILMS: Film = 300;
/// and nor is part of a title among this many, unless it is a subject too.
const WELL_KNOWN_FILMS: Film = 2000;
/// A phrase in the keywords of this many films is a subject.
const FEWEST_SUBJECT_USES: usize = 5;

/// How surely a text names a film.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    None,
    /// It is a title, or the start of one, and a request too: "Scary Movie".
    Both,
    Title,
}

pub fn is_famous(film: Film) -> bool {
    film < FAMOUS_FILMS
}

pub fn is_well_known(film: Film) -> bool {
    film < WELL_KNOWN_FILMS
}

impl Search<'_> {
    /// Whether the text is the whole title of a famous film. This needs only the catalogue.
    pub fn is_famous_title(self, text: &str) -> bool {
        self.titles().exact(text).is_some_and(is_famous)
    }

    /// Whether the text is a title, or part of one, and no request. This needs only the catalogue and the facts.
    pub fn is_title(self, text: &str) -> bool {
        self.is_famous_title(text) || self.naming(text, &Reader::new(self, text).clauses()) == Naming::Title
    }

    /// The film with just this title. An article must have been typed too: "family" does not name The Family.
    pub(crate) fn titled_just_so(self, text: &str) -> Option<Film> {
        let with_article = |text: &str| has_article(&normalise(text));
        self.titles().exact(text).filter(|&film| with_article(text) || !with_article(self.engine.catalogue.title(film)))
    }

    pub(crate) fn naming(self, text: &str, clauses: &[Clause]) -> Naming {
        let Some(best) = self.titles().find(text, 1).pop() else { return Naming::None };
        let is_exact = self.titles().exact(text).is_some();
        let (typed, title) = (normalise(text), normalise(self.engine.catalogue.title(best.film)));
        let opens = title.starts_with(&typed) || without_article(&title).starts_with(&typed);
        let is_all_terms = !clauses.is_empty() && clauses.iter().all(|it| it.kind != Kind::Description);
        let fits = clauses.iter().all(Clause::is_plain) || title.contains(&typed);
        let is_likely = fits && best.score >= SURE_SCORE && is_well_known(best.film);
        let is_named = is_likely || (is_exact && typed.contains(' ')) || clauses.is_empty();
        // "Movie star" does not make a subject of the first word of Star Wars.
        let is_subject = || self.keyword_uses(text, opens && is_famous(best.film)) >= FEWEST_SUBJECT_USES;
        if self.is_famous_title(text) || (is_named && !is_all_terms && !is_subject()) {
            Naming::Title
        } else if self.titled_just_so(text).is_some() || (!is_all_terms && (opens || fits)) {
            Naming::Both
        } else {
            Naming::None
        }
    }
}
