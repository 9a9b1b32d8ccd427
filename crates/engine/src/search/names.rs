//! Scores short names, of films or of people, against what has been typed so far.

use std::ops::Range;

use super::words::{WordIndex, opening};
use crate::columns::Texts;
use crate::titles::{has_article, is_article, normalise, normalise_into, numeral, without_article};

/// Words past this are ignored, which bounds the time of a pasted paragraph.
const MOST_WORDS: usize = 16;
/// A name must hold this share of the letters typed, so a wrong word in a long title is forgiven.
const LEAST_SHARE: f32 = 0.66;

// How well a word fits, in hundredths.
const EXACT: u8 = 100;
const NUMERAL: u8 = 96;
const STILL_TYPING: u8 = 92;
const SHORTENED: u8 = 75;
const ONE_TYPO: u8 = 68;
const EACH_FURTHER_DOUBT: u8 = 14;

// What a name's score is made of.
const FIT_WEIGHT: f32 = 6.0;
const COVERAGE_WEIGHT: f32 = 1.0;
const OPENING_BONUS: f32 = 0.6;
const ONE_WORD_BONUS: f32 = 0.5;
/// Nobody types a whole name of several words by chance.
const WHOLE_NAME_BONUS: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub struct NameIndex {
    words: WordIndex,
    word_counts: Vec<u8>,
    has_article: Vec<bool>,
    /// Each name without its article and spaces, so that "spiderman" finds "Spider-Man".
    keys: Texts,
    openings: Vec<u64>,
}

pub struct Hit {
    pub name: usize,
    pub score: f32,
    /// The whole name was typed, articles and spelling of numbers aside.
    pub is_exact: bool,
    /// The whole name was typed, with an article only if it has one.
    pub is_literal: bool,
}

/// What the typed words have found in one name.
#[derive(Clone, Copy, Default)]
struct Found {
    /// Letters typed, times their fit.
    fit: u16,
    /// Letters typed, articles aside.
    letters: u8,
    words: u8,
    exact_words: u8,
    /// One more than the last typed word that was found.
    last: u8,
}

impl NameIndex {
    #[inline(never)]
    pub fn new(names: &mut dyn Iterator<Item = &str>) -> Self {
        let mut index = Self::default();
        let (mut plain, mut name, mut key) = (Texts::default(), String::new(), String::new());
        for written in names {
            normalise_into(written, &mut name);
            let mut count = 0u8;
            key.clear();
            for word in without_article(&name).split(' ') {
                key.push_str(word);
                count = count.saturating_add(1);
            }
            index.word_counts.push(count);
            index.has_article.push(has_article(&name));
            index.openings.push(opening(&key));
            index.keys.push(&key);
            // A number is found in figures too.
            key.clone_from(&name);
            for number in name.split(' ').filter_map(numeral) {
                key.push(' ');
                key.push_str(number);
            }
            plain.push(&key);
        }
        index.words = WordIndex::new(&plain);
        index
    }

    /// Visits every name that fits, in order.
    #[inline(never)]
    pub fn find(&self, text: &str, visit: &mut dyn FnMut(Hit)) {
        let typed = normalise(text);
        if typed.is_empty() {
            return;
        }
        let stripped = without_article(&typed);
        let has_article = has_article(&typed);
        let words: Vec<&str> = typed.split(' ').flat_map(|word| self.parted(word)).take(MOST_WORDS).collect();
        let mut found = vec![Found::default(); self.word_counts.len()];
        let (mut weights, mut letters) = (0.0, 0.0);
        for (place, word) in words.iter().enumerate() {
            let is_last = place + 1 == words.len();
            let is_optional = !is_last && is_article(word);
            let weight = if is_optional { 1 } else { word.len().clamp(2, 12) as u8 };
            let is_leading_article = place == 0 && has_article;
            for (run, fit) in self.readings(word, is_last, is_optional, words.len()) {
                for &name in self.words.documents(run) {
                    let found = &mut found[name as usize];
                    // Readings come best first, so the first to reach a name counts.
                    if usize::from(found.last) <= place {
                        found.last = place as u8 + 1;
                        found.fit += u16::from(weight) * u16::from(fit);
                        found.letters += if is_optional { 0 } else { weight };
                        found.words += u8::from(!is_leading_article);
                        found.exact_words += u8::from(!is_leading_article && fit >= NUMERAL);
                    }
                }
            }
            weights += f32::from(weight) * f32::from(EXACT);
            letters += if is_optional { 0.0 } else { f32::from(weight) };
        }

        let key = stripped.replace(' ', "");
        let (key_opening, mask) = (opening(&key), u64::MAX << (8 * (8 - key.len().min(8))));
        let typed_words = (words.len() - usize::from(has_article)) as u8;
        let has_number = words.iter().any(|word| numeral(word).is_some() || word.parse::<u8>().is_ok());
        let least_letters = (letters * LEAST_SHARE).ceil() as u8;
        let whole_bonus = if typed_words > 1 { WHOLE_NAME_BONUS } else { ONE_WORD_BONUS };
        let opening_fit = f32::from(if has_article { SHORTENED } else { STILL_TYPING }) / f32::from(EXACT);
        for (name, (found, &its_opening)) in found.iter().zip(&self.openings).enumerate() {
            let opens = its_opening & mask == key_opening && (key.len() <= 8 || self.keys.get(name).starts_with(&key));
            if !opens && found.letters < least_letters {
                continue;
            }
            let count = self.word_counts[name];
            let is_exact = (opens && self.keys.get(name).len() == key.len())
                || (has_number && count > 1 && count == typed_words && found.exact_words == count);
            let fit = (f32::from(found.fit) / weights).max(if opens { opening_fit } else { 0.0 });
            let covered = f32::from(found.words + found.exact_words) / 2.0;
            let coverage = if is_exact { 1.0 } else { (covered / f32::from(count)).min(1.0) };
            let is_literal = is_exact && self.has_article[name] == has_article;
            let bonus = if is_exact { OPENING_BONUS + whole_bonus } else { f32::from(opens) * OPENING_BONUS };
            visit(Hit { name, score: FIT_WEIGHT * fit + COVERAGE_WEIGHT * coverage + bonus, is_exact, is_literal });
        }
    }

    /// The names that have a normalised word.
    pub fn with_word(&self, word: &str) -> &[u32] {
        self.words.documents(self.words.exact(word))
    }

    /// An unknown word that is two known ones run together, such as "spiderverse", counts as both.
    fn parted<'a>(&self, word: &'a str) -> Vec<&'a str> {
        let is_known = |part: &str| part.len() >= 3 && !self.words.exact(part).is_empty();
        let mut is_near = word.len() < 6 || !self.words.starting_with(word).is_empty();
        if !is_near {
            self.words.near(word, 1, |_, _, _| is_near = true);
        }
        let mut halves = (3..word.len().min(16)).filter_map(|at| word.split_at_checked(at));
        let parts = halves.rfind(|(first, second)| !is_near && is_known(first) && is_known(second));
        parts.map_or(vec![word], |(first, second)| vec![first, second])
    }

    /// The runs of the vocabulary that a typed word may mean, best fit first.
    fn readings(&self, word: &str, is_last: bool, is_optional: bool, word_count: usize) -> Vec<(Range<usize>, u8)> {
        let exact = self.words.exact(word);
        let mut readings = vec![(exact.clone(), EXACT)];
        if is_optional {
            return readings;
        }
        // Alone, a "v" is more likely the start of a word than a five.
        let number = numeral(word).filter(|_| word_count > 1 || word.len() > 2);
        readings.extend(number.map(|number| (self.words.exact(number), NUMERAL)));
        if is_last || word.len() >= 3 {
            readings.push((self.words.starting_with(word), if is_last { STILL_TYPING } else { SHORTENED }));
        }
        let most_typos = match word.len() {
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => 0,
            ..3 => 0,
            3 => u8::from(word_count > 1 || readings.iter().all(|(run, _)| run.is_empty())),
            4..8 => 1,
            8.. => 2,
        };
        if most_typos > 0 {
            let mut misspelt = Vec::new();
            self.words.near(word, most_typos, |run, edits, is_whole| {
                if edits > 0 && (is_whole || (is_last && word.len() > 4)) {
                    misspelt.push((run, edits - 1 + u8::from(!is_whole)));
                }
            });
            for doubts in 0..=2 {
                let alike = misspelt.iter().filter(|(_, its)| *its == doubts);
                readings.extend(alike.map(|(run, _)| (run.clone(), ONE_TYPO - doubts * EACH_FURTHER_DOUBT)));
            }
        }
        readings
    }
}
