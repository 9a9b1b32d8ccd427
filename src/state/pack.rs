//! Brings the pack from the site to the worker, stage by stage.

use leptos::prelude::*;
use leptos::task::spawn_local;
use matinee_engine::pack::{MANIFEST_FILE, PackError, Stage};
use matinee_ui::browser::{host, namer};
use matinee_worker::protocol::{DescribePack, LoadPart, OpenPack, PackInfo, WarmUp, shown};
use wasm_bindgen::closure::Closure;

use super::notices::{Alert, Notices};
use super::worker::Worker;

/// Where a pack is read from: the newest in the offline copy, the last that loaded whole, or the site itself.
const NEWEST: &str = "newest";
const LAST_LOADED: &str = "last-loaded";
const NETWORK: &str = "network";

#[derive(Clone, Copy)]
pub struct PackLoader {
    worker: Worker,
    notices: Notices,
    stage: RwSignal<Option<Stage>>,
    pub info: RwSignal<PackInfo>,
    /// The optional parts that are loaded or on their way.
    extras: StoredValue<Vec<String>>,
    /// How many batches of them are on their way.
    loading_extras: RwSignal<u32>,
    /// Why loading stopped.
    pub failure: RwSignal<Option<String>>,
}

fn unusable(error: PackError) -> String {
    shown(&format!("Matinee cannot show its films: {error}."))
}

async fn fetch(file: &str) -> Result<js_sys::Uint8Array, String> {
    let reason = |reason| format!("The film data could not be loaded ({file}: {reason}).");
    host::read(&format!("model/{file}")).await.map_err(reason)
}

impl PackLoader {
    pub(super) fn new(worker: Worker, notices: Notices) -> Self {
        let (stage, info, extras, loading_extras, failure) = Default::default();
        Self { worker, notices, stage, info, extras, loading_extras, failure }
    }

    /// Whether the page has more to draw.
    pub fn is_busy(self) -> bool {
        self.worker.is_busy() || self.is_loading_extras() || !self.has(Stage::Models) && self.failure.read().is_none()
    }

    /// The worker answers nothing else between the first of these parts and the last.
    async fn load_at_once(self, files: &[String]) -> Result<(), String> {
        let mut fetched = Vec::new();
        for file in files {
            fetched.push((LoadPart { file: file.clone() }, fetch(file).await?));
        }
        for answer in Vec::from_iter(fetched.into_iter().map(|(part, bytes)| self.worker.ask_with(part, Some(bytes)))) {
            answer.await.map_err(unusable)?;
        }
        Ok(())
    }

    /// The first stage that gives personal lists.
    pub fn list_stage(self) -> Stage {
        self.info.read_untracked().list_stage.unwrap_or(Stage::Models)
    }

    pub fn has(self, stage: Stage) -> bool {
        self.stage.get() >= Some(stage)
    }

    /// Waits for a stage. False if loading stops before it.
    pub async fn reaches(self, stage: Stage) -> bool {
        const PAUSE_MILLISECONDS: u32 = 100;
        while untrack(|| !self.has(stage) && self.failure.read().is_none()) {
            gloo_timers::future::TimeoutFuture::new(PAUSE_MILLISECONDS).await;
        }
        untrack(|| self.has(stage))
    }

    pub fn is_loading_extras(self) -> bool {
        self.loading_extras.get() > 0
    }

    pub fn load(self) {
        // Without an offline copy, the newest pack is the site's own.
        self.load_from(if host::choose_pack(LAST_LOADED) { &[NEWEST, LAST_LOADED, NETWORK] } else { &[NEWEST] });
    }

    pub fn try_again(self) {
        self.load_from(&[NETWORK, LAST_LOADED]);
    }

    /// Takes the first pack that loads whole.
    fn load_from(self, sources: &'static [&'static str]) {
        self.failure.set(None);
        spawn_local(async move {
            let mut failure = None;
            for source in sources.iter().filter(|source| host::choose_pack(source)) {
                let Err(why) = self.load_stages().await else {
                    failure = None;
                    break;
                };
                if *source != LAST_LOADED {
                    failure = Some(why);
                }
            }
            let on_update = Closure::<dyn Fn()>::new(move || self.notices.alert(Alert::Update));
            host::keep_offline(failure.is_none(), on_update.into_js_value());
            self.failure.set(failure);
        });
    }

    async fn load_stages(self) -> Result<(), String> {
        let manifest = fetch(MANIFEST_FILE).await?;
        self.stage.set(None);
        self.extras.set_value(Vec::new());
        let parts = self.worker.ask_with(OpenPack {}, Some(manifest)).await.map_err(unusable)?;
        for stage in [Stage::FirstScreen, Stage::Preview, Stage::Catalogue, Stage::Models] {
            let files = Vec::from_iter(parts.iter().filter(|part| part.stage == stage).map(|part| part.file.clone()));
            // No list may be made of some of the preview's models and some of the full ones.
            let replaces_preview = stage == Stage::Models && self.list_stage() == Stage::Preview;
            for files in files.chunks(if replaces_preview { usize::MAX } else { 1 }) {
                self.load_at_once(files).await?;
                // Search finds the new films at once, so their marks must not wait for the end of the stage.
                if stage == Stage::Catalogue {
                    self.worker.reloaded.notify();
                }
            }
            self.info.set(self.worker.ask(DescribePack {}).await);
            self.stage.set(Some(stage));
            self.worker.reloaded.notify();
            // The first screen has the connection to itself, and then the first list. The parts of each come side by side.
            let last = match stage {
                Stage::FirstScreen => self.list_stage(),
                _ if stage == self.list_stage() => Stage::Models,
                _ => continue,
            };
            let next = parts.iter().filter(|part| stage < part.stage && part.stage <= last);
            next.for_each(|part| host::prefetch(&format!("model/{}", part.file)));
        }
        // After the requests of the page that is open.
        self.worker.after_paint(Box::new(move || {
            spawn_local(self.worker.ask(WarmUp {}));
            // The browser loads its tables on first use, which would stall the opening of the filters.
            drop(namer("language"));
        }));
        Ok(())
    }

    /// Loads overviews, posters or further models, each part once. The page is whole without them, so a failure is only mentioned.
    pub fn load_extras(self, mut files: Vec<String>) {
        files.retain(|file| {
            let is_new = !self.extras.read_value().contains(file);
            self.extras.write_value().extend(is_new.then(|| file.clone()));
            is_new
        });
        if files.is_empty() {
            return;
        }
        *self.loading_extras.write() += 1;
        spawn_local(async move {
            for file in files.chunks(1) {
                if let Err(failure) = self.load_at_once(file).await {
                    self.extras.write_value().retain(|file| !files.contains(file));
                    self.notices.say(failure);
                    break;
                }
            }
            self.worker.reloaded.notify();
            *self.loading_extras.write() -= 1;
        });
    }
}
