//! Film notes join any catalogue, and yield to it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use matinee_engine::titles::normalise;
use matinee_engine::words::dated;

use crate::{assert_says, ratings, read, read_paths, real_data};

const NOTES: &str = "title,year,aliases,directors,runtime,keywords,moods,content_notes,fame,overview,labelled_by\n\
    The Tide,1991,,Ida Moss,95,sea|grief,Feel good|sleepy,gory,7,A keeper waits.,model\n\
    Kites,2024,Drachen,Al Reed,80,,,,9,Two rivals fly.,model\n\
    Salt,2001,,Al Reed,,,,,3,A miner digs.,model\n";
const FILMS: &str =
    "movieId,title,directors,runtime,keywords\n1,\"Tide, The (1990)\",Moss Ida,101,boat\n2,Salt (2000),Bo Lund,,\n";

#[test]
fn a_note_fills_what_its_film_lacks_or_adds_a_film() {
    let (data, report) =
        read(&[("movies.csv", FILMS), ("notes.csv", NOTES), ("ratings.csv", "userId,movieId,rating\na,2,4\n")]);
    let titles = Vec::from_iter(data.films.iter().map(|film| dated(&film.title, film.year)));
    assert_eq!(titles, ["The Tide (1990)", "Salt (2000)", "Kites (2024)", "Salt (2001)"]);
    let tide = &data.films[0];
    assert_eq!((tide.runtime, &tide.overview[..], &tide.directors[0][..]), (Some(101), "A keeper waits.", "Moss Ida"));
    assert_eq!(
        [&tide.keywords, &tide.moods, &tide.content_notes].map(|it| it.join("|")),
        ["boat|sea|grief", "feel-good", "gory"]
    );
    assert_eq!(Vec::from_iter(data.films.iter().map(|film| film.is_model_labelled)), [true, false, true, true]);
    assert_eq!(ratings(&data), ["a Salt 4"]);
    assert_says(data.source.credit, "model-labelled");
    assert_says(report, "Films added from notes: 2");
}

#[test]
fn a_models_notes_are_credited_to_it_however_that_is_written() {
    for (labeller, is_model) in [("Model.", true), ("ｍｏｄｅｌ", true), ("a language model", true), ("Ann", false)]
    {
        let notes = format!("title,year,genres,labelled_by\nKites,2024,Drama,{labeller}\n");
        assert_eq!(read(&[("notes.csv", &notes[..])]).0.films[0].is_model_labelled, is_model, "{labeller}");
    }
}

#[test]
fn a_film_from_notes_looks_the_same_whether_or_not_a_member_rated_it() {
    let films = |sheet: &str| read(&[("notes.csv", NOTES), ("club.csv", sheet)]).0.films;
    assert_eq!(films("user,title,rating\na,salt (2001),4\n"), films("user,title,rating\na,KITES (2024),4\n"));
}

fn project_notes() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/notes")
}

#[test]
fn every_one_of_the_projects_notes_is_whole_and_says_who_labelled_it() {
    let (data, report) = read_paths(&[project_notes()]).unwrap();
    assert!(report.files.iter().all(|file| file.skipped.is_empty()));
    assert_eq!(report.files.iter().map(|file| file.rows).sum::<usize>(), data.films.len());
    for film in &data.films {
        let is_described = !film.overview.is_empty() && !film.genres.is_empty() && !film.moods.is_empty();
        assert!(is_described && film.is_model_labelled && film.fame_grade.is_some(), "{}", film.id);
    }
    assert!(data.films.iter().filter(|film| film.year >= Some(2016)).count() >= 2000);
}

#[test]
#[ignore = "needs MATINEE_DATA"]
fn the_notes_find_their_films_in_a_later_edition() {
    let edition = real_data("catalogue-2023");
    let (data, _) = read_paths(&[edition, project_notes()]).unwrap();
    let (listed, added): (Vec<_>, Vec<_>) = data.films.iter().partition(|film| film.imdb.is_some());
    let known: HashSet<_> = listed.iter().map(|film| (normalise(&film.title), film.year)).collect();
    for film in &added {
        let years = [film.year.map(|it| it - 1), film.year, film.year.map(|it| it + 1), None];
        assert!(years.iter().all(|&year| !known.contains(&(normalise(&film.title), year))), "{}", film.id);
    }
    // The edition does lack some films of its years.
    let joined = listed.iter().filter(|film| film.is_model_labelled).count();
    assert!(added.iter().filter(|film| film.year < Some(2023)).count() * 50 < joined);
}
