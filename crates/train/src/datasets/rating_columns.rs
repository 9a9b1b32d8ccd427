//! Where a file of ratings has its users, films, ratings and times.

use anyhow::{Result, bail, ensure};
use matinee_import::opinions::{Given, OpinionColumns, RatingColumn};
use matinee_table::dates::Dates;
use matinee_table::{Header, Layout, Row, Sample, cells, columns};

use super::ReadOptions;
use super::film_lists::{FilmColumns, column, named_column};
use super::report::Skip;

/// No rating or count of plays is this large, and every Unix time since 1973 is.
const SMALLEST_TIME: f64 = 1e8;
/// Beside a column of ids, two columns of figures are more likely facts than people.
const PEOPLE_BESIDE_IDS: usize = 3;

pub enum Format {
    Table(Layout),
    /// A row for each film, and a column for each person.
    PerPerson(Layout),
    /// User, film, and a rating or a time or both, without a header. `::` is read as two separators, so its `step` is 2.
    Bare {
        separator: u8,
        step: usize,
        rating: Option<usize>,
        time: Option<usize>,
    },
    /// A line `8:` names a film, and the lines below it are `user,rating,date`.
    Netflix,
}

fn is_time(cell: &[u8]) -> bool {
    cells::number(cell).map_or_else(|| Dates::default().read(cell).is_some(), |number| number >= SMALLEST_TIME)
}

impl Format {
    pub fn without_header(head: &[u8], options: &ReadOptions) -> Option<Self> {
        let formats = [(b':', 2), (b'\t', 1), (b';', 1), (b',', 1), (b' ', 1)];
        formats.into_iter().filter(|_| options.user_column.is_none()).find_map(|(separator, step)| {
            let mut rows = Layout::plain(head, separator).rows(head);
            let row = rows.next_row()?;
            let (third, fourth) = (2 * step, 3 * step);
            let is_rating = |column| cells::rating(&row.text(column)).is_some() && !is_time(row.cell(column));
            let has_ids = cells::digits(row.cell(0)).and(cells::digits(row.cell(step))).is_some();
            let (rating, time) = match row.cells().len().div_ceil(step) {
                _ if step == 2 && !row.cell(1).is_empty() => return None,
                2 if has_ids => (None, None),
                3 | 4 if is_rating(third) => (Some(third), Some(fourth)),
                3 if is_time(row.cell(third)) => (None, Some(third)),
                4 if is_time(row.cell(third)) => (Some(fourth), Some(third)),
                _ => return None,
            };
            Some(Self::Bare { separator, step, rating, time })
        })
    }
}

pub struct RatingColumns {
    /// None where each person has a column.
    pub user: Option<usize>,
    pub film: FilmColumns,
    pub opinions: OpinionColumns,
    pub time: Option<usize>,
}

impl RatingColumns {
    pub fn fit(header: &Header, options: &ReadOptions) -> bool {
        let film = FilmColumns::of_ratings(header, options);
        film.id.or(film.title).and(user_column(header, &film, options)).is_some()
    }

    pub fn per_person(layout: &Layout, head: &[u8], options: &ReadOptions) -> Option<Self> {
        let columns = Self::find(layout, head, FilmColumns::find(&layout.header, options), None, options);
        let FilmColumns { id, title, .. } = columns.film;
        // Under "Name" alone, the rows may as well be people and the columns films.
        let is_unclear = title == layout.header.find(&["name"])
            && title.is_some()
            && columns.film.count() == 1
            && options.title_column.is_none();
        let fewest = if id.is_some() { PEOPLE_BESIDE_IDS } else { 1 };
        (columns.opinions.people.len() >= fewest && !is_unclear).then_some(columns)
    }

    pub fn of(format: &Format, head: &[u8], options: &ReadOptions) -> Result<(Layout, Self)> {
        let bare = |film, rating, time| Self { user: Some(0), film, opinions: OpinionColumns::only(rating), time };
        Ok(match *format {
            Format::Table(ref layout) => {
                let film = FilmColumns::of_ratings(&layout.header, options);
                let user = user_column(&layout.header, &film, options);
                let columns = Self::find(layout, head, film, user, options);
                columns.check(layout, head, options)?;
                (layout.clone(), columns)
            }
            Format::PerPerson(ref layout) => {
                let Some(columns) = Self::per_person(layout, head, options) else { bail!("it holds no ratings") };
                (layout.clone(), columns)
            }
            Format::Bare { separator, step, rating, time } => {
                let rating = rating.map(|column| RatingColumn::at(column, None));
                (Layout::plain(head, separator), bare(FilmColumns::with_id(step), rating, time))
            }
            Format::Netflix => {
                (Layout::plain(head, b','), bare(FilmColumns::default(), Some(RatingColumn::at(1, Some(5.0))), Some(2)))
            }
        })
    }

    fn find(layout: &Layout, head: &[u8], mut film: FilmColumns, user: Option<usize>, options: &ReadOptions) -> Self {
        let (header, sample) = (&layout.header, Sample::new(layout, head));
        film.look_at(header, &sample);
        let time = column(header, options.time_column.as_deref(), columns::TIME);
        let taken: Vec<usize> = film.used().chain(user).chain(time).collect();
        let rating = named_column(header, options.rating_column.as_deref());
        let opinions =
            OpinionColumns::find(header, &sample, &Given { taken: &taken, rating, may_be_people: user.is_none() });
        Self { user, film, opinions, time }
    }

    pub fn has_ratings(&self) -> bool {
        !self.opinions.ratings.is_empty() || !self.opinions.people.is_empty()
    }

    #[inline]
    pub fn check_row(&self, row: &Row) -> Result<(), Skip> {
        Skip::if_malformed(row)?;
        // A catalogue that lists a series gives it an id.
        let is_series = || self.film.id.is_none() && self.opinions.is_title_of_series(&row.text(self.film.title));
        if self.opinions.is_other_kind(row) || is_series() { Err(Skip::Expected("not a film")) } else { Ok(()) }
    }

    /// For the report.
    pub fn describe(&self, header: &Header) -> String {
        let roles = [
            ("user", Vec::from_iter(self.user)),
            ("film", self.film.identifying()),
            ("time", Vec::from_iter(self.time)),
        ];
        self.opinions.describe(header, &roles)
    }

    /// Stops where going on would quietly ignore a column that was named, or misread the ratings.
    fn check(&self, layout: &Layout, head: &[u8], options: &ReadOptions) -> Result<()> {
        let header = &layout.header;
        if let Some(name) = options.named_columns().find(|name| !header.has(&[name])) {
            bail!("it has no column \"{name}\". {}", Layout::describe(head));
        }
        if options.watched_only {
            return Ok(());
        }
        let name = |column: usize| header.quote([column]);
        let sample = Sample::new(layout, head);
        match self.opinions.ratings.first() {
            Some(rating) => ensure!(
                !sample.mostly(rating.column, |cell| cells::number(cell.as_bytes()) >= Some(SMALLEST_TIME)),
                "the column {} holds times, not ratings; pass --watched-only if it only says who watched what",
                name(rating.column)
            ),
            None => self.opinions.unused.first().map_or(Ok(()), |&column| {
                let name = name(column);
                bail!(
                    "no column has a usual name for ratings, but {name} looks like them; \
                     pass --rating-column {name}, or --watched-only if there are no ratings"
                )
            })?,
        }
        Ok(())
    }
}

fn user_column(header: &Header, film: &FilmColumns, options: &ReadOptions) -> Option<usize> {
    // In "Name, Film, Rating", the name is the viewer's.
    let name = || header.find(&["name"]).filter(|&name| film.id.is_none() && film.title != Some(name));
    column(header, options.user_column.as_deref(), columns::USER).or_else(name)
}
