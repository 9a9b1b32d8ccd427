//! A list from a few films that are named in the address. The profile only keeps seen films off it.

use leptos::prelude::*;
use matinee_engine::pack::Stage;
use matinee_ui::components::{Chip, ChipGroup, PageTitle, Paragraph, TextField};
use matinee_ui::reactive::Show;
use matinee_worker::protocol::{Item, List, dated};

use crate::components::filters::{NONE_PASSES, Toolbar, use_filters};
use crate::components::grid::Layout;
use crate::components::listing::{FilmList, ListFooter, Listing};
use crate::state::{PackLoader, Router};

const FILM: &str = "film";
const MATCHES: usize = 6;

#[component]
pub fn LikeThesePage() -> impl IntoView {
    let (router, pack): (Router, PackLoader) = (expect_context(), expect_context());
    let (keys, filters, typed) = (router.all(FILM), use_filters(), RwSignal::new(String::new()));
    let chosen = Listing::new(Stage::FirstScreen, MATCHES.into(), move || List::Named { keys: keys.get() });
    let found = Listing::new(Stage::FirstScreen, MATCHES.into(), move || List::Titled { text: typed.get() });
    let films =
        Listing::growing(pack.list_stage(), move || List::LikeThese { keys: keys.get(), filters: filters.get() });
    let is_unknown = move || found.total() == Some(0) && !typed.read().trim().is_empty();
    // A chosen film's chip takes it out again.
    let chips = move |label: &'static str, listing: Listing, is_chosen: bool| {
        let items = listing.read(|films| films.items.clone()).filter(|items| !items.is_empty())?;
        let chip = move |Item { card, .. }| {
            let label = dated(&card.title, card.year);
            let toggle = move || {
                router.go(router.now().including(FILM, &card.key, !is_chosen).with("page", ""));
                typed.set(String::new());
            };
            view! { <Chip label is_on=Signal::stored(is_chosen) on_press=toggle /> }
        };
        Some(view! { <ChipGroup label>{items.into_iter().map(chip).collect_view()}</ChipGroup> }.into_any())
    };
    view! {
        <div>
            <PageTitle text="Start from a few films" lede="Name two or three, for a list of more like them. Your own taste stays as it is." />
            <div class="stack prose">
                <TextField label="Add a film" value=typed.into() on_input=Callback::new(move |text| typed.set(text)) />
                {move || chips("Which one?", found, false)}
                <Paragraph class="caption" text=move || if is_unknown() { "No title matches." } else { "" } />
                {move || chips("Your films", chosen, true)}
            </div>
            <Show when=move || chosen.has_films()>
                <section class="section">
                    <h2>"More like these"</h2>
                    <Toolbar />
                    <FilmList films label="More like these" layout=Layout::Reasons if_empty=NONE_PASSES />
                    <ListFooter films file="like-these" />
                </section>
            </Show>
        </div>
    }
}
