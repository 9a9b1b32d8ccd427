//! A slider whose place is kept in the address.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use matinee_lessons::article;
use matinee_ui::components::Slider;

use crate::browser::address::Address;

/// Playing takes about this long, unless there are few steps.
const PLAY_MILLISECONDS: usize = 8000;
const LONGEST_STEP_MILLISECONDS: usize = 700;

#[component]
pub fn LessonSlider(slider: Memo<article::Slider>) -> impl IntoView {
    let (address, stops) = (expect_context::<Address>(), Memo::new(move |_| slider.read().stops.clone()));
    // The address is ahead of the article while the slider is moving.
    let place = Memo::new(move |_| {
        let wanted = address.route().text(&slider.read().parameter);
        stops.read().iter().position(|stop| *stop == wanted).unwrap_or(slider.read().chosen) as u8
    });
    let words = Callback::new(move |place: u8| stops.read().get(usize::from(place)).cloned().unwrap_or_default());
    let move_to = move |place: u8| address.set(&slider.read_untracked().parameter, Some(untrack(|| words.run(place))));
    let (plays, playing) = (StoredValue::new(0), RwSignal::new(None));
    let play_or_stop = move |_| {
        *plays.write_value() += 1;
        let (this_play, count) = (playing.read().is_none().then(|| plays.get_value()), stops.read().len());
        playing.set(this_play);
        spawn_local(async move {
            let is_on = || this_play.is_some() && playing.try_get_untracked() == Some(this_play);
            for place in (0..count as u8).take_while(|_| is_on()) {
                move_to(place);
                TimeoutFuture::new((PLAY_MILLISECONDS / count).min(LONGEST_STEP_MILLISECONDS) as u32).await;
            }
            if is_on() {
                playing.set(None);
            }
        });
    };
    let on_choose = Callback::new(move |(place, _)| {
        playing.set(None);
        move_to(place);
    });
    let (label, max) =
        (Signal::derive(move || slider.read().label.clone()), Memo::new(move |_| stops.read().len() as u8 - 1));
    let button = slider.get_untracked().play.map(|label| {
        let label = move || if playing.read().is_some() { "Stop".to_owned() } else { label.clone() };
        view! { <button type="button" class="button quiet" on:click=play_or_stop>{label}</button> }
    });
    view! {
        <div class="control">
            <span aria-hidden="true">{label} ": " <b>{move || words.run(place.get())}</b></span>
            {move || view! { <Slider label max=max.get() value=place.into() words step=f64::round on_choose /> }}
            {button}
        </div>
    }
}
