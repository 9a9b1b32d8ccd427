//! What a cell holds.

use std::borrow::Cow;

use crate::scale::Written;

/// Its square still fits an `f32`.
const LARGEST_SCORE: f64 = 1e15;

/// UTF-8, or else Windows-1252, in which IMDb, Netflix and the older MovieLens editions are published.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(bytes).map_or_else(|_| yore::code_pages::CP1252.decode(bytes), Cow::Borrowed);
    #[cfg(feature = "compose")]
    if !text.is_ascii() && !unicode_normalization::is_nfc(&text) {
        return unicode_normalization::UnicodeNormalization::nfc(text.chars()).collect();
    }
    text
}

/// A run of up to 18 digits.
#[inline]
pub fn digits(bytes: &[u8]) -> Option<u64> {
    if !(1..=18).contains(&bytes.len()) {
        return None;
    }
    bytes.iter().try_fold(0, |value, byte| byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0')))
}

/// A finite number, with a decimal point or comma. "1,234" could be either of two numbers, so it is none.
#[inline]
pub fn number(bytes: &[u8]) -> Option<f64> {
    match *bytes {
        [units @ b'0'..=b'9'] => Some(f64::from(units - b'0')),
        [units @ b'0'..=b'9', b'.', tenths @ b'0'..=b'9'] => {
            Some(f64::from((units - b'0') * 10 + tenths - b'0') / 10.0)
        }
        _ => written_number(str::from_utf8(bytes).ok()?),
    }
}

fn written_number(text: &str) -> Option<f64> {
    let has_decimal_comma = text.split_once(',').is_some_and(|(_, fraction)| fraction.len() != 3);
    let plain = |letter| match letter {
        ',' if has_decimal_comma => '.',
        '．' => '.',
        '−' => '-',
        '０'..='９' => char::from(b'0' + (u32::from(letter) - u32::from('０')) as u8),
        _ => letter,
    };
    let number = text.parse().or_else(|_| text.trim().chars().map(plain).collect::<String>().parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

/// A [`number`] that is small enough to be reckoned with as an `f32`.
#[inline]
pub fn score(bytes: &[u8]) -> Option<f32> {
    number(bytes).filter(|number| number.abs() < LARGEST_SCORE).map(|number| number as f32)
}

/// Whether a cell is empty, or says that it is.
pub fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "?", "n/a", "na", "#n/a", "null", "none", "\\n", "unrated", "not rated"]
        .iter()
        .any(|blank| cell.eq_ignore_ascii_case(blank))
}

/// "yes", "no" and the like.
pub fn truth(cell: &str) -> Option<bool> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    (is_one_of(&["yes", "y", "true"]).then_some(true)).or(is_one_of(&["no", "n", "false"]).then_some(false))
}

fn thumb(cell: &str) -> Option<bool> {
    let lower = cell.to_ascii_lowercase();
    match lower.trim_start_matches("thumbs").trim_start_matches("thumb").trim_start_matches([' ', '_', '-']) {
        word if word.starts_with('👍') || matches!(word, "up" | "like" | "liked") => Some(true),
        word if word.starts_with('👎') || matches!(word, "down" | "dislike" | "disliked") => Some(false),
        _ => truth(cell),
    }
}

/// A rating, and its top mark if the cell shows it: "8/10", "4 out of 5", "85%", "★★★½", "yes".
pub fn rating(cell: &str) -> Option<Written> {
    let lower = cell.to_ascii_lowercase();
    let number = |text: &str| {
        let text = text.trim().trim_end_matches("stars").trim_end_matches("star").trim_end_matches(['★', '*']).trim();
        match text.strip_suffix('½').map(str::trim) {
            Some("") => Some(0.5),
            Some(whole) => digits(whole.as_bytes()).map(|whole| whole as f32 + 0.5),
            None => score(text.as_bytes()),
        }
    };
    if let Some(is_up) = thumb(cell) {
        Some((f32::from(is_up), Some(1.0)))
    } else if let Some((rating, top)) = ["/", "out of", " of "].iter().find_map(|between| lower.split_once(between)) {
        Some((number(rating)?, Some(number(top).filter(|&top| top > 0.0)?)))
    } else if let Some(percent) = cell.strip_suffix('%') {
        Some((number(percent)?, Some(100.0)))
    } else if cell.chars().all(|letter| "★⭐*☆½\u{fe0f} ".contains(letter)) {
        let stars = cell.matches(['★', '⭐', '*']).count() as f32 + 0.5 * f32::from(cell.contains('½'));
        let drawn = stars.ceil() + cell.matches('☆').count() as f32;
        (stars > 0.0).then_some((stars, Some(if drawn > 5.0 { 10.0 } else { 5.0 })))
    } else {
        Some((number(&lower)?, None))
    }
}

/// A whole number, also as spreadsheets write it: "1995.0", "1,260,759,144", "1.2e3".
pub fn whole(bytes: &[u8]) -> Option<u64> {
    digits(bytes).or_else(|| {
        let text = str::from_utf8(bytes).ok()?;
        let groups: Vec<_> = text.split([',', '.', ' ', '\u{a0}', '\u{202f}']).collect();
        if groups[0].len() <= 3 && groups.len() > 1 && groups[1..].iter().all(|group| group.len() == 3) {
            return digits(groups.concat().as_bytes());
        }
        number(bytes).filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as u64)
    })
}

/// An id, without the ".0" that spreadsheets add to whole numbers.
#[inline]
pub fn id(bytes: &[u8]) -> &[u8] {
    bytes.strip_suffix(b".0").filter(|number| digits(number).is_some()).unwrap_or(bytes)
}

/// A positive id that fits 32 bits.
pub fn numeric_id(bytes: &[u8]) -> Option<u32> {
    u32::try_from(whole(bytes)?).ok().filter(|&id| id != 0)
}

/// The number in "tt0114709", in a link that holds it, or in "0114709".
pub fn imdb_id(bytes: &[u8]) -> Option<u32> {
    let mut parts = bytes.split(|&byte| byte == b'/');
    let prefixed = parts.find_map(|part| part.strip_prefix(b"tt").or_else(|| part.strip_prefix(b"TT")));
    numeric_id(prefixed.and_then(|rest| rest.split(|&byte| byte == b'?').next()).unwrap_or(bytes))
}

/// The year in "1995", "1995.0" or a date with a four-digit year.
pub fn year(bytes: &[u8]) -> Option<u16> {
    let in_date = || bytes.split(|byte| !byte.is_ascii_digit()).find(|run| run.len() == 4).and_then(digits);
    whole(bytes).or_else(in_date).filter(|year| (1800..2200).contains(year)).map(|year| year as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for text in ["3.5", "3,5", "3.50", "3.5E+00", "３.５"] {
            assert_eq!(number(text.as_bytes()), Some(3.5), "{text}");
        }
        for text in ["", "NaN", "inf", "n/a", "1,234", "about 3"] {
            assert_eq!(number(text.as_bytes()), None, "{text}");
        }
        for text in ["1995", "1995.0", "1,995", "1.995", "1\u{a0}995"] {
            assert_eq!(whole(text.as_bytes()), Some(1995), "{text}");
        }
    }

    #[test]
    fn a_cell_may_state_its_top_mark() {
        for cell in ["7/10", "3,5 / 5", "70%", "★★★½", "3½ out of 5 stars", "7 of 10", "★★★★★★★☆☆☆"]
        {
            let (rating, top) = rating(cell).unwrap();
            assert_eq!(rating / top.unwrap(), 0.7, "{cell}");
        }
        assert_eq!(
            ["Thumbs up", "👎", "4 stars"].map(rating),
            [(1.0, Some(1.0)), (0.0, Some(1.0)), (4.0, None)].map(Some)
        );
        assert_eq!([rating("good"), rating("1/0"), rating("☆")], [None; 3]);
    }

    #[test]
    fn ids_and_years_are_found() {
        for text in ["tt0114709", "0114709", "114709.0", "https://www.imdb.com/title/tt0114709/"] {
            assert_eq!(imdb_id(text.as_bytes()), Some(114_709), "{text}");
        }
        assert_eq!([id(b"12.0"), id(b"v1.0")], [&b"12"[..], b"v1.0"]);
        assert_eq!([year(b"01-Jan-1995"), year(b"NULL"), year(b"12")], [Some(1995), None, None]);
    }

    #[test]
    fn both_encodings_give_the_same_text() {
        assert_eq!(decode(b"L\xe9on\x92s"), decode("Léon’s".as_bytes()));
    }
}
