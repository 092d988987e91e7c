//! `houserule serve`: opens the folder of games, and starts the server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use super::args::Changes;
use super::{Failure, Outcome, load, output};
use crate::disk::{self, GamesFolder};
use crate::protocol::lines::HostLink;
use crate::session::Setup;
use crate::shelf::{self, LoadFailure, Request};
use crate::source::printable;

#[derive(clap::Args)]
pub struct Args {
    /// The ruleset to offer first: a bundled id, or a folder
    pub ruleset: Option<String>,

    #[command(flatten)]
    pub changes: Changes,

    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7470)]
    pub port: u16,

    /// The address to listen on. With the default, only this machine can join
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    pub listen: IpAddr,

    /// Also answer to this host name, such as a proxy's
    #[arg(long = "allow-host", value_name = "NAME")]
    pub hosts: Vec<String>,

    /// Where games and their links are kept [default: houserule/games in your data folder]
    #[arg(long, value_name = "FOLDER")]
    pub games: Option<PathBuf>,

    /// Do not open the link in a browser
    #[arg(long)]
    pub no_open: bool,

    /// Write the host's link as JSON, for programs to read, and open no browser
    #[arg(long)]
    pub json: bool,
}

/// The server, which is another front end. It is given its address, its further names, and whom to tell once it listens.
pub type Server = fn(Setup, SocketAddr, &[String], &mut dyn FnMut(SocketAddr, Vec<String>)) -> Result<(), String>;

pub fn run(args: Args, server: Server) -> Outcome {
    // Huge pages speed up a short command, but make a server with many games hold more memory than it uses.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_thp_disable(true);
    let offered = offered(&args)?;
    let folder = args.games.clone().or_else(GamesFolder::usual);
    let folder = folder.ok_or_else(|| Failure::Usage("say where to keep games, with --games FOLDER".to_owned()))?;
    let (storage, key) = GamesFolder::open(folder.clone()).map_err(|error| Failure::Message(error.0))?;
    let mut announce = |mut address: SocketAddr, warnings: Vec<String>| {
        warnings.iter().for_each(|warning| output::note(format_args!("warning: {}", printable(warning))));
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
            output::note("For links that work elsewhere, put this machine's own address in the link below.");
        }
        let url = format!("http://{address}/#{key}");
        // The table is worth serving even if nobody reads this.
        if args.json {
            let _ = output::json(&HostLink { url });
            return;
        }
        let _ = output::line(format_args!("Open this link, and keep it to yourself:\n\n  {url}\n"));
        output::note(format_args!("Games are kept in {}. Ctrl-C stops, and loses nothing.", folder.display()));
        if !args.no_open {
            // Where there is no browser, the link above is all that is needed.
            let _ = open::that_detached(url);
        }
    };
    let setup = Setup { key, storage: Arc::new(storage), store: disk::desk(), offered };
    server(setup, (args.listen, args.port).into(), &args.hosts, &mut announce).map_err(Failure::Message)
}

/// Insists that what was named exists. Its mistakes are for the page to show.
fn offered(Args { ruleset, changes, json, .. }: &Args) -> Outcome<Request> {
    let request = Request {
        ruleset: ruleset.clone().unwrap_or_default(),
        mods: changes.mods.clone(),
        sets: changes.sets.clone(),
    };
    if ruleset.is_some() {
        shelf::recipe(disk::store(), &request).map_err(|why| load::report(&LoadFailure::Wrong(why), *json))?;
    } else if request != Request::default() {
        return Err(Failure::Usage("--mod and --set need a ruleset".to_owned()));
    }
    Ok(request)
}
