//! Years and lengths: "late 90s", "before 1970", "under an hour and a half".

use matinee_engine::{Engine, Filter};

use crate::clause::{Clause, Kind, Reading, passing};
use crate::tokens::Tokens;

/// The open ends of a range.
const LOWEST: u16 = 0;
const HIGHEST: u16 = u16::MAX;

const SHORT_MINUTES: u16 = 95;
const NOT_LONG_MINUTES: u16 = 115;
const LONG_MINUTES: u16 = 150;
/// "A 90-minute film" may be this much shorter or longer.
const LEEWAY_MINUTES: u16 = 10;
/// "Under 100" is about minutes, and "under 10" is not.
const BARE_MINUTES: std::ops::Range<u16> = 45..300;
const FILM_YEARS: std::ops::Range<u16> = 1890..2040;
/// Counted back from the catalogue's last year, as there is no clock.
const RECENT_YEARS: u16 = 5;
const LAST_OLD_YEAR: u16 = 1979;
const FIRST_MODERN_YEAR: u16 = 2000;

const BELOW: &str = "under,below,less than,shorter than,before,pre,older than,earlier than,prior to";
const ABOVE: &str = "over,above,more than,longer than,after,post,newer than,later than";
const UP_TO: &str = "at most,up to,max,maximum,within,until,till,have,got";
const FROM: &str = "at least,since,minimum";
const OR_BELOW: &str =
    "or less,or under,or shorter,or earlier,or before,or older,and earlier,and older,max,tops,at most";
const OR_ABOVE: &str =
    "or more,or longer,or later,or newer,or after,and later,and newer,onwards,onward,to now,to today";

#[derive(Clone, Copy)]
struct Range {
    kind: Kind,
    low: u16,
    high: u16,
    end: usize,
}

fn position(words: &str, word: &str) -> Option<u16> {
    words.split(' ').position(|it| it == word).map(|it| it as u16)
}

pub fn number(word: &str) -> Option<u16> {
    let spelt = || position("one two three four five six seven eight nine ten", word).map(|it| it + 1);
    word.parse().ok().filter(|&it| it < 10_000).or_else(spelt).or((word == "ninety").then_some(90))
}

fn last_year(engine: &Engine) -> u16 {
    engine.catalogue.years().map_or(0, |(_, last)| last)
}

fn years(engine: &Engine, tokens: &Tokens, at: usize) -> Option<Range> {
    let at = tokens.skip(at, "the");
    let third = position("early mid late", tokens.word(at));
    let at = at + usize::from(third.is_some());
    let spelt =
        position("twenties thirties forties fifties sixties seventies eighties nineties noughties", tokens.word(at));
    let (decade, end) = match spelt {
        Some(place) => (1920 + 10 * place, at + 1),
        None => match (number(tokens.word(at))?, tokens.phrase(at + 1, "s")) {
            (year, None) => {
                return FILM_YEARS.contains(&year).then_some(Range {
                    kind: Kind::Years,
                    low: year,
                    high: year,
                    end: at + 1,
                });
            }
            (short @ ..100, Some(end)) => (short + if 2000 + short <= last_year(engine) { 2000 } else { 1900 }, end),
            (year, Some(end)) => (year, end),
        },
    };
    let (low, high) = third.map_or((decade, decade + 9), |third| (decade + 3 * third, decade + 3 * third + 3));
    (decade % 10 == 0 && FILM_YEARS.contains(&decade)).then_some(Range { kind: Kind::Years, low, high, end })
}

fn length(tokens: &Tokens, at: usize, needs_unit: bool) -> Option<Range> {
    const HALF: &str = "and a half";
    const MINUTES: &str = "minutes,minute,mins,min,m";
    if let Some(end) = tokens.phrase(at, "half an hour") {
        return Some(Range { kind: Kind::Length, low: 30, high: 30, end });
    }
    let count = if tokens.is(at, "an hour") { 1 } else { number(tokens.word(at))? };
    let tenths = number(tokens.word(at + 1)).filter(|&it| it < 10 && tokens.gap_before(at + 1) == ".");
    let unit = if tenths.is_some() { at + 2 } else { tokens.skip(at + 1, HALF) };
    let (minutes, end) = if let Some(end) = tokens.phrase(unit, "hours,hour,hrs,hr,h").filter(|_| count < 6) {
        let (more, end) = match (number(tokens.word(end)).filter(|&it| it < 60), tokens.phrase(end, HALF)) {
            (Some(minutes), _) => (minutes, tokens.skip(end + 1, MINUTES)),
            (_, Some(end)) => (30, end),
            _ => (tenths.map_or(if unit > at + 1 { 30 } else { 0 }, |tenths| 6 * tenths), end),
        };
        (60 * count + more, end)
    } else {
        let bare = (!needs_unit && BARE_MINUTES.contains(&count)).then_some(unit);
        (count, tokens.phrase(unit, MINUTES).or(bare)?)
    };
    Some(Range { kind: Kind::Length, low: minutes, high: minutes, end: tokens.skip(end, "long") })
}

fn stated(engine: &Engine, tokens: &Tokens, at: usize) -> Option<Range> {
    let value = |at, needs_unit| years(engine, tokens, at).or_else(|| length(tokens, at, needs_unit));
    let after = |phrases, needs_unit| value(tokens.phrase(at, phrases)?, needs_unit);
    if let Some(it) = after(BELOW, false) {
        return Some(Range { low: LOWEST, high: it.low.saturating_sub(1), ..it });
    } else if let Some(it) = after(ABOVE, false) {
        return Some(Range { low: it.high + 1, high: HIGHEST, ..it });
    } else if let Some(it) = after(UP_TO, true) {
        return Some(Range { low: LOWEST, ..it });
    } else if let Some(it) = after(FROM, true) {
        return Some(Range { high: HIGHEST, ..it });
    } else if let Some(start) = tokens.phrase(at, "last,past,newer than,older than") {
        let decade = tokens.phrase(tokens.skip(start, "a"), "decade").map(|end| (10, end));
        let (count, end) = decade.or_else(|| number(tokens.word(start)).zip(tokens.phrase(start + 1, "years")))?;
        let year = last_year(engine).saturating_sub(count);
        let (low, high) = if tokens.is(at, "older") { (LOWEST, year) } else { (year + 1, HIGHEST) };
        return Some(Range { kind: Kind::Years, low, high, end });
    }
    let start = tokens.skip(at, "between");
    let first = value(start, false)?;
    let dash = matches!(tokens.gap_before(first.end).trim(), "-" | "–").then_some(first.end);
    let second = tokens.phrase(first.end, if start > at { "and,to" } else { "to,through,until" }).or(dash);
    if let Some(last) = second.and_then(|at| value(at, true)).filter(|last| last.kind == first.kind) {
        return Some(Range { low: first.low.min(last.low), high: first.high.max(last.high), ..last });
    }
    let it = value(start, true)?;
    let goes_on = tokens.phrase(it.end, "on").filter(|&end| matches!(tokens.word(end), "" | ","));
    Some(match (tokens.phrase(it.end, OR_BELOW), tokens.phrase(it.end, OR_ABOVE).or(goes_on)) {
        (Some(end), _) => Range { low: LOWEST, end, ..it },
        (_, Some(end)) => Range { high: HIGHEST, end, ..it },
        _ if it.kind == Kind::Years => it,
        _ => Range { low: it.low.saturating_sub(LEEWAY_MINUTES), high: it.high + LEEWAY_MINUTES, ..it },
    })
}

fn vague(engine: &Engine, tokens: &Tokens, at: usize) -> Option<Range> {
    let range = |phrases, kind, low, high| Some(Range { kind, low, high, end: tokens.phrase(at, phrases)? });
    // Neither "ten years old" nor "cult classic" says when a film was made.
    if at > 0 && tokens.is(at - 1, "year,years,cult") {
        return None;
    }
    let recent = || last_year(engine).saturating_sub(RECENT_YEARS);
    range("short,shorter,quick", Kind::Length, LOWEST, SHORT_MINUTES)
        .or_else(|| {
            range("not long,not too long,nothing long,nothing too long", Kind::Length, LOWEST, NOT_LONG_MINUTES)
        })
        .or_else(|| range("long,longer", Kind::Length, LONG_MINUTES, HIGHEST))
        .or_else(|| range("old,older,classic,classics,vintage", Kind::Years, LOWEST, LAST_OLD_YEAR))
        .or_else(|| range("modern,this century,21 st century", Kind::Years, FIRST_MODERN_YEAR, HIGHEST))
        .or_else(|| {
            range("recent,new,newer,latest,last few years", Kind::Years, LOWEST, HIGHEST)
                .map(|it| Range { low: recent(), ..it })
        })
}

fn label(Range { kind, low, high, .. }: Range) -> String {
    match (kind == Kind::Years, low, high) {
        (true, LOWEST, _) => format!("Until {high}"),
        (true, _, HIGHEST) => format!("From {low} on"),
        (true, ..) if low == high => format!("{low}"),
        (true, ..) => format!("{low}–{high}"),
        (false, LOWEST, HIGHEST) => "Any length".to_owned(),
        (false, LOWEST, _) => format!("Up to {high} minutes"),
        (false, _, HIGHEST) => format!("At least {low} minutes"),
        (false, ..) => format!("{low}–{high} minutes"),
    }
}

/// A negated range with an open end is turned round, so that a film of unknown year or length fails it too.
pub fn read(engine: &Engine, tokens: &Tokens, at: usize, is_negated: bool) -> Reading {
    let stated = stated(engine, tokens, at);
    let mut range = stated.or_else(|| vague(engine, tokens, at))?;
    let is_turned = is_negated && (range.low == LOWEST || range.high == HIGHEST);
    if is_turned {
        (range.low, range.high) =
            if range.low == LOWEST { (range.high.saturating_add(1), HIGHEST) } else { (LOWEST, range.low - 1) };
    }
    let (low, high) = (Some(range.low), Some(range.high));
    let filter = match range.kind {
        Kind::Years => Filter { from_year: low, to_year: high, ..Filter::default() },
        _ => Filter { min_runtime: low, max_runtime: high, ..Filter::default() },
    };
    let mut clause =
        Clause { is_vague: stated.is_none(), ..Clause::new(range.kind, &label(range), passing(engine, &filter)) };
    if is_turned {
        // The reader's own negation undoes this one.
        clause.negate();
    }
    Some((clause, range.end))
}
