//! Streams files of ratings.

use std::io::Read;

use anyhow::{Result, bail, ensure};
use matinee_engine::profile::Mark;
use matinee_table::dates::{Dates, Order, Time};
use matinee_table::scale::Written;
use matinee_table::{Layout, Numbering, Row, cells};

use super::films::Films;
use super::inputs::Input;
use super::rating_columns::{Format, RatingColumns};
use super::raw::RawRatings;
use super::report::{Skip, Tally, grouped};
use super::{ReadOptions, limits};

const PIECE_BYTES: u64 = 1 << 20;
/// What stands for a rating where the data only says who watched what.
pub const WATCHED: Written = (1.0, None);

/// What all the files of ratings add to.
pub struct RatingsReader<'a> {
    pub options: &'a ReadOptions,
    pub raw: RawRatings,
    pub films: Films,
    pub users: Numbering,
    /// If so, a date that reads two ways stops the reading. If not, the rating is kept without it.
    pub needs_dates: bool,
}

/// The state of one file's reading.
struct Pass {
    layout: Layout,
    columns: RatingColumns,
    /// Its users go by names, and not by ids in which every letter counts.
    has_names: bool,
    tally: Tally,
    dates: Dates,
    /// Ratings whose date reads both ways, with the day-first reading. They hold the month-first one for now.
    unsettled: Vec<(u32, u32)>,
    first_unsettled: Option<String>,
    netflix_film: Option<u32>,
}

impl<'a> RatingsReader<'a> {
    pub fn new(options: &'a ReadOptions, films: Films, users: Numbering) -> Self {
        Self { options, raw: RawRatings::default(), films, users, needs_dates: true }
    }

    pub fn read(&mut self, input: &Input, format: &Format, advance: &dyn Fn(u64)) -> Result<Tally> {
        input.stream(|stream| {
            let mut buffer = Vec::new();
            let mut is_last = stream.take(PIECE_BYTES).read_to_end(&mut buffer)? < PIECE_BYTES as usize;
            let mut pass = self.begin(input, format, &buffer)?;
            let (mut start, mut line, mut done) = (pass.layout.start, pass.layout.first_line, 0);
            loop {
                let end = if is_last { buffer.len() } else { start + whole_rows(&buffer[start..])? };
                let mut rows = pass.layout.rows_from(&buffer[start..end], line);
                while let Some(row) = rows.next_row() {
                    self.take(&row, matches!(format, Format::Netflix), &mut pass);
                }
                self.check_limits()?;
                if is_last {
                    return self.settle_dates(pass);
                }
                (start, line, done) = (0, rows.end_line(), done + end as u64);
                advance(done);
                buffer.drain(..end);
                is_last = stream.take(PIECE_BYTES).read_to_end(&mut buffer)? < PIECE_BYTES as usize;
            }
        })
    }

    fn begin(&mut self, input: &Input, format: &Format, head: &[u8]) -> Result<Pass> {
        let (layout, columns) = RatingColumns::of(format, head, self.options)?;
        let mut tally = self.begin_file(input, columns.has_ratings())?;
        self.reserve(head, input.size)?;
        tally.advice =
            "Check the separator, or name the columns with --user-column, --film-column and --rating-column.";
        if !layout.header.names().is_empty() {
            tally.note(format!("Columns used: {}", columns.describe(&layout.header)));
        }
        let dates = Dates { order: self.options.date_order };
        let user_heading = columns.user.and_then(|user| layout.header.names().get(user));
        let has_names = user_heading.is_some_and(|heading| !heading.to_lowercase().contains("id"));
        Ok(Pass {
            layout,
            columns,
            has_names,
            tally,
            dates,
            unsettled: Vec::new(),
            first_unsettled: None,
            netflix_film: None,
        })
    }

    pub fn begin_file(&mut self, input: &Input, has_ratings: bool) -> Result<Tally> {
        let is_graded = has_ratings && !self.options.watched_only;
        ensure!(
            self.raw.ratings.is_empty() || self.raw.is_graded == is_graded,
            "one file has ratings and another only says who watched what; name one of them, or pass --watched-only"
        );
        self.films.end_lists();
        self.raw.begin_file(input.name(), is_graded);
        Ok(Tally::new(input.name(), if is_graded { "ratings" } else { "viewings" }))
    }

    /// Judges the number of rows from the first ones, to refuse early. Later ids are longer, so it errs high.
    fn reserve(&mut self, head: &[u8], size: u64) -> Result<()> {
        let lines = head.iter().filter(|&&byte| byte == b'\n').count();
        let expected = (lines as f64 * size as f64 / head.len().max(1) as f64) as usize;
        let limit = grouped(limits::RATINGS);
        ensure!(
            expected / 3 * 2 <= limits::RATINGS,
            "it has about {} rows; the limit is {limit} ratings",
            grouped(expected)
        );
        self.raw.ratings.reserve(expected);
        Ok(())
    }

    fn check_limits(&self) -> Result<()> {
        for (count, limit, what) in [
            (self.raw.ratings.len(), limits::RATINGS, "ratings"),
            (self.users.ids().len(), limits::USERS, "users"),
            (self.films.records.len(), limits::FILMS, "films"),
        ] {
            ensure!(count <= limit, "there are more than {} {what}, the limit", grouped(limit));
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, row: &Row, is_netflix: bool, pass: &mut Pass) {
        if is_netflix && let Some(id) = row.cell(0).strip_suffix(b":") {
            pass.netflix_film = Some(self.films.with_id(id));
        } else if let Err(skip) = pass.columns.check_row(row) {
            pass.tally.count(row, Err(skip));
        } else if let Some(user) = pass.columns.user {
            let rating = pass.columns.opinions.rating(row).map_err(|fault| Skip::Fault(fault.cause()));
            let outcome =
                self.opinion(rating, row, pass).and_then(|rating| self.push(row.cell(user), rating, row, pass));
            pass.tally.count(row, outcome);
        } else {
            self.take_each_person(row, pass);
        }
    }

    fn take_each_person(&mut self, row: &Row, pass: &mut Pass) {
        for place in 0..pass.columns.opinions.people.len() {
            let person = pass.columns.opinions.people[place];
            let Some(rating) = person.read(row).map_err(|fault| Skip::Fault(fault.cause())).transpose() else {
                continue;
            };
            let name = pass.layout.header.names()[person.column].clone();
            let outcome = rating
                .and_then(|it| self.push(name.as_bytes(), if self.raw.is_graded { it } else { WATCHED }, row, pass));
            pass.tally.count(row, outcome);
        }
    }

    /// A row's rating, or in data without ratings whether it is of a film that was watched.
    #[inline]
    fn opinion(&self, rating: Result<Option<Written>, Skip>, row: &Row, pass: &Pass) -> Result<Written, Skip> {
        let is_watched = || {
            let seen = Mark { seen: true, ..Mark::default() };
            let mark =
                pass.columns.opinions.mark(row, seen, false).ok_or(Skip::Fault("the status is not a known one"))?;
            mark.is_watched().then_some(()).ok_or(Skip::Expected("not watched yet"))
        };
        match rating {
            Ok(Some(rating)) if rating != (0.0, None) => Ok(if self.raw.is_graded { rating } else { WATCHED }),
            _ if !self.raw.is_graded => is_watched().map(|()| WATCHED),
            Ok(Some(zero)) => is_watched().map(|()| zero),
            Ok(None) if row.cells().len() > 2 => Err(Skip::Expected("no rating")),
            Ok(None) => Err(Skip::Fault("too few cells")),
            Err(fault) => Err(fault),
        }
    }

    #[inline]
    fn push(&mut self, user: &[u8], rating: Written, row: &Row, pass: &mut Pass) -> Result<(), Skip> {
        if user.is_empty() {
            return Err(Skip::Fault("no user"));
        }
        let film = pass.netflix_film.map_or_else(|| pass.columns.film.identify(row, &mut self.films), Ok)?;
        let user = if pass.has_names { self.users.number_of_name(user) } else { self.users.number(user) };
        pass.columns.film.note_mention(row, film, user, &mut self.films);
        if self.raw.first_untitled.is_none()
            && self.films.records[film as usize].title.is_empty()
            && row.cell(pass.columns.film.title).is_empty()
        {
            self.raw.first_untitled = Some(pass.tally.place(row));
        }
        let time = self.time(row, pass);
        self.raw.push(user, film, rating, time, || pass.tally.place(row));
        Ok(())
    }

    #[inline]
    fn time(&self, row: &Row, pass: &mut Pass) -> u32 {
        let cell = row.cell(pass.columns.time);
        if cell.is_empty() {
            return 0;
        }
        match pass.dates.read(cell) {
            Some(Time::Certain(time)) => time,
            Some(Time::Either { day_first, month_first }) => {
                pass.first_unsettled
                    .get_or_insert_with(|| format!("\"{}\" on line {}", cells::decode(cell), row.line()));
                pass.unsettled.push((self.raw.ratings.len() as u32, day_first));
                month_first
            }
            // A counter still says which of two ratings is the later.
            None => cells::digits(cell).and_then(|count| count.try_into().ok()).unwrap_or_else(|| {
                pass.tally.remark(row, "kept without a date, which could not be read");
                0
            }),
        }
    }

    fn settle_dates(&mut self, pass: Pass) -> Result<Tally> {
        if let (None, Some(date), true) = (pass.dates.order, pass.first_unsettled, self.needs_dates) {
            bail!("the date {date} can be read two ways; pass --date-order day-first or --date-order month-first");
        }
        for (index, day_first) in pass.unsettled.into_iter().filter(|_| pass.dates.order != Some(Order::MonthFirst)) {
            self.raw.ratings[index as usize].time = pass.dates.order.map_or(0, |_| day_first);
        }
        Ok(pass.tally)
    }
}

/// The length of a piece up to its last line end, or better its last one outside quotes.
fn whole_rows(piece: &[u8]) -> Result<usize> {
    let mut quotes = piece.iter().filter(|&&byte| byte == b'"').count();
    let mut last_line_end = None;
    for (at, pair) in piece.windows(2).enumerate().rev() {
        quotes -= usize::from(pair[1] == b'"');
        if pair[0] == b'\n' || (pair[0] == b'\r' && pair[1] != b'\n') {
            if quotes.is_multiple_of(2) {
                return Ok(at + 1);
            }
            last_line_end.get_or_insert(at + 1);
        }
    }
    last_line_end.ok_or_else(|| anyhow::anyhow!("it has a line of more than a million characters"))
}
