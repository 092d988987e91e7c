//! The requests that the pages make. Each is a POST of JSON, with the host's key or a seat's token as its bearer.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequestParts, Path};
use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::{Value, json};

use super::briefing::briefing;
use super::card::Card;
use super::guard::{self, Hosts};
use super::hall::Hall;
use super::order::Order;
use super::playtest::Origin;
use super::refusal::{Refusal, Reply};
use super::room::Room;
use super::secret::Secret;
use super::sitting::Sitting;
use super::state::{Position, State};
use super::{aside, assets};

const MOST_BYTES: usize = 64 << 10;

pub fn router(hall: Arc<Hall>, hosts: Hosts) -> Router {
    Router::new()
        .route("/", get(async || assets::file("index.html")))
        .route("/play", get(async || assets::file("play.html")))
        .route("/{name}", get(async |Path(name): Path<String>| assets::file(&name)))
        .route("/api/catalogue", post(catalogue))
        .route("/api/check", post(check))
        .route("/api/launch", post(launch))
        .route("/api/playtest", post(playtest))
        .route("/api/replay", post(replay))
        .route("/api/undo", post(undo))
        .route("/api/seat/about", post(about))
        .route("/api/seat/state", post(state))
        .route("/api/seat/act", post(act))
        .route("/api/seat/why", post(why))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::check))
        .with_state(hall)
}

/// A request that bears the host's key.
struct Host(Arc<Hall>);

impl FromRequestParts<Arc<Hall>> for Host {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Reply<Self> {
        if Secret::from_request_parts(parts, hall).await? != hall.key() {
            return Err(Refusal::forbidden("This page is the host's. Use the link that `houserule serve` printed."));
        }
        Ok(Self(hall.clone()))
    }
}

/// A request that bears a seat's token.
struct Seated(Arc<Room>, usize);

impl FromRequestParts<Arc<Hall>> for Seated {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Reply<Self> {
        let (room, seat) = hall.seat(Secret::from_request_parts(parts, hall).await?)?;
        Ok(Self(room, seat))
    }
}

async fn catalogue(Host(hall): Host) -> Reply<Json<Value>> {
    let games = hall.cards();
    let mut listing = aside(move || Ok(hall.catalogue.listing())).await?;
    listing["games"] = json!(games);
    Ok(Json(listing))
}

async fn check(Host(hall): Host, Json(order): Json<Order>) -> Reply<Json<Value>> {
    aside(move || order.check(&hall.catalogue)).await.map(Json)
}

async fn launch(Host(hall): Host, Json(order): Json<Order>) -> Reply<Json<Card>> {
    aside(move || hall.add(order.start(&hall.catalogue)?)).await.map(Json)
}

#[derive(Deserialize)]
struct AboutGame {
    game: String,
    #[serde(default)]
    seat: usize,
    stamp: Option<u64>,
}

async fn playtest(Host(hall): Host, Json(asked): Json<AboutGame>) -> Reply<Json<Value>> {
    let look = move |sitting: &mut Sitting| {
        let unseen = || Some(sitting.saved.game().view(asked.seat).err()?.report(sitting.saved.rules()));
        Ok((Origin::of(&sitting.saved), sitting.trouble().or_else(unseen)))
    };
    let (origin, fault) = hall.room(&asked.game)?.visit(look).await?;
    aside(move || Ok(Json(json!({ "files": origin.report(asked.stamp), "fault": fault })))).await
}

async fn replay(Host(hall): Host, Json(asked): Json<AboutGame>) -> Reply<Json<()>> {
    let replay = |sitting: &mut Sitting| {
        let (rules, _) = Origin::of(&sitting.saved).load();
        sitting.replay(&rules.ok_or_else(|| Refusal::unfit("The rules' files have errors."))?)
    };
    hall.room(&asked.game)?.visit(replay).await.map(Json)
}

async fn undo(Host(hall): Host, Json(asked): Json<AboutGame>) -> Reply<Json<()>> {
    hall.room(&asked.game)?.visit(move |sitting| sitting.undo(asked.seat)).await.map(Json)
}

async fn about(Seated(room, _): Seated) -> Reply<Json<Value>> {
    room.visit(|sitting| Ok(briefing(sitting))).await.map(Json)
}

async fn state(Seated(room, seat): Seated, Json(position): Json<Position>) -> Reply<Json<State>> {
    room.news(seat, position).await.map(Json)
}

#[derive(Deserialize)]
struct Act {
    #[serde(flatten)]
    deed: Deed,
    #[serde(flatten)]
    position: Position,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Deed {
    Choose { number: u64, id: String },
    AlwaysPass { number: u64 },
    AskAgain { class: String },
}

async fn act(Seated(room, seat): Seated, Json(Act { deed, position }): Json<Act>) -> Reply<Json<State>> {
    let act = move |sitting: &mut Sitting| {
        match deed {
            Deed::Choose { number, id } => sitting.choose(&sitting.awaited(seat, position.edition, number)?, &id),
            Deed::AlwaysPass { number } => sitting.always_pass(sitting.awaited(seat, position.edition, number)?),
            Deed::AskAgain { class } => sitting.ask_again(seat, &class),
        }?;
        Ok(State::of(sitting, seat, position))
    };
    room.visit(act).await.map(Json)
}

#[derive(Deserialize)]
struct Question {
    question: String,
}

async fn why(Seated(room, seat): Seated, Json(Question { question }): Json<Question>) -> Reply<Json<Value>> {
    let game = room.visit(|sitting| Ok(sitting.saved.game().clone())).await?;
    aside(move || Ok(Json(json!(game.why(seat, &question).map_err(Refusal::unfit)?)))).await
}
