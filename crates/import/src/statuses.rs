//! How a status, a tick or a file's name becomes a mark.

use matinee_engine::profile::Mark;
use matinee_engine::titles::normalise;
use matinee_table::cells;
use matinee_table::columns::Names;
use matinee_table::dates::Dates;

pub const NO_MARK: Mark =
    Mark { seen: false, favourite: false, half_stars: 0, not_interested: false, watchlist: false };
pub const SEEN: Mark = Mark { seen: true, ..NO_MARK };
pub const WATCHLIST: Mark = Mark { watchlist: true, ..NO_MARK };
pub const FAVOURITE: Mark = Mark { favourite: true, ..SEEN };
const NOT_INTERESTED: Mark = Mark { not_interested: true, ..NO_MARK };

/// Matinee's own words, one for each mark.
const MARK_NAMES: [(&str, Mark); 4] = [
    ("favourite", Mark { favourite: true, ..NO_MARK }),
    ("seen", SEEN),
    ("watchlist", WATCHLIST),
    ("not-interested", NOT_INTERESTED),
];
/// A film that was begun and not finished is still to be seen.
const STATUS_WORDS: [(&str, Mark); 4] = [
    ("completed|complete|watched|seen|viewed|finished|done|rewatching|rewatched|repeating|rated|history", SEEN),
    (
        "plan to watch|planning|planned|to watch|to see|want to watch|want to see|want|watchlist|wishlist|unwatched|\
         unseen|not watched|not seen|not yet|not started|queued|queue|backlog|later|watch later|pending|todo|\
         watching|currently watching|current|in progress|started|hold|on hold|paused",
        WATCHLIST,
    ),
    ("dropped|abandoned|did not finish|dnf|not interesting|not interested|skip|skipped", NOT_INTERESTED),
    ("favourite|favorite|favourites|favorites|loved", FAVOURITE),
];
/// Netflix logs every start. A film that played for less was only tried.
const MINUTES_OF_A_VIEWING: u64 = 20;

pub struct StatusColumn {
    pub names: Names,
    /// None for a cell that is no status. `true` says that the row has a rating.
    pub read: fn(&str, bool) -> Option<Mark>,
    /// The column alone says whether a film was seen. The others add to what the file as a whole says.
    pub decides: bool,
}

pub const USUAL: &[StatusColumn] = &[
    StatusColumn {
        names: &["status", "watchstatus", "viewingstatus", "mystatus", "state", "shelf", "list"],
        read: |cell, _| status(cell),
        decides: true,
    },
    StatusColumn {
        names: &[
            "watched",
            "seen",
            "seenit",
            "viewed",
            "watchedstatus",
            "viewcount",
            "playcount",
            "timeswatched",
            "lastviewedat",
        ],
        read: |cell, is_rated| {
            tick(cell).map(|is_seen| if is_seen || is_rated { SEEN } else { WATCHLIST }).or(status(cell))
        },
        decides: true,
    },
    StatusColumn {
        names: &["watchlist", "onwatchlist", "inwatchlist", "towatch", "wanttowatch", "wishlist"],
        read: |cell, _| ticked(cell, WATCHLIST).or(status(cell)),
        decides: false,
    },
    StatusColumn {
        names: &["favourite", "favorite", "fav", "liked", "loved"],
        read: |cell, _| ticked(cell, FAVOURITE),
        decides: false,
    },
    StatusColumn { names: &["notinterested"], read: |cell, _| ticked(cell, NOT_INTERESTED), decides: false },
];
pub const MATINEE: &[StatusColumn] =
    &[StatusColumn { names: &["marks"], read: |cell, _| named_marks(cell), decides: true }];
pub const NETFLIX_PLAYS: &[StatusColumn] =
    &[StatusColumn { names: &["duration"], read: |cell, _| played(cell), decides: true }];

pub fn status(cell: &str) -> Option<Mark> {
    let letters = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let said = letters(cell);
    let is_said = |word: &str| word.bytes().filter(|&letter| letter != b' ').eq(said.bytes());
    let known = STATUS_WORDS.iter().find(|(words, _)| words.split('|').any(is_said));
    known.map(|(_, mark)| *mark).or(cells::is_blank(cell).then_some(NO_MARK))
}

/// A yes, a cross, a count or a date is a tick.
fn tick(cell: &str) -> Option<bool> {
    let is_sign = ["x", "X", "✓", "✔", "✅", "☑", "♥", "❤", "★"].contains(&cell.trim_end_matches('\u{fe0f}'));
    (cells::truth(cell).or(is_sign.then_some(true)))
        .or((cells::is_blank(cell) || ["☐", "✗", "❌"].contains(&cell)).then_some(false))
        .or_else(|| cells::number(cell.as_bytes()).map(|count| count >= 1.0))
        .or_else(|| Dates::default().read(cell.as_bytes()).map(|_| true))
}

fn ticked(cell: &str, mark: Mark) -> Option<Mark> {
    tick(cell).map(|is_ticked| if is_ticked { mark } else { NO_MARK })
}

/// From a length such as 01:32:10.
fn played(cell: &str) -> Option<Mark> {
    let mut parts = cell.split(':').map(|part| cells::digits(part.as_bytes()));
    let minutes = parts.next()??.saturating_mul(60).saturating_add(parts.next()??);
    Some(if minutes >= MINUTES_OF_A_VIEWING { SEEN } else { NO_MARK })
}

/// "favourite seen", as Matinee's own CSV has them.
pub fn mark_names(mark: Mark) -> String {
    let held = MARK_NAMES.iter().filter(|(_, its)| mark.joined(*its) == mark);
    held.map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}

fn named_marks(cell: &str) -> Option<Mark> {
    let named = |word: &str| MARK_NAMES.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
    cell.split_whitespace().try_fold(NO_MARK, |mark, word| Some(mark.joined(named(word)?.1)))
}

/// What a file's name says of the films in it. The sheet of a workbook is a file in the workbook's folder.
pub fn by_file_name(path: &str) -> Option<Mark> {
    let mut parts = path.rsplit(['/', '\\']).map(normalise);
    let (name, folder) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let name = format!(" {name}");
    let says = |words: &str| words.split('|').any(|word| name.contains(word));
    if says("watchlist|watch list|wishlist| to watch| to see|unwatched|unseen|not watched|not seen") {
        Some(WATCHLIST)
    } else if says("dislike|unliked|least|not |never") {
        None
    } else if folder == "likes" || says("likes|liked|favourite|favorite") {
        // Letterboxd's likes are `likes/films.csv`.
        Some(FAVOURITE)
    } else if says("watched|seen|diary|history|ratings|reviews") {
        Some(SEEN)
    } else {
        folder.strip_suffix(" xlsx").and_then(by_file_name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negated_file_name_is_not_read_as_its_opposite() {
        assert!(["unwatched.csv", "not seen yet.csv"].iter().all(|name| by_file_name(name).unwrap().watchlist));
        assert_eq!(by_file_name("least favourite films.csv"), None);
    }

    #[test]
    fn the_end_of_another_word_is_not_the_word_to() {
        assert_eq!(["to see.csv", "Toronto seen.csv"].map(by_file_name), [Some(WATCHLIST), Some(SEEN)]);
    }

    #[test]
    fn a_sheets_name_comes_before_its_workbooks() {
        assert_eq!(["watchlist.xlsx/Seen", "watchlist.xlsx/Sheet1"].map(by_file_name), [Some(SEEN), Some(WATCHLIST)]);
    }
}
