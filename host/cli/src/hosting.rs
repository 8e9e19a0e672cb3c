//! The options of `serve` that say how it meets the network.

use std::time::Duration;

use clap::value_parser;
use fuelpit_server::{Hosting, Network, PublicUrl};

/// For the database, stored files, pipes to child processes, and connections that are being refused.
#[cfg(unix)]
const OTHER_FILES: u64 = 512;

#[derive(clap::Args)]
#[command(next_help_heading = "Hosting")]
pub(crate) struct HostingArgs {
    /// The address at which people reach this server through a proxy, such as https://arena.example.org
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Believe X-Forwarded-For and X-Forwarded-Proto from this IP address or range; may be repeated
    #[arg(long, value_name = "IP", value_delimiter = ',')]
    trusted_proxy: Vec<Network>,
    /// How many people may share one address; the limits on an address grow with it
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), default_value_t = Hosting::default().people_per_address)]
    people_per_address: u16,
    /// How many connections may be open at a time
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000), default_value_t = Hosting::default().max_connections)]
    max_connections: u32,
    /// How long a client may keep the server waiting
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=3600), default_value_t = Hosting::default().client_timeout.as_secs())]
    client_timeout: u64,
}

impl HostingArgs {
    /// Also lets this process open as many files as its connections need.
    pub(crate) fn prepare(self, lan_address: Option<String>) -> Hosting {
        Hosting {
            lan_address,
            public_url: self.public_url,
            trusted_proxies: self.trusted_proxy,
            people_per_address: self.people_per_address,
            max_connections: make_room(self.max_connections),
            client_timeout: Duration::from_secs(self.client_timeout),
        }
    }
}

/// Returns how many there is room for. A process that has run out of files cannot even open its database.
#[cfg(unix)]
fn make_room(connections: u32) -> u32 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let wanted = u64::from(connections) + OTHER_FILES;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let mut files = current.unwrap_or(u64::MAX);
    let raised = wanted.min(maximum.unwrap_or(u64::MAX));
    if files < raised && setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum }).is_ok() {
        files = raised;
    }
    if files >= wanted {
        return connections;
    }
    let room = connections.min((files - OTHER_FILES.min(files / 2)) as u32);
    crate::output::tell(format_args!("taking at most {room} connections, as this process may open only {files} files"));
    room
}

#[cfg(not(unix))]
fn make_room(connections: u32) -> u32 {
    connections
}
