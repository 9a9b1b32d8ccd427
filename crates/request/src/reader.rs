//! Cuts a request into clauses, from left to right. Words that nothing else claims are the description.

use std::cell::OnceCell;

use crate::clause::{Clause, Kind, Reading};
use crate::indexes::Search;
use crate::names::LIKE_SUFFIXES;
use crate::tokens::Tokens;
use crate::{ranges, vocabulary};

const FILLERS: &str = "a,about,all,also,am,an,and,any,anything,are,around,as,at,be,best,bit,but,by,can,cinema,could,do,\
    during,ever,excessive,explicit,feel,feeling,film,films,find,flick,flicks,for,from,get,give,good,graphic,great,greatest,\
    has,have,i,id,if,im,in,into,is,it,its,just,kind,like,liked,looking,lot,lots,loved,made,make,makes,maybe,me,mood,more,\
    most,movie,movies,much,my,need,nice,of,on,one,ones,only,or,our,overly,please,preferably,quite,rather,really,recommend,\
    released,s,see,set,should,show,similar,so,some,something,somewhat,sort,stuff,suggest,than,that,the,there,this,to,\
    tonight,too,top,us,very,wanna,want,watch,we,what,where,which,who,will,with,would,you,\
    actually,being,fancy,genuinely,guy,interested,keen,next,prefer,somebody,someone,truly";
/// The best known and best liked answers come first anyway.
const PRAISE: &str = "acclaimed,critically acclaimed,highly rated,well rated,top rated,best rated,highest rated,\
    well reviewed,well known,famous films,famous movies,popular,must see,decent,excellent,amazing,awesome";
const NEGATIONS: &str = "not,no,non,nor,neither,without,nothing,never,except,excluding,less,avoid,minus,isnt,arent,dont,\
    doesnt,didnt,wont,w or o,unlike,anything but,other than,apart from,aside from,rather than,instead of,i hate,i hated,\
    i dislike,i disliked,cant stand,tired of,sick of,bored of";
/// Before a title, these rule out the film and its like.
const UNLIKE: &str = "unlike,i hate,i hated,i dislike,i disliked,cant stand";
const LIKE: &str = "like,similar to,same as,such as,liked,loved,enjoyed,i love,reminiscent of,reminds me of,\
    style of,vein of,fans of,fan of,meets,sequel to,sequels to";
/// What follows is the story's subject, time or place, and not the film's.
const SUBJECT: &str = "about,set in,set during,takes place in";
pub const WORKS: &str = "film,films,movie,movies";
/// Of a phrase such as "cold war", which stays whole although "war" is a genre.
const FEWEST_KEYWORD_USES: usize = 3;
const LONGEST_KEYWORD: usize = 4;
/// A description of this many words is a story.
const STORY_WORDS: usize = 3;

pub struct Reader<'a> {
    pub search: Search<'a>,
    pub tokens: Tokens<'a>,
    /// The [`Self::term`] at each word, plain and negated. Each is asked for many times, and tests every film.
    terms: Vec<[OnceCell<Reading>; 2]>,
}

/// The words since the last clause.
#[derive(Default)]
struct Link {
    is_negated: bool,
    is_subject: bool,
    /// There are none, and the last clause is a description.
    follows_word: bool,
    has_or: bool,
    has_and: bool,
    has_comma: bool,
    has_but: bool,
    has_than: bool,
}

impl<'a> Reader<'a> {
    pub fn new(search: Search<'a>, text: &'a str) -> Self {
        let tokens = Tokens::new(text);
        Self { search, terms: (0..tokens.len()).map(|_| Default::default()).collect(), tokens }
    }

    pub fn is_filler(&self, at: usize) -> bool {
        matches!(self.tokens.word(at), "" | ",") || self.tokens.is(at, FILLERS)
    }

    /// A range, or a word of the vocabulary.
    pub fn term(&self, at: usize, is_negated: bool) -> Reading {
        self.terms.get(at)?[usize::from(is_negated)].get_or_init(|| self.read_term(at, is_negated)).clone()
    }

    fn read_term(&self, at: usize, is_negated: bool) -> Reading {
        let (engine, tokens) = (self.search.engine, &self.tokens);
        // An old western is old, and a film about an old man need not be.
        let is_of_films = |end| {
            self.is_filler(end)
                || (end..=end + 2).any(|at| tokens.is(at, WORKS))
                || (end..=end + 1).any(|at| vocabulary::read(engine, tokens, at, false).is_some())
        };
        vocabulary::read(engine, tokens, at, is_negated)
            .or_else(|| ranges::read(engine, tokens, at, is_negated))
            .filter(|(clause, end)| !clause.is_vague || is_of_films(*end))
    }

    /// The end of a keyword of several words that starts here, unless it is made of terms, as "dark comedy" is.
    fn keyword(&self, at: usize) -> Option<usize> {
        let is_keyword = |&end: &usize| {
            let typed = self.tokens.typed(at, end);
            !self.is_filler(end - 1)
                && !typed.contains(',')
                && self.search.keyword_uses(typed, true) >= FEWEST_KEYWORD_USES
        };
        let last = if self.is_filler(at) { at } else { self.tokens.len().min(at + LONGEST_KEYWORD) };
        let end = (at + 2..=last).rev().find(is_keyword)?;
        let mut next = at;
        while next < end {
            next = match self.term(next, false) {
                Some((_, after)) => after,
                None if self.is_filler(next) => next + 1,
                None => return Some(end),
            };
        }
        None
    }

    fn description(&self, start: usize, end: usize) -> Reading {
        let typed = self.tokens.typed(start, end);
        Some((Clause { topic: typed.to_owned(), ..Clause::new(Kind::Description, typed, Vec::new()) }, end))
    }

    fn clause(&self, at: usize, link: &Link, last: Kind) -> Reading {
        let tokens = &self.tokens;
        let cue = tokens.phrase(at, LIKE).or(tokens.phrase(at, UNLIKE));
        // "Like Alien and Jaws", and "funnier than Alien".
        let follows_cue = match last {
            Kind::Like(_) => link.has_and || link.has_or,
            Kind::Description => false,
            _ => link.has_than,
        };
        let title = cue.or(follows_cue.then_some(at));
        if let Some((mut clause, end)) = title.and_then(|at| self.film(at)) {
            clause.is_negated = tokens.is(at, UNLIKE);
            return Some((clause, end));
        }
        if let Some(reading) = self.film_before_suffix(at) {
            return Some(reading);
        }
        let (keyword, person) = (self.keyword(at), self.person(at));
        let term = self.term(at, link.is_negated).filter(|_| !self.tokens.is(at, "the"));
        let end = |reading: &Reading| reading.as_ref().map(|(_, end)| *end);
        // "Raising children" and "domestic violence" are subjects.
        let ends_phrase = link.follows_word && !link.is_negated && !self.is_filler(at);
        let is_note = |(clause, end): &(Clause, usize)| clause.kind == Kind::Content && *end == at + 1;
        if keyword > end(&person) {
            self.description(at, keyword?)
        } else if end(&person) > end(&term) {
            person
        } else if (link.is_subject && term.is_some()) || (ends_phrase && term.as_ref().is_some_and(is_note)) {
            self.description(at, end(&term)?)
        } else {
            term
        }
    }

    pub fn clauses(&self) -> Vec<Clause> {
        let tokens = &self.tokens;
        let (mut clauses, mut link) = (Vec::<Clause>::new(), Link::default());
        // Where the last clause's words start and end.
        let (mut at, mut last_start, mut last_end) = (0, 0, 0);
        while at < tokens.len() {
            let last_kind = clauses.last().map_or(Kind::Description, |last| last.kind);
            let is_free_of = tokens.word(at + 1) == "free" && self.term(at, true).is_some();
            link.is_negated |= is_free_of;
            let reading = self.clause(at, &link, last_kind);
            if reading.is_none()
                && let Some(end) = self.extend_link(at, &mut link)
            {
                (at, link.follows_word) = (end, false);
                continue;
            }
            let Some((mut clause, mut end)) = reading.or_else(|| self.description(at, at + 1)) else { break };
            // A number and its letters, as in "3D" and "WW2", are one word.
            while clause.kind == Kind::Description && tokens.gap_before(end).is_empty() && tokens.word(end) != "," {
                let Some(longer) = self.description(at, end + 1) else { break };
                (clause, end) = longer;
            }
            let last = clauses.last_mut();
            let is_same_kind = last.as_ref().is_some_and(|last| last.kind == clause.kind);
            let continues_negation = last.as_ref().is_some_and(|last| last.is_negated)
                && !link.has_but
                && (link.has_or || (is_same_kind && (link.has_and || (link.has_comma && tokens.is(end, "or,nor")))));
            // "A man wakes up with no memory" tells a story, and rules nothing out.
            let is_told =
                last.as_ref().is_some_and(|last| last.is_plain() && last.label.split(' ').count() >= STORY_WORDS);
            if clause.kind == Kind::Description && is_told && !link.has_but && !link.has_comma {
                link.is_negated = false;
            }
            link.is_negated |= continues_negation;
            if continues_negation && clause.kind != Kind::Description {
                clause = self.clause(at, &link, last_kind).map_or(clause, |(negated, _)| negated);
            }
            let cue = match clause.kind {
                Kind::Like(_) if !tokens.is(at, LIKE) && !clause.is_negated && !tokens.is(end - 1, LIKE_SUFFIXES) => {
                    "like "
                }
                Kind::Description if link.is_subject => "about ",
                _ => "",
            };
            let typed = if clause.typed.is_empty() { tokens.typed(at, end) } else { &clause.typed };
            clause.typed = [if link.is_negated { "not " } else { "" }, cue, typed].concat();
            if link.is_negated {
                clause.negate();
            }
            let is_plain = !(link.is_negated || link.has_or || link.has_comma || link.has_but);
            end += usize::from(is_free_of);
            let follows_word = clause.kind == Kind::Description;
            match last {
                Some(last)
                    if is_same_kind
                        && clause.kind == Kind::Description
                        && is_plain
                        && (at == last_end || !last.is_negated) =>
                {
                    last.typed.push_str(&tokens.typed(last_start, end)[tokens.typed(last_start, last_end).len()..]);
                    last.topic.push(' ');
                    last.topic.push_str(&clause.topic);
                    last.label = tokens.typed(last_start, end).to_owned();
                }
                Some(last) if !link.is_negated && is_alternative(last, &clause, &link) => last.widen(&clause),
                _ => {
                    clauses.push(clause);
                    last_start = at;
                }
            }
            (at, last_end, link) = (end, end, Link { follows_word, ..Link::default() });
        }
        for kind in [Kind::Years, Kind::Length] {
            if clauses.iter().any(|it| it.kind == kind && !it.is_vague) {
                clauses.retain(|it| it.kind != kind || !it.is_vague);
            }
        }
        // "A good film" asks for no more than that.
        if clauses.is_empty()
            && (0..tokens.len()).any(|at| tokens.is(at, WORKS) || tokens.is(at, "something,anything,watch"))
        {
            clauses.push(Clause::new(Kind::Genre, "Any film", vec![true; self.search.engine.catalogue.len()]));
        }
        clauses
    }

    /// Takes in a word that asks for nothing itself, and returns its end.
    fn extend_link(&self, at: usize, link: &mut Link) -> Option<usize> {
        let tokens = &self.tokens;
        if let Some(end) = tokens.phrase(at, NEGATIONS) {
            link.is_negated = at == 0 || tokens.word(at - 1) != "who";
            return Some(end);
        } else if let Some(end) = tokens.phrase(at, SUBJECT) {
            link.is_subject = true;
            return Some(end);
        }
        match tokens.word(at) {
            "or" => link.has_or = true,
            "and" => link.has_and = true,
            "than" => link.has_than = true,
            "," => *link = Link { has_comma: true, ..Link::default() },
            "but" => *link = Link { has_but: true, ..Link::default() },
            _ => {}
        }
        // The "a" of "A24" is no article.
        let is_filler = self.is_filler(at) && (tokens.word(at) != "a" || !tokens.gap_before(at + 1).is_empty());
        tokens.phrase(at, LIKE).or(tokens.phrase(at, PRAISE)).or(is_filler.then_some(at + 1))
    }
}

/// "Comedy or romance" asks for either. So do "70s and 80s" and "comedies and westerns", but not "action and comedy".
fn is_alternative(last: &Clause, next: &Clause, link: &Link) -> bool {
    let is_plural = next.kind == Kind::Genre && link.has_and && last.typed.ends_with('s') && next.typed.ends_with('s');
    let is_exclusive = matches!(next.kind, Kind::Years | Kind::Origin)
        && !last.films.iter().zip(&next.films).any(|(last, next)| *last && *next);
    let can_join =
        !last.is_negated && last.films.len() == next.films.len() && (last.topic.len() + last.films.len() > 0);
    let is_list = last.kind == next.kind && !last.is_vague && (is_plural || is_exclusive);
    can_join && !matches!(next.kind, Kind::Like(_)) && (link.has_or || is_list)
}
