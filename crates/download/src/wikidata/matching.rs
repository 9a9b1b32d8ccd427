//! Which item a film of the data set is, if that is beyond doubt.

use matinee_engine::Catalogue;
use matinee_engine::catalogue::Entry;
use matinee_engine::titles::normalise;
use matinee_import::{MOST_YEARS_APART, Match, Matcher, Wanted};

use super::item::Item;
use super::sparql::Qid;
use super::store::Store;

pub enum Verdict {
    Sure(Qid),
    Doubtful(Vec<Qid>),
    Missing,
}

type Candidate<'a> = (Qid, &'a Item);

pub struct Finder<'a> {
    store: &'a Store,
    /// The films among the candidates, as an import would search them.
    films: Vec<Candidate<'a>>,
    catalogue: Catalogue,
    matcher: Matcher,
}

/// None if either year is unknown.
pub fn years_agree(film: &Wanted, item: &Item) -> Option<bool> {
    film.year.zip(item.year()).map(|(ours, theirs)| ours.abs_diff(theirs) <= MOST_YEARS_APART)
}

/// None if the film has no title.
fn titles_agree(film: &Wanted, item: &Item) -> Option<bool> {
    let ours = [&film.title, &film.original_title].map(|title| normalise(title));
    let mut theirs = item.other_titles().map(String::as_str).chain([item.title()]).map(normalise);
    (!film.title.is_empty()).then(|| theirs.any(|title| !title.is_empty() && ours.contains(&title)))
}

fn has_other_imdb_id(film: &Wanted, item: &Item) -> bool {
    film.imdb.is_some_and(|id| !item.imdb_ids.is_empty() && !item.imdb_ids.contains(&id))
}

fn doubtful(candidates: Vec<Candidate>) -> Verdict {
    let items: Vec<Qid> = candidates.into_iter().map(|(id, _)| id).collect();
    if items.is_empty() { Verdict::Missing } else { Verdict::Doubtful(items) }
}

impl<'a> Finder<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut films = read(store, &store.candidates);
        films.retain(|(_, item)| store.classes.is_film(item) && !item.title().is_empty());
        let mut catalogue = Catalogue::default();
        for (_, item) in &films {
            let aliases: Vec<String> = item.other_titles().cloned().collect();
            let (title, year, rating_count) = (item.title(), item.year(), item.name.sitelinks.max(1));
            catalogue.push(&Entry { title, aliases: &aliases, year, rating_count, ..Entry::default() });
        }
        Self { store, films, matcher: Matcher::new(&catalogue), catalogue }
    }

    pub fn find(&self, film: &Wanted) -> Verdict {
        let with_imdb_id = self.store.with_imdb_id(film);
        if !with_imdb_id.is_empty() {
            // A title may be a translation and a year may be a slip, but not both.
            let fits = |item: &Item| years_agree(film, item) != Some(false) || titles_agree(film, item) != Some(false);
            return self.choose(film, &with_imdb_id, fits);
        }
        // TMDB gives its series the same numbers as its films.
        let fits = |item: &Item| match [years_agree(film, item), titles_agree(film, item)] {
            both if has_other_imdb_id(film, item) => both == [Some(true); 2],
            either => either.contains(&Some(true)) || either == [None; 2],
        };
        match self.choose(film, &self.store.with_tmdb_id(film), fits) {
            Verdict::Sure(item) => Verdict::Sure(item),
            by_id => match self.by_title(film) {
                Verdict::Missing => by_id,
                by_title => by_title,
            },
        }
    }

    /// One id may stand on several items, such as a film and its series, or its parts.
    fn choose(&self, film: &Wanted, items: &[Qid], fits: impl Fn(&Item) -> bool) -> Verdict {
        let mut candidates = read(self.store, items);
        let preferences: [&dyn Fn(&Item) -> bool; 5] = [
            &|item| self.store.classes.is_film(item),
            &|item| years_agree(film, item) == Some(true),
            &|item| titles_agree(film, item) == Some(true),
            &|item| film.year.is_some() && item.year() == film.year,
            &|item| item.name.sitelinks > 0,
        ];
        for is_preferred in preferences {
            if candidates.len() > 1 && candidates.iter().any(|(_, item)| is_preferred(item)) {
                candidates.retain(|(_, item)| is_preferred(item));
            }
        }
        match candidates[..] {
            [(id, item)] if fits(item) => Verdict::Sure(id),
            _ => doubtful(candidates),
        }
    }

    fn by_title(&self, film: &Wanted) -> Verdict {
        match self.matcher.find(&self.catalogue, &Wanted { imdb: None, tmdb: None, ..film.clone() }) {
            Match::Matched(found) => match self.films[found as usize] {
                (id, item) if has_other_imdb_id(film, item) => Verdict::Doubtful(vec![id]),
                (id, _) => Verdict::Sure(id),
            },
            Match::Ambiguous(offered) => {
                let offered = offered.into_iter().map(|found| self.films[found as usize]);
                doubtful(offered.filter(|(_, item)| !has_other_imdb_id(film, item)).collect())
            }
            Match::Missing | Match::NotAFilm => Verdict::Missing,
        }
    }
}

fn read<'a>(store: &'a Store, items: &[Qid]) -> Vec<Candidate<'a>> {
    items.iter().filter_map(|id| Some((*id, store.items.get(id)?))).collect()
}
