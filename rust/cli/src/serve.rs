//! `weald serve`.

use crate::failure::{Unfinished, bad_input};
use crate::interrupt;
use crate::source::Source;
use crate::text::{print, remark};
use anyhow::Result;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use weald_net::server::{Config, Server};

#[derive(clap::Args)]
pub struct Options {
    /// The SQLite file that keeps the world; it is made if it is missing
    #[arg(long, value_name = "FILE")]
    store: PathBuf,
    /// An address and port, or only a port on loopback; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// Also serve this web export
    #[arg(long, value_name = "FOLDER")]
    web: Option<PathBuf>,
    /// Turn away viewers beyond this many
    #[arg(long, value_name = "N", default_value_t = Config::MOST_VIEWERS)]
    max_viewers: usize,
    #[command(flatten)]
    source: Source,
}

pub fn command(options: &Options) -> Result<()> {
    let mut config = Config::new(options.listen, options.store.clone());
    (config.web, config.most_viewers, config.log) = (options.web.clone(), options.max_viewers, remark);
    let world = options.source.open()?;
    config.chosen = options.source.chosen_keys(world.founding_settings())?;
    let stop = interrupt::catch()?;
    let server = Server::start(world, &config).map_err(bad_input)?;
    print(&format!("serving http://{}/\n", server.address()))?;
    match server.run_until(|| stop.load(Ordering::Relaxed)) {
        Ok(tick) => Err(Unfinished::Interrupted(format!(
            "stopped at tick {tick}, which {} holds; the same command carries on",
            options.store.display()
        ))
        .into()),
        Err(error) if error.is_over_limit() => Err(Unfinished::OverLimit(error.to_string()).into()),
        Err(error) => Err(error.into()),
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let on_loopback = text.parse().ok().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    let named = || text.to_socket_addrs().ok()?.next();
    on_loopback.or_else(named).ok_or_else(|| "expected an address such as 127.0.0.1:8080".to_owned())
}
