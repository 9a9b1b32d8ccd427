//! Splits a table into rows, passing over empty ones and containing the damage of a stray quote.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, Reader, ReaderBuilder};
use matinee_engine::words::printable;

use crate::cells::decode;

/// A row is taken for the last when this many bytes after it hold no letter or digit.
const LOOK_AHEAD: usize = 64;
/// After stray quotes have swallowed the table this many times over, every line with a quote is taken for one more.
/// Otherwise a table of them would take the square of its length to read.
const MOST_REREADINGS: usize = 16;
const TOTALS_LABELS: [&str; 6] = ["total", "total:", "totals", "grand total", "sum", "average"];

/// The length of the first line, with its line end of any kind.
pub(crate) fn line_length(bytes: &[u8]) -> usize {
    match memchr::memchr2(b'\n', b'\r', bytes) {
        Some(end) if bytes[end..].starts_with(b"\r\n") => end + 2,
        Some(end) => end + 1,
        None => bytes.len(),
    }
}

fn count_lines(bytes: &[u8]) -> usize {
    let bare_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', bytes).count() + bare_returns.count()
}

/// Turns `a, "b, c"` into `a,"b, c"`: a quote only counts at the very start of a cell.
fn without_spaces_before_quotes(bytes: &[u8], separator: u8) -> Cow<'_, [u8]> {
    if memchr::memmem::find(bytes, &[separator, b' ', b'"']).is_none() {
        return Cow::Borrowed(bytes);
    }
    let mut tight = Vec::with_capacity(bytes.len());
    let mut is_quoted = false;
    for &byte in bytes {
        if byte == b'"' {
            if !is_quoted && tight.ends_with(&[separator, b' ']) {
                tight.pop();
            }
            let opens = tight.last().is_none_or(|last| [separator, b'\n', b'\r', b'"'].contains(last));
            is_quoted = !is_quoted && opens;
        }
        tight.push(byte);
    }
    Cow::Owned(tight)
}

/// On one line with plain spaces, without steering codes, and without the apostrophe that keeps a spreadsheet from running a cell.
fn clean_text(bytes: &[u8]) -> String {
    let text = decode(bytes);
    crate::write::without_guard(printable(&text).trim()).replace('\u{a0}', " ")
}

/// A cursor over the rows of a table.
pub struct Rows<'a> {
    reader: Reader<Cursor<Cow<'a, [u8]>>>,
    record: ByteRecord,
    width: usize,
    /// An offset and the number of its line, from which the next is counted.
    counted: Cell<(usize, usize)>,
    may_span_lines: bool,
    /// Bytes that stray quotes have swallowed so far.
    swallowed: usize,
}

impl<'a> Rows<'a> {
    /// `width` is the number of the header's columns, or 0 without one.
    pub(crate) fn new(bytes: &'a [u8], first_line: usize, separator: u8, may_quote: bool, width: usize) -> Self {
        let has_quotes = may_quote && memchr::memchr(b'"', bytes).is_some();
        let bytes = if has_quotes { without_spaces_before_quotes(bytes, separator) } else { bytes.into() };
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).quoting(has_quotes).has_headers(false).flexible(true);
        let reader = builder.from_reader(Cursor::new(bytes));
        Self {
            reader,
            record: ByteRecord::new(),
            width,
            counted: Cell::new((0, first_line)),
            may_span_lines: has_quotes && width > 0,
            swallowed: 0,
        }
    }

    #[inline]
    pub fn next_row(&mut self) -> Option<Row<'_>> {
        loop {
            let start = self.reader.position().byte() as usize;
            // Flexible records in memory cannot fail to be read.
            let is_hopeless = self.swallowed > 0 && self.is_hopeless(start) && self.take_one_line(start);
            if !is_hopeless && !self.reader.read_byte_record(&mut self.record).ok()? {
                return None;
            }
            let fault = if is_hopeless || self.may_span_lines && self.undo_stray_quote(start) {
                Some("a quote that is never closed")
            } else {
                self.is_at_totals().then_some("a row of totals")
            };
            let content = self.record.as_slice().trim_ascii();
            if !content.is_empty() && !content.starts_with(b"```") {
                let bytes = self.reader.get_ref().get_ref();
                let (width, counted) = (self.width, &self.counted);
                return Some(Row { record: &self.record, bytes, start, width, counted, fault });
            }
        }
    }

    /// A quote that is never closed swallows the rows below it. If so, goes back to the line after the one it is on.
    fn undo_stray_quote(&mut self, start: usize) -> bool {
        if memchr::memchr2(b'\n', b'\r', self.record.as_slice()).is_none() {
            return false;
        }
        let bytes = &self.reader.get_ref().get_ref()[..self.reader.position().byte() as usize];
        let raw = bytes[start..].trim_ascii_start();
        if self.record.len() <= self.width && memchr::memchr_iter(b'"', raw).count().is_multiple_of(2) {
            return false;
        }
        self.swallowed += raw.len();
        self.take_one_line(start)
    }

    fn is_hopeless(&self, start: usize) -> bool {
        let bytes = self.reader.get_ref().get_ref();
        let rest = bytes[start..].trim_ascii_start();
        self.swallowed / MOST_REREADINGS > bytes.len() && rest[..line_length(rest)].contains(&b'"')
    }

    /// Makes the line at `start` the record, unsplit, and goes on from the next.
    fn take_one_line(&mut self, start: usize) -> bool {
        let bytes = self.reader.get_ref().get_ref();
        let raw = bytes[start..].trim_ascii_start();
        let next_line = (bytes.len() - raw.len() + line_length(raw)) as u64;
        self.record = ByteRecord::from(vec![raw[..line_length(raw)].trim_ascii()]);
        let mut position = Position::new();
        position.set_byte(next_line);
        self.reader.seek_raw(SeekFrom::Start(next_line), position).is_ok()
    }

    /// Whether the row just read is the last, and sums up the others.
    #[inline]
    fn is_at_totals(&self) -> bool {
        let rest = &self.reader.get_ref().get_ref()[self.reader.position().byte() as usize..];
        let is_label = |cell: &[u8]| TOTALS_LABELS.iter().any(|label| cell.eq_ignore_ascii_case(label.as_bytes()));
        let mut filled = self.record.iter().map(<[u8]>::trim_ascii).filter(|cell| !cell.is_empty());
        // A lone "Sum" is a title.
        !rest.iter().take(LOOK_AHEAD).any(u8::is_ascii_alphanumeric)
            && filled.next().is_some_and(is_label)
            && filled.next().is_some()
    }

    /// The number of the line after the last.
    pub fn end_line(&self) -> usize {
        let (offset, line) = self.counted.get();
        line + count_lines(&self.reader.get_ref().get_ref()[offset..])
    }
}

pub struct Row<'a> {
    record: &'a ByteRecord,
    bytes: &'a [u8],
    start: usize,
    width: usize,
    counted: &'a Cell<(usize, usize)>,
    fault: Option<&'static str>,
}

impl<'a> Row<'a> {
    /// Without surrounding spaces. Empty where the table or the row lacks the column.
    #[inline]
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &'a [u8] {
        column.into().and_then(|column| self.record.get(column)).map_or(b"", <[u8]>::trim_ascii)
    }

    pub fn text(&self, column: impl Into<Option<usize>>) -> String {
        clean_text(self.cell(column))
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &'a [u8]> + use<'a> {
        self.record.iter().map(<[u8]>::trim_ascii)
    }

    /// The text of a run of cells, for formats that leave separators inside a text unquoted.
    pub fn joined(&self, columns: std::ops::Range<usize>, separator: u8) -> String {
        let cells: Vec<_> = self.record.iter().take(columns.end).skip(columns.start).collect();
        clean_text(&cells.join(&separator))
    }

    /// Why the cells cannot be trusted to stand under their column names.
    #[inline]
    pub fn fault(&self) -> Option<&'static str> {
        let is_wide = self.width > 0 && (self.width..self.record.len()).any(|column| !self.cell(column).is_empty());
        self.fault.or(is_wide.then_some("more cells than the header has columns"))
    }

    /// Counted only when asked for.
    pub fn line(&self) -> usize {
        let line_ends = self.bytes[self.start..].iter().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        let (start, (offset, line)) = (self.start + line_ends, self.counted.get());
        self.counted.set((start, line + count_lines(&self.bytes[offset..start])));
        self.counted.get().1
    }
}

#[cfg(test)]
mod tests {
    use crate::Layout;

    /// Each row's line, title and year, or its fault.
    fn read(text: &str) -> Vec<(usize, String)> {
        let layout = Layout::detect(text.as_bytes(), |header| header.has(&["title"]) && header.has(&["year"])).unwrap();
        let (title, year) = (layout.header.find(&["title"]), layout.header.find(&["year"]));
        let (mut rows, mut found) = (layout.rows(text.as_bytes()), Vec::new());
        while let Some(row) = rows.next_row() {
            let content = row.fault().map_or_else(|| format!("{}/{}", row.text(title), row.text(year)), Into::into);
            found.push((row.line(), content));
        }
        found
    }

    #[test]
    fn a_table_reads_the_same_however_it_is_saved() {
        for text in [
            "title,year\n\"Paris, Texas\",1984\nUp,2009\n",
            "\u{feff}YEAR ;Title\r\n1984;Paris, Texas\r\n;\r\n2009;Up",
            "My films\r\rsep=\t\rTitle\tYear\t\rParis, Texas\t1984\t\r  \rUp\t2009\t\r",
            "```csv\nyear, title\n1984, \"Paris, Texas\"\n2009, Up\n```\n",
        ] {
            let rows: Vec<_> = read(text).into_iter().map(|(_, content)| content).collect();
            assert_eq!(rows, ["Paris, Texas/1984", "Up/2009"], "{text:?}");
        }
    }

    #[test]
    fn lines_are_counted_through_blanks_and_quoted_breaks() {
        for end in ["\n", "\r\n", "\r"] {
            let rows = read(&"Films\ntitle,year\n\n\"Two\nlines\",1999\nUp,2009\n".replace('\n', end));
            assert_eq!([rows[0].0, rows[1].0], [4, 6], "{end:?}");
        }
    }

    #[test]
    fn only_the_last_row_can_be_totals() {
        let rows = read("title,year\nSum,1999\nTotal,3998\n,\n");
        assert_eq!(rows, [(2, "Sum/1999".into()), (3, "a row of totals".into())]);
        assert_eq!(read("title,year\nUp,2009\nSum,\n")[1], (3, "Sum/".into()));
    }

    #[test]
    fn a_table_of_stray_quotes_is_read_a_bounded_number_of_times() {
        let text = format!("title,year\n{}Up,2009\n", "a\",b,\"c\n".repeat(500));
        let layout = Layout::detect(b"title,year\n\"Up\",2009\n", |header| header.has(&["year"])).unwrap();
        let (mut rows, mut faults) = (layout.rows(text.as_bytes()), Vec::new());
        while let Some(row) = rows.next_row() {
            faults.push(row.fault().is_some());
        }
        assert_eq!(faults, [vec![true; 500], vec![false]].concat());
        assert!(rows.swallowed <= (super::MOST_REREADINGS + 2) * text.len());
    }

    #[test]
    fn a_bad_row_costs_only_itself() {
        let rows = read("title,year\n\"Open,1999\nUp,2009\n\"Paris, Texas\",1984\nI, Robot,2004\n");
        let rows: Vec<_> = rows.iter().map(|(line, content)| (*line, content.as_str())).collect();
        let (unclosed, wide) = ("a quote that is never closed", "more cells than the header has columns");
        assert_eq!(rows, [(2, unclosed), (3, "Up/2009"), (4, "Paris, Texas/1984"), (5, wide)]);
    }
}
