//! Cards that follow a changing list.

use leptos::prelude::*;
use matinee_app::steady::{continued, steady};
use matinee_ui::components::FilmCard;
use matinee_ui::reactive::distinct;
use matinee_worker::protocol::Item;

use super::following::{ForEachPlace, Priority, follow, touched};
use crate::state::Library;

/// Fills whole rows of two, three, four, six and eight.
pub const PAGE_SIZE: usize = 24;
/// On the wall, the films just after a pick stay, because the visitor's eye is already on them.
const WALL_LOOK_AHEAD: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Covers alone, read from the top.
    Wall,
    Covers,
    /// With a reason under each.
    Reasons,
    /// With as many lines under each as its note has.
    Notes,
    Ranked,
    /// One line, which scrolls sideways.
    Strip,
    /// A line to a film, with every control open.
    Lines,
}

impl Layout {
    fn class(self) -> &'static str {
        match self {
            Self::Wall => "films wall",
            Self::Covers => "films covers",
            Self::Reasons => "films reasons",
            Self::Notes => "films reasons notes",
            Self::Ranked => "films ranked",
            Self::Strip => "films strip",
            Self::Lines => "films lines",
        }
    }
}

#[component]
pub fn Grid(
    label: Signal<String>,
    layout: Layout,
    fresh: Signal<Vec<Item>>,
    /// What is on the page, which may hold on to films that `fresh` has dropped.
    #[prop(optional)]
    items: RwSignal<Vec<Item>>,
    /// A suggestion that the visitor does not want leaves at once, even from under their hand.
    #[prop(optional)]
    suggestions: bool,
) -> impl IntoView {
    let library = expect_context::<Library>();
    let list = NodeRef::<leptos::html::Ol>::new();
    let is_same = |a: &Item, b: &Item| a.card.film == b.card.film;
    let is_wanted = move |item: &Item| !suggestions || !library.mark(item.card.film).not_interested;
    let fresh = Memo::new(move |_| fresh.get().into_iter().filter(is_wanted).collect::<Vec<_>>());
    follow(
        items,
        if layout == Layout::Strip { Priority::Low } else { Priority::High },
        move || touched(list.get_untracked()),
        move || fresh.get(),
        move |shown, fresh, touched| {
            let is_wanted = |item: &Item| untrack(|| is_wanted(item));
            let mut held = match touched.last().filter(|_| layout == Layout::Wall) {
                Some(last) => {
                    let kept = shown.iter().take(last + 1 + WALL_LOOK_AHEAD).filter(|item| is_wanted(item));
                    continued(&kept.cloned().collect::<Vec<_>>(), fresh, PAGE_SIZE / 2, is_same)
                }
                None => steady(shown, fresh, |place, item| touched.contains(&place) && is_wanted(item), is_same),
            };
            held.retain(is_wanted);
            held
        },
    );
    let card = move |place: usize| {
        let item = distinct(move || items.read().get(place).cloned().unwrap_or_default());
        view! { <FilmCard item is_open={layout == Layout::Lines} /> }.into_any()
    };
    view! {
        <ol class=layout.class() aria-label=label node_ref=list>
            <ForEachPlace length=Signal::derive(move || items.read().len()) view=Callback::new(card) />
        </ol>
    }
}
