//! The files that the visitor has chosen or dropped, and what came of each. They are read one at a time.

use gloo_file::File;
use gloo_file::futures::read_as_array_buffer;
use leptos::prelude::*;
use leptos::task::spawn_local;
use matinee_engine::pack::Stage;
use matinee_engine::profile::ImportRecord;
use matinee_ui::reactive::effect;
use matinee_worker::protocol::{Import, ImportError, ImportReport, ReadFile, Refusal, WarmUp, limits, shown};

use super::library::Library;
use super::pack::PackLoader;
use super::worker::Worker;

const LONGEST_NAME: usize = 120;

#[derive(Clone)]
pub enum Outcome {
    Waiting,
    Reading,
    Refused(Refusal),
    /// With the key of its document, unless there was nothing to save.
    Done(ImportReport, Option<String>),
}

#[derive(Clone)]
pub struct Attempt {
    file: File,
    /// Whose rows to take from a sheet of several people.
    person: Option<String>,
    pub outcome: Outcome,
}

impl Attempt {
    pub fn name(&self) -> String {
        let name: String = shown(&self.file.name()).chars().take(LONGEST_NAME).collect();
        self.person.as_ref().map_or(name.clone(), |person| format!("{name} ({})", shown(person)))
    }
}

#[derive(Clone, Copy)]
pub struct Imports {
    pub attempts: RwSignal<Vec<Attempt>, LocalStorage>,
}

impl Default for Imports {
    fn default() -> Self {
        Self { attempts: RwSignal::new_local(Vec::new()) }
    }
}

impl Imports {
    pub(super) fn start(self, worker: Worker, pack: PackLoader, library: Library) {
        effect(move || {
            let is_reading = |attempt: &Attempt| matches!(attempt.outcome, Outcome::Reading);
            let next = self.attempts.read().iter().position(|attempt| matches!(attempt.outcome, Outcome::Waiting));
            // A file waits for the whole catalogue, or most of its films would seem to be missing.
            let is_ready = pack.has(Stage::Catalogue) && !self.attempts.read().iter().any(is_reading);
            let Some(next) = next.filter(|_| is_ready) else { return };
            self.attempts.write()[next].outcome = Outcome::Reading;
            let attempt = self.attempts.read_untracked()[next].clone();
            spawn_local(worker.busy_with(async move {
                let outcome = read(attempt, worker, library).await.unwrap_or_else(Outcome::Refused);
                if let Some(attempt) = self.attempts.write().iter_mut().find(|attempt| is_reading(attempt)) {
                    attempt.outcome = outcome;
                }
            }));
        });
    }

    /// The reports on earlier files make way.
    pub fn add(self, files: Vec<File>) {
        let mut attempts = self.attempts.write();
        attempts.retain(|attempt| matches!(attempt.outcome, Outcome::Waiting | Outcome::Reading));
        attempts.extend(files.into_iter().map(|file| Attempt { file, person: None, outcome: Outcome::Waiting }));
    }

    pub fn choose_person(self, place: usize, person: String) {
        if let Some(attempt) = self.attempts.write().get_mut(place) {
            (attempt.person, attempt.outcome) = (Some(person), Outcome::Waiting);
        }
    }
}

/// A file's bytes, or why they cannot be had.
pub async fn contents(file: &File) -> Result<js_sys::Uint8Array, String> {
    if file.size() > limits::FILE_BYTES as u64 {
        return Err(ImportError::TooLarge.to_string());
    }
    let bytes = read_as_array_buffer(file).await.map_err(|_| "The browser could not open it.")?;
    Ok(js_sys::Uint8Array::new(&bytes))
}

async fn read(attempt: Attempt, worker: Worker, library: Library) -> Result<Outcome, Refusal> {
    let (name, Attempt { file, person, .. }) = (attempt.name(), attempt);
    let bytes = contents(&file).await.map_err(Refusal::Because)?;
    let rows = worker.ask_with(ReadFile { name: file.name(), person }, Some(bytes)).await?;
    let time = library.next_time();
    let mut report = worker.ask_with(Import { file: name.clone(), time }, Some(rows.as_slice().into())).await;
    let record = ImportRecord { file: name, time, films: report.films(), ..ImportRecord::default() };
    let key = report.document.take().map(|document| library.add_import(document, record));
    // The list is where most go next.
    worker.after_paint(Box::new(move || spawn_local(worker.ask(WarmUp {}))));
    Ok(Outcome::Done(report, key))
}
