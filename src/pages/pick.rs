//! "Pick one for me": the personal list, one film at a time.

use leptos::prelude::*;
use matinee_route::{Page, Route};
use matinee_ui::browser::taps;
use matinee_ui::components::{Button, Flag, MarkedFilm, PageTitle};
use matinee_ui::reactive::Show;
use matinee_worker::protocol::PickFilm;

use super::for_you::use_personal_list;
use crate::components::feature::Feature;
use crate::components::listing::Listing;
use crate::state::{Library, Notices, PackLoader, Router, Worker};

/// In the address, so that Back brings a film back and the profile never hears of it.
const SKIPPED: &str = "not";

#[component]
pub fn PickPage() -> impl IntoView {
    let (worker, pack, library): (Worker, PackLoader, Library) = (expect_context(), expect_context(), expect_context());
    let (router, notices): (Router, Notices) = (expect_context(), expect_context());
    let (list, skipped) = (use_personal_list(), router.all(SKIPPED));
    // It fetches the parts of a model that loads only when it is chosen.
    let listing = Listing::new(pack.list_stage(), 1.into(), list);
    let is_ready = Memo::new(move |_| listing.total().is_some());
    let answer = worker.watch(move || {
        library.track();
        is_ready.get().then(|| PickFilm { list: list(), skipped: skipped.get() })
    });
    let details = Memo::new(move |_| answer.get().flatten().unwrap_or_default());
    let card = Memo::new(move |_| details.read().card.clone());
    let film = MarkedFilm::new(card);
    let seen = move || {
        taps::ignore_second_tap();
        if !film.mark.get().seen {
            film.toggle(Flag::Seen);
        }
    };
    let skip = move || router.go(router.now().including(SKIPPED, &card.read().key, true));
    let settle = move || {
        router.go(Route::film(&card.get().key));
        notices.say("That is tonight’s film. Its trailer and where it streams are under “Watch”.");
    };
    let back = move || router.go(router.now().with(SKIPPED, "").on(Page::Home));
    view! {
        <div class="pick">
            <Show when=move || answer.read().is_none() && pack.is_busy()><p class="waiting">"One moment…"</p></Show>
            <Show when=move || matches!(*answer.read(), Some(Some(_)))>
                <div class="chips">
                    <Button class="button quiet" label="Seen it" on_press=seen />
                    <Button class="button quiet" label="Not tonight" on_press=skip />
                    <Button label="That one" on_press=settle />
                </div>
                <div aria-live="polite"><Feature details is_brief=true /></div>
            </Show>
            <Show when=move || matches!(*answer.read(), Some(None))>
                <PageTitle text="No film is left" lede="You have been through every film that passes your filters." />
            </Show>
            <div class="list-footer"><Button class="button plain" label="Back to the list" on_press=back /></div>
        </div>
    }
}
