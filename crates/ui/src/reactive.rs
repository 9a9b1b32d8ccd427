//! Small additions to Leptos.
//!
//! `Effect::new` and `Show` are behind a box. Both are generic over their closures, so each use would add its own copy
//! of them to the first screen's download, which has a budget.

use leptos::prelude::*;

pub fn effect(run: impl FnMut() + 'static) {
    Effect::new(Box::new(run) as Box<dyn FnMut()>);
}

/// A memo for values that seldom change with their source. A memo wakes all its readers to ask; this lets them sleep.
pub fn distinct<T: PartialEq + Send + Sync + 'static>(compute: impl Fn() -> T + 'static) -> RwSignal<T> {
    let value = RwSignal::new(untrack(&compute));
    effect(move || {
        let new = compute();
        if *value.read_untracked() != new {
            value.set(new);
        }
    });
    value
}

/// Draws its children once each time that `when` starts to hold.
#[component(transparent)]
pub fn Show(when: impl Fn() -> bool + Send + Sync + 'static, children: ChildrenFn) -> AnyView {
    boxed_show(Box::new(when), children)
}

fn boxed_show(when: Box<dyn Fn() -> bool + Send + Sync>, children: ChildrenFn) -> AnyView {
    let holds = Memo::new(move |_| when());
    (move || if holds.get() { untrack(|| children()) } else { ().into_any() }).into_any()
}

/// ARIA spells out "true" and "false", where a `bool` would add or remove the attribute.
pub fn aria_state(is_on: impl Fn() -> bool + Send + Sync + 'static) -> Signal<String> {
    Signal::derive(move || is_on().to_string())
}
