//! Posters, services, votes and details from TMDB's API.

mod api;
mod details;

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anyhow::{Result, ensure};
use matinee_table::cells;
use matinee_table::dates::iso_date;
use serde::{Deserialize, Serialize};

use self::api::Answer;
pub use self::api::{API, Api, TOKEN_VARIABLE, Token};
use crate::Progress;
use crate::journal::{Freshness, Journal};
use crate::metadata::{OVERVIEW_ARTICLE, Row};
use crate::service::MOST_CONNECTIONS as THREADS;

/// So many failed films in a row mean that TMDB is out of reach.
const MOST_FAILURES_IN_A_ROW: usize = THREADS;
/// TMDB's terms allow its data to be kept for six months.
const MOST_DAYS_KEPT: u32 = 180;

pub struct Tmdb {
    pub api: Api,
    /// The countries whose services to list: ISO 3166 codes, in capitals.
    pub regions: Vec<String>,
}

/// Counts of TMDB ids.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub looked_up: usize,
    /// Known from an earlier run.
    pub reused: usize,
    pub gone: usize,
    pub failed: usize,
    /// Films whose TMDB id leads to a film with another IMDb id.
    pub rejected: usize,
}

#[derive(Serialize, Deserialize)]
struct Lookup {
    regions: Vec<String>,
    /// None for an id that is gone.
    cells: Option<[String; details::COLUMNS.len()]>,
}

impl Tmdb {
    /// Adds to each row that has a TMDB id. TMDB's cells take the place of Wikidata's.
    pub(crate) fn describe(
        &self,
        rows: &mut [Row],
        cache: &Path,
        freshness: Freshness,
        progress: Progress,
    ) -> Result<Summary> {
        let mut seen = HashSet::new();
        let ids: Vec<u32> = rows.iter().filter_map(|row| row.tmdb).filter(|&id| seen.insert(id)).collect();
        ensure!(!ids.is_empty(), "no film has a TMDB id; add links.csv, with movieId and tmdbId, or ask Wikidata too");
        let mut journal: Journal<u32, Lookup> = Journal::open_within(cache, freshness, MOST_DAYS_KEPT)?;
        journal.retain(|lookup| freshness.is_offline || lookup.regions == self.regions);
        let mut summary = self.look_up(&ids, &mut journal, progress)?;
        summary.gone = ids.iter().filter(|id| journal.get(id).is_some_and(|lookup| lookup.cells.is_none())).count();
        ensure!(summary.gone + summary.failed < ids.len(), "TMDB knows none of these {} ids", ids.len());

        for row in rows {
            let Some((Lookup { cells: Some(found), .. }, time)) = row.tmdb.and_then(|id| journal.dated(&id)) else {
                continue;
            };
            let [imdb, overview, ..] = found;
            if row.imdb.zip(cells::imdb_id(imdb.as_bytes())).is_some_and(|(ours, theirs)| ours != theirs) {
                summary.rejected += 1;
                continue;
            }
            if !overview.is_empty() {
                row.clear(OVERVIEW_ARTICLE);
            }
            details::COLUMNS.into_iter().zip(found).for_each(|(column, cell)| row.set(column, cell));
            row.set("tmdbId", row.tmdb.unwrap_or_default());
            row.set("services_date", iso_date(time));
        }
        Ok(summary)
    }

    fn look_up(&self, ids: &[u32], journal: &mut Journal<u32, Lookup>, progress: Progress) -> Result<Summary> {
        let needed = journal.lacking(ids.iter().copied());
        let needed_set: HashSet<&u32> = needed.iter().collect();
        let reused = ids.iter().filter(|id| journal.get(id).is_some() && !needed_set.contains(id)).count();
        let mut summary = Summary { reused, ..Summary::default() };
        let mut in_a_row = 0;
        ask_all(&self.api, &needed, |id, answer| {
            let cells = match answer {
                Answer::Found(movie) => Some(details::cells(&movie, &self.regions)),
                Answer::Gone => None,
                Answer::Failed(cause) => {
                    (summary.failed, in_a_row) = (summary.failed + 1, in_a_row + 1);
                    ensure!(in_a_row < MOST_FAILURES_IN_A_ROW.min(ids.len()), "TMDB is out of reach: {cause}");
                    return Ok(());
                }
            };
            (summary.looked_up, in_a_row) = (summary.looked_up + 1, 0);
            progress("Asking TMDB", summary.looked_up + summary.failed, needed.len());
            journal.add(id, Lookup { regions: self.regions.clone(), cells })
        })?;
        Ok(summary)
    }
}

/// Asks on several threads, and hands each answer to `take` on this one, until either fails.
fn ask_all(api: &Api, ids: &[u32], mut take: impl FnMut(u32, Answer) -> Result<()>) -> Result<()> {
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, answers) = mpsc::channel();
        for sender in vec![sender; THREADS] {
            let ids = std::iter::from_fn(|| ids.get(next.fetch_add(1, Ordering::Relaxed)));
            scope.spawn(move || ids.into_iter().all(|&id| sender.send((id, api.movie(id))).is_ok()));
        }
        let taken = answers.into_iter().try_for_each(|(id, answer)| take(id, answer?));
        next.store(ids.len(), Ordering::Relaxed);
        taken
    })
}
