//! One row for each kind of file that a service hands out. The importer and the trainer both read by this table.

use matinee_engine::profile::Mark;
use matinee_table::Header;
use matinee_table::columns::Names;

use self::Marking::{AboveZeroTo, OwnRange, Steps};
use crate::kinds;
use crate::statuses::{self, NO_MARK, StatusColumn, WATCHLIST};

pub struct Service {
    pub name: &'static str,
    /// A table is the service's if it has all the columns of one of these sets.
    signs: &'static [Names],
    /// The columns that hold the person's own rating; the first that is filled counts. None where they must be found.
    pub(crate) ratings: Option<&'static [(&'static str, Marking)]>,
    pub(crate) statuses: &'static [StatusColumn],
    pub(crate) listing: Listing,
    pub(crate) kinds: Kinds,
    /// The file is one person's record, and never a list of the films that a site offers.
    pub is_personal: bool,
}

/// The scale of a column of ratings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Marking {
    /// The ratings themselves must show it.
    Unstated,
    /// The top mark is stated, but not what a 0 means.
    OutOf(f32),
    FromZeroTo(f32),
    /// A 0 is no rating.
    AboveZeroTo(f32),
    /// The stars of the marks 1, 2 and so on.
    Steps(&'static [f32]),
    /// Each person keeps to a range of their own, within 0 to 100.
    OwnRange,
}

/// What being in the file says of a film, where no status column does.
#[derive(Clone, Copy)]
pub(crate) enum Listing {
    Seen,
    /// This, unless the file's name says otherwise.
    All(Mark),
    /// The same, for the films without a rating.
    Unrated(Mark),
    /// Only the file's name can tell. The service may have a name of its own for the file of likes.
    ByName {
        likes: Option<&'static str>,
    },
    /// Nothing: the marks are written out, and a rating adds none.
    Written,
}

/// Which rows are films.
#[derive(Clone, Copy)]
pub(crate) enum Kinds {
    /// Those of the usual types, except these.
    Except(Names),
    /// Titles also name the part of a series: "Show: Part 2: Episode".
    InTitles,
    NoFilms,
}

/// Any table that is no service's.
pub(crate) const SHEET: Service = Service {
    name: "a spreadsheet",
    signs: &[],
    ratings: None,
    statuses: statuses::USUAL,
    listing: Listing::ByName { likes: None },
    kinds: Kinds::Except(&[]),
    is_personal: false,
};
const EXPORT: Service = Service { ratings: Some(&[]), listing: Listing::Seen, is_personal: true, ..SHEET };

pub(crate) const MATINEE: Service = Service {
    name: "Matinee",
    signs: &[&["marks", "imdbid", "tmdbid"], &["marks", "movieid", "found"]],
    ratings: Some(&[("rating", AboveZeroTo(5.0))]),
    statuses: statuses::MATINEE,
    listing: Listing::Written,
    ..EXPORT
};
const IMDB: Service = Service {
    name: "IMDb",
    signs: &[&["const", "yourrating"]],
    ratings: Some(&[("yourrating", AboveZeroTo(10.0))]),
    ..EXPORT
};
const LETTERBOXD: Service = Service {
    name: "Letterboxd",
    signs: &[&["letterboxduri", "rating"], &["letterboxduri", "rating10"]],
    ratings: Some(&[("rating", AboveZeroTo(5.0)), ("rating10", AboveZeroTo(10.0))]),
    ..EXPORT
};
const NETFLIX: Service = Service {
    name: "Netflix",
    signs: &[&["titlename", "thumbsvalue"], &["titlename", "starvalue"]],
    // Thumbs down, thumbs up, and two thumbs up.
    ratings: Some(&[("thumbsvalue", Steps(&[1.5, 4.0, 5.0])), ("starvalue", Steps(&[1.0, 2.0, 3.0, 4.0, 5.0]))]),
    listing: Listing::Unrated(NO_MARK),
    kinds: Kinds::InTitles,
    ..EXPORT
};
/// Its viewing history has only a title and a date, as anyone's diary may.
pub(crate) const NETFLIX_HISTORY: Service =
    Service { signs: &[], ratings: Some(&[]), listing: Listing::All(statuses::SEEN), ..NETFLIX };
pub(crate) const SIMKL: Service = Service {
    name: "Simkl",
    signs: &[&["simklid"]],
    ratings: Some(&[("rating", AboveZeroTo(10.0))]),
    kinds: Kinds::Except(&["anime"]),
    ..EXPORT
};
pub(crate) const TRAKT: Service = Service { name: "Trakt", ratings: Some(&[("rating", AboveZeroTo(10.0))]), ..EXPORT };

/// The first that fits is taken.
const TABLES: &[Service] = &[
    MATINEE,
    // The terminal's lists, whose score is no rating.
    Service {
        name: "Matinee",
        signs: &[&["rank", "movieid", "score"]],
        listing: Listing::All(NO_MARK),
        is_personal: false,
        ..EXPORT
    },
    // The oldest layout, which ratings and lists shared.
    Service {
        signs: &[&["const", "yourated"]],
        ratings: Some(&[("yourated", AboveZeroTo(10.0))]),
        listing: Listing::Unrated(WATCHLIST),
        ..IMDB
    },
    Service { signs: &[&["const", "position"]], listing: Listing::All(WATCHLIST), is_personal: false, ..IMDB },
    IMDB,
    LETTERBOXD,
    Service {
        signs: &[&["letterboxduri"]],
        ratings: None,
        listing: Listing::ByName { likes: Some("films") },
        ..LETTERBOXD
    },
    Service {
        signs: &[&["position", "name", "url"]],
        listing: Listing::All(WATCHLIST),
        is_personal: false,
        ..LETTERBOXD
    },
    Service {
        name: "MovieLens",
        signs: &[&["movieid", "imdbid", "tmdbid", "averagerating"]],
        ratings: Some(&[("rating", AboveZeroTo(5.0))]),
        listing: Listing::Unrated(WATCHLIST),
        ..EXPORT
    },
    Service {
        name: "Criticker",
        signs: &[&["score", "filmname", "minireview"], &["score", "filmname", "url"]],
        ratings: Some(&[("score", OwnRange)]),
        ..EXPORT
    },
    Service {
        name: "TMDB",
        signs: &[&["tmdbid", "type", "yourrating"], &["tmdbid", "type", "seasonnumber"]],
        ratings: Some(&[("yourrating", AboveZeroTo(10.0))]),
        listing: Listing::Unrated(WATCHLIST),
        ..EXPORT
    },
    SIMKL,
    // A library, as Tautulli or WebTools exports it. Its "rating" is the critics'.
    Service {
        name: "Plex",
        signs: &[
            &["ratingkey"],
            &["audiencerating", "userrating"],
            &["audiencerating", "viewcount"],
            &["lastviewedat"],
        ],
        ratings: Some(&[("userrating", AboveZeroTo(10.0))]),
        listing: Listing::Unrated(NO_MARK),
        is_personal: false,
        ..EXPORT
    },
    NETFLIX,
    Service {
        signs: &[&["profilename", "supplementalvideotype"]],
        statuses: statuses::NETFLIX_PLAYS,
        ..NETFLIX_HISTORY
    },
    Service { signs: &[&["titlename", "utctitleadddate"]], listing: Listing::All(WATCHLIST), ..NETFLIX_HISTORY },
    Service { name: "a list of books", signs: &[&["isbn"], &["isbn13"], &["bookid"]], kinds: Kinds::NoFilms, ..SHEET },
];

impl Service {
    pub fn of(header: &Header) -> &'static Self {
        let has_all = |sign: &Names| sign.iter().all(|name| header.has(&[name]));
        let is_history = header.names().len() == 2 && has_all(&(&["title", "date"] as Names));
        let otherwise = if is_history { &NETFLIX_HISTORY } else { &SHEET };
        TABLES.iter().find(|service| service.signs.iter().any(has_all)).unwrap_or(otherwise)
    }

    pub(crate) fn is_sheet(&self) -> bool {
        self.name == SHEET.name
    }

    pub(crate) fn is_other_kind(&self, kind: &str) -> bool {
        let is_excepted =
            matches!(self.kinds, Kinds::Except(names) if names.iter().any(|name| kind.eq_ignore_ascii_case(name)));
        is_excepted || kinds::is_not_a_film(kind)
    }
}
