//! The parts of the pack that only the Lab reads.

use matinee_engine::pack::{PackError, Part, decode};
use matinee_ui::browser::host::{ask, read};
use matinee_worker::protocol::{DescribePack, FindPart, shown};

pub const NOT_LOADED: &str = "This could not be loaded. Check your connection and open it again.";

pub fn unusable(error: PackError) -> String {
    shown(&format!("The Lab cannot show this: {error}."))
}

/// A part of the pack that the worker has open, or a sentence on why it cannot be had.
pub async fn part<P: Part>() -> Result<P, String> {
    let location = ask(FindPart { name: P::NAME.into() }).await;
    let entry = location.ok_or("This site’s film data has no figures for the Lab.")?.entry(P::NAME);
    let bytes = read(&format!("model/{}", entry.file)).await;
    let bytes = bytes.map_err(|_| NOT_LOADED)?;
    let films = ask(DescribePack {}).await.films as usize;
    decode(&entry, &bytes.to_vec(), films).map_err(unusable)
}
