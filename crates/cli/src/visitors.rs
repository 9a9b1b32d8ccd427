//! The visitors that `recommend`, `predict` and `import` are asked about.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use matinee_engine::profile::Marks;
use matinee_engine::words::grouped;
use matinee_engine::{Catalogue, Engine, Taste};
use matinee_import::{Club, Export, ImportError, Match, MatchedClub, Matcher, limits};
use matinee_train::datasets::{self, ReadOptions, Shape, VisitorRatings};

use crate::files::{self, MOST_TABLE_BYTES, cannot_read};
use crate::messages::say;

/// The id of a visitor whose file names none.
pub const LONE_VISITOR: &str = "1";
const PROBLEMS_SHOWN: usize = 10;
const PEOPLE_SHOWN: usize = 10;

pub struct Visitor {
    pub id: String,
    pub taste: Taste,
}

/// In the order of their first rows. One person's export is one visitor.
pub fn read_visitors(path: &Path, options: &ReadOptions, engine: &Engine) -> Result<Vec<Visitor>> {
    let has_rows_per_user = |head: &[u8]| datasets::shape(path, head, options) != Shape::Other;
    let bytes =
        files::read(path, |head| if has_rows_per_user(head) { MOST_TABLE_BYTES } else { limits::FILE_BYTES as u64 })?;
    let shape = datasets::shape(path, &bytes, options);
    if shape == Shape::UsersAndIds || options.named_columns().next().is_some() {
        return visitors_of_table(path, bytes, options, engine);
    }
    // One person's sheet may have their name on each row. As an export, it says more than ratings.
    match matinee_import::read_people(&path.to_string_lossy(), &bytes) {
        Ok(people) if people.len() == 1 || people[0].1.is_personal || shape == Shape::Other => {
            visitors_of_export(path, people, &engine.catalogue)
        }
        Err(error) if shape == Shape::Other => Err(error).with_context(|| cannot_read(path)),
        _ => visitors_of_table(path, bytes, options, engine),
    }
}

/// A sheet of titles is read as the app reads it, and any other table as for [`read_visitors`].
pub fn read_club(path: &Path, options: &ReadOptions, engine: &Engine) -> Result<Vec<Visitor>> {
    let (catalogue, bytes) = (&engine.catalogue, files::read(path, |_| limits::FILE_BYTES as u64)?);
    if datasets::shape(path, &bytes, options) == Shape::UsersAndIds || options.named_columns().next().is_some() {
        let members = visitors_of_table(path, bytes, options, engine)?;
        ensure!(members.len() <= limits::MEMBERS, ImportError::TooManyMembers(members.len()));
        return Ok(members);
    }
    let club = Club::read(&path.to_string_lossy(), &bytes).with_context(|| cannot_read(path))?;
    let club = club.matched(&Matcher::new(catalogue), catalogue);
    let MatchedClub { members, report } =
        club.with_context(|| format!("no film in {} is in this pack", path.display()))?;
    say!("{report}");
    Ok(members.into_iter().map(|(id, marks)| Visitor { id, taste: marks.taste() }).collect())
}

fn visitors_of_table(path: &Path, bytes: Vec<u8>, options: &ReadOptions, engine: &Engine) -> Result<Vec<Visitor>> {
    let VisitorRatings { user_ids, ratings, left_out, report } =
        datasets::read_visitors(path, bytes, (&engine.catalogue, engine.manifest.scale), options)?;
    ensure!(!ratings.is_empty(), "no movieId or title in {} is in this pack", path.display());
    say!("{report}");
    if left_out > 0 {
        say!("Ratings left out, as the pack lacks their film: {}", grouped(left_out));
    }
    let mut visitors: Vec<_> = user_ids.into_iter().map(|id| Visitor { id, taste: Taste::default() }).collect();
    for theirs in ratings.chunk_by(|a, b| a.user == b.user) {
        visitors[theirs[0].user as usize].taste = Taste::new(theirs.iter().map(|rating| (rating.film, rating.stars)));
    }
    Ok(visitors)
}

fn visitors_of_export(path: &Path, people: Vec<(String, Export)>, catalogue: &Catalogue) -> Result<Vec<Visitor>> {
    let (matcher, is_alone, mut is_any_known) = (Matcher::new(catalogue), people.len() == 1, false);
    let mut visitors = Vec::new();
    for (name, export) in people {
        let mut marks = Marks::default();
        for (row, found) in export.rows.iter().zip(match_export(&export, &matcher, catalogue)) {
            if let Match::Matched(film) = found {
                marks.set(film, marks.get(film).joined(row.mark));
                is_any_known = true;
            }
        }
        let genres = export.genres.iter().filter_map(|name| catalogue.genre(name)).collect();
        is_any_known |= !export.genres.is_empty();
        visitors.push(Visitor {
            id: if is_alone { LONE_VISITOR.into() } else { name },
            taste: marks.taste().with_genres(genres),
        });
    }
    ensure!(is_any_known, "no film in {} is in this pack", path.display());
    Ok(visitors)
}

/// Reads one person's export, matches each row, and reports how that went.
pub fn read_export(path: &Path, person: Option<&str>, catalogue: &Catalogue) -> Result<(Export, Vec<Match>)> {
    let (name, bytes) = (path.to_string_lossy(), files::read(path, |_| limits::FILE_BYTES as u64)?);
    let export = match person
        .map_or_else(|| matinee_import::read(&name, &bytes), |it| matinee_import::read_person(&name, &bytes, it))
    {
        Err(ImportError::SeveralPeople(names)) => {
            let first = names[..names.len().min(PEOPLE_SHOWN)].join(", ");
            Err(anyhow!("it has the ratings of several people ({first}); name one with --person"))
        }
        export => export.map_err(Into::into),
    };
    let export = export.with_context(|| cannot_read(path))?;
    let matches = match_export(&export, &Matcher::new(catalogue), catalogue);
    Ok((export, matches))
}

fn match_export(export: &Export, matcher: &Matcher, catalogue: &Catalogue) -> Vec<Match> {
    let matches = matcher.find_rows(catalogue, &export.rows);
    let count = |status: &str| grouped(matches.iter().filter(|found| found.status() == status).count());
    let [matched, ambiguous, missing, others] = ["matched", "ambiguous", "missing", "not-a-film"].map(count);
    let service = &export.service;
    say!("From {service}: {matched} matched, {ambiguous} ambiguous, {missing} not in this pack, {others} not films.");
    export.notes.iter().for_each(|note| say!("{note}"));
    export.problems.iter().take(PROBLEMS_SHOWN).for_each(|problem| say!("{problem}"));
    if export.problem_count > PROBLEMS_SHOWN {
        say!("and {} more rows with problems", grouped(export.problem_count - PROBLEMS_SHOWN));
    }
    matches
}
