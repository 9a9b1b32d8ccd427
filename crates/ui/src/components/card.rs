//! A film in a list.

use leptos::prelude::*;
use matinee_worker::protocol::{Figure, Item, dated};

use super::cover::FilmCover;
use super::marks::{Flag, MarkButton, MarkedFilm, Stars, summary};
use crate::browser::{focus_in_place, taps};
use crate::reactive::{Show, aria_state};
use matinee_route::Route;

#[component]
pub fn FigureText(figure: Figure) -> impl IntoView {
    view! { <span class="figure"><b>{figure.value}</b> " " <span>{figure.context}</span></span> }
}

/// The element stays while the film in it changes, which is far quicker than making a new one.
#[component]
pub fn FilmCard(
    item: RwSignal<Item>,
    /// Whether every control is shown, and not only on request.
    #[prop(optional)]
    is_open: bool,
) -> impl IntoView {
    let card = Memo::new(move |_| item.read().card.clone());
    let film = MarkedFilm::new(card);
    let opened_for = RwSignal::new(None);
    let is_expanded = move || is_open || opened_for.get() == Some(card.read().film);
    let verdict = move || match item.read().figure.clone() {
        Some(figure) => view! { <FigureText figure /> }.into_any(),
        None => summary(film.mark.get()).into_any(),
    };
    let opener = NodeRef::<leptos::html::Button>::new();
    let close = move || {
        if let Some(opener) = opener.get().filter(|_| opened_for.get().is_some()) {
            focus_in_place(&opener);
            opened_for.set(None);
        }
    };
    // A film that is not wanted may leave the list, and the next one take its place.
    let close_if_unwanted = move || {
        if !is_open && film.mark.get().not_interested {
            taps::ignore_second_tap();
            close();
        }
    };
    let escape = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" {
            close();
        }
    };
    view! {
        <li
            class="card"
            class:dimmed=move || film.mark.get().not_interested
            data-film=Signal::derive(move || card.read().id.clone())
            on:keydown=escape
        >
            <a class="card-link" href=Signal::derive(move || Route::film(&card.read().key).href())>
                <FilmCover card />
            </a>
            <div class="card-text">
                <p class="card-name" aria-hidden="true">
                    <bdi>{Signal::derive(move || card.read().title.clone())}</bdi>
                    {Signal::derive(move || dated("", card.read().year))}
                </p>
                <p class="card-verdict">{verdict}</p>
                <p class="card-note">{Signal::derive(move || item.read().note.clone())}</p>
            </div>
            <div class="card-marks">
                <MarkButton film flag=Flag::Favourite />
                <MarkButton film flag=Flag::Watchlist />
                <button
                    type="button"
                    class="mark"
                    node_ref=opener
                    data-icon="more"
                    title="Rate, and more"
                    hidden=is_open
                    aria-label=Signal::derive(move || format!("Rate, and more: {}", card.read().title))
                    aria-expanded=aria_state(is_expanded)
                    on:click=move |_| opened_for.set((!is_expanded()).then(|| card.read().film))
                ></button>
            </div>
            <Show when=is_expanded>
                <div class="card-more">
                    <Stars film />
                    <MarkButton film flag=Flag::Seen />
                    <MarkButton film flag=Flag::NotInterested on_toggled=close_if_unwanted />
                </div>
            </Show>
        </li>
    }
}
