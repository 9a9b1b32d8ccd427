//! A control for each row of the engine's table of filters. Their values live in the page's address, except for the
//! visitor's own services.
//!
//! The controls show [`use_filters`], as the lists do, and never the address itself.

use leptos::prelude::*;
use matinee_engine::filter::{FILTERS, FilterControl, FilterDefinition, service_choice};
use matinee_route::Route;
use matinee_ui::browser::namer;
use matinee_ui::components::{Button, Chip, Choices, Paragraph, Select, TextField};
use matinee_ui::reactive::{Show, aria_state};
use matinee_worker::protocol::Filters;

use super::choice_chips::ChoiceChips;
use crate::state::{PackLoader, Places, Router, Settings};

pub const NONE_PASSES: &str = "No film is left that passes these filters.";
/// In the address, it stands for the services that are ticked on this device.
const MINE: &str = "mine";

/// The filters in force: those in the address that this pack has the data for.
pub fn use_filters() -> Memo<Filters> {
    let (router, settings, pack): (Router, Settings, PackLoader) =
        (expect_context(), expect_context(), expect_context());
    Memo::new(move |_| {
        let (route, info, mut active) = (router.get(), pack.info.read(), Filters::default());
        for filter in FILTERS {
            let mut values = info.filters.values(filter.parameter);
            let excluded = match filter.control {
                FilterControl::Chips { opposite: Some(opposite) } => active.values(opposite),
                FilterControl::Code { .. } if values.len() < 2 => continue,
                _ => Vec::new(),
            };
            if filter.takes_number() {
                let number = route.number::<u16>(filter.parameter).filter(|_| !values.is_empty());
                values = Vec::from_iter(number.map(|number| number.to_string()));
            } else {
                let asked = asked_for(filter, &route, settings, &|| settings.region(&info));
                values.retain(|value| asked.contains(value) && !excluded.contains(value));
            }
            active.0.extend(values.into_iter().map(|value| (filter.parameter.to_owned(), value)));
        }
        active
    })
}

fn asked_for(filter: &FilterDefinition, route: &Route, settings: Settings, region: &dyn Fn() -> String) -> Vec<String> {
    match filter.control {
        FilterControl::Services if route.has(filter.parameter, MINE) => {
            settings.services.lines().iter().map(|name| service_choice(&region(), name)).collect()
        }
        FilterControl::Services => Vec::new(),
        FilterControl::Code { .. } => vec![route.text(filter.parameter)],
        _ => route.all(filter.parameter).map(str::to_owned).collect(),
    }
}

/// Each chip counts, and any other control counts once.
fn count(active: &Filters) -> usize {
    let most =
        |filter: &FilterDefinition| if matches!(filter.control, FilterControl::Chips { .. }) { usize::MAX } else { 1 };
    FILTERS.iter().map(|filter| active.values(filter.parameter).len().min(most(filter))).sum()
}

/// Choices that start with one for no filter at all.
pub fn or_any(any: &str, values: Vec<String>, label: &dyn Fn(&str) -> String) -> Choices {
    let labelled = values.into_iter().map(|value| (value.clone(), label(&value)));
    [(String::new(), any.to_owned())].into_iter().chain(labelled).collect()
}

/// A bar of a page's own controls, and a button that opens the filters under it.
#[component]
pub fn Toolbar(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    let (router, places, pack): (Router, Places, PackLoader) = (expect_context(), expect_context(), expect_context());
    let (active, panel_state) = (use_filters(), places.text("filters"));
    let is_open = Memo::new(move |_| !panel_state.read().is_empty());
    let label = Signal::derive(move || match count(&active.read()) {
        0 => "Filters".to_owned(),
        count => format!("Filters ({count})"),
    });
    let clear = move || router.go(FILTERS.iter().fold(router.now(), |route, filter| route.with(filter.parameter, "")));
    let offered = Memo::new(move |_| pack.info.read().filters.clone());
    view! {
        <div class="toolbar">
            {children.map(|children| children())}
            <button
                type="button"
                class="button quiet"
                data-icon="sliders"
                aria-expanded=aria_state(move || is_open.get())
                on:click=move |_| panel_state.set(if is_open.get() { "" } else { "open" }.to_owned())
            >
                {label}
            </button>
            <Show when=move || !active.read().0.is_empty()><Button class="button plain" label="Clear" on_press=clear /></Show>
        </div>
        {move || is_open.get().then(|| view! { <FilterPanel offered=offered.get() active /> })}
    }
}

#[component]
fn FilterPanel(offered: Filters, active: Memo<Filters>) -> impl IntoView {
    let router = expect_context::<Router>();
    let (mut fields, mut groups) = (Vec::new(), Vec::new());
    for &FilterDefinition { parameter, label, control, .. } in FILTERS {
        let choices = offered.values(parameter);
        let chosen = Signal::derive(move || active.read().values(parameter));
        let value = Signal::derive(move || chosen.get().concat());
        let select = |choices| view! { <Select label choices value on_choose=router.setter(parameter) /> }.into_any();
        match control {
            _ if choices.is_empty() => {}
            FilterControl::Year => fields.push(select(or_any("Any year", choices, &str::to_owned))),
            FilterControl::Code { .. } if choices.len() < 2 => {}
            FilterControl::Code { kind, any } => fields.push(select(or_any(any, choices, &namer(kind)))),
            FilterControl::Number => {
                let typed = move |number: String| {
                    let is_first_digit = router.now().text(parameter).is_empty();
                    let route = router.now().with(parameter, &number);
                    if is_first_digit { router.go(route) } else { router.replace(route) }
                };
                fields.push(view! { <TextField label kind="number" value on_input=Callback::new(typed) /> }.into_any());
            }
            FilterControl::Chips { opposite } => {
                let toggle = move |(name, is_on): (String, bool)| {
                    let route = opposite.iter().fold(router.now(), |route, it| route.including(it, &name, false));
                    router.go(route.including(parameter, &name, is_on));
                };
                groups.push(view! { <ChoiceChips label choices chosen on_toggle=Callback::new(toggle) /> }.into_any());
            }
            FilterControl::Services => {
                let is_on = Signal::derive(move || !chosen.read().is_empty());
                groups.push(view! { <MyServices label parameter is_on /> }.into_any());
            }
        }
    }
    view! { <div class="panel"><div class="fields">{fields}</div> {groups}</div> }
}

/// The switch opens the choice of services, and shows as on once that filters anything.
#[component]
fn MyServices(label: &'static str, parameter: &'static str, is_on: Signal<bool>) -> impl IntoView {
    let (router, settings, pack): (Router, Settings, PackLoader) =
        (expect_context(), expect_context(), expect_context());
    let is_wanted = move || router.get().has(parameter, MINE);
    let region = Signal::derive(move || settings.region(&pack.info.read()));
    let regions = move || {
        let (name, mut regions) = (namer("region"), Choices::new());
        for region in pack.info.read().services.iter().map(|service| &service.region) {
            if let Err(place) = regions.binary_search_by(|(other, _)| other.cmp(region)) {
                regions.insert(place, (region.clone(), name(region)));
            }
        }
        regions
    };
    let chosen = Signal::derive(move || settings.services.lines());
    let on_toggle = Callback::new(move |(service, is_on)| settings.services.set_line(service, is_on));
    let offered = move || {
        let (info, region) = (pack.info.read(), region.get());
        let choices = info.services.iter().filter(|it| it.region == region).map(|it| it.name.clone()).collect();
        view! { <ChoiceChips label="Which do you have?" choices chosen on_toggle /> }
    };
    view! {
        <div class="stack">
            <div class="chips">
                <Chip label is_on on_press=move || router.set(parameter, if is_wanted() { "" } else { MINE }) />
            </div>
            <Show when=is_wanted>
                <div class="stack">
                    <div class="fields">
                        <Select label="Region" choices=regions() value=region on_choose=Callback::new(move |it| settings.region.set(it)) />
                    </div>
                    {offered}
                    <Paragraph class="caption" text=move || if is_on.get() { "" } else { "Tick a service to turn this filter on." } />
                    <AvailabilityCredit />
                </div>
            </Show>
        </div>
    }
}

#[component]
pub fn AvailabilityCredit() -> impl IntoView {
    let info = expect_context::<PackLoader>().info.read();
    let date = info.services_date.as_ref().map(|date| format!(", as of {date}")).unwrap_or_default();
    view! { <p class="caption">{format!("Availability from JustWatch{date}.")}</p> }
}
