//! Finds an export's film in a catalogue: by id, then by title and year.

mod evidence;
mod index;
mod keys;
mod typed;

use std::cell::OnceCell;
use std::collections::HashMap;

use matinee_engine::profile::{Identity, IdentityIndex};
use matinee_engine::sort::sort_by;
use matinee_engine::titles::normalise;
use matinee_engine::{Catalogue, Film};
use serde::{Deserialize, Serialize};

use self::evidence::{Candidate, Evidence, Search, Spelling};
use self::index::{TitleIndex, names};
use self::keys::share_most_words;
use self::typed::is_called;
pub use self::typed::{adds_an_article, is_meant_by};
use crate::{Row, Wanted};

/// Services differ by up to this many years on a film's date.
pub const MOST_YEARS_APART: u16 = 2;
const MOST_CANDIDATES: usize = 5;
/// Of namesakes from one year, a film with this many times the others' ratings is the one that people mean.
const DOMINANCE: u32 = 5;
/// Without ratings, it is one that stands at most half as far down the catalogue, counted from this far above the top.
const HEAD_START: Film = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Match {
    Matched(Film),
    /// The likeliest first. There may be only one, if it is too doubtful to take unasked.
    Ambiguous(Vec<Film>),
    Missing,
    NotAFilm,
}

impl Match {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Matched(_) => "matched",
            Self::Ambiguous(_) => "ambiguous",
            Self::Missing => "missing",
            Self::NotAFilm => "not-a-film",
        }
    }
}

/// Built once per catalogue.
#[derive(Debug)]
pub struct Matcher {
    ids: IdentityIndex,
    /// Built when first needed, as exports with ids seldom need it.
    titles: OnceCell<TitleIndex>,
    last_year: Option<u16>,
}

impl Matcher {
    pub fn new(catalogue: &Catalogue) -> Self {
        let last_year = catalogue.years().map(|(_, last)| last);
        Self { ids: IdentityIndex::new(catalogue), titles: OnceCell::new(), last_year }
    }

    /// Matches the rows of one person together: a film that one row has claimed is closed to weaker rows.
    pub fn find_rows(&self, catalogue: &Catalogue, rows: &[Row]) -> Vec<Match> {
        let strength = |it: &Candidate| (it.evidence, it.spelling == Spelling::Other);
        let candidates: Vec<_> = rows.iter().map(|row| self.candidates(catalogue, row)).collect();
        let mut claims = HashMap::new();
        for (row, candidates) in rows.iter().zip(&candidates) {
            if let Match::Matched(film) = choose(catalogue, &row.film, candidates) {
                let claim = claims.entry(film).or_insert(strength(&candidates[0]));
                *claim = strength(&candidates[0]).min(*claim);
            }
        }
        let find = |(row, mut candidates): (&Row, Vec<Candidate>)| {
            let is_open = |it: &Candidate| claims.get(&it.film).is_none_or(|&claim| strength(it) <= claim);
            // That the likeliest film is taken does not make the next one sure.
            let is_second_choice = match row.film.year {
                Some(_) => !candidates.first().is_none_or(is_open),
                None => candidates.iter().any(|it| it.evidence == Evidence::TitleAlone && !is_open(it)),
            };
            candidates.retain(is_open);
            match choose(catalogue, &row.film, &candidates) {
                Match::Missing if row.is_not_a_film => Match::NotAFilm,
                Match::Matched(_) if is_second_choice => offer(&candidates),
                found => found,
            }
        };
        rows.iter().zip(candidates).map(find).collect()
    }

    /// Matches a film that stands alone.
    pub fn find(&self, catalogue: &Catalogue, wanted: &Wanted) -> Match {
        choose(catalogue, wanted, &self.candidates(catalogue, &Row { film: wanted.clone(), ..Row::default() }))
    }

    /// The film without any id that belongs to another film of the catalogue, by which it must not be saved.
    pub fn without_false_ids(&self, catalogue: &Catalogue, wanted: &Wanted) -> Wanted {
        let is_false =
            |id: Identity| self.ids.find(&id).next().is_some_and(|film| is_contradicted(catalogue, film, wanted, &id));
        Wanted {
            imdb: wanted.imdb.filter(|&id| !is_false(Identity::Imdb(id))),
            tmdb: wanted.tmdb.filter(|&id| !is_false(Identity::Tmdb(id))),
            ..wanted.clone()
        }
    }

    /// Best first. A series or an episode matches only by its IMDb id: some catalogues list them, but a namesake is
    /// never the same work.
    fn candidates(&self, catalogue: &Catalogue, row: &Row) -> Vec<Candidate> {
        let wanted = self.without_false_ids(catalogue, &row.film);
        let ids = [wanted.imdb.map(Identity::Imdb), wanted.tmdb.filter(|_| !row.is_not_a_film).map(Identity::Tmdb)];
        if let Some(film) = ids.iter().flatten().find_map(|id| self.ids.find(id).next()) {
            return vec![Candidate { evidence: Evidence::TitleAndYear, spelling: Spelling::Literal, film }];
        }
        if row.is_not_a_film {
            return Vec::new();
        }
        let titles = self.titles.get_or_init(|| TitleIndex::new(catalogue));
        let mut candidates = Search { catalogue, titles, last_year: self.last_year }.candidates(&wanted);
        sort_by(&mut candidates, Ord::cmp);
        candidates
    }
}

/// A title may be a translation and a year may be a slip, but not both. TMDB gives its series the same numbers as its
/// films, so one of its ids needs the title or the year to agree.
fn is_contradicted(catalogue: &Catalogue, film: Film, wanted: &Wanted, id: &Identity) -> bool {
    let year_agrees = wanted.year.zip(catalogue.year(film)).map(|(year, its)| year.abs_diff(its) <= MOST_YEARS_APART);
    let title_differs = || {
        let mut titles =
            [&wanted.title, &wanted.original_title].into_iter().filter(|title| !title.is_empty()).peekable();
        let agrees = |title: &String| {
            let plain = normalise(title);
            is_called(title, catalogue, film)
                || names(catalogue, film).any(|name| share_most_words(&plain, &normalise(name)))
        };
        titles.peek().is_some() && !titles.any(agrees)
    };
    match id {
        Identity::Tmdb(_) if wanted.imdb.zip(catalogue.imdb(film)).is_some_and(|(imdb, its)| imdb != its) => {
            year_agrees != Some(true) || title_differs()
        }
        Identity::Tmdb(_) => year_agrees != Some(true) && title_differs(),
        _ => year_agrees == Some(false) && title_differs(),
    }
}

fn choose(catalogue: &Catalogue, wanted: &Wanted, candidates: &[Candidate]) -> Match {
    let Some(&best) = candidates.first() else { return Match::Missing };
    let is_exact = best.evidence == Evidence::TitleAndYear && best.spelling != Spelling::Other;
    let is_rival = |other: &Candidate| {
        if other.evidence == best.evidence && other.spelling == best.spelling {
            // Without a year, a remake is as likely as the original, however much better known one of them is.
            wanted.year.is_none() || !outshines(catalogue, best.film, other.film)
        } else if !other.evidence.is_near_namesake() {
            false
        } else if is_exact {
            // The catalogue may date the better-known film differently.
            other.evidence != Evidence::LongTitleTwoYearsOff && other.film < best.film
        } else {
            !outshines(catalogue, best.film, other.film)
        }
    };
    let is_sure = best.evidence != Evidence::Doubtful
        && !candidates.iter().any(|other| other.film != best.film && is_rival(other));
    if is_sure { Match::Matched(best.film) } else { offer(candidates) }
}

fn offer(candidates: &[Candidate]) -> Match {
    let mut films = Vec::new();
    for &Candidate { film, .. } in candidates {
        if films.len() < MOST_CANDIDATES && !films.contains(&film) {
            films.push(film);
        }
    }
    Match::Ambiguous(films)
}

fn outshines(catalogue: &Catalogue, film: Film, rival: Film) -> bool {
    match (catalogue.rating_count(film), catalogue.rating_count(rival)) {
        (0, 0) => 2 * (film + HEAD_START) <= rival + HEAD_START,
        (count, its) => count >= DOMINANCE.saturating_mul(its.max(1)),
    }
}
