//! Every model at work on one viewer's taste.

use leptos::prelude::*;
use matinee_engine::Film;
use matinee_figures::{Cell, Figure, Table};
use matinee_lessons::protocol::{GetReport, Neighbour, Report, TestViewer, TopTen, Viewers, list_name};
use matinee_route::Route;
use matinee_ui::browser::host::ask;
use matinee_ui::components::FilmCard;
use matinee_ui::reactive::aria_state;
use matinee_worker::protocol::{Card, Item, counted, dated};

use super::address::Address;
use super::figures::{FigureSection, Figures};
use super::films::FilmLine;
use super::lessons_worker::{Latest, follow};
use super::tables::TableTools;
use super::viewer_picker::{ViewerPicker, about_viewer};

/// Which shuffle of the ratings the test has used. There is none before it is run.
const SHUFFLE: &str = "shuffle";

pub struct LiveData {
    report: Report,
    results: Vec<Figure>,
}

fn test_request(route: &Route) -> TestViewer {
    TestViewer { address: about_viewer(route).href(), shuffle: route.number(SHUFFLE) }
}

impl LiveData {
    pub async fn load(route: &Route) -> Self {
        Self { report: ask(GetReport { address: route.href() }).await, results: ask(test_request(route)).await }
    }
}

#[component]
pub fn LivePage(data: LiveData, viewers: Viewers) -> impl IntoView {
    let address = expect_context::<Address>();
    let Latest { answer: report, is_waiting } =
        follow(data.report, move || GetReport { address: about_viewer(&address.route()).href() });
    let models = move || {
        let Report { lists, figures, neighbours, are_neighbours_groups: are_groups, .. } = report.get();
        if lists.is_empty() {
            return view! { <p class="empty">"This site has too few films to try its models on."</p> }.into_any();
        }
        view! { <TopTens lists /> <Figures figures /> <NearestNeighbours neighbours are_groups /> }.into_any()
    };
    view! {
        <ViewerPicker viewers />
        <div class="answers" aria-busy=aria_state(move || is_waiting.get())>{models}</div>
        <HoldOutTest obstacle=Signal::derive(move || report.read().untestable.clone()) first=data.results />
    }
}

fn top_tens_table(lists: &[TopTen]) -> Table {
    let row = |list: &TopTen, (rank, card): (u8, &Card)| {
        vec![Cell::Text(list_name(list.model)), Cell::Number(rank.into()), Cell::Text(dated(&card.title, card.year))]
    };
    let rows = lists.iter().flat_map(|list| (1..).zip(&list.films).map(move |film| row(list, film)));
    Table::new(&["Model", "Rank", "Film"], rows)
}

/// Films that the first list has too are set apart in the others.
#[component]
fn TopTens(lists: Vec<TopTen>) -> impl IntoView {
    let table = Signal::stored(top_tens_table(&lists));
    let own: Vec<Film> = lists[0].films.iter().map(|card| card.film).collect();
    let column = move |TopTen { model, films, milliseconds }: TopTen| {
        let line = |card: Card| {
            let class = if own.contains(&card.film) { "shared" } else { "" };
            view! { <FilmLine card class can_favourite=true /> }
        };
        let name = list_name(model);
        view! {
            <div>
                <h3>{name.clone()} " " <span class="caption">{format!("{milliseconds:.3} ms")}</span></h3>
                <ol aria-label=format!("Top ten of {name}")>{films.into_iter().map(line).collect_view()}</ol>
            </div>
        }
    };
    view! {
        <FigureSection
            id="top-tens"
            title="Every model’s top ten"
            reading="These lists all come from the same ratings; a dot marks the films that are on the app’s own list too."
        >
            <div class="lists">{lists.into_iter().map(column).collect_view()}</div>
            <TableTools id="top-tens" stem="top-tens" title="the top tens" table is_shown=true />
        </FigureSection>
    }
}

#[component]
fn NearestNeighbours(neighbours: Vec<Neighbour>, are_groups: bool) -> impl IntoView {
    let reading = if neighbours.is_empty() {
        "Nobody in this site’s data has rated any of the viewer’s films.".to_owned()
    } else {
        format!(
            "These {} rate most like the viewer, and love these unmarked films. Similarity is the cosine of the two lists of \
             ratings, from 0 to 1, held back where they share few films.",
            if are_groups { "groups" } else { "users" }
        )
    };
    let row = move |(place, Neighbour { similarity, shared, loves }): (usize, Neighbour)| {
        let name = format!("{} {place}", if are_groups { "Group" } else { "User" });
        let about = format!("similarity {similarity:.2}, {} in common", counted(shared, "film"));
        let card = |card: Card| {
            let item = RwSignal::new(Item { card, ..Item::default() });
            view! { <FilmCard item /> }
        };
        view! {
            <div>
                <h3>{name.clone()} " " <span class="caption">{about}</span></h3>
                <ol class="films" aria-label=format!("Loved by {name}")>{loves.into_iter().map(card).collect_view()}</ol>
            </div>
        }
    };
    view! {
        <FigureSection id="neighbours" title="The nearest neighbours" reading>
            <div class="neighbours">{(1..).zip(neighbours).map(row).collect_view()}</div>
        </FigureSection>
    }
}

#[component]
fn HoldOutTest(obstacle: Signal<Option<String>>, first: Vec<Figure>) -> impl IntoView {
    let address = expect_context::<Address>();
    let Latest { answer: results, is_waiting } = follow(first, move || test_request(&address.route()));
    let shuffle = Memo::new(move |_| address.route().number::<u32>(SHUFFLE));
    let run = move |_| address.set(SHUFFLE, Some(shuffle.get().map_or(1, |last| last.wrapping_add(1))));
    let remark = move || {
        obstacle.get().or(shuffle.get().map(|shuffle| {
            format!(
                "This is shuffle {shuffle}. Which ratings are hidden together is chosen at random, so another shuffle gives \
                 other figures. Trust only the differences that last."
            )
        }))
    };
    view! {
        <FigureSection id="test" title="Test it on me" reading="Hide some of the viewer’s ratings, and see how well each model finds them again.">
            <button type="button" class="button" hidden=move || obstacle.read().is_some() on:click=run>
                {move || if shuffle.read().is_some() { "Shuffle again" } else { "Test it on me" }}
            </button>
            <p class="reading" aria-live="polite">{remark}</p>
        </FigureSection>
        <div class="answers" aria-busy=aria_state(move || is_waiting.get())>
            {move || view! { <Figures figures=results.get() /> }}
        </div>
    }
}
