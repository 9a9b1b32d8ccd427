//! A club's members' own exports, read as the app would import them.

use anyhow::Result;
use matinee_engine::scale::TOP_STARS;
use matinee_import::{Export, Row};

use super::file_names;
use super::inputs::Input;
use super::ratings::{RatingsReader, WATCHED};
use super::report::{Skip, Tally};

pub fn has_opinions(people: &[(String, Export)]) -> bool {
    people.iter().flat_map(|(_, export)| &export.rows).any(|row| row.mark.opinion().is_some())
}

impl RatingsReader<'_> {
    /// Where nobody `has_opinions`, each film that was seen counts as a like.
    pub fn read_export(&mut self, input: &Input, people: &[(String, Export)], has_opinions: bool) -> Result<Tally> {
        let mut tally = self.begin_file(input, has_opinions || self.raw.is_graded)?;
        let Export { service, notes, problems, problem_count, .. } = &people[0].1;
        tally.note(format!("An export of {service}"));
        notes.iter().for_each(|note| tally.note(note.clone()));
        if let Some(first) = problems.first() {
            tally.note(format!("Rows with problems: {problem_count}; the first is {first}"));
        }
        let is_one_of_several = file_names::is_file_of_export(input.name());
        let member = input.path.parent().filter(|_| is_one_of_several).unwrap_or(&input.path);
        for (name, export) in people {
            let user = format!("{} {name}", member.display());
            export.rows.iter().for_each(|row| tally.count_unplaced(self.take_exported(user.trim(), row)));
        }
        Ok(tally)
    }

    fn take_exported(&mut self, user: &str, row: &Row) -> Result<(), Skip> {
        let rating = match row.mark.opinion() {
            _ if row.is_not_a_film => return Err(Skip::Expected("not a film")),
            _ if !row.mark.is_watched() => return Err(Skip::Expected("not watched yet")),
            _ if !self.raw.is_graded => WATCHED,
            opinion => (opinion.ok_or(Skip::Expected("no rating"))?, Some(TOP_STARS)),
        };
        let user = self.users.number(user.as_bytes());
        let film = self.films.with_wanted(&row.film, user);
        self.raw.push(user, film, rating, row.time.unwrap_or(0), String::new);
        Ok(())
    }
}
