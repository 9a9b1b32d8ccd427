//! The first screen. A newcomer picks favourites from a wall, beside the list that they shape; later the list leads.

use leptos::prelude::*;
use matinee_route::{Page, Route};
use matinee_ui::browser::element;
use matinee_ui::browser::site_name;
use matinee_ui::components::{Link, Paragraph, Section};
use matinee_ui::reactive::{Show, effect};

use super::for_you::{ForYou, Rows};
use super::search::SearchResults;
use super::wall::{Wall, WallHistory};
use crate::components::mood::use_mood;
use crate::state::{Library, PackLoader, Places, Router};

/// With this many opinions, a visit starts at the list.
const ENOUGH_PICKS: usize = 5;
pub const NO_OPINION: &str = "A list needs a rating or a favourite to start from, and you have none yet among this \
                              catalogue’s films. Films that are only seen, or on your watchlist, do not say what you like.";

#[component]
pub fn HomePage() -> impl IntoView {
    let (router, library, places): (Router, Library, Places) = (expect_context(), expect_context(), expect_context());
    document().set_title(&format!("{}: what shall we watch tonight?", site_name()));
    let (query, wall_choice, has_taste) = (router.text("q"), router.text("wall"), library.has_taste());
    let mood = use_mood();
    let has_list = Memo::new(move |_| has_taste.get() || !mood.read().is_empty());
    let history = WallHistory::new(places);
    let info = expect_context::<PackLoader>().info;
    let is_searching = Memo::new(move |_| !query.read().trim().is_empty());
    // Decided once, so that the fifth pick does not pull the wall away, even from a visitor who comes back to it.
    let is_newcomer = Memo::new(move |decided: Option<&Option<bool>>| {
        let has_few = library.read(|library| library.opinions < ENOUGH_PICKS)?;
        let recalled = places.recall("newcomer").and_then(|it| it.parse().ok());
        recalled.or(decided.copied().flatten()).or(Some(has_few))
    });
    places.keep("newcomer", Signal::derive(move || is_newcomer.get().map(|it| it.to_string()).unwrap_or_default()));
    // Once shown it stays, so that the first pick does not move the wall.
    let is_explaining = Memo::new(move |was: Option<&bool>| {
        let has_imported = library.read(|library| !library.imports.is_empty()) == Some(true);
        has_imported && (was == Some(&true) || !has_taste.get())
    });
    let is_picking = Memo::new(move |_| {
        let wants_wall = match wall_choice.read().as_str() {
            "" => is_newcomer.get() == Some(true),
            choice => choice == "open",
        };
        let is_closed_on_a_mood = has_list.get() && *wall_choice.read() == "closed";
        is_newcomer.read().is_some() && !is_searching.get() && (wants_wall || !has_taste.get() && !is_closed_on_a_mood)
    });
    // A search neither waits for the rows to be drawn, nor for them to be taken down.
    let has_rows = Memo::new(move |had: Option<&bool>| {
        has_taste.get() && !is_picking.get() && (had == Some(&true) || !is_searching.get())
    });
    let is_known = move || is_newcomer.read().is_some();
    effect(move || {
        if is_known() {
            element("welcome").set_hidden(!is_picking.get());
        }
    });

    view! {
        <Show when=move || is_known() && !is_picking.get()><h1 class="unseen">"Tonight"</h1></Show>
        <Show when=move || is_searching.get()><SearchResults query /> <Paragraph class="caption coverage" text=move || info.read().coverage() /></Show>
        <Show when=move || is_picking.get() && is_explaining.get()>
            <p class="explanation" class:spent=has_taste>{NO_OPINION}</p>
        </Show>
        <div class="home" class:picking=is_picking>
            <Show when=move || is_picking.get()><Wall has_list history /></Show>
            <div>
                <Show when=move || has_list.get()><ForYou is_picking /></Show>
                <Show when=move || is_picking.get() && !has_list.get()>
                    <Section heading="Your list">
                        <p class="empty">"It appears here with your first favourite, and changes with each one after."</p>
                        <Link class="button plain" href=Route::to(Page::ShortStart).href() text="Not sure what to pick? Rate a few films" />
                    </Section>
                </Show>
            </div>
        </div>
        <Show when=move || has_rows.get()><Rows /></Show>
    }
}
