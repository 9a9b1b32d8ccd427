//! The engine, with the indexes over it. Each index is built when first needed, and again after its data has grown.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use matinee_engine::columns::Lists;
use matinee_engine::facts::{Person, Service};
use matinee_engine::filter::{FILTERS, FilterDefinition};
use matinee_engine::lists::Mood;
use matinee_engine::pack::{Manifest, PackError, Part, Posters, Prose, Stage};
use matinee_engine::profile::{Entry, Identity, IdentityIndex, Share};
use matinee_engine::words::printable;
use matinee_engine::{Engine, Film, Filter, GenreSet, Model, Scored, Taste};
use matinee_import::{Match, Matcher};
use matinee_request::Search;

use crate::protocol::{Filters, PackInfo, PartFile, shown};

const MOST_PEOPLE: usize = 4;
/// A person is offered whose name scores within this share of the best title.
const PERSON_SCORE_SLACK: f32 = 0.25;

pub struct IndexedEngine {
    pub engine: Engine,
    pub manifest_file: Vec<u8>,
    indexes: Indexes,
}

#[derive(Default)]
struct Indexes {
    identities: OnceCell<IdentityIndex>,
    search: matinee_request::Indexes,
    matcher: OnceCell<Matcher>,
    /// By an entry's id, year and title. A large import leaves thousands of entries to be matched again after every tap.
    matches: RefCell<HashMap<String, Match>>,
}

pub fn shown_service(service: &Service) -> Service {
    Service { region: shown(&service.region), name: shown(&service.name) }
}

impl IndexedEngine {
    pub fn open(manifest: &[u8]) -> Result<Self, PackError> {
        let engine = Engine::new(Manifest::parse(manifest)?);
        Ok(Self { engine, manifest_file: manifest.to_vec(), indexes: Indexes::default() })
    }

    /// Each file once, although a model that the preview holds whole is also among the full ones.
    pub fn parts(&self) -> Vec<PartFile> {
        let mut files: Vec<PartFile> = Vec::new();
        for part in &self.engine.manifest.parts {
            if files.iter().all(|earlier| earlier.file != part.file) {
                files.push(PartFile { file: part.file.clone(), stage: part.stage });
            }
        }
        files
    }

    pub fn load(&mut self, file: &str, bytes: &[u8]) -> Result<(), PackError> {
        let entry = self.engine.manifest.parts.iter().find(|part| part.file == file).cloned();
        let entry = entry.ok_or_else(|| PackError::Damaged(format!("{file} is not part of it")))?;
        self.engine.load(&entry, bytes)?;
        if entry.stage <= Stage::Catalogue {
            self.indexes = Indexes::default();
        } else if entry.name == Prose::NAME && self.search().has_all_prose() {
            self.indexes.search.forget_descriptions();
        }
        Ok(())
    }

    pub fn search(&self) -> Search<'_> {
        Search { engine: &self.engine, indexes: &self.indexes.search }
    }

    pub fn describe(&self) -> PackInfo {
        let Engine { manifest, catalogue, facts, .. } = &self.engine;
        let offered = |filter: &'static FilterDefinition| {
            filter.choices(catalogue, facts).into_iter().map(|choice| (filter.parameter.to_owned(), choice))
        };
        let files = |name| manifest.parts_named(name).map(|part| part.file.clone());
        PackInfo {
            name: shown(&manifest.name),
            credit: shown(&manifest.credit),
            terms: shown(&manifest.terms),
            films: manifest.counts.films,
            users: manifest.counts.users,
            ratings: manifest.counts.ratings,
            years: catalogue.years().filter(|_| self.engine.has_reached(Stage::Catalogue)),
            model_labelled: facts.model_labelled.iter().filter(|&&is_labelled| is_labelled).count(),
            list_stage: Some(manifest.list_stage()),
            genres: catalogue.genre_names().iter().map(|name| shown(name)).collect(),
            filters: Filters(FILTERS.iter().flat_map(offered).collect()),
            services: facts.service_names.iter().map(shown_service).collect(),
            services_date: facts.services_date.as_deref().map(shown),
            models: Model::ALL.into_iter().filter(|&model| self.engine.offers(model)).collect(),
            has_own_votes: manifest.scale.is_graded() && catalogue.films().any(|film| catalogue.rating_count(film) > 0),
            has_tmdb_votes: facts.tmdb_vote_counts.iter().any(|&votes| votes > 0),
            poster_part: files(Posters::NAME).next(),
            prose_parts: files(Prose::NAME).collect(),
        }
    }

    pub fn key(&self, film: Film) -> String {
        Identity::of(&self.engine.catalogue, film).to_string()
    }

    fn identities(&self) -> &IdentityIndex {
        self.indexes.identities.get_or_init(|| IdentityIndex::new(&self.engine.catalogue))
    }

    pub fn with_key(&self, key: &str) -> impl Iterator<Item = Film> + use<'_> {
        self.identities().find(&Identity::parse(key))
    }

    /// Identities that the catalogue lacks are passed over.
    pub fn with_keys(&self, keys: &[String]) -> Vec<Film> {
        keys.iter().filter_map(|key| self.with_key(key).next()).collect()
    }

    pub fn shared_taste(&self, share: &Share) -> Taste {
        share.taste(&self.engine.catalogue, self.identities())
    }

    pub fn matcher(&self) -> &Matcher {
        self.indexes.matcher.get_or_init(|| Matcher::new(&self.engine.catalogue))
    }

    /// For an entry whose id the catalogue does not know. Half a catalogue would give wrong answers, so it gives none.
    pub fn match_entry(&self, entry: &Entry) -> Match {
        if entry.title.is_empty() || !self.engine.has_reached(Stage::Catalogue) {
            return Match::Missing;
        }
        let find = || self.matcher().find(&self.engine.catalogue, &entry.into());
        self.indexes
            .matches
            .borrow_mut()
            .entry(format!("{} {:?} {}", entry.id, entry.year, entry.title))
            .or_insert_with(find)
            .clone()
    }

    /// Names that the pack does not know are passed over.
    pub fn genres(&self, names: &[String]) -> GenreSet {
        let known = self.engine.catalogue.genre_names();
        names.iter().filter_map(|name| known.iter().position(|known| printable(known) == printable(name))).collect()
    }

    /// Names that the pack does not know are passed over.
    pub fn mood(&self, names: &[String]) -> Mood {
        let mut mood = Mood::default();
        names.iter().for_each(|name| _ = mood.add(&self.engine, name));
        mood
    }

    /// Values that the pack does not know are passed over.
    pub fn filter(&self, filters: &Filters) -> Filter {
        let mut filter = Filter::default();
        for (parameter, text) in &filters.0 {
            let _ = filter.add(&self.engine.catalogue, &self.engine.facts, parameter, text);
        }
        filter
    }

    pub fn titled(&self, text: &str, count: usize) -> Vec<Scored> {
        self.search().titles().find(text, count)
    }

    /// People whose names fit about as well as the best title does.
    pub fn people(&self, text: &str) -> Vec<String> {
        let (facts, found) = (&self.engine.facts, self.search().people().find(text, MOST_PEOPLE));
        if found.is_empty() {
            return Vec::new();
        }
        let bar =
            self.titled(text, 1).first().map_or(f32::MIN, |best| best.score - best.score.abs() * PERSON_SCORE_SLACK);
        let close = found.into_iter().filter(|&(_, score)| score >= bar);
        close.map(|(person, _)| shown(facts.people.get(person as usize))).collect()
    }

    /// The films that credit a person in a role, best known first.
    pub fn credits(&self, name: &str, role: &Lists<Person>) -> Vec<Film> {
        let person =
            self.engine.facts.people.iter().position(|other| printable(other) == name).map(|person| person as Person);
        let credits = |film: &Film| person.is_some_and(|person| role.row(*film as usize).contains(&person));
        self.engine.catalogue.films().filter(credits).collect()
    }
}
