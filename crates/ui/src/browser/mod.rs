//! The browser's services, behind plain functions.

pub mod host;
pub mod taps;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_file::{Blob, ObjectUrl};
use gloo_timers::callback::Timeout;
use leptos::prelude::{document, request_animation_frame, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, FocusOptions, History, HtmlElement};

/// A browser may ask where to save a download before it reads it.
const DOWNLOAD_MILLISECONDS: u32 = 60_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    async fn write_clipboard(text: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = Intl)]
    type DisplayNames;

    #[wasm_bindgen(constructor, js_namespace = Intl)]
    fn new(locale: &str, options: JsValue) -> DisplayNames;

    #[wasm_bindgen(method, catch)]
    fn of(this: &DisplayNames, code: &str) -> Result<String, JsValue>;
}

/// An element of `index.html`.
pub fn element(id: &str) -> HtmlElement {
    document().get_element_by_id(id).expect("index.html has the element").unchecked_into()
}

/// "Matinee", or the name that `public/boot.js` has put in the header.
pub fn site_name() -> String {
    element("brand").text_content().unwrap_or_default()
}

/// The elements inside `within` that match a selector.
pub fn all(within: &Element, selector: &str) -> Vec<HtmlElement> {
    let found = within.query_selector_all(selector).expect("the selector is valid");
    (0..found.length()).filter_map(|place| found.get(place)).map(JsCast::unchecked_into).collect()
}

/// Moves the focus without scrolling.
pub fn focus_in_place(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

/// Hears an event anywhere in the page, before its target does, for as long as the tab lives.
pub fn listen<E: JsCast>(kind: &'static str, act: impl Fn(&E) + 'static) {
    fn erased(kind: &'static str, act: Box<dyn Fn(&Event)>) {
        // Scrolling would wait for a listener that may cancel it.
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: kind == "wheel" };
        EventListener::new_with_options(&window(), kind, options, act).forget();
    }
    erased(kind, Box::new(move |event| act(event.unchecked_ref())));
}

/// Runs `work` once the next frame is painted. A hidden tab paints none, so it does not wait.
pub fn after_paint(work: Box<dyn FnOnce()>) {
    let in_next_task = || _ = Timeout::new(0, work).forget();
    if document().hidden() { in_next_task() } else { request_animation_frame(in_next_task) }
}

pub fn history() -> History {
    window().history().expect("a window has a history")
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

pub fn random() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

/// "2 Jan 2026, 18:05", in the visitor's time zone. `Intl` would stall the page while it loads its tables.
pub fn date_and_time(milliseconds: u64) -> String {
    let text = String::from(js_sys::Date::new(&(milliseconds as f64).into()).to_string());
    // The standard fixes its form: "Fri Jan 02 2026 18:05:00 GMT+0000".
    match text.split([' ', ':']).collect::<Vec<_>>()[..] {
        [_, month, day, year, hours, minutes, ..] => {
            [day.trim_start_matches('0'), " ", month, " ", year, ", ", hours, ":", minutes].concat()
        }
        _ => text,
    }
}

/// False where the browser does not allow it.
pub async fn copy(text: &str) -> bool {
    write_clipboard(text).await.is_ok()
}

pub fn download(name: &str, text: &str) {
    download_blob(name, Blob::new(text));
}

pub fn download_blob(name: &str, blob: Blob) {
    let url = ObjectUrl::from(blob);
    let link: HtmlElement = document().create_element("a").expect("the tag is valid").unchecked_into();
    let _ = link.set_attribute("href", &url).and_then(|()| link.set_attribute("download", name));
    link.click();
    Timeout::new(DOWNLOAD_MILLISECONDS, move || drop(url)).forget();
}

/// Gives the English name of an ISO code of a `kind`, "language" or "region"; or the code, if it has none.
pub fn namer(kind: &str) -> impl Fn(&str) -> String + use<> {
    let options = js_sys::JSON::parse(&format!(r#"{{"type":"{kind}"}}"#)).expect("the options are JSON");
    let names = DisplayNames::new("en", options);
    move |code| names.of(code).unwrap_or_else(|_| code.to_owned())
}

/// This page's address without its fragment.
pub fn page_url() -> String {
    let url = window().location().href().unwrap_or_default();
    url.split('#').next().unwrap_or_default().to_owned()
}
