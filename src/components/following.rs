//! How a list on the page follows the worker's answers: in place, around the visitor's hand, and a piece to a frame.

use std::cell::RefCell;
use std::collections::VecDeque;

use leptos::prelude::*;
use matinee_app::steady::{advance, next_step};
use matinee_ui::browser::now;
use matinee_ui::reactive::effect;

use crate::state::{Library, Places, Router, Worker};

/// How many cards a first frame may change: little more than what a screen shows of a list.
const CARDS_ON_A_PHONE: usize = 4;
const CARDS_ON_A_WIDE_SCREEN: usize = 12;
const WIDEST_PHONE: f64 = 600.0;
/// A list that changes under the visitor's hand is drawn from this many places before the touched one.
const PLACES_BEFORE_TOUCH: usize = 2;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Priority {
    High,
    Low,
}

/// Takes the number of cards that it may change, and returns how many it did.
type Work = Box<dyn FnOnce(usize) -> usize>;

thread_local! {
    /// The work that waits for a frame; `None` while the next frame is free.
    static WAITING: RefCell<Option<VecDeque<(Priority, Work)>>> = const { RefCell::new(None) };
    static FIRST_CARDS: usize = {
        let is_phone = window().inner_width().ok().and_then(|width| width.as_f64()) < Some(WIDEST_PHONE);
        if is_phone { CARDS_ON_A_PHONE } else { CARDS_ON_A_WIDE_SCREEN }
    };
}

/// Lists take turns, so that a tap that changes several still paints the first one at once.
fn in_turn(worker: Worker, priority: Priority, work: Work) {
    let is_free = WAITING.with_borrow(Option::is_none);
    WAITING.with_borrow_mut(|waiting| {
        let waiting = waiting.get_or_insert_default();
        waiting.insert(waiting.iter().filter(|(other, _)| *other <= priority).count(), (priority, work));
    });
    if is_free {
        fill_frame(worker, FIRST_CARDS.with(|&cards| cards));
    }
}

fn fill_frame(worker: Worker, cards: usize) {
    let (mut room, start) = (cards, now());
    while room > 0
        && let Some((_, work)) = WAITING.with_borrow_mut(|waiting| waiting.as_mut()?.pop_front())
    {
        room = room.saturating_sub(work(room));
    }
    if room == cards {
        WAITING.set(None);
    } else {
        worker.after_paint(Box::new(move || fill_frame(worker, next_step(cards, now().saturating_sub(start)))));
    }
}

/// The places of an element's children that are under the pointer or hold the focus.
pub fn touched(parent: Option<impl AsRef<web_sys::Element>>) -> Vec<usize> {
    let first = parent.and_then(|parent| parent.as_ref().first_element_child());
    let children = std::iter::successors(first, web_sys::Element::next_element_sibling).enumerate();
    children.filter(|(_, child)| child.matches(":hover, :focus-within") == Ok(true)).map(|(place, _)| place).collect()
}

/// Makes `shown` follow `fresh`, a few items to a frame so that the page never stalls. `hold` merges the two, given the
/// `touched` places. Nothing is held when the address, such as a filter, has changed since the last list or edit.
pub fn follow<T: Clone + PartialEq + Send + Sync + 'static>(
    shown: RwSignal<Vec<T>>,
    priority: Priority,
    touched: impl Fn() -> Vec<usize> + 'static,
    fresh: impl Fn() -> Vec<T> + 'static,
    hold: impl Fn(&[T], Vec<T>, &[usize]) -> Vec<T> + 'static,
) {
    let (library, router): (Library, Router) = (expect_context(), expect_context());
    let (worker, places) = (expect_context(), expect_context());
    let wanted = StoredValue::new(Vec::new());
    let shown_at = StoredValue::new(None);
    effect(move || {
        library.track();
        shown_at.set_value(Some(router.now()));
    });
    effect(move || {
        let (fresh, route, touched) = (fresh(), Some(router.now()), touched());
        let is_same_view = std::mem::replace(&mut *shown_at.write_value(), route.clone()) == route;
        wanted.set_value(if is_same_view { hold(&shown.read_untracked(), fresh, &touched) } else { fresh });
        if *shown.read_untracked() != *wanted.read_value() {
            let first = touched.first().map_or(0, |place| place.saturating_sub(PLACES_BEFORE_TOUCH));
            Change { worker, places, priority, shown, wanted, first }.catch_up();
        }
    });
}

/// A list on its way to what is `wanted`.
struct Change<T: 'static> {
    worker: Worker,
    places: Places,
    priority: Priority,
    shown: RwSignal<Vec<T>>,
    wanted: StoredValue<Vec<T>>,
    /// The place to start from.
    first: usize,
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Change<T> {
    fn catch_up(self) {
        in_turn(self.worker, self.priority, Box::new(move |room| self.step(room)));
    }

    fn step(self, room: usize) -> usize {
        // The page may have been left meanwhile.
        let Some(wanted) = self.wanted.try_read_value() else { return 0 };
        // A visitor who comes back may be far down the list.
        let room = if self.places.is_returning() { usize::MAX } else { room };
        let stale = self.shown.try_update(|shown| advance(shown, &wanted, self.first, room)).unwrap_or(0);
        if stale > room {
            self.catch_up();
        }
        stale
    }
}

/// One view for each place in a list. When the list changes, the views stay and their contents follow.
#[component]
pub fn ForEachPlace(length: Signal<usize>, view: Callback<usize, AnyView>) -> impl IntoView {
    view! { <For each=move || 0..length.get() key=|&place| place children=move |place| view.run(place) /> }
}
