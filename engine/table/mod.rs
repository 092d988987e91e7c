//! The browser table: `houserule serve`, and the page that it serves.
//!
//! It knows no game. The server holds all state and has it on disk before it replies, so a page can always be
//! reloaded. What a seat's secret opens is made only from that seat's view, decision and events.

mod assets;
mod briefing;
mod card;
mod catalogue;
mod guard;
mod hall;
mod order;
mod playtest;
mod problems;
mod refusal;
mod room;
mod routes;
mod secret;
mod sitting;
mod state;

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;
use tokio::net::TcpListener;

use crate::cli::serve::Args;
use crate::cli::{Failure, Outcome, STACK_BYTES, output};
use catalogue::Catalogue;
use guard::Hosts;
use hall::Hall;

/// Each has a large stack, so there are few.
const RULE_THREADS: usize = 16;

/// Serves until the process is stopped.
pub fn serve(args: Args) -> Outcome {
    let catalogue = Catalogue::new(args.ruleset.clone(), args.changes.clone(), args.json)?;
    let folder = args.games.clone().or_else(usual_folder);
    let folder = folder.ok_or_else(|| Failure::Usage("say where to keep games, with --games FOLDER".to_owned()))?;
    let hall = Hall::open(folder, catalogue).map_err(|refusal| Failure::Message(refusal.message))?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(RULE_THREADS)
        .thread_stack_size(STACK_BYTES)
        .build();
    runtime.map_err(|error| Failure::Message(format!("cannot start: {error}")))?.block_on(listen(args, hall))
}

fn usual_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("houserule").join("games"))
}

async fn listen(args: Args, hall: Hall) -> Outcome {
    let cannot = |error| {
        let (address, port) = (args.listen, args.port);
        Failure::Message(format!("cannot listen on port {port} of {address}: {error}; try another --port or --listen"))
    };
    let listener = TcpListener::bind((args.listen, args.port)).await.map_err(cannot)?;
    let mut address = listener.local_addr().map_err(cannot)?;
    if address.ip().is_unspecified() {
        address.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
        output::note("For links that work elsewhere, put this machine's own address in the link below.");
    }
    let url = format!("http://{address}/#{}", hall.key());
    if args.json {
        output::json(&json!({ "url": url }))?;
    } else {
        output::line(format_args!("Open this link, and keep it to yourself:\n\n  {url}\n"))?;
        output::note(format_args!("Games are kept in {}. Ctrl-C stops, and loses nothing.", hall.folder().display()));
    }
    let hosts = Hosts { names: args.hosts.clone(), only_loopback: args.listen.is_loopback() };
    axum::serve(listener, routes::router(Arc::new(hall), hosts)).await.map_err(cannot)
}

/// Runs rules or touches files, away from the thread that answers requests.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> refusal::Reply<T> + Send + 'static) -> refusal::Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(refusal::Refusal::broken)?
}
