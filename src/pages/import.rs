//! Brings in a history from another service. The file is read by the worker, on this device.

use leptos::prelude::*;
use matinee_engine::pack::Stage;
use matinee_route::{Page, Route};
use matinee_ui::browser::{date_and_time, element, focus_in_place, taps};
use matinee_ui::components::{Button, Link, PageTitle, Paragraph, Section};
use matinee_worker::protocol::{
    ImportReport, List, Order, PastImport, PrepareImport, Refusal, Sample, Shelf, counted, grouped, shown,
};

use super::home::NO_OPINION;
use crate::components::files::{FileChooser, Purpose};
use crate::components::unmatched::UnmatchedFilms;
use crate::state::{Imports, Library, Outcome, PackLoader, Worker};

const FILE_TYPES: &str = ".csv,.tsv,.txt,.json,.zip,.xlsx";
const SOURCES: [(&str, &str); 12] = [
    ("Letterboxd", "Settings, Data, Export your data. Use the zip as it is, or any CSV in it."),
    ("IMDb", "Your ratings or Your watchlist, then Export. The file appears under Your exports."),
    (
        "Netflix",
        "Account, your profile, Viewing activity, Download all. Thumbs are in the Ratings.csv of Download your personal information.",
    ),
    ("Trakt", "Settings, Data, Export. Use the whole zip, as it is."),
    ("TMDB", "Your ratings or your watchlist, exported as CSV."),
    ("Simkl", "On the website: Apps, Export, and the backup in CSV format."),
    ("Plex", "Your film library, exported as CSV by a tool such as Tautulli."),
    ("MovieLens", "Settings, Import/export, Export ratings."),
    ("Criticker", "Profile, Export, as CSV."),
    ("A spreadsheet", "Columns named title, year and rating, as CSV or an Excel workbook."),
    ("A list", "A text file with a title or an IMDb id on each line."),
    ("Matinee", "A profile that you exported under Settings."),
];

#[component]
pub fn ImportPage() -> impl IntoView {
    let (imports, worker, pack): (Imports, Worker, PackLoader) = (expect_context(), expect_context(), expect_context());
    worker.watch(move || pack.has(Stage::Catalogue).then_some(PrepareImport {}));
    let attempts = move || {
        let attempts = imports.attempts.get().into_iter().enumerate();
        attempts.map(|(place, it)| view! { <Attempt place name=it.name() outcome=it.outcome /> }).collect_view()
    };
    let everything = List::Mine { shelf: Shelf::All, order: Order::Title, text: String::new(), skip: 0 };
    let sources = SOURCES.iter().map(|&(name, steps)| view! { <dt>{name}</dt> <dd>{steps}</dd> }).collect_view();
    view! {
        <PageTitle text="Import" lede="Bring your history from another service. The file is read here, and goes nowhere else." />
        <label class="drop" data-icon="upload">
            <span>"Drop a file here, or " <u>"choose one"</u></span>
            <FileChooser accept=FILE_TYPES purpose=Purpose::Any />
        </label>
        <div role="status"><div class="stack">{attempts}</div></div>
        <div id="imports" tabindex="-1"><PastImports /></div>
        <UnmatchedFilms list=Signal::stored(everything) />
        <Section heading="Where to find your file"><dl class="facts">{sources}</dl></Section>
    }
}

#[component]
fn Attempt(place: usize, name: String, outcome: Outcome) -> impl IntoView {
    let (imports, library): (Imports, Library) = (expect_context(), expect_context());
    match outcome {
        Outcome::Waiting | Outcome::Reading => {
            view! { <p class="waiting">"Reading " <bdi>{name}</bdi> "…"</p> }.into_any()
        }
        Outcome::Refused(Refusal::Because(why)) => {
            view! { <p class="refusal"><bdi>{name}</bdi> " was not imported. " {why}</p> }.into_any()
        }
        Outcome::Refused(Refusal::SeveralPeople(people)) => {
            let choice = |person: String| {
                view! { <Button class="chip" label=shown(&person) on_press=move || imports.choose_person(place, person.clone()) /> }
            };
            view! {
                <div class="panel">
                    <p><bdi>{name}</bdi> " has the ratings of several people. Which are you?"</p>
                    <div class="chips">{people.into_iter().map(choice).collect_view()}</div>
                </div>
            }
            .into_any()
        }
        Outcome::Done(report, key) => {
            let stands = Memo::new(move |_| {
                let is_listed = |key: &String| library.read(|it| it.imports.iter().any(|import| import.key == *key));
                key.as_ref().and_then(is_listed) != Some(false)
            });
            let result = move || match stands.get() {
                true => view! { <Report name=name.clone() report=report.clone() /> }.into_any(),
                false => {
                    view! { <p class="empty">"The import of " <bdi>{name.clone()}</bdi> " is undone."</p> }.into_any()
                }
            };
            result.into_any()
        }
    }
}

#[component]
fn Report(name: String, report: ImportReport) -> impl IntoView {
    let counts = [
        (report.matched, "matched"),
        (report.ambiguous, "ambiguous"),
        (report.missing, "not in this catalogue"),
        (report.not_films.total, "not a film"),
    ];
    let counts = counts.iter().map(|&(count, name)| view! { <li><b>{grouped(count)}</b> " " {name}</li> });
    let effect = match report.changed {
        _ if report.is_repeat => "You have imported this before, so nothing has changed.".to_owned(),
        0 => "There is nothing new in it, so nothing has changed.".to_owned(),
        changed => format!("{} added or changed.", counted(changed, "film")),
    };
    let has_taste = expect_context::<Library>().has_taste();
    let onward = move || {
        let (wall, text) = if has_taste.get() { ("closed", "See my list") } else { ("open", "Pick films I love") };
        view! { <Link class="button" href=Route::to(Page::Home).with("wall", wall).href() text /> }
    };
    view! {
        <div class="panel">
            <p class="label"><bdi>{name}</bdi> ", from " {report.source}</p>
            <ul class="counts">{counts.collect_view()}</ul>
            <p>{[vec![effect], report.notes].concat().join(" ")}</p>
            <SampleOfRows name="Left out, as not a film" sample=report.not_films />
            <SampleOfRows name="Rows that could not be read" sample=report.unreadable />
            <Paragraph text=move || if has_taste.get() { "" } else { NO_OPINION } />
            <div class="chips">{onward}</div>
        </div>
    }
}

#[component]
fn SampleOfRows(name: &'static str, sample: Sample) -> impl IntoView {
    let Sample { mut first, total } = sample;
    if total > first.len() {
        first.push(format!("and {} more", grouped(total - first.len())));
    }
    let lines = first.into_iter().map(|line| view! { <p class="caption">{line}</p> }).collect_view();
    let summary = format!("{name} ({})", grouped(total));
    (total > 0).then(|| view! { <details><summary>{summary}</summary> <div>{lines}</div></details> })
}

#[component]
fn PastImports() -> impl IntoView {
    let library = expect_context::<Library>();
    let imports = Memo::new(move |_| library.read(|library| library.imports.clone()).unwrap_or_default());
    let row = move |import: PastImport| {
        let record = &import.record;
        let file = shown(&record.file);
        let about = format!("{}, {}", counted(record.films as usize, "film"), date_and_time(record.time));
        let undo = move || {
            taps::ignore_second_tap();
            focus_in_place(&element("imports"));
            library.undo_import(import.clone());
        };
        view! {
            <li>
                <p><bdi>{file}</bdi> " " <small>{about}</small></p>
                <Button class="button plain" label="Undo this import" on_press=undo />
            </li>
        }
    };
    move || {
        let rows = Some(imports.get()).filter(|imports| !imports.is_empty())?.into_iter().map(row).collect_view();
        Some(view! { <Section heading="Your imports"><ul class="rows" aria-label="Your imports">{rows}</ul></Section> })
    }
}
