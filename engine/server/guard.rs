//! Keeps other sites, which a player's browser may have open, away from the table.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::Uri;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::Response;

use crate::protocol::{Refusal, Reply};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// What the server may be called. Any other name may be a stranger's, pointed at this machine.
pub struct Hosts {
    names: Vec<String>,
    only_loopback: bool,
}

impl Hosts {
    /// A name may be written as in a link, with a scheme or a port.
    pub fn new(names: &[String], only_loopback: bool) -> Self {
        let name = |written: &String| {
            let parsed = written.parse::<Uri>().ok().and_then(|uri| uri.host().map(str::to_owned));
            parsed.unwrap_or_else(|| written.clone())
        };
        Self { names: names.iter().map(name).collect(), only_loopback }
    }

    fn is_named(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    fn allow(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let name = authority.host();
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || !self.only_loopback)
            || name.eq_ignore_ascii_case("localhost")
            || self.is_named(name)
    }

    /// Whether a page at `origin` is one of the table's own. A proxy may drop the port from `host`, add one, or put
    /// the address that it passes requests to in its place.
    fn is_own(&self, origin: &str, host: &str) -> bool {
        let (Ok(origin), Ok(host)) = (origin.parse::<Uri>(), host.parse::<Authority>()) else { return false };
        let (Some(name), Some(usual @ ("http" | "https"))) = (origin.host(), origin.scheme_str()) else { return false };
        let port = origin.port_u16().unwrap_or(if usual == "http" { 80 } else { 443 });
        self.is_named(name) || name.eq_ignore_ascii_case(host.host()) && host.port_u16().is_none_or(|own| own == port)
    }
}

pub async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Reply<Response> {
    admit(&hosts, request.headers())?;
    let mut response = next.run(request).await;
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    Ok(response)
}

fn admit(hosts: &Hosts, headers: &HeaderMap) -> Reply<()> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_owned());
    let Some(host) = text(header::HOST).filter(|host| hosts.allow(host)) else {
        return Err(Refusal::forbidden(
            "This table does not answer to that name. Its host can add it with --allow-host.",
        ));
    };
    if !text(header::ORIGIN).is_none_or(|origin| hosts.is_own(&origin, &host)) {
        return Err(Refusal::forbidden("This table does not answer other sites."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_needs_no_permission_once_others_can_join() {
        let hosts = |only_loopback| Hosts::new(&["table.example".into()], only_loopback);
        for host in ["localhost:7470", "127.0.0.1", "[::1]:7470", "Table.Example"] {
            assert!(hosts(true).allow(host), "{host}");
        }
        for host in ["", "localhost.example", "127.0.0.1.example", "other.example@localhost"] {
            assert!(!hosts(false).allow(host), "{host}");
        }
        assert!(hosts(false).allow("192.0.2.7:7470") && !hosts(true).allow("192.0.2.7:7470"));
    }

    #[test]
    fn a_proxy_may_change_the_port_or_the_host() {
        for written in ["table.example", "table.example:8443", "https://table.example:8443/"] {
            let hosts = Hosts::new(&[written.into()], true);
            for host in ["table.example", "table.example:443", "table.example:8443", "127.0.0.1:7470"] {
                assert!(hosts.allow(host) && hosts.is_own("https://table.example:8443", host), "{written} {host}");
                assert!(!hosts.is_own("https://other.example", host) && !hosts.is_own("null", host));
            }
            assert!(hosts.is_own("http://localhost:8080", "localhost"));
            assert!(!hosts.is_own("http://localhost:8080", "localhost:7470"));
        }
    }
}
