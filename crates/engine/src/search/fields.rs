//! BM25F over what is written about each film: how well its words fit a phrase.

use std::ops::Range;

use super::stems::{push_stems, stems};
use super::words::WordIndex;
use crate::Engine;
use crate::columns::Texts;
use crate::math::ln;

/// A film's fields, in the order in which they are indexed: title, keywords, genres and moods, people, prose.
const FIELDS: usize = 5;
const TITLE: usize = 0;
const PROSE: usize = 4;
const TITLE_WEIGHT: f32 = 0.6;
const KEYWORD_WEIGHT: f32 = 0.8;
const KIND_WEIGHT: f32 = 0.8;
const PEOPLE_WEIGHT: f32 = 0.35;
const PROSE_WEIGHT: f32 = 0.6;
/// BM25's k1: the weighted count at which a word has half of its worth.
const SATURATION: f32 = 0.6;
/// The bytes of prose that halve the weight of its words.
const LONG_PROSE: f32 = 800.0;
/// What a word with the same beginning counts for: "dystopia" for "dystopian".
const RELATED_FORM: f32 = 0.8;
/// Such a word shares all but this many of the last letters, and at least `SHORTEST_ROOT`.
const LONGEST_ENDING: usize = 3;
const SHORTEST_ROOT: usize = 5;
/// What two words side by side add, and a keyword that is the whole phrase.
const PAIR_WEIGHT: f32 = 0.6;
const WHOLE_KEYWORD_WEIGHT: f32 = 0.2;
/// How many of the cast are the leading actors.
const LEADS: usize = 2;
const MOST_WORDS: usize = 16;
/// Ends each keyword and name, so that no pair of words spans two.
const SEPARATOR: &str = ", ";

#[derive(Clone, Debug, Default)]
pub struct FieldIndex {
    /// The stems of each field of each film.
    texts: Texts,
    words: WordIndex,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Matching {
    /// Related forms and typos count too.
    Loose,
    Literal,
    /// Literal, among keywords, genres, moods and people.
    Labels,
}

/// How a film fits a phrase.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub score: f32,
    /// The share of the phrase's words that it has, the rare ones counting for more.
    pub share: f32,
}

/// Those of a phrase's stems that are looked up.
fn searched(stems: &str) -> impl Iterator<Item = &str> {
    stems.split(' ').filter(|stem| stem.len() > 1).take(MOST_WORDS)
}

impl FieldIndex {
    pub fn new(engine: &Engine, with_prose: bool) -> Self {
        let Engine { catalogue, facts, .. } = engine;
        let (mut texts, mut field, mut buffer) = (Texts::default(), String::new(), String::new());
        let mut push = |names: &mut dyn Iterator<Item = &str>| {
            field.clear();
            field.push_str(SEPARATOR);
            for name in names {
                push_stems(name, &mut buffer, &mut field);
                field.push_str(SEPARATOR);
            }
            texts.push(&field);
        };
        let mut names = Vec::new();
        for film in catalogue.films() {
            let row = film as usize;
            push(&mut std::iter::once(catalogue.title(film)).chain(catalogue.aliases(film)));
            names.clear();
            facts.keywords.row(row).iter().for_each(|&keyword| names.push(facts.keyword_names.get(keyword as usize)));
            if with_prose {
                engine
                    .prose_text(film, |prose| &prose.further_keywords)
                    .split_terminator(',')
                    .for_each(|it| names.push(it));
            }
            push(&mut names.iter().copied());
            names.clear();
            catalogue.genres(film).iter().for_each(|genre| names.push(catalogue.genre_names()[genre].as_str()));
            // The strongest mood counts twice.
            names.extend(facts.moods.of(film).next());
            for labels in [&facts.moods, &facts.content_notes] {
                labels.of(film).for_each(|name| names.push(name));
            }
            push(&mut names.iter().copied());
            // So do the leading actors.
            let cast = facts.cast.row(row);
            names.clear();
            for people in [facts.directors.row(row), cast, &cast[..cast.len().min(LEADS)]] {
                people.iter().for_each(|&person| names.push(facts.people.get(person as usize)));
            }
            push(&mut names.iter().copied());
            let (overview, tagline) = if with_prose { engine.prose(film) } else { ("", "") };
            push(&mut [overview, tagline].iter().copied());
        }
        Self { words: WordIndex::new(&texts), texts }
    }

    fn film_count(&self) -> usize {
        self.texts.len() / FIELDS
    }

    fn related_forms(&self, stem: &str) -> Range<usize> {
        let root = stem.get(..stem.len().saturating_sub(LONGEST_ENDING).max(SHORTEST_ROOT));
        root.map_or(0..0, |root| self.words.starting_with(root))
    }

    /// A stem's own place in the vocabulary or, for one that nothing resembles, that of the commonest one typo away.
    fn place(&self, stem: &str) -> Range<usize> {
        let mut place = self.words.exact(stem);
        if place.is_empty() && stem.len() >= SHORTEST_ROOT {
            self.words.near(stem, 1, |run, _, is_whole| {
                if is_whole && self.words.documents(run.clone()).len() > self.words.documents(place.clone()).len() {
                    place = run;
                }
            });
        }
        place
    }

    pub fn has(&self, stem: &str) -> bool {
        !self.words.exact(stem).is_empty()
    }

    /// Whether no film has a stem, in any form.
    pub fn lacks(&self, stem: &str) -> bool {
        self.place(stem).is_empty() && self.related_forms(stem).is_empty()
    }

    #[inline(never)]
    pub fn any_stem(&self, text: &str, holds: &dyn Fn(&str) -> bool) -> bool {
        searched(&stems(text)).any(holds)
    }

    /// Adds to each film's count the occurrences in `fields` whose text has `phrase`.
    #[inline(never)]
    fn count(&self, fields: &[u32], phrase: &str, matching: Matching, weight: f32, counts: &mut [f32]) {
        let weights = [TITLE_WEIGHT, KEYWORD_WEIGHT, KIND_WEIGHT, PEOPLE_WEIGHT, PROSE_WEIGHT];
        for &field in fields {
            let (text, kind) = (|| self.texts.get(field as usize), field as usize % FIELDS);
            if (matching != Matching::Labels || !matches!(kind, TITLE | PROSE))
                && (phrase.is_empty() || text().contains(phrase))
            {
                let length = if kind == PROSE { text().len() as f32 / LONG_PROSE } else { 0.0 };
                counts[field as usize / FIELDS] += weight * weights[kind] / (1.0 + length);
            }
        }
    }

    /// Moves the counts of one term into the fits, and returns its inverse document frequency.
    #[inline(never)]
    fn add(counts: &mut [f32], weight: f32, is_word: bool, fits: &mut [Fit]) -> f32 {
        let films: f32 = counts.iter().map(|&count| (count / PROSE_WEIGHT).min(1.0)).sum();
        let rarity = if films > 0.0 { ln(1.0 + counts.len() as f32 / (films + 1.0)) } else { 0.0 };
        for (count, fit) in counts.iter_mut().zip(fits).filter(|(count, _)| **count > 0.0) {
            fit.score += weight * rarity * *count / (*count + SATURATION);
            fit.share += if is_word { rarity } else { 0.0 };
            *count = 0.0;
        }
        rarity
    }

    /// Each film's fit. Words that no film has are passed over.
    pub fn fits(&self, phrase: &str, matching: Matching) -> Vec<Fit> {
        let is_literal = matching != Matching::Loose;
        let (mut fits, mut counts) = (vec![Fit::default(); self.film_count()], vec![0.0; self.film_count()]);
        let (phrase, mut found) = (stems(phrase), String::from(SEPARATOR));
        let (mut whole, mut previous, mut fields) = (0.0, "", &[][..]);
        for stem in searched(&phrase) {
            if self.lacks(stem) {
                continue;
            }
            fields = self.words.documents(if is_literal { self.words.exact(stem) } else { self.place(stem) });
            self.count(fields, "", matching, 1.0, &mut counts);
            if !is_literal {
                self.count(self.words.documents(self.related_forms(stem)), "", matching, RELATED_FORM, &mut counts);
            }
            whole += Self::add(&mut counts, 1.0, true, &mut fits);
            if !previous.is_empty() {
                self.count(fields, &["", previous, stem, ""].join(" "), matching, 1.0, &mut counts);
                Self::add(&mut counts, PAIR_WEIGHT, false, &mut fits);
            }
            previous = stem;
            found.push_str(stem);
            found.push(' ');
        }
        self.count(fields, &(found + SEPARATOR), Matching::Labels, 1.0, &mut counts);
        Self::add(&mut counts, WHOLE_KEYWORD_WEIGHT, false, &mut fits);
        fits.iter_mut().filter(|fit| fit.share > 0.0).for_each(|fit| fit.share /= whole);
        fits
    }
}
