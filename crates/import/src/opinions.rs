//! What the rows of a table say of their films: a rating, a status, and whether it is a film at all.

use matinee_engine::profile::Mark;
use matinee_table::scale::Written;
use matinee_table::{Header, Row, Sample, cells, columns};

pub use crate::rating_columns::{BadRating, RatingColumn, names_ratings};
use crate::services::{Kinds, SHEET, Service};
use crate::statuses::{self, NO_MARK, StatusColumn};
use crate::{kinds, rating_columns};

const KIND: columns::Names = &["titletype", "type", "mediatype", "itemtype", "contenttype", "seriestype", "kind"];
/// These may hold a genre or "Blu-ray" instead.
const LOOSE_KIND: columns::Names = &["category", "medium", "media", "format"];
/// Only what is not a film has one of these.
const OF_OTHER_KINDS: [&str; 4] = ["seasonnumber", "episodenumber", "lastepwatched", "supplementalvideotype"];

pub struct OpinionColumns {
    pub service: &'static Service,
    /// One person's rating is in the first of these that is filled.
    pub ratings: Vec<RatingColumn>,
    /// A column for each person, under their name.
    pub people: Vec<RatingColumn>,
    /// Columns that read as ratings, and were not taken.
    pub unused: Vec<usize>,
    statuses: Vec<(usize, &'static StatusColumn)>,
    kind: Option<usize>,
    of_other_kinds: Vec<usize>,
}

/// What a caller has already settled.
#[derive(Default)]
pub struct Given<'a> {
    /// The columns that name the film, the user and the time.
    pub taken: &'a [usize],
    pub rating: Option<usize>,
    /// No column says whose a row is, so several columns may each be one person's.
    pub may_be_people: bool,
}

impl OpinionColumns {
    /// For a file without a header.
    pub fn only(rating: Option<RatingColumn>) -> Self {
        let ratings = rating.into_iter().collect();
        Self {
            service: &SHEET,
            ratings,
            people: Vec::new(),
            unused: Vec::new(),
            statuses: Vec::new(),
            kind: None,
            of_other_kinds: Vec::new(),
        }
    }

    pub fn find(header: &Header, sample: &Sample, given: &Given) -> Self {
        let service = Service::of(header);
        let is_status = |&(column, status): &(usize, &StatusColumn)| {
            let is_known = |cell: &str| (status.read)(cell, false).is_some();
            let has_a_status = sample.cells(column).any(|cell| is_known(cell) && statuses::status(cell).is_some());
            let is_read = has_a_status || sample.mostly(column, is_known);
            // An empty "Watched" column says that nothing was; an empty "Status" column says nothing.
            given.rating != Some(column)
                && (is_read || (sample.is_blank(column) && (status.read)("", false) != Some(NO_MARK)))
        };
        let mut statuses: Vec<_> =
            service.statuses.iter().filter_map(|it| Some((header.find(it.names)?, it))).filter(is_status).collect();
        statuses.dedup_by(|later, first| later.1.decides && first.1.decides);
        let names_kinds = |&column: &usize| {
            sample.cells(column).any(|cell| kinds::says_film(cell) && cell.len() <= "feature film".len())
        };
        let mut columns = Self {
            service,
            statuses,
            kind: header
                .find(KIND)
                .or_else(|| LOOSE_KIND.iter().filter_map(|name| header.find(&[name])).find(names_kinds)),
            of_other_kinds: OF_OTHER_KINDS.iter().filter_map(|name| header.find(&[name])).collect(),
            ..Self::only(None)
        };
        match (given.rating, service.ratings) {
            (Some(column), _) => columns.ratings.push(RatingColumn::named(header, column)),
            (None, Some(known)) => {
                let find = |&(name, marking)| Some(RatingColumn { column: header.find(&[name])?, marking });
                columns.ratings.extend(known.iter().filter_map(find));
            }
            (None, None) => columns.find_ratings(header, sample, given),
        }
        columns
    }

    fn find_ratings(&mut self, header: &Header, sample: &Sample, given: &Given) {
        let liked = header.find(&["liked"]);
        let is_status = |column: usize| self.statuses.iter().any(|(its, _)| *its == column) && liked != Some(column);
        let is_free =
            |column: &usize| !given.taken.contains(column) && !is_status(*column) && self.kind != Some(*column);
        let free: Vec<usize> = (0..header.names().len()).filter(is_free).collect();
        let found = rating_columns::find(header, sample, &free, given.may_be_people);
        self.ratings.extend(found.own.map(|column| RatingColumn::named(header, column)));
        self.people.extend(found.people.iter().map(|&column| RatingColumn::named(header, column)));
        self.statuses.retain(|(column, _)| found.own != Some(*column));
        self.unused = found.unused.into_iter().filter(|&column| liked != Some(column)).collect();
    }

    #[inline]
    pub fn rating(&self, row: &Row) -> Result<Option<Written>, BadRating> {
        self.ratings.iter().find_map(|column| column.read(row).transpose()).transpose()
    }

    /// A film's marks, given what the file as a whole says of it. None if its status is not understood.
    #[inline]
    pub fn mark(&self, row: &Row, of_file: Mark, is_rated: bool) -> Option<Mark> {
        let read = |mark: Mark, &(column, status): &(usize, &StatusColumn)| {
            Some(mark.joined((status.read)(&row.text(column), is_rated)?))
        };
        let mark = self.statuses.iter().try_fold(NO_MARK, read)?;
        Some(if self.decides() || mark.watchlist || mark.not_interested || mark.seen && !mark.favourite {
            mark
        } else {
            mark.joined(of_file)
        })
    }

    /// Whether a column says for every film if it was seen.
    fn decides(&self) -> bool {
        self.statuses.iter().any(|(_, status)| status.decides)
    }

    pub(crate) fn has_statuses(&self) -> bool {
        !self.statuses.is_empty()
    }

    /// Goes by the row's type. See also [`Self::is_title_of_series`].
    #[inline]
    pub fn is_other_kind(&self, row: &Row) -> bool {
        let is_named = |column| self.service.is_other_kind(&row.text(column));
        matches!(self.service.kinds, Kinds::NoFilms)
            || self.kind.is_some_and(is_named)
            || self.of_other_kinds.iter().any(|&column| {
                let cell = row.text(column);
                !cells::is_blank(&cell) && cell != "0" && !kinds::says_film(&row.text(self.kind))
            })
    }

    pub fn is_title_of_series(&self, title: &str) -> bool {
        kinds::names_a_series(title) || (matches!(self.service.kinds, Kinds::InTitles) && kinds::names_a_part(title))
    }

    /// For a report: `film "Title", "Year"; rating "My rating"`. `others` are the caller's own columns.
    pub fn describe(&self, header: &Header, others: &[(&str, Vec<usize>)]) -> String {
        let of = |columns: &[RatingColumn]| columns.iter().map(|it| it.column).collect();
        let own = [
            ("rating", of(&self.ratings)),
            ("a person each", of(&self.people)),
            ("status", self.statuses.iter().map(|(column, _)| *column).collect()),
            ("type", self.kind.into_iter().collect()),
        ];
        let roles = others.iter().chain(&own).filter(|(_, columns)| !columns.is_empty());
        roles
            .map(|(role, columns)| format!("{role} {}", header.quote(columns.iter().copied())))
            .collect::<Vec<_>>()
            .join("; ")
    }
}

/// The column of IMDb's or TMDB's ids. One that is named just "IMDb" may hold that site's score instead.
pub fn id_column(header: &Header, sample: &Sample, names: columns::Names) -> Option<usize> {
    let is_score = |cell: &str| cells::rating(cell).is_some_and(|(score, top)| top.is_some() || score <= 10.0);
    let site = header.find(&names[names.len() - 1..]);
    header.find(names).filter(|&column| site != Some(column) || !sample.mostly(column, is_score))
}
