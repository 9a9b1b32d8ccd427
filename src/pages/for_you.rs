//! The personal list with its controls, and the rows under it.

use leptos::prelude::*;
use matinee_app::steady::steady;
use matinee_engine::Model;
use matinee_route::{Page, Route};
use matinee_ui::components::{Button, Choices, Link, Slider};
use matinee_ui::reactive::{Show, effect};
use matinee_worker::protocol::{GetRows, List, MOST_OBSCURE, Row, usual_obscurity};

use crate::components::address_select::AddressSelect;
use crate::components::filters::{NONE_PASSES, Toolbar, use_filters};
use crate::components::following::{ForEachPlace, Priority, follow, touched};
use crate::components::grid::{Grid, Layout, PAGE_SIZE};
use crate::components::listing::{FilmList, ListFooter, Listing, export};
use crate::components::mood::{MoodChips, use_mood};
use crate::state::{Library, PackLoader, Router, Worker};

fn obscurity_in(route: &Route) -> u8 {
    route.number("obscurity").unwrap_or(usual_obscurity()).min(MOST_OBSCURE)
}

fn model_in(router: Router, pack: PackLoader) -> Model {
    let is_offered = |model: &Model| pack.info.read().models.contains(model);
    Model::named(&router.get().text("model")).filter(is_offered).unwrap_or_default()
}

/// The personal list, as the address asks for it.
pub fn use_personal_list() -> impl Fn() -> List + Copy + Send + Sync {
    let (router, pack): (Router, PackLoader) = (expect_context(), expect_context());
    let (filters, mood) = (use_filters(), use_mood());
    move || List::ForYou {
        model: model_in(router, pack),
        obscurity: obscurity_in(&router.get()),
        filters: filters.get(),
        mood: mood.get(),
    }
}

#[component]
pub fn ForYou(is_picking: Memo<bool>) -> impl IntoView {
    let (router, pack): (Router, PackLoader) = (expect_context(), expect_context());
    let info = pack.info;
    let offered = Memo::new(move |_| info.read().models.clone());
    let (model, obscurity) = (move || model_in(router, pack), move || obscurity_in(&router.get()));
    let films = Listing::growing(pack.list_stage(), use_personal_list());

    let models = move || {
        let value = |model: Model| if model == Model::default() { "" } else { model.name() };
        let choices: Choices = offered.read().iter().map(|&it| (value(it).into(), it.label().into())).collect();
        (choices.len() > 1).then(|| view! { <AddressSelect label="Ranked by" parameter="model" choices /> })
    };
    let set_obscurity = move |(step, _): (u8, _)| router.replace(router.now().with("obscurity", &step.to_string()));
    let pick_more = move || router.go(router.now().with("wall", "open").with("q", ""));
    view! {
        <section class="section for-you">
            <div class="section-head">
                <h2>"For you"</h2>
                <Show when=move || !is_picking.get()>
                    <div class="section-links">
                        <Link class="button plain" href=Route::to(Page::LikeThese).href() text="Start from a few films" />
                        <Button class="button plain" label="Pick more films" on_press=pick_more />
                    </div>
                </Show>
                <Button label="Pick one for me" on_press=move || router.go(router.now().on(Page::Pick)) />
            </div>
            <div class="moods">
                <Show when=move || !is_picking.get()><MoodChips label="In the mood for" filter="genre" /></Show>
                <MoodChips label="Tonight, something" filter="mood" />
            </div>
            <Toolbar>
                <Show when=move || { model() == Model::default() && info.read().ratings > 0 }>
                    <div class="reach">
                        <span>"Familiar"</span>
                        <Slider
                            label=Signal::stored("Familiar to obscure".to_owned())
                            max=MOST_OBSCURE
                            value=Signal::derive(obscurity)
                            words=Callback::new(|step| format!("{step} of {MOST_OBSCURE}"))
                            step=f64::round
                            on_choose=Callback::new(set_obscurity)
                        />
                        <span>"Obscure"</span>
                    </div>
                </Show>
                {models}
            </Toolbar>
            <FilmList films label="For you" layout=Layout::Reasons if_empty=NONE_PASSES />
            <ListFooter films file="for-you" />
        </section>
    }
}

#[component]
pub fn Rows() -> impl IntoView {
    let (worker, pack, library): (Worker, PackLoader, Library) = (expect_context(), expect_context(), expect_context());
    let (filters, mood, changed) = (use_filters(), use_mood(), RwSignal::new(None));
    // A frame late, so that the worker answers for the list above them first.
    effect(move || {
        filters.with(|_| mood.with(|_| library.track()));
        worker.after_paint(Box::new(move || _ = changed.try_set(Some(()))));
    });
    let answer = worker.watch(move || {
        changed.get().filter(|()| pack.has(pack.list_stage())).map(|()| GetRows {
            filters: filters.get_untracked(),
            mood: mood.get_untracked(),
            listed: PAGE_SIZE / 2,
        })
    });
    let parent = NodeRef::<leptos::html::Div>::new();
    let rows = RwSignal::new(Vec::<Row>::new());
    follow(
        rows,
        Priority::Low,
        move || touched(parent.get_untracked()),
        move || answer.get().unwrap_or_default(),
        move |shown: &[Row], fresh, touched| {
            steady(shown, fresh, |place, _| touched.contains(&place), |a, b| a.title == b.title)
        },
    );
    let row = move |place: usize| {
        let title = Signal::derive(move || rows.read().get(place).map(|row| row.title.clone()).unwrap_or_default());
        let fresh = Signal::derive(move || rows.read().get(place).map(|row| row.items.clone()).unwrap_or_default());
        let save = move || {
            let films: Vec<_> = fresh.read().iter().map(|item| item.card.film).collect();
            export(worker, "row", List::These { films }, PAGE_SIZE);
        };
        view! {
            <section class="section row">
                <div class="section-head"><h2>{title}</h2> <Button class="button plain" label="Export" on_press=save /></div>
                <Grid label=title layout=Layout::Strip fresh suggestions=true />
            </section>
        }
        .into_any()
    };
    view! {
        <div node_ref=parent>
            <ForEachPlace length=Signal::derive(move || rows.read().len()) view=Callback::new(row) />
        </div>
    }
}
