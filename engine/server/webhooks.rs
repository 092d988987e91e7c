//! Sends a webhook's messages.

use std::time::Duration;

use tokio::sync::oneshot;
use ureq::Error;

use crate::session::Post;

const PATIENCE: Duration = Duration::from_secs(5);
/// The pauses before trying again, when the service is busy or cannot be reached.
const PAUSES: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(10)];

/// If the message does not arrive, says why in words for the host.
pub async fn deliver(post: Post) -> Result<(), String> {
    let mut pauses = PAUSES.into_iter();
    loop {
        let Err(error) = attempt(post.clone()).await else { return Ok(()) };
        // One that timed out may well have arrived.
        let may_pass = matches!(error, Error::StatusCode(429 | 500..) | Error::Io(_) | Error::HostNotFound);
        match pauses.next().filter(|_| may_pass) {
            Some(pause) => tokio::time::sleep(pause).await,
            None => return Err(explained(&error)),
        }
    }
}

/// On a thread of its own, so that a webhook that hangs takes none from the games.
async fn attempt(Post { url, body }: Post) -> Result<(), Error> {
    let (sender, outcome) = oneshot::channel();
    std::thread::Builder::new().spawn(move || {
        // An error means that it is installed already.
        #[expect(deprecated, reason = "the other provider takes minutes to compile")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = ureq::Agent::config_builder().timeout_global(Some(PATIENCE)).max_redirects(0);
        // A proxy could not reach a service on this machine.
        let config = if url.starts_with("https://") { config } else { config.proxy(None) };
        let sent = config.build().new_agent().post(url).content_type("application/json").send(body);
        let _ = sender.send(sent.and_then(|reply| match reply.status() {
            status if status.is_success() => Ok(()),
            status => Err(Error::StatusCode(status.as_u16())),
        }));
    })?;
    outcome.await.unwrap_or(Err(Error::ConnectionFailed))
}

fn explained(error: &Error) -> String {
    match error {
        Error::StatusCode(status) => {
            format!("The webhook refused the message, with status {status}. Check its address.")
        }
        Error::Timeout(_) => "The webhook did not answer in time.".to_owned(),
        other => format!("The webhook cannot be reached: {other}."),
    }
}
