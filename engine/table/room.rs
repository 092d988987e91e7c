//! One game among many: who may touch it when, and how those who wait on it hear of a change.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, timeout_at};

use super::card::Card;
use super::refusal::Reply;
use super::sitting::Sitting;
use super::state::{Position, State};

/// A page that has had no news for this long is answered anyway, before a proxy gives up on it.
const PATIENCE: Duration = Duration::from_secs(25);

pub struct Room {
    /// As it was when the room was made. Its id and its links never change.
    pub card: Card,
    path: PathBuf,
    /// First come, first served, so that bots cannot keep people out.
    sitting: Arc<Mutex<Option<Sitting>>>,
    changed: watch::Sender<()>,
    is_running: AtomicBool,
}

impl Room {
    pub fn new(card: Card, path: PathBuf) -> Arc<Self> {
        let (sitting, changed) = (Arc::default(), watch::Sender::new(()));
        Arc::new(Self { card, path, sitting, changed, is_running: AtomicBool::new(false) })
    }

    /// Has the game to itself for a while, and opens its save if this is the first time.
    pub async fn visit<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Sitting) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let (mut held, room) = (self.sitting.clone().lock_owned().await, self.clone());
        super::aside(move || {
            let sitting = match &mut *held {
                Some(sitting) => sitting,
                closed => closed.insert(Sitting::open(room.card.clone(), room.path.clone())?),
            };
            let before = sitting.revision();
            let outcome = work(sitting);
            if sitting.revision() != before {
                room.changed.send_replace(());
            }
            if sitting.can_advance() && !room.is_running.swap(true, Ordering::SeqCst) {
                room.run();
            }
            outcome
        })
        .await
    }

    /// Lets the game go on until it needs a person.
    fn run(self: Arc<Self>) {
        tokio::spawn(async move {
            let turn = |room: Arc<Self>| {
                move |sitting: &mut Sitting| {
                    sitting.advance();
                    room.is_running.store(sitting.can_advance(), Ordering::SeqCst);
                    Ok(sitting.can_advance())
                }
            };
            while self.visit(turn(self.clone())).await.unwrap_or(false) {}
        });
    }

    /// A seat's state, once it differs from what the page has. A change that the seat cannot see is no news.
    pub async fn news(self: &Arc<Self>, seat: usize, position: Position) -> Reply<State> {
        let (mut changed, deadline) = (self.changed.subscribe(), Instant::now() + PATIENCE);
        loop {
            let state = self.visit(move |sitting| Ok(State::of(sitting, seat, position))).await?;
            if Some(state.version) != position.version || timeout_at(deadline, changed.changed()).await.is_err() {
                return Ok(state);
            }
        }
    }
}
