//! The one place where Yomisuji opens a connection.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::{DownloadError, Error, MAX_BYTES};

/// How long a server may be silent.
const TIMEOUT: Option<Duration> = Some(Duration::from_secs(30));

/// The body at `address`, through the system's proxy and with the system's certificates. `progress` hears the bytes
/// so far, and their total if the server gives it.
#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange, which a public file of known hash does not need"
)]
pub(crate) fn get(address: &str, mut progress: impl FnMut(u64, Option<u64>)) -> Result<Vec<u8>, Error> {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("yomisuji/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(TIMEOUT)
        .timeout_connect(TIMEOUT)
        .timeout_per_read(TIMEOUT);
    let response = config.build().new_agent().get(address).call().map_err(|error| refusal(error, address))?;
    if !response.status().is_success() {
        return Err(DownloadError::Status(response.status().as_u16()).into());
    }
    let total = response.body().content_length();
    let (mut body, mut bytes) = (response.into_body().into_reader(), Vec::new());
    loop {
        if total.unwrap_or(bytes.len() as u64) > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        progress(bytes.len() as u64, total);
        match body.by_ref().take(1 << 16).read_to_end(&mut bytes) {
            Ok(0) => return Ok(bytes),
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => return Err(error.into()),
            Err(_) => return Err(DownloadError::Cut(bytes.len() as u64).into()),
        }
    }
}

fn refusal(error: ureq::Error, address: &str) -> DownloadError {
    match error {
        ureq::Error::StatusCode(status) => DownloadError::Status(status),
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => DownloadError::BadAddress(address.to_owned()),
        ureq::Error::TooManyRedirects | ureq::Error::RedirectFailed => DownloadError::Redirects,
        ureq::Error::Io(cause) => DownloadError::Connection(cause.to_string()),
        other => DownloadError::Connection(other.to_string()),
    }
}
