//! Writes CSV in which no cell runs as a formula.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

const GUARD: char = '\'';

/// Not `parse::<f64>`, whose tables would add 12 kB to the first screen's download.
fn is_decimal(text: &str) -> bool {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    [whole, fraction].iter().all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}

fn could_run(cell: &str) -> bool {
    let is_negative_number = cell.strip_prefix('-').is_some_and(is_decimal);
    let starts_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    (starts_formula || cell.starts_with(['\t', '\r', '\n'])) && !is_negative_number
}

/// Puts an apostrophe before a cell that a spreadsheet would run. Negative numbers stay numbers.
fn inert(cell: &str) -> Cow<'_, str> {
    if could_run(cell) { format!("{GUARD}{cell}").into() } else { cell.into() }
}

pub(crate) fn without_guard(cell: &str) -> &str {
    cell.strip_prefix(GUARD).filter(|rest| could_run(rest)).unwrap_or(cell)
}

/// Writes RFC 4180 with line feeds, and an apostrophe before each cell that a spreadsheet would run.
///
/// Not the `csv` crate's writer, which links `parse::<f64>` too.
pub struct CsvWriter<W: Write>(BufWriter<W>);

impl<W: Write> CsvWriter<W> {
    pub fn new(output: W) -> Self {
        Self(BufWriter::new(output))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let mut is_blank = true;
        for (place, cell) in cells.into_iter().enumerate() {
            let cell = inert(cell.as_ref());
            is_blank = place == 0 && cell.is_empty();
            self.0.write_all(if place == 0 { b"" } else { b"," })?;
            self.0.write_all(quoted(&cell).as_bytes())?;
        }
        // Readers skip a blank line.
        self.0.write_all(if is_blank { b"\"\"\n" } else { b"\n" })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        self.0.into_inner().map_err(io::IntoInnerError::into_error)
    }
}

fn quoted(cell: &str) -> Cow<'_, str> {
    if cell.contains([',', '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell.into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Layout;

    #[test]
    fn formulas_are_guarded_and_numbers_are_not() {
        for formula in ["=1+1", "+1", "-2+3", "@SUM(A1)", " =A1", "\tx", "-inf", "-", "-1.2.3"] {
            assert_eq!(inert(formula), format!("'{formula}"));
        }
        for harmless in ["-0.25", "-7", "'71", "Up", ""] {
            assert_eq!(inert(harmless), harmless);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn what_is_written_is_read_back(
            letters in prop::collection::vec(prop::sample::select(&['a', 'é', '=', '-', ',', ';', '"', ' ', '\n'][..]), 0..12)
        ) {
            let text = String::from_iter(letters).trim().to_owned();
            let mut writer = CsvWriter::new(Vec::new());
            writer.row(["id", "text"]).and_then(|()| writer.row(["1", &text])).unwrap();
            let bytes = writer.finish().unwrap();
            let mut rows = Layout::detect(&bytes, |header| header.has(&["id"])).unwrap().rows(&bytes);
            prop_assert_eq!(rows.next_row().unwrap().text(1), text.replace('\n', " "));
        }
    }
}
