//! The pages' files, and the requests that they make. Each is a POST of JSON, with a secret as its bearer.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::games::Games;
use super::guard::{self, Hosts};
use super::{SLOWEST, aside, assets, now};
use crate::protocol::{Position, Refusal, Reply};
use crate::session::Call;

/// A page that has had no news for this long is answered anyway, before a proxy gives up on it.
const PATIENCE: Duration = Duration::from_secs(25);
/// Changes that come this close together, as bots' do, reach a page as one.
const GATHER: Duration = Duration::from_millis(15);
/// A browser opens six connections to a server, for all its tabs. The rest must stay free for clicks.
const HELD_PER_BROWSER: usize = 3;

struct Api {
    games: Arc<Games>,
    /// By browser, a count of its requests that are kept waiting.
    held: Mutex<HashMap<String, Arc<()>>>,
}

pub fn router(games: Arc<Games>, hosts: Arc<Hosts>) -> Router {
    Router::new()
        .route("/", get(async || assets::file("index.html")))
        .route("/play", get(async || assets::file("play.html")))
        .route("/{name}", get(async |Path(name): Path<String>| assets::file(&name)))
        .route("/api/{*route}", post(api))
        .layer(middleware::from_fn_with_state(hosts, guard::check))
        .with_state(Arc::new(Api { games, held: Mutex::default() }))
}

async fn api(
    State(api): State<Arc<Api>>,
    Path(route): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Reply<Response> {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let secret = text(header::AUTHORIZATION).strip_prefix("Bearer ").unwrap_or_default().to_owned();
    let most = api.games.service.most_bytes(&route, &secret);
    let body = timeout(SLOWEST, axum::body::to_bytes(body, most)).await;
    let body = body.map_err(|_| Refusal::new(408, "The request did not arrive whole."))?;
    let body = body.map_err(|_| Refusal::new(413, format!("This request is at most {} KiB.", most >> 10)))?;
    if !text(header::CONTENT_TYPE).starts_with("application/json") {
        return Err(Refusal::new(415, "A request needs the header `Content-Type: application/json`."));
    }
    let json = api.answer(route, secret, body).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

impl Api {
    /// Asks the service, and asks again at each change for as long as it has nothing new.
    async fn answer(&self, route: String, secret: String, body: Bytes) -> Reply<String> {
        let mut news = self.games.service.game_of(&secret).map(|game| self.games.news(&game));
        let (deadline, mut place) = (Instant::now() + PATIENCE, None);
        loop {
            let (games, route, secret, bytes) = (self.games.clone(), route.clone(), secret.clone(), body.clone());
            let is_repeat = place.is_some();
            let ask =
                move || games.service.handle(Call { route: &route, secret: &secret, body: &bytes, is_repeat }, now());
            let response = aside(ask).await??;
            place = place.or_else(|| response.is_old.then(|| self.place_to_wait(&body)).flatten());
            let Some(news) = news.as_mut().filter(|_| response.is_old && place.is_some()) else {
                return Ok(response.json);
            };
            if Instant::now() >= deadline {
                return Ok(response.json);
            }
            drop(response);
            if timeout_at(deadline, news.changed()).await.is_ok() {
                sleep(GATHER).await;
                news.mark_unchanged();
            }
        }
    }

    /// Counts a request as kept waiting until this is dropped. None if its browser has enough of those.
    fn place_to_wait(&self, body: &[u8]) -> Option<Arc<()>> {
        let Ok(Position { browser: Some(browser), .. }) = serde_json::from_slice(body) else {
            return Some(Arc::new(()));
        };
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        held.retain(|_, count| Arc::strong_count(count) > 1);
        let count = held.entry(browser).or_default();
        (Arc::strong_count(count) <= HELD_PER_BROWSER).then(|| count.clone())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), self.message).into_response()
    }
}
