//! Film notes: details that go by title and year, join any catalogue, and yield to whatever its own files say.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use matinee_engine::titles::{Title, normalise};
use matinee_engine::words::dated;
use matinee_import::{Match, Matcher, Row, Wanted};
use matinee_table::{Layout, Sample};

use super::film_lists::FilmColumns;
use super::films::{catalogue_of, distinct, fill, move_to_end};
use super::inputs::Input;
use super::report::{Report, Skip, Tally, grouped};
use super::{ReadOptions, limits};
use crate::dataset::{FilmRecord, Rating};

/// Two films by one director are not released under one name within this many years.
const YEARS_APART: u16 = 2;

pub fn read(input: &Input, layout: &Layout, options: &ReadOptions, notes: &mut Vec<FilmRecord>) -> Result<Tally> {
    let (bytes, mut tally) = (input.bytes()?, Tally::new(input.name(), "film notes"));
    let mut columns = FilmColumns::find(&layout.header, options);
    columns.look_at(&layout.header, &Sample::new(layout, &bytes));
    let mut rows = layout.rows(&bytes);
    while let Some(row) = rows.next_row() {
        let outcome = Skip::if_malformed(&row).and_then(|()| match columns.record(&row) {
            note if note.title.is_empty() || note.year.is_none() => Err(Skip::Fault("no title or no year")),
            note => {
                notes.push(note);
                Ok(())
            }
        });
        tally.count(&row, outcome);
        ensure!(notes.len() <= limits::FILMS, "the notes have more than {} films, the limit", grouped(limits::FILMS));
    }
    Ok(tally)
}

/// The words of a name in any order, since "Bong Joon-ho" is also filed as "Joon-ho Bong".
fn name_key(name: &str) -> String {
    let plain = normalise(name);
    let mut words: Vec<&str> = plain.split(' ').collect();
    words.sort_unstable();
    words.concat()
}

/// None if either film's directors are unknown.
fn directors_agree(film: &FilmRecord, note: &FilmRecord) -> Option<bool> {
    let words = |film: &FilmRecord| normalise(&film.directors.join(" "));
    let (theirs, ours) = (words(film), words(note));
    (!theirs.is_empty() && !ours.is_empty()).then(|| ours.split(' ').any(|word| theirs.split(' ').any(|it| it == word)))
}

pub enum Place {
    Film(usize),
    New,
    Doubtful,
}

/// A film that the matcher takes is the note's, unless it has another director. One that it only offers is the note's
/// if it has the same director, or that very title and no other year.
pub fn place(films: &[FilmRecord], note: &FilmRecord, found: Match) -> Place {
    let is_namesake = |film: &FilmRecord| normalise(&film.title) == normalise(&note.title);
    let is_twin = |film: &FilmRecord| is_namesake(film) && film.year.is_none_or(|year| Some(year) == note.year);
    let agrees = |film: u32| directors_agree(&films[film as usize], note);
    match found {
        Match::Matched(film) if agrees(film) != Some(false) || is_twin(&films[film as usize]) => {
            Place::Film(film as usize)
        }
        Match::Ambiguous(mut offered) => {
            offered.retain(|&film| agrees(film) != Some(false));
            let first = |is_it: &dyn Fn(u32) -> bool| offered.iter().copied().find(|&film| is_it(film));
            let is_near =
                |film: &FilmRecord| film.year.zip(note.year).is_some_and(|(a, b)| a.abs_diff(b) <= YEARS_APART);
            let sure = first(&|film| agrees(film) == Some(true) && is_near(&films[film as usize]))
                .or_else(|| first(&|film| is_twin(&films[film as usize])));
            match sure {
                Some(film) => Place::Film(film as usize),
                None if offered.is_empty() => Place::New,
                None => Place::Doubtful,
            }
        }
        _ => Place::New,
    }
}

impl FilmRecord {
    /// Takes what it lacks. Keywords and other titles are added to its own.
    fn add_note(&mut self, note: Self) {
        self.set_title(Title { name: note.title, aliases: note.aliases, year: note.year });
        self.keywords = distinct(std::mem::take(&mut self.keywords).into_iter().chain(note.keywords));
        fill(&mut self.noted_keywords, || note.noted_keywords);
        fill(&mut self.genres, || note.genres);
        fill(&mut self.overview, || note.overview);
        fill(&mut self.directors, || note.directors);
        fill(&mut self.cast, || note.cast);
        fill(&mut self.collection, || note.collection);
        fill(&mut self.runtime, || note.runtime);
        fill(&mut self.language, || note.language);
        fill(&mut self.countries, || note.countries);
        fill(&mut self.moods, || note.moods);
        fill(&mut self.content_notes, || note.content_notes);
        fill(&mut self.fame_grade, || note.fame_grade);
        fill(&mut self.acclaim_grade, || note.acclaim_grade);
        self.is_model_labelled |= note.is_model_labelled;
    }
}

/// Spells each person as the other files do, so that they have one page, and marks the notes' own keywords.
fn conform(notes: &mut [FilmRecord], films: &[FilmRecord]) {
    let mut spellings = HashMap::new();
    let names: HashSet<&String> = films.iter().flat_map(|film| film.directors.iter().chain(&film.cast)).collect();
    for name in names {
        let known: &mut String = spellings.entry(name_key(name)).or_insert_with(|| name.clone());
        if name < known {
            known.clone_from(name);
        }
    }
    for note in notes {
        for name in note.directors.iter_mut().chain(&mut note.cast) {
            *name = spellings.entry(name_key(name)).or_insert_with(|| name.clone()).clone();
        }
        note.noted_keywords.clone_from(&note.keywords);
    }
}

/// A note adds to its film, or becomes a new one.
pub fn join(films: &mut Vec<FilmRecord>, ratings: &mut [Rating], mut notes: Vec<FilmRecord>, report: &mut Report) {
    if notes.is_empty() {
        return;
    }
    conform(&mut notes, films);
    let row = |note: &FilmRecord| {
        let original_title = note.aliases.first().cloned().unwrap_or_default();
        let film =
            Wanted { imdb: note.imdb, tmdb: note.tmdb, title: note.title.clone(), original_title, year: note.year };
        Row { film, ..Row::default() }
    };
    let catalogue = catalogue_of(films, 0);
    let matches = Matcher::new(&catalogue).find_rows(&catalogue, &Vec::from_iter(notes.iter().map(row)));
    let mut ids: HashSet<String> = films.iter().map(|film| film.id.clone()).collect();
    let (mut joined, mut added, mut doubtful) = (0, 0, Vec::new());
    // A catalogue lists an announced film without a year, and the matcher takes no film from after its last one.
    let undated = (0..).zip(films.iter()).filter(|(_, film)| film.year.is_none());
    let mut undated: HashMap<String, u32> = undated.map(|(place, film)| (normalise(&film.title), place)).collect();
    let last_year = catalogue.years().map(|(_, last)| last);
    let mut order = Vec::new();
    for (note, found) in notes.into_iter().zip(matches) {
        let id = dated(&note.title, note.year);
        let is_later = found == Match::Missing && last_year.is_some() && note.year > last_year;
        let announced = if is_later { undated.remove(&normalise(&note.title)) } else { None };
        match place(films, &note, announced.map_or(found, |film| Match::Ambiguous(vec![film]))) {
            Place::Film(film) => {
                if films[film].is_unlisted {
                    order.push(film);
                    // It must look the same whether or not somebody rated it, so it is what the note alone would be.
                    films[film] = FilmRecord { id, ..note };
                } else {
                    films[film].add_note(note);
                }
                joined += 1;
            }
            Place::New if ids.insert(id.clone()) => {
                order.push(films.len());
                films.push(FilmRecord { id, ..note });
                added += 1;
            }
            _ => doubtful.push(id),
        }
    }
    move_to_end(films, ratings, &order);
    report.change("Films given details from notes", joined, None);
    report.change("Films added from notes", added, None);
    report.change("Notes left out, as their film may already be listed", doubtful.len(), None);
    if !doubtful.is_empty() {
        report.notes.push(format!("Notes left out: {}", doubtful.join("; ")));
    }
}
