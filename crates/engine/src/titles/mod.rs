//! Titles as catalogues file them, as people say them, and as they are compared.

mod normalise;
mod series;

use std::ops::RangeInclusive;

pub use normalise::{normalise, normalise_into};
pub use series::SeriesStem;

/// The years in which a film can have been released.
pub const YEARS: RangeInclusive<u16> = 1870..=2100;

const ARTICLES: &[&str] = &[
    "the", "a", "an", "la", "le", "les", "l", "el", "il", "die", "der", "das", "une", "un", "una", "los", "las", "lo",
    "gli", "ein", "eine", "het",
];
/// Articles that are everyday words in other languages. They count as articles only where filed after a comma.
const DOUBTFUL_ARTICLES: &[&str] = &["i", "o", "os", "as", "de", "en", "den", "det", "ett"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
    /// As people say it: "The Matrix".
    pub name: String,
    pub aliases: Vec<String>,
    pub year: Option<u16>,
}

impl Title {
    /// Reads MovieLens's notation: "Postman, The (Postino, Il) (1994)". A plain title passes through.
    pub fn parse(filed: &str) -> Self {
        let spaced = filed.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut rest = spaced.as_str();
        if rest.matches(')').count() > rest.matches('(').count() && rest.ends_with("))") {
            rest = &rest[..rest.len() - 1];
        }
        let mut title = Self::default();
        while let Some((before, inside)) = last_brackets(rest) {
            match bracketed_year(inside) {
                Some(year) if title.year.is_none() => title.year = Some(year),
                _ if matches!(inside, "V" | "TV") => {}
                _ if is_alias(before, inside) => title.aliases.insert(0, article_first(without_aka(inside))),
                _ => break,
            }
            rest = before.trim_end();
        }
        title.name = article_first(rest);
        title.aliases.retain(|alias| *alias != title.name);
        title
    }
}

/// Splits "Heat (1995)" into "Heat" and 1995. A bare number may be part of a title, so it stays.
pub fn split_year(text: &str) -> (&str, Option<u16>) {
    let text = text.trim();
    let dated = last_brackets(text).and_then(|(before, inside)| Some((before.trim_end(), bracketed_year(inside)?)));
    dated.map_or((text, None), |(name, year)| (name, Some(year)))
}

/// Drops the leading article of a normalised title, unless nothing else is left.
pub fn without_article(normalised: &str) -> &str {
    normalised.split_once(' ').filter(|(first, _)| is_article(first)).map_or(normalised, |(_, rest)| rest)
}

pub fn has_article(normalised: &str) -> bool {
    without_article(normalised).len() < normalised.len()
}

pub fn is_article(normalised_word: &str) -> bool {
    ARTICLES.contains(&normalised_word)
}

/// The number that a normalised word spells, for sequels: "ii" and "two" are both "2".
pub fn numeral(word: &str) -> Option<&'static str> {
    Some(match word {
        "one" => "1",
        "two" | "ii" => "2",
        "three" | "iii" => "3",
        "four" | "iv" => "4",
        "five" | "v" => "5",
        "six" | "vi" => "6",
        "seven" | "vii" => "7",
        "eight" | "viii" => "8",
        "nine" | "ix" => "9",
        "ten" => "10",
        "eleven" | "xi" => "11",
        "twelve" | "xii" => "12",
        "thirteen" | "xiii" => "13",
        "fourteen" => "14",
        "fifteen" => "15",
        "sixteen" => "16",
        "seventeen" => "17",
        "eighteen" => "18",
        "nineteen" => "19",
        "twenty" => "20",
        "thirty" => "30",
        "forty" => "40",
        "fifty" => "50",
        "sixty" => "60",
        "seventy" => "70",
        "eighty" => "80",
        "ninety" => "90",
        _ => return None,
    })
}

/// What stands before and inside the brackets that end a text, if anything stands before them.
fn last_brackets(text: &str) -> Option<(&str, &str)> {
    let open_ended = text.strip_suffix(')')?;
    let mut depth = 1;
    let start = open_ended.bytes().rposition(|byte| {
        depth += i32::from(byte == b')') - i32::from(byte == b'(');
        depth == 0
    })?;
    (start > 0).then(|| (&text[..start], open_ended[start + 1..].trim()))
}

/// "1995", or the first year of "2006–2007" and "2007-".
fn bracketed_year(inside: &str) -> Option<u16> {
    let (year, rest) = inside.split_at_checked(4)?;
    let is_span = rest.starts_with(['-', '–']) && rest.chars().skip(1).all(|digit| digit.is_ascii_digit());
    year.parse().ok().filter(|year| YEARS.contains(year) && (rest.is_empty() || is_span))
}

/// Brackets also belong to titles: "Spy(ies)", "Birdman or (The Unexpected Virtue of Ignorance)", "Che (Part 1)".
fn is_alias(before: &str, inside: &str) -> bool {
    let continues = !before.ends_with(' ')
        || [" or ", " Or ", " or: "].iter().any(|end| before.ends_with(end))
        || ["Part ", "and ", "or ", "but "].iter().any(|start| inside.starts_with(start));
    !inside.is_empty() && !continues
}

fn without_aka(alias: &str) -> &str {
    ["a.k.a.", "a.k.a ", "A.K.A.", "aka ", "AKA "]
        .iter()
        .find_map(|aka| alias.strip_prefix(aka))
        .unwrap_or(alias)
        .trim()
}

/// "Matrix, The" becomes "The Matrix", and "Crow, The: Wicked Prayer" becomes "The Crow: Wicked Prayer".
pub fn article_first(filed: &str) -> String {
    let moved = |(main, subtitle): (&str, &str)| {
        let (name, article) = main.rsplit_once(", ")?;
        let word = article.trim_end_matches(['\'', '’']).to_lowercase();
        // "Die, Mommie, Die" ends in a verb.
        let repeats = name.split([' ', ',']).next() == Some(article);
        let space = if article.ends_with(['\'', '’']) { "" } else { " " };
        let is_filed = (is_article(&word) || DOUBTFUL_ARTICLES.contains(&word.as_str())) && !repeats;
        is_filed.then(|| format!("{article}{space}{name}{subtitle}"))
    };
    let before_subtitle = || moved(filed.split_at(filed.find(": ").or_else(|| filed.find(" ("))?));
    moved((filed, "")).or_else(before_subtitle).unwrap_or_else(|| filed.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(filed: &str, name: &str, aliases: &[&str], year: Option<u16>) {
        let aliases = aliases.iter().map(ToString::to_string).collect();
        assert_eq!(Title::parse(filed), Title { name: name.into(), aliases, year });
    }

    #[test]
    fn articles_move_to_the_front() {
        check("Matrix, The (1999)", "The Matrix", &[], Some(1999));
        check("Avventura, L' (Adventure, The) (1960)", "L'Avventura", &["The Adventure"], Some(1960));
        check("Crow, The: Wicked Prayer (2005)", "The Crow: Wicked Prayer", &[], Some(2005));
        check("Die, Mommie, Die (2003)", "Die, Mommie, Die", &[], Some(2003));
        check("Paris, Texas", "Paris, Texas", &[], None);
    }

    #[test]
    fn trailing_brackets_are_aliases() {
        check("Seven (a.k.a. Se7en) (1995)", "Seven", &["Se7en"], Some(1995));
        check("To Have (En avoir (ou pas)) (1995) ", "To Have", &["En avoir (ou pas)"], Some(1995));
        check("The Truth (1957) (Your Past)", "The Truth", &["Your Past"], Some(1957));
        check("Giving (1995) (V)", "Giving", &[], Some(1995));
        check("Mona (1983))", "Mona", &[], Some(1983));
        check("Notebook (2006–2007)", "Notebook", &[], Some(2006));
    }

    #[test]
    fn brackets_and_numbers_of_the_title_stay() {
        for name in ["(500) Days of Summer", "Spy(ies)", "(Untitled)", "Birdman or (The Virtue)", "1984", "()"] {
            check(&format!("{name} (2009)"), name, &[], Some(2009));
        }
        assert_eq!(split_year("Blade Runner 2049"), ("Blade Runner 2049", None));
        assert_eq!(split_year(" Heat(1995) "), ("Heat", Some(1995)));
    }

    #[test]
    fn an_article_alone_is_a_title() {
        assert_eq!(without_article("the matrix"), "matrix");
        assert_eq!(without_article("the"), "the");
    }
}
