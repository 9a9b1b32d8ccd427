//! Reads a file or a pipe into memory, within a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use matinee_engine::words::grouped;
use matinee_train::datasets::HEAD_BYTES;

/// Of a file with a row for each user and film.
pub const MOST_TABLE_BYTES: u64 = 1_000_000_000;

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// `limit` is shown the start of the file. A pipe has no size to check beforehand, so the reading is bounded too.
pub fn read(path: &Path, limit: impl FnOnce(&[u8]) -> u64) -> Result<Vec<u8>> {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(HEAD_BYTES).read_to_end(&mut bytes)?;
        let most = limit(&bytes);
        let too_large = || format!("it is larger than {} MB, the limit", grouped(most / 1_000_000));
        ensure!(file.metadata()?.len() <= most, too_large());
        file.take(most).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= most, too_large());
        Ok(bytes)
    };
    read().with_context(|| cannot_read(path))
}
