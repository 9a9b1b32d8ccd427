//! Shares, and one list for everyone whose share is in the address. Nothing here changes the visitor's profile.

use leptos::prelude::*;
use leptos::task::spawn_local;
use matinee_app::sharing::{self, GUEST, LONGEST_LINK, LONGEST_SAFE_LINK};
use matinee_engine::pack::Stage;
use matinee_route::Route;
use matinee_ui::browser::{copy, download, page_url, taps};
use matinee_ui::components::{Button, PageTitle, Paragraph, Section, TextField};
use matinee_ui::reactive::Show;
use matinee_worker::protocol::{GetGuests, Guest, List, MakeShare, counted};

use super::club::{ClubSheet, Screenings};
use crate::components::files::{FileChooser, Purpose, invite};
use crate::components::filters::{NONE_PASSES, Toolbar, use_filters};
use crate::components::grid::Layout;
use crate::components::listing::{FilmList, ListFooter, Listing};
use crate::state::{Library, Notices, PackLoader, Router, Settings, Worker};

#[component]
pub fn TogetherPage() -> impl IntoView {
    let (router, settings): (Router, Settings) = (expect_context(), expect_context());
    let (worker, pack, library): (Worker, PackLoader, Library) = (expect_context(), expect_context(), expect_context());
    let tokens = router.all(GUEST);
    let guests = worker.watch(move || {
        library.track();
        pack.has(Stage::Catalogue).then(|| GetGuests { me: settings.sender(), tokens: tokens.get() })
    });
    let has_company = move || guests.read().iter().flatten().any(|guest| !guest.is_me && guest.fault.is_none());
    let has_taste = library.has_taste();
    let rows = move || guests.get().into_iter().flatten().map(|guest| view! { <GuestRow guest /> }).collect_view();
    view! {
        <div>
            <PageTitle text="Watch together" lede="One list for two tastes or for a whole film club, without the films that you have seen." />
            <div class="columns">
                <Section heading="Who is watching">
                    <ul class="rows" aria-label="Who is watching">{rows}</ul>
                    <AddGuest />
                    <ClubSheet />
                </Section>
                <Show when=move || has_company() && !settings.club.is_set()>
                    <div class="across"><ListForAll tokens has_taste /></div>
                </Show>
                <Show when=move || settings.club.is_set()><div class="across"><Screenings tokens /></div></Show>
                <Section heading="Your taste, to send">
                    <Show when=move || has_taste.get()><MyShare /></Show>
                    <Show when=move || !has_taste.get()>
                        <p class="caption">"Once you have a favourite, you can send your taste to friends."</p>
                    </Show>
                </Section>
            </div>
        </div>
    }
}

#[component]
fn ListForAll(tokens: Memo<Vec<String>>, has_taste: Memo<bool>) -> impl IntoView {
    let (settings, filters) = (expect_context::<Settings>(), use_filters());
    let films = Listing::growing(Stage::Models, move || List::Together {
        me: settings.sender(),
        tokens: tokens.get(),
        filters: filters.get(),
    });
    view! {
        <Section heading="For all of you">
            <Show when=move || !has_taste.get()><p class="caption">"Favourite a few films, and the list will suit you too."</p></Show>
            <Toolbar />
            <FilmList films label="For all of you" layout=Layout::Ranked if_empty=NONE_PASSES />
            <ListFooter films file="together" />
        </Section>
    }
}

#[component]
fn GuestRow(guest: Guest) -> impl IntoView {
    let (router, Guest { tokens, name, rated, is_me, is_partial, fault }) = (expect_context::<Router>(), guest);
    let (name, text) = match fault {
        Some(why) => (None, format!("A link cannot be read: {why}. Ask for it again, or for a file.")),
        None if is_me => (None, if tokens.is_empty() { "You" } else { "You (that link is your own)" }.to_owned()),
        None => {
            let advice =
                if is_partial { ". This old link lacks some that they have seen: ask for a new one." } else { "" };
            (Some(name), format!(", with {}{advice}", counted(rated, "film")))
        }
    };
    let remove = move || {
        taps::ignore_second_tap();
        router.go(tokens.iter().fold(router.now(), |route, token| route.including(GUEST, token, false)));
    };
    view! {
        <li>
            <p>{name.map(|name| view! { <bdi>{name}</bdi> })} {text}</p>
            {(!is_me).then(|| view! { <Button class="button plain" label="Remove" on_press=remove /> })}
        </li>
    }
}

#[component]
fn AddGuest() -> impl IntoView {
    let (router, notices, pasted) = (expect_context(), expect_context(), RwSignal::new(String::new()));
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if invite(router, notices, &Route::parse(pasted.get().trim())) {
            pasted.set(String::new());
        }
    };
    view! {
        <form class="inline-form" on:submit=add>
            <TextField label="A friend’s link" value=pasted.into() on_input=Callback::new(move |text| pasted.set(text)) />
            <button class="button quiet">"Add"</button>
        </form>
        <label class="button plain chooser">"Open a friend’s file" <FileChooser accept=".txt" purpose=Purpose::Taste /></label>
    }
}

#[component]
fn MyShare() -> impl IntoView {
    let (worker, pack, library): (Worker, PackLoader, Library) = (expect_context(), expect_context(), expect_context());
    let (settings, notices): (Settings, Notices) = (expect_context(), expect_context());
    let token = worker.watch(move || {
        library.track();
        pack.has(Stage::Catalogue).then(|| MakeShare { me: settings.sender() })
    });
    // A page that is opened from the disk has no address that a friend could follow.
    let url = Memo::new(move |_| {
        let url = page_url() + &sharing::link(&token.get()?).href();
        Some(url).filter(|url| url.starts_with("http") && url.len() <= LONGEST_LINK)
    });
    let copy_url = move || {
        let url = url.get().unwrap_or_default();
        spawn_local(async move {
            notices.say(if copy(&url).await { "Link copied" } else { "Select the link and copy it by hand" });
        });
    };
    let save = move || token.read().iter().for_each(|token| download("matinee-taste.txt", &sharing::file(token)));
    let advice = move || {
        let why = match url.read().as_ref() {
            Some(url) if url.len() <= LONGEST_SAFE_LINK => "",
            Some(_) => "Your history makes a link that some chat apps would cut short, so the file is safer. ",
            None if page_url().starts_with("http") => "Your history is too long for a link, so send the file. ",
            None => "This copy of Matinee is not on the web, so send the file. ",
        };
        [why, "Whoever has it can see what you have rated, seen or ruled out, but not your watchlist."].concat()
    };
    let name = settings.name;
    view! {
        <div class="stack">
            <TextField
                label="Your name, if you like"
                value=Signal::derive(move || name.get())
                on_input=Callback::new(move |text| name.set(text))
            />
            <Show when=move || url.read().is_some()>
                <div class="inline-form">
                    <label class="field">
                        <span>"Link to your taste"</span>
                        <input readonly prop:value=Signal::derive(move || url.get().unwrap_or_default()) />
                    </label>
                    <Button label="Copy" on_press=copy_url />
                </div>
            </Show>
            <Show when=move || token.read().is_some()>
                <Button class="button quiet" label="Save as a file" on_press=save />
                <Paragraph class="caption" text=advice />
            </Show>
        </div>
    }
}
