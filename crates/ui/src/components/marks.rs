//! The controls with which a visitor says something about a film.

use leptos::prelude::*;
use matinee_engine::Film;
use matinee_engine::profile::Mark;
use matinee_worker::protocol::Card;
use serde::{Deserialize, Serialize};

use super::slider::{Gesture, Slider};
use crate::reactive::{aria_state, distinct};

/// What cards need of the program around them.
#[derive(Clone, Copy)]
pub struct CardContext {
    /// Reactive.
    pub mark_of: Callback<Film, Mark>,
    /// Returns the edit's key.
    pub save: Callback<Edit, Option<String>>,
    pub shows_posters: Signal<bool>,
}

/// A film's new mark.
#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub card: Card,
    pub mark: Mark,
    /// Such as "added to your watchlist".
    pub outcome: String,
    /// The key of an earlier edit. If that was the last action, the two are undone together.
    pub continues: Option<String>,
}

/// An edit in the Lab travels to the app, which saves it.
impl Edit {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("an edit holds only plain data")
    }

    pub fn decode(bytes: &[u8]) -> Self {
        postcard::from_bytes(bytes).expect("the app and the Lab are of one build")
    }
}

/// A film that the controls act on.
#[derive(Clone, Copy)]
pub struct MarkedFilm {
    card: Memo<Card>,
    pub mark: RwSignal<Mark>,
    save: Callback<Edit, Option<String>>,
}

/// "3½ stars"
fn star_words(half_stars: u8) -> String {
    match half_stars {
        0 => "not rated".to_owned(),
        1 => "½ star".to_owned(),
        2 => "1 star".to_owned(),
        _ => format!("{}{} stars", half_stars / 2, if half_stars % 2 == 1 { "½" } else { "" }),
    }
}

/// What is said of a film, besides what its two buttons show.
pub fn summary(mark: Mark) -> String {
    match mark {
        Mark { half_stars: 1.., .. } => format!("You gave {}", star_words(mark.half_stars)),
        Mark { not_interested: true, .. } => "Not interested".to_owned(),
        Mark { seen: true, .. } => "Seen".to_owned(),
        _ => String::new(),
    }
}

/// All that is said of a film, where no buttons show it.
pub fn in_words(mark: Mark) -> String {
    let flags = [(mark.favourite, "Favourite"), (mark.watchlist, "On your watchlist")];
    let summary = summary(mark);
    let words = flags.into_iter().chain([(!summary.is_empty(), &*summary)]).filter(|it| it.0);
    words.map(|it| it.1).collect::<Vec<_>>().join(" · ")
}

/// An edit's `outcome`, followed by whatever else it changes, so that no mark goes unannounced.
fn with_side_effects(outcome: &str, edited: Option<Flag>, mut before: Mark, mut after: Mark) -> String {
    let others = Flag::ALL.into_iter().filter(|&flag| Some(flag) != edited);
    let cleared = others.filter(|flag| *flag.of(&mut before) && !*flag.of(&mut after));
    [outcome].into_iter().chain(cleared.map(|flag| flag.words()[3])).collect::<Vec<_>>().join(", and ")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    Favourite,
    Watchlist,
    Seen,
    NotInterested,
}

impl Flag {
    pub const ALL: [Self; 4] = [Self::Favourite, Self::Watchlist, Self::Seen, Self::NotInterested];

    fn of(self, mark: &mut Mark) -> &mut bool {
        match self {
            Self::Favourite => &mut mark.favourite,
            Self::Watchlist => &mut mark.watchlist,
            Self::Seen => &mut mark.seen,
            Self::NotInterested => &mut mark.not_interested,
        }
    }

    /// The button's name, its icon, and what turning it on and off does.
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::Favourite => ["Favourite", "heart", "added to your favourites", "no longer a favourite"],
            Self::Watchlist => ["Watchlist", "bookmark", "added to your watchlist", "taken off your watchlist"],
            Self::Seen => ["Seen", "eye", "marked as seen", "no longer marked as seen"],
            Self::NotInterested => ["Not interested", "ban", "it will not be suggested", "it may be suggested again"],
        }
    }

    /// The new mark, and what has changed.
    pub fn toggled(self, before: Mark) -> (Mark, String) {
        let mut mark = before;
        let on = !*self.of(&mut mark);
        *self.of(&mut mark) = on;
        match self {
            Self::Favourite | Self::Watchlist if on => mark.not_interested = false,
            Self::Seen if on => mark.watchlist = false,
            Self::NotInterested if on => (mark.favourite, mark.watchlist) = (false, false),
            _ => {}
        }
        (mark, with_side_effects(self.words()[if on { 2 } else { 3 }], Some(self), before, mark))
    }
}

impl MarkedFilm {
    pub fn new(card: Memo<Card>) -> Self {
        let CardContext { mark_of, save, .. } = expect_context();
        Self { card, mark: distinct(move || mark_of.run(card.read().film)), save }
    }

    pub fn toggle(self, flag: Flag) {
        self.edit(flag.toggled(self.mark.get_untracked()), None);
    }

    fn edit(self, (mark, outcome): (Mark, String), continues: Option<String>) -> Option<String> {
        let key = self.save.run(Edit { card: self.card.get_untracked(), mark, outcome, continues });
        // At once, for whoever reads it next in this task.
        key.inspect(|_| self.mark.set(mark))
    }
}

#[component]
pub fn MarkButton(
    film: MarkedFilm,
    flag: Flag,
    /// Runs before anything is drawn again, which a listener further up does not.
    #[prop(optional, into)]
    on_toggled: Option<Callback<()>>,
) -> impl IntoView {
    let [name, icon, ..] = flag.words();
    let toggle = move |_| {
        film.toggle(flag);
        on_toggled.inspect(|callback| callback.run(()));
    };
    view! {
        <button
            type="button"
            class="mark"
            data-icon=icon
            title=name
            aria-label=Signal::derive(move || format!("{name}: {}", film.card.read().title))
            aria-pressed=aria_state(move || *flag.of(&mut film.mark.get()))
            on:click=toggle
        >
            <span>{name}</span>
        </button>
    }
}

/// A slider that looks like five stars, so that it can be tapped, dragged, or set with the arrow keys.
#[component]
pub fn Stars(film: MarkedFilm) -> impl IntoView {
    let last_key_edit = StoredValue::new(None);
    let rate = move |(half_stars, gesture): (u8, Gesture)| {
        if gesture != Gesture::Dragging {
            let before = film.mark.get_untracked();
            let mark = Mark { half_stars, watchlist: before.watchlist && half_stars == 0, ..before };
            let outcome = with_side_effects(&star_words(half_stars), None, before, mark);
            // A run of key presses is one rating.
            let continues = last_key_edit.get_value().filter(|_| gesture == Gesture::NextKey);
            last_key_edit.set_value(film.edit((mark, outcome), continues));
        }
    };
    view! {
        <Slider
            class="slider stars"
            label=Signal::derive(move || format!("Your rating of {}", film.card.read().title))
            max=Mark::TOP_HALF_STARS
            value=Signal::derive(move || film.mark.get().half_stars)
            words=Callback::new(star_words)
            step=f64::ceil
            on_choose=Callback::new(rate)
        />
    }
}
