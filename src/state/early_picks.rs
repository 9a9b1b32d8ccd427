//! Saves the favourites that were picked on the wall before the app had arrived.

use leptos::prelude::*;
use leptos::task::spawn_local;
use matinee_ui::browser::host::take_early_picks;
use matinee_ui::components::{Edit, Flag};
use matinee_ui::reactive::effect;
use matinee_worker::protocol::{GetList, Item, List};

use super::{Library, Worker};

pub fn start(worker: Worker, library: Library) {
    let mut has_started = false;
    effect(move || {
        if !has_started && library.read(|_| ()).is_some() {
            has_started = true;
            spawn_local(save(worker, library));
        }
    });
}

async fn save(worker: Worker, library: Library) {
    let picks = take_early_picks().await.as_string().unwrap_or_default();
    if picks.is_empty() {
        return;
    }
    let keys = picks.lines().map(str::to_owned).collect();
    for Item { card, .. } in worker.ask(GetList { list: List::Named { keys }, count: 0 }).await.items {
        let (mark, outcome) = Flag::Favourite.toggled(untrack(|| library.mark(card.film)));
        if mark.favourite {
            library.edit(Edit { card, mark, outcome, continues: None });
        }
    }
}
