//! Runs what games do by themselves, and tells those who wait of each change.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{Notify, Semaphore, mpsc, watch};

use super::{BOT_THREADS, aside, now, webhooks};
use crate::session::{Post, Service, Stored, Surroundings, Work};

/// A game's bots have a thread for about this long at a time.
const SLICE: Duration = Duration::from_millis(25);
const SWEEP_EVERY: Duration = Duration::from_secs(10);
/// A webhook that has this many messages waiting gets no more.
const BACKLOG: usize = 8;

pub struct Games {
    pub service: Service,
    feeds: Mutex<HashMap<String, Arc<Feed>>>,
    bot_threads: Semaphore,
}

/// One game's signals.
struct Feed {
    news: watch::Sender<()>,
    work: Notify,
    posts: mpsc::Sender<Post>,
}

/// Passes on what the service asks for, from any thread: a game, and perhaps a message for its webhook.
struct Relay(mpsc::UnboundedSender<(String, Option<Post>)>);

impl Surroundings for Relay {
    fn random(&self) -> u128 {
        rand::random()
    }

    fn wake(&self, game: &str) {
        let _ = self.0.send((game.to_owned(), None));
    }

    fn post(&self, game: &str, post: Post) {
        let _ = self.0.send((game.to_owned(), Some(post)));
    }
}

impl Games {
    /// Also gives the service's warnings.
    pub fn start(
        service: impl FnOnce(Arc<dyn Surroundings>) -> Stored<(Service, Vec<String>)>,
    ) -> Stored<(Arc<Self>, Vec<String>)> {
        let (sender, mut asked) = mpsc::unbounded_channel();
        let (service, warnings) = service(Arc::new(Relay(sender)))?;
        let games = Arc::new(Self { service, feeds: Mutex::default(), bot_threads: Semaphore::new(BOT_THREADS) });
        let relayed = games.clone();
        tokio::spawn(async move {
            while let Some((game, post)) = asked.recv().await {
                let feed = relayed.feed(&game);
                match post {
                    Some(post) => _ = feed.posts.try_send(post),
                    None => {
                        feed.news.send_replace(());
                        feed.work.notify_one();
                    }
                }
            }
        });
        tokio::spawn(games.clone().sweep());
        Ok((games, warnings))
    }

    /// Changes whenever the game may have.
    pub fn news(self: &Arc<Self>, game: &str) -> watch::Receiver<()> {
        self.feed(game).news.subscribe()
    }

    fn feed(self: &Arc<Self>, game: &str) -> Arc<Feed> {
        let start = || {
            let (posts, backlog) = mpsc::channel(BACKLOG);
            let feed = Arc::new(Feed { news: watch::Sender::new(()), work: Notify::new(), posts });
            tokio::spawn(self.clone().run(game.to_owned(), feed.clone()));
            tokio::spawn(self.clone().send_posts(game.to_owned(), backlog));
            feed
        };
        let mut feeds = self.feeds.lock().unwrap_or_else(PoisonError::into_inner);
        feeds.entry(game.to_owned()).or_insert_with(start).clone()
    }

    async fn run(self: Arc<Self>, game: String, feed: Arc<Feed>) {
        let mut work = Work::Done;
        loop {
            match work {
                Work::Now => {}
                Work::At(time) => {
                    _ = tokio::time::timeout(Duration::from_millis(time.saturating_sub(now())), feed.work.notified())
                        .await
                }
                Work::Done => feed.work.notified().await,
            }
            let _thread = self.bot_threads.acquire().await;
            let (games, game, feed) = (self.clone(), game.clone(), feed.clone());
            work = aside(move || games.work_a_while(&game, &feed)).await.unwrap_or(Work::Done);
        }
    }

    fn work_a_while(&self, game: &str, feed: &Feed) -> Work {
        let start = Instant::now();
        loop {
            let work = self.service.work(game, now);
            feed.news.send_replace(());
            if work != Work::Now || start.elapsed() > SLICE {
                return work;
            }
        }
    }

    /// One at a time, so that they arrive in order and a webhook that hangs holds up only its own game's.
    async fn send_posts(self: Arc<Self>, game: String, mut backlog: mpsc::Receiver<Post>) {
        while let Some(post) = backlog.recv().await {
            self.service.posted(&game, webhooks::deliver(post).await.err());
        }
    }

    async fn sweep(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SWEEP_EVERY).await;
            let games = self.clone();
            let _ = aside(move || games.service.sweep(now())).await;
        }
    }
}
