//! The forms under which two spellings of a title meet.

use matinee_engine::titles::{is_article, normalise, normalise_into, numeral};

const COUNTING_WORDS: [&str; 6] = ["part", "pt", "vol", "volume", "chapter", "episode"];
/// With the counting words, these come and go between one service's title and another's.
const UNSTEADY_WORDS: [&str; 4] = ["and", "the", "a", "3d"];
const SEPARATORS: [&str; 7] = [" or: ", ": ", " - ", " – ", " — ", ", or ", " ("];
/// What follows these is billing, which one service adds to a title and another leaves out.
const BILLINGS: [&str; 3] = [" with ", " featuring ", " starring "];
const HEARTS: [char; 3] = ['♥', '❤', '♡'];
/// Real titles have fewer, and each piece costs a pass over the title.
const MOST_PIECES: usize = 8;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Whole,
    /// What stands before a colon or a dash.
    Main,
    /// What stands after one.
    Subtitle,
    /// What stands after an author's name: "Bram Stoker's Dracula".
    Work,
    /// What stands before the number of a later instalment.
    Series,
}

/// Reusable space for working out keys.
#[derive(Default)]
pub struct Keys {
    words: String,
    key: String,
}

impl Keys {
    /// The steady words of a text, run together.
    pub fn whole(&mut self, text: &str) -> &str {
        match text.contains(HEARTS) {
            true => normalise_into(&text.replace(HEARTS, " heart "), &mut self.words),
            false => normalise_into(text, &mut self.words),
        }
        if let Some(flat) = self.words.strip_suffix(" 3 d") {
            self.words.truncate(flat.len());
        }
        self.key.clear();
        self.key.extend(steady_words(&self.words));
        &self.key
    }

    pub fn each(&mut self, title: &str, mut visit: impl FnMut(&str, Form)) {
        visit(self.whole(title), Form::Whole);
        let mut pieces = 0..MOST_PIECES;
        let mut piece = |text: &str, form| {
            if pieces.next().is_none() {
                return;
            }
            self.whole(text);
            // "Part 2" alone names no film.
            if self.words.split(' ').any(|word| is_steady(word) && !is_number(word)) {
                visit(&self.key, form);
            }
        };
        for (at, letter) in title.char_indices().filter(|(_, letter)| matches!(letter, ':' | ' ' | ',' | '\'' | '’'))
        {
            let rest = &title[at..];
            if let Some(after) = SEPARATORS.iter().find_map(|separator| rest.strip_prefix(separator)) {
                piece(&title[..at], if is_later_instalment(after) { Form::Series } else { Form::Main });
                piece(after, Form::Subtitle);
            } else if BILLINGS.iter().any(|billing| rest.starts_with(billing))
                && title[..at].split(' ').nth(2).is_some()
            {
                piece(&title[..at], Form::Main);
            } else if matches!(letter, '\'' | '’') && could_be_a_name(&title[..at]) {
                let rest = &rest[letter.len_utf8()..];
                rest.strip_prefix("s ").or_else(|| rest.strip_prefix(' ')).inspect(|work| piece(work, Form::Work));
            }
        }
    }
}

/// "Bram Stoker" could; "The Hitman" and "Ocean" could not.
fn could_be_a_name(text: &str) -> bool {
    if text.split(' ').nth(3).is_some() || text.len() > LONGEST_NAME {
        return false;
    }
    let words = normalise(text);
    (2..=3).contains(&words.split(' ').count()) && !words.split(' ').any(is_article)
}

fn is_steady(word: &str) -> bool {
    !UNSTEADY_WORDS.contains(&word) && !COUNTING_WORDS.contains(&word)
}

fn is_number(word: &str) -> bool {
    word == "i" || numeral(word).is_some() || word.bytes().all(|byte| byte.is_ascii_digit())
}

/// "Dune: Part Two" is not "Dune".
fn is_later_instalment(subtitle: &str) -> bool {
    let words = normalise(&subtitle[..subtitle.floor_char_boundary("chapter seventeen ".len())]);
    let mut words = words.split(' ');
    words.next().is_some_and(|word| COUNTING_WORDS.contains(&word))
        && words.next().is_some_and(|word| is_number(word) && !matches!(word, "1" | "i" | "one"))
}

/// The words that two spellings of a title have in common, with numbers as digits.
fn steady_words(normalised: &str) -> impl Iterator<Item = &str> {
    let has_steady = normalised.split(' ').any(|word| is_steady(word) && !is_article(word));
    let words = normalised.split(' ').enumerate();
    let kept = words.filter(move |&(place, word)| !has_steady || (is_steady(word) && (place > 0 || !is_article(word))));
    kept.map(|(place, word)| numeral(word).unwrap_or(if word == "i" && place > 0 { "1" } else { word }))
}

/// Whether more than half of two normalised titles' words are in both. "Rent: The Movie" and "Cats: The Movie" fail.
pub fn share_most_words(one: &str, other: &str) -> bool {
    let shared = steady_words(one).filter(|word| steady_words(other).any(|its| its == *word)).count();
    4 * shared > steady_words(one).count() + steady_words(other).count()
}

/// A bit for each letter that a key holds, to rule out most pairs before counting edits.
pub fn letters(key: &str) -> u32 {
    key.bytes().fold(0, |bits, letter| bits | 1 << (letter % 32))
}

pub const MOST_EDITS: usize = 2;
/// A respelling may have one edit for so many letters of the title, and of each word.
const TITLE_LETTERS_PER_EDIT: usize = 7;
const WORD_LETTERS_PER_EDIT: usize = 3;

/// Whether two normalised titles differ as typos and transliterations do, and not by a number or a short word.
pub fn is_respelling(one: &str, other: &str) -> bool {
    let is_typo = |(a, b): (&str, &str)| strsim::osa_distance(a, b) <= (a.len() / WORD_LETTERS_PER_EDIT).max(1);
    let pair_up = one.split(' ').count() == other.split(' ').count();
    let words_agree = || !pair_up || one.split(' ').zip(other.split(' ')).all(is_typo);
    let digits = |title| steady_words(title).flat_map(str::bytes).filter(u8::is_ascii_digit);
    let numbers_agree = digits(one).eq(digits(other));
    let (one, other) = (one.replace(' ', ""), other.replace(' ', ""));
    let allowed = (one.len().max(other.len()) / TITLE_LETTERS_PER_EDIT).min(MOST_EDITS);
    one.len().abs_diff(other.len()) <= allowed
        && numbers_agree
        && strsim::osa_distance(&one, &other) <= allowed
        && words_agree()
}
