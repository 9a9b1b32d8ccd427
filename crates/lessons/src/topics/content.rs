//! Content: TF-IDF and the cosine.

use matinee_engine::math::best_first;
use matinee_engine::models::tf_idf::Field;
use matinee_engine::words::grouped;
use matinee_engine::{Film, Scored};
use matinee_figures::numbers::fixed;
use matinee_worker::protocol::counted;
use maud::{Markup, html};

use super::Sections;
use crate::article::{Block, Section};
use crate::context::{Context, LIST_LENGTH};
use crate::formula::{Expression, Legend};
use crate::markup::{bar, cell, figure, number, prompt, row, table};
use crate::term_index::{Term, TermIndex, Weighted};

pub const IDEA: &str =
    "Recommend films that are described like the ones that a viewer loves. It needs nobody else’s ratings.";
/// The nearest films are sought among this many of the best known, so that a class has heard of them.
const KNOWN_FILMS: usize = 2000;
/// So many of the terms that only one of the films has are shown.
const OWN_TERMS: usize = 5;
const SHARED_TERMS: usize = 10;
/// A poorly rated film is sought among this many of the nearest.
const WIDE_CIRCLE: usize = 40;
/// With fewer ratings, a low mean may be chance.
const FEWEST_RATINGS: u32 = 5;
const FEW_TERMS: usize = 4;

fn kind(field: Field) -> &'static str {
    match field {
        Field::Director => "director",
        Field::Genre => "genre",
        Field::Mood => "mood",
        Field::Cast => "actor",
        _ => "keyword",
    }
}

fn heaviest_first<'a>(weighted: Weighted, terms: impl Iterator<Item = &'a Term>) -> Vec<&'a Term> {
    let mut terms = Vec::from_iter(terms);
    terms.sort_by(|a, b| weighted.weight(b).total_cmp(&weighted.weight(a)));
    terms
}

fn nearest(context: &Context, weighted: Weighted, to: Film) -> Vec<Scored> {
    let others = context.engine.catalogue.films().take(KNOWN_FILMS).filter(|&film| film != to);
    let cosine = weighted.cosine_with(to);
    best_first(others.map(|film| Scored { film, score: cosine(film) }).filter(|it| it.score > 0.0))
}

fn terms_table(context: &Context, weighted: Weighted, pair @ [first, second]: [Film; 2]) -> Markup {
    let lengths = weighted.length(first) * weighted.length(second);
    let part = |term: &Term| weighted.weight(term).powi(2) / lengths.max(f32::MIN_POSITIVE);
    let groups = [
        (weighted.index.compared(pair, true), [true, true], SHARED_TERMS),
        (weighted.index.compared(pair, false), [true, false], OWN_TERMS),
        (weighted.index.compared([second, first], false), [false, true], OWN_TERMS),
    ];
    let (mut rows, mut unshown) = (Vec::new(), 0);
    for (terms, is_in, most) in groups {
        let terms = heaviest_first(weighted, terms);
        unshown += terms.len().saturating_sub(most);
        for term in terms.into_iter().take(most) {
            let [left, right] = is_in.map(|is_in| if is_in { number(weighted.weight(term), 1) } else { cell("") });
            let adds = if is_in == [true; 2] { bar(part(term), weighted.cosine(pair), 3) } else { cell("") };
            let name = html! { bdi { (term.name) } " " span.caption { (kind(term.field)) } };
            rows.push(row(format!("{} {}", kind(term.field), term.name), name, [left, right, adds]));
        }
    }
    let caption = format!("The heaviest terms; {} more are not shown", grouped(unshown));
    let caption = if unshown > 0 { &caption } else { "The two films’ terms" };
    table(caption, &["Term", &context.title(first), &context.title(second), "Adds to the cosine"], rows)
}

fn weight_formula(context: &Context, weighted: Weighted, term: &Term) -> Block {
    let (mut legend, films) = (Legend::default(), counted(context.engine.catalogue.len(), "film"));
    let meaning = format!("the weight of its kind, {}", kind(term.field));
    let field = legend.value("f", &meaning, weighted.field_weight(term.field), 1);
    let all = legend.value("N", "the films there are", context.engine.catalogue.len() as f32, 0);
    let with_term = legend.value("n", "the films that have the term", term.films as f32, 0);
    let weight = field * (Expression::constant(1.0) + (all / with_term).ln());
    let example = html! { "For “" bdi { (term.name) } "”, on " (grouped(term.films)) " of " (films) };
    legend.worked("w", weight, example, (weighted.weight(term), 1))
}

fn cosine_formula(context: &Context, weighted: Weighted, pair @ [first, second]: [Film; 2]) -> Block {
    let mut legend = Legend::default();
    let in_first = legend.symbol("a_t", "a term’s weight in the first film, or 0");
    let in_second = legend.symbol("b_t", "and in the second");
    let lengths =
        legend.value("‖a‖", "the first film’s length: the root of its squared weights", weighted.length(first), 1)
            * legend.value("‖b‖", "the second’s", weighted.length(second), 1);
    let shared = heaviest_first(weighted, weighted.index.compared(pair, true));
    let weights = Vec::from_iter(shared.iter().map(|term| [weighted.weight(term)]));
    let products = Expression::sum("t", &weights, |[weight]| in_first.is(weight, 1) * in_second.is(weight, 1));
    let example = html! { "For " (context.cite(first)) " and " (context.cite(second)) };
    legend.worked("cos", products.over(lengths), example, (weighted.cosine(pair), 3))
}

fn failures(context: &Context, index: &TermIndex, first: Film, near: &[Scored]) -> Section {
    let rated = near.iter().take(WIDE_CIRCLE).filter(|it| context.ratings_of(it.film) >= FEWEST_RATINGS);
    let means = rated.filter_map(|it| Some((it.film, context.engine.catalogue.mean_stars(it.film)?)));
    let worst = means.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| context.engine.manifest.scale.is_graded());
    Section::failures().show(html! {
        ul.failures {
            li {
                b { "It cannot tell good from bad. " } "A poor imitation has the same terms as the original."
                @if let Some((film, stars)) = worst {
                    " Among the films nearest to " (context.cite(first)) " is " (context.cite(film)) ", with a mean of "
                    (figure(stars, 1)) " stars."
                }
            }
            li { b { "It gives more of the same. " } "Sequels and remakes come first, and it never finds a taste that the viewer did not know they had." }
            li {
                b { "It is only as good as the descriptions. " }
                (context.share_of_catalogue(|film| index.terms(film).count() <= FEW_TERMS)) " have " (FEW_TERMS)
                " terms or fewer. Two films that share only “Drama”, and have nothing else, get a cosine of 1."
            }
        }
    })
}

pub fn sections(context: &Context) -> Sections {
    let (engine, index) = (context.engine, context.caches.terms.get_or_init(|| TermIndex::new(context.engine)));
    let usual = Weighted { index, director_weight: Field::Director.weight() };
    let stops = Vec::from_iter((0..=20u8).map(|half| f32::from(half) / 2.0));
    let (director_weight, slider) =
        context.slider(["director", "The director’s weight"], &stops, usual.director_weight);
    let weighted = Weighted { index, director_weight };
    let first = context.film("first").unwrap_or(context.viewer.favourite().film);
    // The example must not change as the slider moves, and shows most with a director in common.
    let by_default = || {
        let near = nearest(context, usual, first);
        let is_telling =
            |it: &&Scored| engine.share_a_director(first, it.film) && !engine.in_one_series(first, it.film);
        near.iter().find(is_telling).or(near.first()).map(|it| it.film)
    };
    let other = engine.catalogue.films().find(|&film| film != first).unwrap_or(first);
    let second =
        context.film("second").or_else(|| context.caches.counterparts.get_or_init(first, by_default)).unwrap_or(other);
    let (pair, near) = ([first, second], nearest(context, weighted, first));
    let example = index.terms(first).chain(index.terms(second)).next();
    let example = example.or_else(|| engine.catalogue.films().find_map(|film| index.terms(film).next()));
    let example = example.ok_or("This lesson needs genres, people or keywords, and this site’s films have none.")?;
    let line =
        |it: &Scored| row(it.film, context.film_choice("second", it.film, second), [bar(it.score, near[0].score, 3)]);

    let terms = Section::new("terms", "A film is a list of terms")
        .explain(html! {
            p {
                "Describe each film by its director, genres, moods, actors and keywords. Not all of these say as much: \
                 sharing “Drama” means little, and sharing a rare keyword a lot. So a term weighs more the fewer films have \
                 it. This is " dfn { "TF-IDF" } ": term frequency, which is 1 here, times inverse document frequency."
            }
        })
        .explain(context.film_field("first", "First film", first))
        .explain(context.film_field("second", "Second film", second))
        .explain(weight_formula(context, weighted, example))
        .show(slider.clone())
        .show(terms_table(context, weighted, pair));
    let cosine = Section::new("cosine", "Alike means pointing the same way")
        .explain(html! {
            p {
                "Think of each term as a direction, and of a film as an arrow. The " dfn { "cosine" } " of the angle between \
                 two arrows is 1 if they have the same terms, and 0 if they share none. Only shared terms add to it. The \
                 others make an arrow longer, and so water the shared ones down."
            }
        })
        .explain(cosine_formula(context, weighted, pair))
        .explain(html! {
            p {
                "The site’s own model also reads plots, writers, series, language and country, and presses all the terms into "
                (engine.models.content.films.width()) " numbers, so that related terms count as partly shared. It gives this \
                 pair " (fixed(engine.models.content.similarity(&engine.catalogue, first, second).into(), 2)) "."
            }
            (prompt("Drag the director’s weight to 0, and then to 10. Pick a film from the list to compare it."))
        })
        .show(slider)
        .show(table(
            &format!("The well-known films nearest to {}", context.title(first)),
            &["Film", "Cosine"],
            near.iter().take(LIST_LENGTH).map(line),
        ));
    Ok(vec![terms, cosine, failures(context, index, first, &near)])
}
