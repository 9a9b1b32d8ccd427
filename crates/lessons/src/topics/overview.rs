//! The four methods side by side, and the way into each lesson.

use matinee_engine::Scored;
use maud::html;

use super::{Sections, TOPICS};
use crate::article::Section;
use crate::context::Context;

pub const IDEA: &str = "A recommender guesses what someone will like from the little that it knows. There are four classic \
    ways to guess, and each looks at different evidence. Every number in these lessons is worked out as you read, by the \
    engine that makes this site’s lists.";
const SHOWN: usize = 5;

pub fn sections(context: &Context) -> Sections {
    let methods = TOPICS.iter().filter_map(|topic| Some((topic, topic.model?)));
    let four = html! {
        div.topics {
            @for (topic, model) in methods {
                div {
                    h4 { (context.link(topic.view, topic.title)) }
                    p { (topic.idea) }
                    // Films that only fill a list out have no score.
                    @let list = Vec::from_iter(context.ranked(model, SHOWN).into_iter().filter(|it| it.score > 0.0));
                    @if !context.has(model) {
                        p.caption { "This site’s data cannot support it." }
                    } @else if list.is_empty() {
                        p.caption { "It has nothing to go on for this viewer. The lesson says why." }
                    } @else {
                        (context.film_list(&format!("{}’s list", topic.title), &Scored::films(&list)))
                    }
                }
            }
        }
    };
    let shorter = html! {
        div.topics {
            @for topic in TOPICS[1..].iter().filter(|topic| topic.model.is_none()) {
                div { h4 { (context.link(topic.view, topic.title)) } p { (topic.idea) } }
            }
        }
    };
    Ok(vec![
        Section::new("methods", "One viewer, four answers").show(four),
        Section::new("shorter", "Shorter lessons").show(shorter),
    ])
}
