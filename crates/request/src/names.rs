//! The films and people that a request names: "like Heat", "by Nolan".

use matinee_engine::Film;
use matinee_engine::columns::Lists;
use matinee_engine::facts::Person;
use matinee_engine::search::SURE_SCORE;
use matinee_engine::titles::{normalise, without_article};

use crate::clause::{Clause, Kind, Reading, each_film};
use crate::reader::{Reader, WORKS};
use crate::titles::{is_famous, is_well_known};

const LONGEST_TITLE: usize = 12;
const NEAR_TITLES: usize = 5;
const LONGEST_NAME: usize = 4;
/// Where a title or a name ends, unless it is known to go on.
const CONJUNCTIONS: &str = "but,with,without,and,or,from,set,only,not,that,starring,by,about,except";
pub const LIKE_SUFFIXES: &str = "like,esque,style,ish";
const DIRECTED_BY: &str = "by,directed by,made by,director";
const STARRING: &str = "starring,featuring,stars,actor,actress";
/// A surname alone, with nothing to say that it is one, must be of someone this well known.
const LEAST_STANDING: f32 = 0.9;
/// A misspelt name scores less than [`SURE_SCORE`], but is plain enough after "by" or "starring".
const LEAST_CUED_SCORE: f32 = 6.0;
/// Without those, it takes a well-known name of which every word nearly fits.
const LEAST_BARE_SCORE: f32 = 8.0;

impl Reader<'_> {
    fn end_of_name(&self, at: usize) -> usize {
        let tokens = &self.tokens;
        let ends =
            |&end: &usize| tokens.word(end) == "," || tokens.is(end, CONJUNCTIONS) || self.term(end, false).is_some();
        (tokens.skip(at, "the,a") + 1..tokens.len()).find(ends).unwrap_or(tokens.len())
    }

    /// The film whose title starts here.
    pub fn film(&self, at: usize) -> Reading {
        let (tokens, titles) = (&self.tokens, self.search.titles());
        let (catalogue, usual_end) = (&self.search.engine.catalogue, self.end_of_name(at));
        let named = |end: usize| {
            let typed = tokens.typed(at, end);
            // "I'd like a comedy" is not about The Comedy.
            let start = tokens.skip(at, "the");
            let is_ordinary = end < usual_end || self.is_filler(start) || self.term(start, false).is_some();
            let exact = titles.exact(typed).filter(|&film| {
                !is_ordinary || end > at + 2 || (is_well_known(film) && !tokens.is(at, "a,an,some,something,to"))
            });
            if end != usual_end || is_ordinary || self.person(at).is_some_and(|(_, its_end)| its_end == end) {
                return Some((exact?, end));
            }
            // The name of a famous series means its best-known film, and not a namesake that few have seen.
            let near = titles.find(typed, NEAR_TITLES);
            let is_of_series = |film: &Film| {
                let series = catalogue.title(*film).split_once(':').map(|(series, _)| normalise(series));
                is_famous(*film)
                    && series.is_some_and(|series| without_article(&series) == without_article(&normalise(typed)))
            };
            let of_series = near.iter().map(|it| it.film).filter(is_of_series).min();
            let sure = near.first().filter(|it| it.score >= SURE_SCORE).map(|it| it.film);
            Some((exact.filter(|&film| is_famous(film)).or(of_series).or(exact).or(sure)?, end))
        };
        let (film, end) = (at + 1..=tokens.len().min(at + LONGEST_TITLE)).rev().find_map(named)?;
        self.like(film, end)
    }

    /// "Inception-like", and the first half of "Alien meets Jaws".
    pub fn film_before_suffix(&self, at: usize) -> Reading {
        let tokens = &self.tokens;
        let is_suffix = |end: usize| tokens.gap_before(end) == "-" && tokens.is(end, LIKE_SUFFIXES);
        let end = (at + 1..tokens.len()).find(|&end| is_suffix(end) || tokens.word(end) == "meets")?;
        let film = self.search.titles().exact(tokens.typed(at, end)).filter(|&film| is_well_known(film))?;
        let has_other_half = || self.film(end + 1).is_some();
        self.like(film, end + usize::from(is_suffix(end))).filter(|_| is_suffix(end) || has_other_half())
    }

    fn like(&self, film: Film, end: usize) -> Reading {
        let label = ["Like", &self.search.engine.catalogue.dated_title(film)].join(" ");
        Some((Clause::new(Kind::Like(film), &label, Vec::new()), end))
    }

    /// The best-known person whose name is these words or ends in them, and whether it is all of the name.
    fn bearer(&self, start: usize, end: usize, role: Option<&Lists<Person>>) -> Option<(Person, bool)> {
        let (people, names) = (self.search.people(), &self.search.engine.facts.people);
        let typed = (start..end).fold(String::new(), |typed, at| typed + " " + self.tokens.word(at));
        let mut best: Option<(Person, bool)> = None;
        for &person in people.with_word(self.tokens.word(end - 1)) {
            let name = [" ", &normalise(names.get(person as usize))].concat();
            // Where the family name comes first, the given name has a hyphen: Bong Joon-ho.
            let opens = name.starts_with(&[&typed, " "].concat()) && names.get(person as usize).contains('-');
            if (name.ends_with(&typed) || opens || name.strip_suffix(" jr").is_some_and(|it| it.ends_with(&typed)))
                && best.is_none_or(|(best, _)| people.standing(person) > people.standing(best))
                && role.is_none_or(|role| role.values().contains(&person))
            {
                best = Some((person, name == typed));
            }
        }
        best
    }

    /// The person whose name starts here, with the words that give their role.
    pub fn person(&self, at: usize) -> Reading {
        let (tokens, search) = (&self.tokens, self.search);
        let facts = &search.engine.facts;
        let (start, role, verb) = match (tokens.phrase(at, DIRECTED_BY), tokens.phrase(at, STARRING)) {
            (Some(start), _) => (tokens.skip(start, "the"), Some(&facts.directors), "By "),
            (_, Some(start)) => (start, Some(&facts.cast), "With "),
            _ => (at, None, ""),
        };
        if start >= tokens.len()
            || tokens.gap_before(start) == "-"
            || (self.is_filler(start) && self.is_filler(start + 1))
        {
            return None;
        }
        let credits = |person| {
            let has = |role: &Lists<Person>, film| role.row(film as usize).contains(&person);
            each_film(search.engine, &|film| {
                role.map_or_else(|| has(&facts.directors, film) || has(&facts.cast, film), |role| has(role, film))
            })
        };
        let named = |end| {
            let (person, is_whole) = self.bearer(start, end, role)?;
            let (films, typed) = (credits(person), tokens.typed(start, end));
            let count = films.iter().filter(|&&has| has).count();
            let is_meant = if end > start + 1 {
                (is_whole || !self.is_filler(start)) && search.keyword_uses(typed, true) <= 2 * count
            } else {
                // Many surnames are ordinary words too.
                let uses = search.keyword_uses(typed, false) + search.titles().count_with_word(tokens.word(start));
                let is_known = search.people().standing(person) >= LEAST_STANDING;
                // "On a cruise" and "a strong lead" name no actor, as "a Hanks comedy" does.
                let is_noun = start > 0
                    && tokens.is(start - 1, "a,an")
                    && !facts.directors.values().contains(&person)
                    && !tokens.is(end, WORKS)
                    && self.term(end, false).is_none();
                !self.is_filler(start)
                    && !is_noun
                    && if role.is_some() { is_known || uses <= count } else { is_known && 2 * uses <= count }
            };
            is_meant.then_some((person, films, end))
        };
        let misspelt = || {
            let end = Some(self.end_of_name(start))
                .filter(|&end| role.is_some() || (end > start + 1 && !self.is_filler(start)))?;
            let typed = tokens.typed(start, end);
            let least = if role.is_some() { LEAST_CUED_SCORE } else { LEAST_BARE_SCORE };
            let (person, score) = search.people().find(typed, 1).pop()?;
            (score >= least && search.keyword_uses(typed, false) == 0).then(|| (person, credits(person), end))
        };
        let (person, films, end) =
            (start + 1..=tokens.len().min(start + LONGEST_NAME)).rev().find_map(named).or_else(misspelt)?;
        let name = facts.people.get(person as usize);
        let label = [verb, name].concat();
        let end = tokens.skip(tokens.skip(end, "brothers,sisters"), "esque,style,ish");
        films
            .contains(&true)
            .then(|| (Clause { topic: name.to_owned(), ..Clause::new(Kind::Person, &label, films) }, end))
    }
}
