//! A request's words, each with its place in what was typed.

use matinee_engine::titles::normalise;

/// Words past this are ignored, which bounds the time of a pasted paragraph.
const MOST_TOKENS: usize = 40;

struct Token {
    word: String,
    start: usize,
    end: usize,
}

pub struct Tokens<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '’')
}

impl<'a> Tokens<'a> {
    /// A number is parted from its unit, a possessive loses its "s", and the signs that mean something are words.
    pub fn new(text: &'a str) -> Self {
        let (mut tokens, mut start) = (Vec::new(), 0);
        while let Some(first) = text[start..].chars().next().filter(|_| tokens.len() < MOST_TOKENS) {
            let rest = &text[start..];
            let is_number = first.is_ascii_digit();
            let goes_on = |letter: char| match is_number {
                true => letter.is_ascii_digit(),
                false => letter.is_alphabetic() || is_apostrophe(letter) || ('\u{300}'..'\u{370}').contains(&letter),
            };
            let is_word = is_number || first.is_alphabetic();
            let length = if is_word { rest.find(|it| !goes_on(it)).unwrap_or(rest.len()) } else { first.len_utf8() };
            let typed = &rest[..length];
            let word = match first {
                ',' | ';' => ",".to_owned(),
                '&' => "and".to_owned(),
                '/' => "or".to_owned(),
                '<' => "under".to_owned(),
                '>' => "over".to_owned(),
                '+' => "onwards".to_owned(),
                _ if !is_word => String::new(),
                _ => normalise(typed.strip_suffix('s').and_then(|it| it.strip_suffix(is_apostrophe)).unwrap_or(typed)),
            };
            if !word.is_empty() {
                tokens.push(Token { word, start, end: start + length });
            }
            start += length;
        }
        Self { text, tokens }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Normalised; empty past the end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.word)
    }

    /// The words from `start` up to `end`, as they were typed.
    pub fn typed(&self, start: usize, end: usize) -> &'a str {
        let (start, end) = (self.tokens[start].start, self.tokens[end - 1].end);
        let closes = self.text[start..end].contains('(') && self.text[end..].starts_with(')');
        &self.text[start..end + usize::from(closes)]
    }

    /// What was typed between a word and the one before it.
    pub fn gap_before(&self, at: usize) -> &str {
        self.tokens.get(at).filter(|_| at > 0).map_or(" ", |token| &self.text[self.tokens[at - 1].end..token.start])
    }

    /// The end of the longest of these phrases, between commas, that starts here. Letter case does not matter.
    pub fn phrase(&self, at: usize, phrases: &str) -> Option<usize> {
        let end_of = |phrase: &str| {
            let step = |at, word: &str| word.eq_ignore_ascii_case(self.word(at)).then_some(at + 1);
            phrase.split([' ', '-']).try_fold(at, step)
        };
        // Nearly all phrases fail on their first letter, so only the others are split into words.
        let initial = *self.word(at).as_bytes().first()?;
        let (mut longest, mut is_start) = (None, true);
        for (place, byte) in phrases.bytes().enumerate() {
            if is_start && byte.eq_ignore_ascii_case(&initial) {
                longest = longest.max(phrases[place..].split(',').next().and_then(end_of));
            }
            is_start = byte == b',';
        }
        longest
    }

    pub fn is(&self, at: usize, phrases: &str) -> bool {
        self.phrase(at, phrases).is_some()
    }

    /// Past one of the phrases, if it is there.
    pub fn skip(&self, at: usize, phrases: &str) -> usize {
        self.phrase(at, phrases).unwrap_or(at)
    }
}
