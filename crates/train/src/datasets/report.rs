//! What was read, merged and dropped. The names of files and columns can be members' names, so it is the owner's alone.

use std::fmt;

use anyhow::{Result, bail};
pub use matinee_engine::words::grouped;
use matinee_table::Row;
use serde::Serialize;

use crate::dataset::Dataset;

const PLACES_SHOWN: usize = 3;
/// A file is taken to be misread when more than one row in this many fails, and more than a few.
pub(super) const ROWS_PER_FAULT: usize = 5;
pub(super) const A_FEW: usize = 3;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub files: Vec<FileReport>,
    /// Tables that lay among the data and were not read.
    pub unused: Vec<String>,
    /// What was merged, filled in or dropped once all the files were read.
    pub changes: Vec<Count>,
    pub notes: Vec<String>,
    pub users: usize,
    pub films: usize,
    pub ratings: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct FileReport {
    pub name: String,
    /// What a row is: "ratings", "films".
    pub holds: &'static str,
    pub rows: usize,
    pub skipped: Vec<Count>,
    /// Rows that were used in spite of something.
    pub remarks: Vec<Count>,
    /// How it was read.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Count {
    pub what: String,
    pub count: usize,
    /// The first few places, as `file:line`.
    pub at: Vec<String>,
}

fn add_to(counts: &mut Vec<Count>, what: &str, count: usize, places: impl Iterator<Item = String>) {
    let index = counts.iter().position(|known| known.what == what).unwrap_or_else(|| {
        counts.push(Count { what: what.into(), count: 0, at: Vec::new() });
        counts.len() - 1
    });
    let known = &mut counts[index];
    known.count += count;
    known.at.extend(places.take(PLACES_SHOWN - known.at.len()));
}

/// Counts the rows of one file as it is read.
pub(super) struct Tally {
    file: FileReport,
    faults: usize,
    /// What to try if the file turns out to be misread.
    pub advice: &'static str,
}

impl Tally {
    pub fn new(name: &str, holds: &'static str) -> Self {
        let file = FileReport {
            name: name.into(),
            holds,
            rows: 0,
            skipped: Vec::new(),
            remarks: Vec::new(),
            notes: Vec::new(),
        };
        Self { file, faults: 0, advice: "" }
    }

    /// Counts a row, and its fault if it could not be used.
    #[inline]
    pub fn count(&mut self, row: &Row, outcome: Result<(), Skip>) {
        self.count_at(Some(row), outcome);
    }

    /// Counts a row that stands on no line.
    pub fn count_unplaced(&mut self, outcome: Result<(), Skip>) {
        self.count_at(None, outcome);
    }

    #[inline]
    fn count_at(&mut self, row: Option<&Row>, outcome: Result<(), Skip>) {
        self.file.rows += 1;
        if let Err(skip) = outcome {
            let (Skip::Fault(cause) | Skip::Expected(cause)) = skip;
            self.faults += usize::from(matches!(skip, Skip::Fault(_)));
            add_to(&mut self.file.skipped, cause, 1, row.into_iter().map(|row| place(&self.file.name, row)));
        }
    }

    pub fn note(&mut self, note: String) {
        self.file.notes.push(note);
    }

    pub fn remark(&mut self, row: &Row, what: &str) {
        add_to(&mut self.file.remarks, what, 1, std::iter::once_with(|| place(&self.file.name, row)));
    }

    pub fn place(&self, row: &Row) -> String {
        place(&self.file.name, row)
    }
}

fn place(file: &str, row: &Row) -> String {
    format!("{file}:{}", row.line())
}

/// Why a row was not used.
#[derive(Clone, Copy, Debug)]
pub(super) enum Skip {
    /// Many of these mean that the file was misread.
    Fault(&'static str),
    /// Any number of these is normal.
    Expected(&'static str),
}

impl Skip {
    #[inline]
    pub fn if_malformed(row: &Row) -> Result<(), Self> {
        row.fault().map_or(Ok(()), |fault| Err(Self::Fault(fault)))
    }
}

impl Report {
    /// Takes in a finished file, or stops if too little of it made sense.
    pub(super) fn add(&mut self, tally: Tally) -> Result<()> {
        let Tally { mut file, faults, advice } = tally;
        let is_misread = faults * ROWS_PER_FAULT > file.rows && (faults > A_FEW || faults == file.rows);
        if is_misread {
            let causes: Vec<_> = file.skipped.iter().map(Count::to_string).collect();
            let (name, faults, rows) = (file.name, grouped(faults), grouped(file.rows));
            bail!(
                "{name} was probably misread, as {faults} of its {rows} rows failed: {}. {advice}",
                causes.join("; ")
            );
        }
        // The Netflix Prize has a file per film.
        if file.name.starts_with("mv_") {
            file.name = "mv_*.txt".into();
        }
        match self.files.last_mut().filter(|last| last.name == file.name) {
            Some(last) => {
                last.rows += file.rows;
                for (known, more) in [(&mut last.skipped, file.skipped), (&mut last.remarks, file.remarks)] {
                    more.into_iter().for_each(|count| add_to(known, &count.what, count.count, count.at.into_iter()));
                }
            }
            None => self.files.push(file),
        }
        Ok(())
    }

    pub(super) fn change(&mut self, what: &str, count: usize, places: impl IntoIterator<Item = String>) {
        if count > 0 {
            add_to(&mut self.changes, what, count, places.into_iter());
        }
    }

    pub(super) fn sum_up(&mut self, dataset: &Dataset) {
        (self.users, self.films, self.ratings) = (dataset.user_count(), dataset.films.len(), dataset.ratings.len());
        let scale = dataset.scale;
        self.notes.push(match (dataset.ratings.is_empty(), scale.is_graded()) {
            (true, _) => "There are no ratings, so films are recommended by their content alone.".into(),
            (false, true) => format!("Ratings run from {} to {}; --scale sets another range.", scale.min, scale.max),
            (false, false) => "The data says who watched what, without grades, so each row counts as a like.".into(),
        });
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.what, grouped(self.count))?;
        let more = if self.count > self.at.len() { ", …" } else { "" };
        if self.at.is_empty() { Ok(()) } else { write!(out, " ({}{more})", self.at.join(", ")) }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for file in &self.files {
            writeln!(out, "Read {}: {} rows of {}", file.name, grouped(file.rows), file.holds)?;
            file.notes.iter().try_for_each(|note| writeln!(out, "  {note}"))?;
            file.skipped.iter().try_for_each(|count| writeln!(out, "  skipped, {count}"))?;
            file.remarks.iter().try_for_each(|count| writeln!(out, "  {count}"))?;
        }
        if !self.unused.is_empty() {
            writeln!(out, "Not used: {}", self.unused.join(", "))?;
        }
        self.changes.iter().try_for_each(|count| writeln!(out, "{count}"))?;
        self.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
        let (ratings, users, films) = (grouped(self.ratings), grouped(self.users), grouped(self.films));
        write!(out, "In all: {ratings} ratings, {users} users, {films} films")
    }
}
