//! Typed requests to the worker.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use matinee_ui::browser::{after_paint, host};
use matinee_worker::protocol::Ask;

#[derive(Clone, Copy, Default)]
pub struct Worker {
    /// Unanswered requests, and drawing that is still to be done.
    pending: RwSignal<u32>,
    /// Tells every [`Self::watch`] to ask again, because more of the pack or another profile has arrived.
    pub reloaded: Trigger,
}

impl Worker {
    pub fn is_busy(self) -> bool {
        self.pending.get() > 0
    }

    /// The app counts as busy from now until `work` is done.
    pub fn busy_with<T>(self, work: impl Future<Output = T>) -> impl Future<Output = T> {
        *self.pending.write() += 1;
        async move {
            let outcome = work.await;
            *self.pending.write() -= 1;
            outcome
        }
    }

    /// Runs `work` once the next frame is painted; until then the app counts as busy.
    pub fn after_paint(self, work: Box<dyn FnOnce()>) {
        *self.pending.write() += 1;
        after_paint(Box::new(move || {
            work();
            *self.pending.write() -= 1;
        }));
    }

    fn post(
        self,
        program: &str,
        request: &[u8],
        attachment: Option<Uint8Array>,
    ) -> impl Future<Output = Vec<u8>> + use<> {
        self.busy_with(host::post(program, request, attachment))
    }

    /// The request leaves at once, before the answer is awaited.
    pub fn ask<R: Ask>(self, request: R) -> impl Future<Output = R::Answer> {
        self.ask_with(request, None)
    }

    pub fn ask_with<R: Ask>(self, request: R, file: Option<Uint8Array>) -> impl Future<Output = R::Answer> {
        let answer = self.post(R::PROGRAM, &request.encode(), file);
        async { R::decode(&answer.await) }
    }

    /// The latest answer to a request that changes with the signals it reads. While it is `None`, nothing is asked.
    pub fn watch<R: Ask>(self, request: impl Fn() -> Option<R> + 'static) -> RwSignal<Option<R::Answer>>
    where
        R::Answer: Send + Sync + 'static,
    {
        let answer = RwSignal::new(None);
        let receive = move |bytes: &[u8]| drop(answer.try_set(Some(R::decode(bytes))));
        self.keep_asking(R::PROGRAM, Box::new(move || request().map(|request| request.encode())), Rc::new(receive));
        answer
    }

    /// One request at a time, so that fast typing never builds a queue in the worker.
    fn keep_asking(self, program: &'static str, request: Box<dyn Fn() -> Option<Vec<u8>>>, receive: Receiver) {
        let queue = Rc::new(RequestQueue::default());
        // Unlike other effects, it first runs at once. So the worker answers while the rest of the page is built.
        let asking = RenderEffect::new(move |_: Option<()>| {
            self.reloaded.track();
            let Some(request) = request() else { return };
            if queue.is_waiting.replace(true) {
                queue.next.set(Some(request));
                return;
            }
            let (queue, receive, first) = (queue.clone(), receive.clone(), self.post(program, &request, None));
            spawn_local(async move {
                let mut answer = first.await;
                while let Some(next) = queue.next.take() {
                    answer = self.post(program, &next, None).await;
                }
                queue.is_waiting.set(false);
                receive(&answer);
            });
        });
        // It lasts as long as the component that asks.
        StoredValue::new_local(asking);
    }
}

#[derive(Default)]
struct RequestQueue {
    is_waiting: Cell<bool>,
    /// Made while another request was under way, whose answer is therefore stale.
    next: Cell<Option<Vec<u8>>>,
}

type Receiver = Rc<dyn Fn(&[u8])>;
