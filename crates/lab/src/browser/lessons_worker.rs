//! The Lab's own worker: giving it the app's pack, and following its answers.

use leptos::prelude::*;
use leptos::task::spawn_local;
use matinee_engine::pack::Stage;
use matinee_lessons::protocol::{LoadPart, OpenPack, SetVisitor};
use matinee_ui::browser::host::{ask, ask_with, read, read_again};
use matinee_ui::reactive::effect;
use matinee_worker::protocol::{Ask, GetManifest, Library};

use super::parts::{NOT_LOADED, unusable};

/// After the first time, this only tells it of the visitor.
pub async fn prepare(library: &Library) -> Result<(), String> {
    let manifest = ask(GetManifest {}).await;
    for part in ask_with(OpenPack {}, Some(manifest.as_slice().into())).await.map_err(unusable)? {
        let path = format!("model/{}", part.file);
        if part.stage <= Stage::Models {
            let bytes = read_again(&path).await.map_err(|_| NOT_LOADED)?;
            ask_with(LoadPart { file: part.file }, Some(bytes)).await.map_err(unusable)?;
        } else if let Ok(bytes) = read(&path).await {
            // A model that the app does without is left out, if it cannot be had.
            let _ = ask_with(LoadPart { file: part.file }, Some(bytes)).await;
        }
    }
    ask(SetVisitor { marks: library.marks.clone(), genres: library.genres.clone() }).await;
    Ok(())
}

/// The latest answer to a request that changes with the signals it reads.
pub struct Latest<T: 'static> {
    pub answer: RwSignal<T>,
    pub is_waiting: RwSignal<bool>,
}

/// `first` answers the request as it is now. One is under way at a time, so that a drag builds no queue.
pub fn follow<R>(first: R::Answer, request: impl Fn() -> R + 'static) -> Latest<R::Answer>
where
    R: Ask + 'static,
    R::Answer: Send + Sync + 'static,
{
    let (answer, is_waiting, next) = (RwSignal::new(first), RwSignal::new(false), StoredValue::new_local(None));
    let mut asked = untrack(&request).encode();
    effect(move || {
        let request = request();
        if std::mem::replace(&mut asked, request.encode()) == asked {
            return;
        }
        next.set_value(Some(request));
        if !is_waiting.get_untracked() {
            is_waiting.set(true);
            spawn_local(async move {
                while let Some(request) = next.try_update_value(Option::take).flatten() {
                    answer.try_set(ask(request).await);
                }
                is_waiting.try_set(false);
            });
        }
    });
    Latest { answer, is_waiting }
}
