//! The HTTP client's settings.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ureq::config::ConfigBuilder;
use ureq::http::Uri;
use ureq::typestate::AgentScope;

/// How long to wait for a server.
#[derive(Clone, Copy)]
pub struct Patience {
    /// For a connection, and then for each next byte.
    pub silence: Duration,
    /// After a failure. It doubles with each further one.
    pub first_pause: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self { silence: Duration::from_secs(30), first_pause: Duration::from_millis(500) }
    }
}

impl Patience {
    /// Sleeps after so many failures in a row, of which there is at least one.
    pub(crate) fn pause(self, failures: u32) {
        std::thread::sleep(self.first_pause * 2u32.pow(failures - 1));
    }
}

pub const USER_AGENT: &str = concat!("matinee/", env!("CARGO_PKG_VERSION"));

pub fn host(url: &str) -> Result<String> {
    let uri: Uri = url.parse().with_context(|| format!("{url:?} is not a URL"))?;
    Ok(uri.host().unwrap_or_default().trim_matches(['[', ']']).to_lowercase())
}

/// Plain HTTP would expose a token or let a download be swapped, so it is for this machine only.
pub fn client(base_url: &str, patience: Patience) -> Result<ConfigBuilder<AgentScope>> {
    let host = host(base_url)?;
    let is_local = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    ensure!(is_local || base_url.starts_with("https://"), "the server's address must start with https://");
    let silence = Some(patience.silence);
    let config = ureq::Agent::config_builder()
        .user_agent(USER_AGENT)
        .https_only(!is_local)
        .http_status_as_error(false)
        .timeout_resolve(silence)
        .timeout_connect(silence)
        .timeout_per_read(silence)
        .timeout_per_write(silence);
    Ok(if is_local { config.proxy(None) } else { config })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_may_be_spoken_to_in_the_clear() {
        let is_allowed = |url| client(url, Patience::default()).is_ok();
        assert!(["https://films.example", "http://127.0.0.1:9/3", "http://[::1]:9"].into_iter().all(is_allowed));
        assert!(!["http://films.example", "http://localhost.example", "films"].into_iter().any(is_allowed));
    }
}
