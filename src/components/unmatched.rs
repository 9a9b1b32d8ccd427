//! Saved films that have no card: rows of an import that could be several films, or that this catalogue lacks.

use leptos::prelude::*;
use matinee_engine::pack::Stage;
use matinee_engine::profile::{Choice, DatedMark, Entry, Mark};
use matinee_ui::browser::{element, focus_in_place, taps};
use matinee_ui::components::{Button, Paragraph, Section, in_words};
use matinee_worker::protocol::{Card, GetUnmatched, List, Unmatched, dated, grouped};

use crate::state::{Library, PackLoader, Places, Worker};

const FIRST_ROWS: usize = 12;

/// The entries that belong on `list`.
#[component]
pub fn UnmatchedFilms(list: Signal<List>) -> impl IntoView {
    view! {
        <div id="unmatched" tabindex="-1">
            <UnmatchedSection list ambiguous=true />
            <UnmatchedSection list ambiguous=false />
        </div>
    }
}

#[component]
fn UnmatchedSection(list: Signal<List>, ambiguous: bool) -> impl IntoView {
    let (name, heading, why) = match ambiguous {
        true => ("ambiguous", "Which film did you mean?", ""),
        false => {
            ("missing", "Not in this catalogue", "These are kept, and will count as soon as the catalogue has them.")
        }
    };
    let (library, pack, places): (Library, PackLoader, Places) = (expect_context(), expect_context(), expect_context());
    let shown = places.text(name);
    let count = move || shown.read().parse().unwrap_or(FIRST_ROWS);
    let answer = expect_context::<Worker>().watch(move || {
        library.track();
        pack.has(Stage::Catalogue).then(|| GetUnmatched { list: list.get(), ambiguous, count: count() })
    });
    move || {
        let list = answer.get().filter(|list| list.total > 0)?;
        let grow = move || shown.set((4 * count()).to_string());
        let has_more = list.total > list.first.len();
        let heading = format!("{heading} ({})", grouped(list.total));
        Some(view! {
            <Section heading>
                <Paragraph class="caption" text=why />
                <ul class="rows">{list.first.into_iter().map(|entry| view! { <UnmatchedRow entry /> }).collect_view()}</ul>
                <div class="list-footer">
                    {has_more.then(|| view! { <Button class="button quiet" label="Show more" on_press=grow /> })}
                </div>
            </Section>
        })
    }
}

/// From an entry's id and the time.
type Change = Box<dyn Fn(String, u64) -> Entry + Send + Sync>;

#[component]
fn UnmatchedRow(entry: Unmatched) -> impl IntoView {
    let (library, Unmatched { key, title, year, mark, candidates }) = (expect_context::<Library>(), entry);
    // Each button takes the row away, and the next one moves into its place.
    let settling = |class, label: &str, subject: &str, outcome: &'static str, change: Change| {
        let (id, subject) = (key.clone(), subject.to_owned());
        let settle = move || {
            taps::ignore_second_tap();
            focus_in_place(&element("unmatched"));
            library.change_entry(change(id.clone(), library.next_time()), subject.clone(), outcome);
        };
        view! { <Button class label on_press=settle /> }
    };
    let choice = |card: Card| {
        let genres = card.genres[..card.genres.len().min(2)].join(", ");
        let label = [dated(&card.title, card.year), genres].join(" · ");
        let choose = Box::new(move |id, time| Entry::alias(id, card.key.clone(), time));
        settling("chip", label.trim_end_matches([' ', '·']), &card.title, "added to your films", choose)
    };
    let mut actions: Vec<_> = candidates.into_iter().map(choice).collect();
    if !actions.is_empty() {
        let decline = |id, changed| Entry {
            id,
            choice: Some(Choice { changed, same_as: None, declined: true }),
            ..Entry::default()
        };
        actions.push(settling("chip", "None of these", &title, "kept for a larger catalogue", Box::new(decline)));
    }
    let remove = move |id, time| Entry { id, mark: DatedMark::change(mark, Mark::default(), time), ..Entry::default() };
    actions.push(settling("button plain", "Remove", &title, "removed", Box::new(remove)));
    view! {
        <li>
            <p><bdi>{title}</bdi> {dated("", year)} " " <small>{in_words(mark)}</small></p>
            <div class="chips">{actions}</div>
        </li>
    }
}
