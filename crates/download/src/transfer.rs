//! One large file, downloaded in as many pieces as it takes.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ureq::Agent;
use ureq::http::StatusCode;

use crate::files::md5_of;
use crate::http::Patience;
use crate::service::{TRIES, is_passing, retry_after};

pub struct Transfer<'a> {
    pub agent: &'a Agent,
    pub url: &'a str,
    pub most_bytes: u64,
    pub patience: Patience,
    /// Hears the bytes that have arrived, and how many are expected.
    pub progress: &'a dyn Fn(u64, Option<u64>),
}

enum Piece {
    Last,
    /// Another try may get further.
    Broken(String),
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

impl Transfer<'_> {
    /// Gives the file's MD5. What arrived before a failure stays beside `path`, and the next call goes on from it.
    pub fn save(&self, path: &Path, checksum: Option<&str>) -> Result<String> {
        let partial = path.with_added_extension("part");
        if checksum.is_none() && partial.exists() {
            // Nothing would show that it is the start of the same file.
            fs::remove_file(&partial)?;
        }
        loop {
            let is_resumed = size(&partial) > 0;
            self.complete(&partial)?;
            let found = md5_of(&partial)?.unwrap_or_default();
            let Some(expected) = checksum.filter(|expected| *expected != found) else {
                fs::rename(&partial, path)?;
                return Ok(found);
            };
            fs::remove_file(&partial)?;
            ensure!(is_resumed, "its checksum is {found}, not {expected}; pass --checksum if it is meant to differ");
        }
    }

    /// Only tries that get no further count as failures.
    fn complete(&self, partial: &Path) -> Result<()> {
        let (mut failures, mut furthest) = (0, size(partial));
        while let Piece::Broken(cause) = self.append(partial)? {
            failures = if size(partial) > furthest { 1 } else { failures + 1 };
            furthest = furthest.max(size(partial));
            ensure!(failures < TRIES, cause);
            self.patience.pause(failures);
        }
        Ok(())
    }

    fn append(&self, partial: &Path) -> Result<Piece> {
        let start = size(partial);
        let request = self.agent.get(self.url).header("Accept-Encoding", "identity");
        let request = if start > 0 { request.header("Range", format!("bytes={start}-")) } else { request };
        let response = match request.call() {
            Ok(response) => response,
            Err(error) => return Ok(Piece::Broken(error.to_string())),
        };
        let range = response.headers().get("Content-Range").and_then(|range| range.to_str().ok());
        let mut done = match response.status() {
            StatusCode::OK => 0,
            StatusCode::PARTIAL_CONTENT if range.is_some_and(|it| it.starts_with(&format!("bytes {start}-"))) => start,
            StatusCode::RANGE_NOT_SATISFIABLE if start > 0 => return Ok(Piece::Last),
            status if is_passing(status) => {
                std::thread::sleep(retry_after("the server", response.headers())?.unwrap_or_default());
                return Ok(Piece::Broken(format!("the server answered {status}")));
            }
            status => bail!("the server answered {status}"),
        };
        let total = response.body().content_length().map(|rest| done.saturating_add(rest));
        let cannot_write = || format!("cannot write {}", partial.display());
        let open = if done == 0 { File::create(partial) } else { File::options().append(true).open(partial) };
        let mut file = open.with_context(cannot_write)?;
        let (mut body, mut buffer) = (response.into_body().into_reader(), vec![0; 1 << 16]);
        loop {
            ensure!(total.unwrap_or(done) <= self.most_bytes, "it is far larger than it should be");
            let length = match body.read(&mut buffer) {
                Ok(0) => return file.sync_all().with_context(cannot_write).map(|()| Piece::Last),
                Ok(length) => length,
                Err(error) => return Ok(Piece::Broken(format!("the connection stalled or was cut ({error})"))),
            };
            file.write_all(&buffer[..length]).with_context(cannot_write)?;
            done += length as u64;
            (self.progress)(done, total);
        }
    }
}
