//! Keeps other sites, which a player's browser may have open, away from the table.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::Response;

use super::refusal::{Refusal, Reply};

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// What the server may be called. Any other name may be a stranger's, pointed at this machine.
pub struct Hosts {
    pub names: Vec<String>,
    pub only_loopback: bool,
}

impl Hosts {
    fn allow(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let name = authority.host();
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || !self.only_loopback)
            || self.names.iter().map(String::as_str).chain(["localhost"]).any(|own| own.eq_ignore_ascii_case(name))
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
    let is_own = |origin: &str| matches!(origin.split_once("://"), Some(("http" | "https", from)) if from == host);
    if !text(header::ORIGIN).is_none_or(|origin| is_own(&origin)) {
        return Err(Refusal::forbidden("This table does not answer other sites."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_needs_no_permission_once_others_can_join() {
        let hosts = |only_loopback| Hosts { names: vec!["table.example".into()], only_loopback };
        for host in ["localhost:7470", "127.0.0.1", "[::1]:7470", "Table.Example"] {
            assert!(hosts(true).allow(host), "{host}");
        }
        for host in ["", "localhost.example", "127.0.0.1.example", "other.example@localhost"] {
            assert!(!hosts(false).allow(host), "{host}");
        }
        assert!(hosts(false).allow("192.0.2.7:7470") && !hosts(true).allow("192.0.2.7:7470"));
    }
}
