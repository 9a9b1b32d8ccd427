//! A bare list, with a film to a line: "Heat (1995)", "3. Heat, 1995, 4.5", or an IMDb id or link.

use matinee_engine::titles::{YEARS, split_year};
use matinee_engine::words::printable;
use matinee_table::{CsvWriter, Header, Layout, cells, columns};

use crate::{ImportError, limits};

const SEPARATORS: [&str; 6] = ["\t", ";", "|", ",", " - ", " – "];
const BULLETS: [&str; 6] = ["- [ ] ", "- [x] ", "- ", "* ", "• ", "– "];

#[derive(Default)]
struct Line<'a> {
    title: &'a str,
    year: &'a str,
    imdb: &'a str,
    rating: &'a str,
}

/// The list as a table, line for line, under a header. None if the text is something else.
pub fn to_table(bytes: &[u8]) -> Result<Option<Vec<u8>>, ImportError> {
    if bytes.contains(&0) || Layout::has_overlong_header(bytes) {
        return Ok(None);
    }
    let text = cells::decode(bytes);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut texts: Vec<&str> = text.split(['\n', '\r']).map(|line| line.trim().trim_end_matches([',', ';'])).collect();
    let count = texts.iter().filter(|line| !line.is_empty()).count();
    if count > limits::ROWS {
        return Err(ImportError::TooManyRows);
    }
    // A number before one title belongs to it; before most of them, it counts the lines.
    let is_numbered = 2 * texts.iter().filter(|line| without_number(line).is_some()).count() > count;
    for line in &mut texts {
        let bare = without_number(line)
            .filter(|_| is_numbered)
            .or_else(|| BULLETS.iter().find_map(|it| line.strip_prefix(it)));
        *line = if is_heading(line) { "" } else { bare.unwrap_or(line).trim() };
    }
    let lines: Vec<Line> = texts.iter().map(|line| Line::parse(line)).collect();
    if !are_films(&lines) {
        return Ok(None);
    }
    let write = || {
        let mut csv = CsvWriter::new(Vec::new());
        csv.row(["title", "year", "imdbId", "rating"])?;
        lines.iter().try_for_each(|line| csv.row([line.title, line.year, line.imdb, line.rating].map(printable)))?;
        csv.finish()
    };
    Ok(Some(write().expect("writing to memory cannot fail")))
}

fn without_number(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    [". ", ") ", ".\t"].iter().find_map(|after| rest.strip_prefix(after)).filter(|_| rest.len() < line.len())
}

fn is_heading(line: &str) -> bool {
    let is_column_name = || {
        let header = Header::new([line.trim_matches('"')]);
        split_year(line).1.is_none()
            && [columns::TITLE, columns::IMDB, &["titles", "films", "movies"]].iter().any(|names| header.has(names))
    };
    line.ends_with(':') || ["# ", "## ", "```", "sep="].iter().any(|start| line.starts_with(start)) || is_column_name()
}

/// Tells titles from code, and from a table whose columns are unknown.
fn are_films(lines: &[Line]) -> bool {
    let filled = || lines.iter().filter(|line| !line.title.is_empty() || !line.imdb.is_empty());
    let is_title = |line: &&Line| {
        let has_cells = line.title.contains(['\t', ';', '|']) || line.title.split(", ").any(|part| part.contains(','));
        let is_code = line.title.contains(['{', '<', '=']) || line.title.contains("::") || line.title.contains("://");
        let is_dated = !line.year.is_empty() || split_year(line.title).1.is_some();
        let is_words = line.title.contains(char::is_alphabetic) || !line.imdb.is_empty() || is_dated;
        is_words && !has_cells && !is_code && line.title.len() <= limits::TITLE_LETTERS
    };
    2 * filled().filter(is_title).count() > filled().count()
}

impl<'a> Line<'a> {
    fn parse(text: &'a str) -> Self {
        let has_id = |word: &&str| word.contains("tt") && cells::imdb_id(word.as_bytes()).is_some();
        if let Some(imdb) = text.split([' ', '\t', ',', ';', '"']).find(has_id) {
            let rest = text.strip_prefix(imdb).or(text.strip_suffix(imdb)).unwrap_or_default();
            let rest = Self::without_id(rest.trim_matches([' ', '\t', ',', ';', '-']));
            let is_rating = rest.year.is_empty() && cells::rating(rest.title).is_some_and(|(rating, _)| rating <= 10.0);
            return if is_rating {
                Self { imdb, rating: rest.title, ..Self::default() }
            } else {
                Self { imdb, ..rest }
            };
        }
        Self::without_id(text)
    }

    fn without_id(text: &'a str) -> Self {
        // So that what stands before a cell, once trimmed, is still the start of the text.
        let text = text.trim();
        let last_cell = |text: &'a str, is_wanted: &dyn Fn(&str, &str) -> bool| {
            let splits = SEPARATORS.iter().filter_map(|separator| text.rsplit_once(separator));
            splits.map(|(before, cell)| (before.trim(), cell.trim())).find(|(before, cell)| is_wanted(before, cell))
        };
        let is_year = |_: &str, cell: &str| cell.parse().is_ok_and(|year| YEARS.contains(&year));
        // A bare number may end a title, so a rating needs a year before it, or a top mark of its own.
        let is_rating = |before: &str, cell: &str| {
            let is_dated = split_year(before).1.is_some() || last_cell(&text[..before.len()], &is_year).is_some();
            cells::truth(cell).is_none()
                && cells::rating(cell).is_some_and(|(rating, top)| rating <= 100.0 && (is_dated || top > Some(1.0)))
        };
        let (rest, rating) = last_cell(text, &is_rating).unwrap_or((text, ""));
        let (title, year) = last_cell(rest, &is_year).unwrap_or((rest, ""));
        let title = title.strip_prefix('"').and_then(|title| title.strip_suffix('"')).unwrap_or(title);
        Self { title, year, imdb: "", rating }
    }
}
