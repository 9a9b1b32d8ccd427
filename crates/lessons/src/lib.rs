//! The Lab's lessons, and its look at one viewer's taste. They are worked out here with the engine, as plain data that
//! the Lab draws.
//!
//! This is a worker of its own, with its own copy of the pack, so that the first screen's download carries none of it.

pub mod article;
mod caches;
mod context;
mod factorisation;
mod formula;
mod hold_out;
mod markup;
pub mod protocol;
mod report;
mod session;
mod term_index;
mod topics;
mod viewers;

pub use session::Session;
pub use topics::{TOPICS, Topic};
