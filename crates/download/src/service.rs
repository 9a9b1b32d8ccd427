//! A web API, asked at a set pace, and asked again after failures that may pass.

use std::io::Read;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail, ensure};
use ureq::http::{HeaderMap, Response, StatusCode};
use ureq::{Agent, Body};

use crate::http::{self, Patience};

pub const TRIES: u32 = 5;
pub const MOST_CONNECTIONS: usize = 8;
const LONGEST_WAIT: Duration = Duration::from_secs(600);
const MOST_ANSWER_BYTES: u64 = 200_000_000;
/// A whole answer may take this many times as long as its first byte, so that a trickle ends too.
const SILENCES_PER_ANSWER: u32 = 3;

/// Shared by all threads and services that count against one limit.
pub struct Pace {
    between_requests: Duration,
    /// After a 429 that names no pause of its own.
    least_hold: Duration,
    next_turn: Mutex<Instant>,
}

impl Pace {
    pub fn new(between_requests: Duration, least_hold: Duration) -> Arc<Self> {
        Arc::new(Self { between_requests, least_hold, next_turn: Mutex::new(Instant::now()) })
    }

    fn next_turn(&self) -> MutexGuard<'_, Instant> {
        self.next_turn.lock().expect("no thread panics while it holds the lock")
    }

    fn await_turn(&self) {
        loop {
            let mut next_turn = self.next_turn();
            let wait = next_turn.saturating_duration_since(Instant::now());
            if wait.is_zero() {
                *next_turn = Instant::now() + self.between_requests;
                return;
            }
            drop(next_turn);
            std::thread::sleep(wait);
        }
    }

    fn hold(&self, wait: Duration) {
        let mut next_turn = self.next_turn();
        *next_turn = next_turn.max(Instant::now() + wait);
    }
}

pub enum Reply<T> {
    Answered(T),
    /// With a status that another try would not change.
    Refused(StatusCode),
    /// Every try failed, last for this reason.
    Failed(String),
}

pub struct Service {
    name: &'static str,
    pub url: String,
    agent: Agent,
    pace: Arc<Pace>,
    patience: Patience,
}

impl Service {
    pub fn new(name: &'static str, url: &str, user_agent: &str, pace: Arc<Pace>, patience: Patience) -> Result<Self> {
        let config = http::client(url, patience)?
            .user_agent(user_agent)
            .max_redirects(0)
            .max_idle_connections_per_host(MOST_CONNECTIONS)
            .timeout_global(Some(patience.silence * SILENCES_PER_ANSWER));
        Ok(Self { name, url: url.into(), agent: config.build().into(), pace, patience })
    }

    /// `send` is told how many tries have failed. `read` gives None for a body that is not the answer.
    /// No message quotes a response, which could echo a secret.
    pub fn ask<T>(
        &self,
        mut send: impl FnMut(&Agent, u32) -> Result<Response<Body>, ureq::Error>,
        read: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<Reply<T>> {
        let mut cause = String::new();
        for failures in 0..TRIES {
            if failures > 0 {
                self.patience.pause(failures);
            }
            self.pace.await_turn();
            let mut response = match send(&self.agent, failures) {
                Ok(response) => response,
                Err(error) => {
                    let is_garbled = matches!(error, ureq::Error::Protocol(_));
                    cause = if is_garbled { "the answer was not HTTP".into() } else { error.to_string() };
                    continue;
                }
            };
            cause = match response.status() {
                StatusCode::OK => match whole(response.body_mut()).map(|body| read(&body)) {
                    Some(Some(answer)) => return Ok(Reply::Answered(answer)),
                    Some(None) => "the answer was incomplete, or not what was asked for".into(),
                    None => "the connection stalled or was cut".into(),
                },
                status if is_passing(status) => format!("it answered {status}"),
                status => return Ok(Reply::Refused(status)),
            };
            let is_limited = response.status() == StatusCode::TOO_MANY_REQUESTS;
            let asked = retry_after(self.name, response.headers())?;
            if let Some(wait) = asked.or(is_limited.then(|| self.pace.least_hold * 2u32.pow(failures))) {
                self.pace.hold(wait);
            }
        }
        Ok(Reply::Failed(cause))
    }

    /// For a service without whose answer there is no going on.
    pub fn require<T>(&self, reply: Reply<T>) -> Result<T> {
        let Self { name, url, .. } = self;
        match reply {
            Reply::Answered(answer) => Ok(answer),
            Reply::Refused(status) => bail!("{name} at {url} answered {status}"),
            Reply::Failed(cause) => bail!("{name} at {url} is out of reach: {cause}"),
        }
    }
}

fn whole(body: &mut Body) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    body.as_reader().take(MOST_ANSWER_BYTES).read_to_end(&mut bytes).ok().map(|_| bytes)
}

pub fn is_passing(status: StatusCode) -> bool {
    status.is_server_error() || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS)
}

/// The header is a number of seconds or a date. A pause too long to sit out is an error.
pub fn retry_after(server: &str, headers: &HeaderMap) -> Result<Option<Duration>> {
    let text = headers.get("Retry-After").and_then(|header| header.to_str().ok()).unwrap_or_default().trim();
    let until_date =
        || Some(httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    let asked = text.parse().ok().map(Duration::from_secs).or_else(until_date);
    let wait = asked.unwrap_or_default();
    ensure!(wait <= LONGEST_WAIT, "{server} asks for a pause of {} minutes", wait.as_secs() / 60);
    Ok(asked)
}

#[cfg(test)]
mod tests {
    use ureq::http::{HeaderValue, header};

    use super::*;

    #[test]
    fn a_pause_is_given_in_seconds_or_as_a_date() {
        let headers = |text| HeaderMap::from_iter([(header::RETRY_AFTER, HeaderValue::from_static(text))]);
        let read = |text| retry_after("it", &headers(text)).unwrap();
        assert_eq!(read("7"), Some(Duration::from_secs(7)));
        assert_eq!(read("Wed, 21 Oct 2015 07:28:00 GMT"), Some(Duration::ZERO));
        assert_eq!(read("soon"), None);
    }
}
