//! Finds the person's own ratings among a sheet's columns, or the column of each of several people.

use matinee_table::scale::Written;
use matinee_table::{Header, Row, Sample, cells};

use crate::services::Marking;

/// Likeliest first.
const RATING_WORDS: [&str; 9] = ["rating", "ratings", "rated", "stars", "star", "score", "rate", "grade", "vote"];
/// Columns of yes and no, which are ratings where there are no others.
const VERDICT_WORDS: [&str; 3] = ["liked", "thumb", "thumbs"];
const OWN_WORDS: [&str; 9] = ["my", "mine", "me", "your", "yours", "you", "own", "personal", "our"];
const FILLER_WORDS: [&str; 12] =
    ["film", "movie", "overall", "final", "out", "of", "to", "from", "s", "value", "float", "given"];
/// What a column is about, if it is the public's opinion or no opinion at all.
const OTHER_WORDS: &str = "average|avg|mean|median|weighted|total|sum|public|community|global|site|audience|critic|\
    critics|imdb|tmdb|letterboxd|trakt|mal|rt|rotten|tomatoes|tomatometer|meta|metacritic|predicted|prediction|\
    expected|content|age|mpaa|bbfc|certificate|count|votes|views|number|num|no|nr|id|key|index|rank|position|order|\
    date|time|year|month|week|day|runtime|minutes|mins|length|duration|season|episode|type|popularity|budget|revenue|\
    price|cost|rewatch|rewatches|owned|unnamed";
const HIGHEST_TOP: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingColumn {
    pub column: usize,
    pub(crate) marking: Marking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadRating {
    NotANumber,
    OffScale,
}

impl BadRating {
    pub fn cause(self) -> &'static str {
        match self {
            Self::NotANumber => "the rating is not a number",
            Self::OffScale => "the rating is off the scale",
        }
    }

    pub(crate) fn consequence(self) -> String {
        format!("{}, so the film is kept without one", self.cause())
    }
}

impl RatingColumn {
    /// On the scale that the column's name states, if any.
    pub fn named(header: &Header, column: usize) -> Self {
        Self { column, marking: stated_marking(&header.names()[column]) }
    }

    /// For a file without a header.
    pub fn at(column: usize, top: Option<f32>) -> Self {
        Self { column, marking: top.map_or(Marking::Unstated, Marking::AboveZeroTo) }
    }

    /// None where the film has no rating.
    #[inline]
    pub fn read(self, row: &Row) -> Result<Option<Written>, BadRating> {
        match cells::score(row.cell(self.column)) {
            Some(score) => self.marking.apply((score, None)),
            None => self.marking.read(&row.text(self.column)),
        }
    }
}

impl Marking {
    pub(crate) fn read(self, cell: &str) -> Result<Option<Written>, BadRating> {
        if cells::is_blank(cell) { Ok(None) } else { self.apply(cells::rating(cell).ok_or(BadRating::NotANumber)?) }
    }

    #[inline]
    fn apply(self, written: Written) -> Result<Option<Written>, BadRating> {
        let (rating, top) = match (written, self) {
            ((rating, Some(top)), _) => (rating, top),
            (_, Self::Unstated | Self::OwnRange) | ((0.0, _), Self::OutOf(_)) => return Ok(Some(written)),
            ((0.0, _), Self::AboveZeroTo(_)) | ((..=0.0, _), Self::Steps(_)) => return Ok(None),
            ((step, _), Self::Steps(stars)) => (*stars.get(step.ceil() as usize - 1).ok_or(BadRating::OffScale)?, 5.0),
            ((rating, _), Self::OutOf(top) | Self::FromZeroTo(top) | Self::AboveZeroTo(top)) => (rating, top),
        };
        (0.0..=top).contains(&rating).then_some(Some((rating, Some(top)))).ok_or(BadRating::OffScale)
    }
}

/// From "Rating (1-10)", "Score /100", "Stars out of 4", "Rating10", "Score %" or "Liked".
fn stated_marking(name: &str) -> Marking {
    let name = name.to_lowercase().replace('–', "-");
    let numbers: Vec<f32> = name
        .split(|letter: char| !letter.is_ascii_digit() && letter != '.')
        .filter_map(|run| run.parse().ok())
        .collect();
    let is_negative = name.split_once('-').is_some_and(|(before, _)| !before.contains(|it: char| it.is_ascii_digit()))
        && numbers.len() > 1;
    let is_announced = name.contains('/') || name.contains("of ");
    match numbers[..] {
        _ if is_negative => Marking::Unstated,
        [0.0, top] if (1.0..=HIGHEST_TOP).contains(&top) => Marking::FromZeroTo(top),
        [0.5 | 1.0, top] if (2.0..=HIGHEST_TOP).contains(&top) => Marking::AboveZeroTo(top),
        [top] if is_announced && (2.0..=HIGHEST_TOP).contains(&top) => Marking::OutOf(top),
        [top @ (5.0 | 10.0 | 100.0)] if Heading::of(&name).rating_word.is_some() => Marking::OutOf(top),
        [] if name.contains('%') => Marking::OutOf(100.0),
        [] if VERDICT_WORDS.contains(&name.as_str()) => Marking::FromZeroTo(1.0),
        _ => Marking::Unstated,
    }
}

/// What a column's name says of whose opinion it holds.
#[derive(Default)]
struct Heading {
    /// Its place among the rating words, and then the verdict words.
    rating_word: Option<usize>,
    is_own: bool,
    /// "User rating" is the person's in a library, and the public's beside a critics' score.
    is_users: bool,
    is_other: bool,
    /// It has further words, which may be somebody's name.
    has_name: bool,
}

impl Heading {
    fn of(name: &str) -> Self {
        // The words of an e-mail address say nothing of the column: "ann@example.no".
        if name.split_once('@').is_some_and(|(_, domain)| domain.contains('.')) {
            return Self { has_name: true, ..Self::default() };
        }
        let (mut spaced, mut last) = (String::new(), ' ');
        for letter in name.chars() {
            spaced.extend((last.is_lowercase() && letter.is_uppercase()).then_some(' '));
            spaced.extend(letter.to_lowercase());
            last = letter;
        }
        let mut heading = Self { is_other: name.trim_matches(['#', ' ']).is_empty(), ..Self::default() };
        for word in spaced.split(|letter: char| !letter.is_alphabetic()) {
            // "myrating" is two words.
            let ending = RATING_WORDS
                .iter()
                .chain(&VERDICT_WORDS)
                .enumerate()
                .find_map(|(place, end)| Some((place, word.strip_suffix(end)?)));
            heading.rating_word = heading.rating_word.or(ending.map(|(place, _)| place));
            match ending.map_or(word, |(_, start)| start) {
                word if word.is_empty() || FILLER_WORDS.contains(&word) => {}
                word if OWN_WORDS.contains(&word) => heading.is_own = true,
                "user" => heading.is_users = true,
                word if OTHER_WORDS.split('|').any(|other| other == word) => heading.is_other = true,
                _ => heading.has_name = true,
            }
        }
        heading
    }
}

/// The columns of a sheet that hold opinions.
#[derive(Default)]
pub(crate) struct Found {
    pub own: Option<usize>,
    pub people: Vec<usize>,
    /// Columns that read as ratings, and were not taken.
    pub unused: Vec<usize>,
}

/// Whether a header has a column that is plainly named for ratings.
pub fn names_ratings(header: &Header) -> bool {
    header
        .names()
        .iter()
        .map(|name| Heading::of(name))
        .any(|it| it.rating_word.is_some() && !it.is_other && !it.has_name)
}

/// Looks among the columns that have no other use. Where `may_be_people`, several may each be one person's.
pub(crate) fn find(header: &Header, sample: &Sample, free: &[usize], may_be_people: bool) -> Found {
    let headings: Vec<Heading> = header.names().iter().map(|name| Heading::of(name)).collect();
    let is_ratings = |column: usize| sample.mostly(column, |cell| cells::rating(cell).is_some());
    let is_average =
        |column| sample.mostly(column, |cell| cells::number(cell.as_bytes()).is_some_and(|it| it % 0.5 != 0.0));
    let open = || free.iter().copied().filter(|&column| !headings[column].is_other);
    let standing = |&column: &usize| {
        let it = &headings[column];
        let is_verdict = it.rating_word >= Some(RATING_WORDS.len());
        (
            !it.is_own,
            !is_ratings(column),
            is_verdict,
            is_average(column),
            !(it.is_users && it.rating_word == Some(0)),
            it.rating_word,
        )
    };
    let (plain, named): (Vec<_>, Vec<_>) =
        open().partition(|&column| headings[column].rating_word.is_some() && !headings[column].has_name);
    let own = plain.into_iter().min_by_key(standing);

    let (marked, others): (Vec<_>, Vec<_>) = named.into_iter().partition(|&column| holds_marks(sample, column));
    let (blank, texts): (Vec<_>, Vec<_>) = others.into_iter().partition(|&column| sample.is_blank(column));
    let is_sure = |column: usize| headings[column].is_own || (is_ratings(column) && !is_average(column));
    let mut found = Found::default();
    if may_be_people && marked.len() >= texts.len().max(2) && !own.is_some_and(is_sure) {
        // Somebody may have rated nothing in the first rows.
        found.people = [marked, blank].concat();
        found.people.sort_unstable();
    } else {
        let is_rating = |&column: &usize| headings[column].rating_word.is_some() || headings[column].is_own;
        let lone = Some(marked.into_iter().filter(is_rating).collect::<Vec<_>>()).filter(|named| named.len() == 1);
        let mine = lone.as_ref().map(|named| named[0]);
        found.own = mine
            .filter(|&column| headings[column].is_own && !own.is_some_and(|own| headings[own].is_own))
            .or(own)
            .or(mine);
    }
    // Beside people's columns, "Doris Day" may be one too, so it is not passed over in silence.
    let may_be_used = |column: usize| match headings[column].is_other {
        true => !found.people.is_empty() && holds_marks(sample, column),
        false => is_ratings(column),
    };
    found.unused = free.iter().copied().filter(|&column| may_be_used(column) && found.own != Some(column)).collect();
    found.unused.retain(|column| found.people.binary_search(column).is_err());
    found
}

/// Whether a column has marks on some scale, as opposed to ticks or large numbers.
fn holds_marks(sample: &Sample, column: usize) -> bool {
    let is_mark = |cell: &str| cells::rating(cell).is_some_and(|(rating, _)| (0.0..=HIGHEST_TOP).contains(&rating));
    let is_tick = |cell: &str| cells::truth(cell).is_some() || cell == "0" || cell == "1";
    sample.mostly(column, is_mark) && !(sample.cells(column).len() > 2 && sample.cells(column).all(is_tick))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_columns_name_may_state_its_scale() {
        for (name, marking) in [
            ("Rating10", Marking::OutOf(10.0)),
            ("Stars (out of 4)", Marking::OutOf(4.0)),
            ("Ann /20", Marking::OutOf(20.0)),
            ("Score %", Marking::OutOf(100.0)),
            ("Rating (0–10)", Marking::FromZeroTo(10.0)),
            ("Rating (0.5-5)", Marking::AboveZeroTo(5.0)),
            ("Rating (-2 to 2)", Marking::Unstated),
            ("Rating 2025", Marking::Unstated),
            ("Member 10", Marking::Unstated),
        ] {
            assert_eq!(stated_marking(name), marking, "{name}");
        }
    }
}
