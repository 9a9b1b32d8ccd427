//! What `public/boot.js` provides: the site's files and programs, the workers, the offline copy and installing.
//!
//! It does the fetching, and not gloo, because downloads start before any Rust runs and may come from the page itself.

use js_sys::Uint8Array;
use matinee_worker::protocol::Ask;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = matinee)]
extern "C" {
    #[wasm_bindgen(catch, js_name = read)]
    async fn read_file(path: &str, is_known_sound: bool) -> Result<JsValue, JsValue>;

    /// Starts one of the site's programs in the page, and returns its exports.
    #[wasm_bindgen(catch)]
    pub async fn run(program: &str) -> Result<JsValue, JsValue>;

    /// Starts a download that the next [`read`] of that file takes over.
    pub fn prefetch(path: &str);

    #[wasm_bindgen(js_name = ask)]
    fn post_message(program: &str, request: Uint8Array, attachment: Uint8Array) -> js_sys::Promise;

    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline(has_loaded_pack: bool, on_update: JsValue);

    /// Says where the pack is to be read from. False if there is no such source.
    #[wasm_bindgen(js_name = choosePack)]
    pub fn choose_pack(source: &str) -> bool;

    /// Whether the browser promises to keep this site's storage.
    #[wasm_bindgen(js_name = persistStorage)]
    pub async fn persist_storage() -> JsValue;

    /// How the site can be installed: by "prompt", through the "share-menu", or not at all.
    #[wasm_bindgen(js_name = installMethod)]
    pub fn install_method() -> String;

    pub fn install();
}

#[wasm_bindgen(js_namespace = earlyWall)]
extern "C" {
    /// From `public/wall.js`: the favourites that were picked before the app started, one identity to a line.
    #[wasm_bindgen(js_name = takePicks)]
    pub async fn take_early_picks() -> JsValue;
}

/// A file of the site. Its bytes stay in JavaScript's memory, from where they move to the worker without a copy.
pub async fn read(path: &str) -> Result<Uint8Array, String> {
    read_with(path, false).await
}

/// A file that has been read and found sound, and so may come from the browser's cache.
pub async fn read_again(path: &str) -> Result<Uint8Array, String> {
    read_with(path, true).await
}

async fn read_with(path: &str, is_known_sound: bool) -> Result<Uint8Array, String> {
    let reason = |error: JsValue| error.unchecked_into::<js_sys::Error>().message().into();
    read_file(path, is_known_sound).await.map(JsCast::unchecked_into).map_err(reason)
}

/// Posts at once, so that requests reach a worker in the order of the calls.
pub fn post(program: &str, request: &[u8], attachment: Option<Uint8Array>) -> impl Future<Output = Vec<u8>> + use<> {
    let reply = post_message(program, request.into(), attachment.unwrap_or_else(|| Uint8Array::new_with_length(0)));
    async move {
        match wasm_bindgen_futures::JsFuture::from(reply).await {
            Ok(bytes) => bytes.unchecked_into::<Uint8Array>().to_vec(),
            // The worker did not start, and the page has said so.
            Err(_) => std::future::pending().await,
        }
    }
}

pub fn ask<R: Ask>(request: R) -> impl Future<Output = R::Answer> {
    ask_with(request, None)
}

pub fn ask_with<R: Ask>(request: R, attachment: Option<Uint8Array>) -> impl Future<Output = R::Answer> {
    let answer = post(R::PROGRAM, &request.encode(), attachment);
    async { R::decode(&answer.await) }
}
