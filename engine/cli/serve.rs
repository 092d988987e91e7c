//! The arguments of `houserule serve`. The browser table, which builds on this folder, runs it.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use super::args::Changes;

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

    /// Write the host's link as JSON, for programs to read
    #[arg(long)]
    pub json: bool,
}
