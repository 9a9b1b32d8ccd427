//! A large pack starts with a small one: the best-known films, and every model cut down to them. A visitor's first
//! lists come from that, while the rest loads behind it.

use matinee_engine::models::Models;

use super::job::Job;
use super::parts;
use super::plan::scaled_to_fit;
use crate::pack::{HEAD_FILMS, Pack};

/// About what a film costs with all its models, to start the search from.
const BYTES_PER_FILM: usize = 190;

/// The largest preview that fits into `budget`, or the smallest that there is. It holds the whole catalogue too.
pub fn fit(job: &Job, models: &Models, budget: usize) -> Pack {
    let (corpus, describer) = (job.corpus, job.run.describer);
    let mut films = budget / BYTES_PER_FILM;
    loop {
        films = films.max(HEAD_FILMS).min(corpus.films());
        let mut preview = Pack::default();
        preview.add_catalogue(describer, corpus, films);
        preview.add_preview(&describer.facts(&corpus.order[..films], films.min(job.run.detailed_films)));
        parts::ALL.iter().for_each(|part| part.add_preview_to(&mut preview, job, models, films));
        if preview.preview_bytes() <= budget || films <= HEAD_FILMS {
            return preview;
        }
        films = scaled_to_fit(films, preview.preview_bytes(), budget);
    }
}
