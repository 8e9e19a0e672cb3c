use std::time::Duration;

use anyhow::Result;
use fuelpit_server::{Arena, ArenaOptions, LiveLimits, OpenError};

use crate::hosting::HostingArgs;
use crate::location::{self, LocationArgs};
use crate::service::{self, CellArgs};
use crate::{lan, output, setup};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// HOST:PORT, or a port on this machine alone [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Let the other machines on this network in, and print the address for them with a QR code
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    location: LocationArgs,
    /// Have `fuelpit worker`s play too, through NATS JetStream at nats://HOST:PORT
    #[arg(long, value_name = "URL", env = "FUELPIT_QUEUE", hide_env_values = true)]
    queue: Option<String>,
    /// How many in a hundred of their results to play again here
    #[arg(long, value_name = "PERCENT", default_value_t = 2.0, value_parser = percentage)]
    recheck: f64,
    /// How many matches this server plays at a time; 0 only queues them [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1024))]
    workers: Option<u16>,
    /// How many games people may play by hand at a time, each in a process of its own
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(..=256))]
    live_games: u16,
    /// How long such a game waits for a person to move, or to take a seat
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=86_400))]
    live_idle: u32,
    #[command(flatten)]
    cells: CellArgs,
    /// Do not fill a new arena's home page with matches between house bots
    #[arg(long)]
    no_house_matches: bool,
    #[command(flatten)]
    hosting: HostingArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        service::run_service(self.serve())
    }

    fn address(&self) -> String {
        let listen = self.listen.as_deref().unwrap_or("8080");
        if self.lan && listen.parse::<u16>().is_ok() { format!("0.0.0.0:{listen}") } else { listen.to_owned() }
    }

    async fn serve(self) -> Result<()> {
        let stop = setup::stop_signal()?;
        let (listener, address) = setup::listen(&self.address()).await?;
        let lan_addresses = if self.lan { lan::addresses(address) } else { Vec::new() };
        let (location, queue) = (self.location.location()?, location::url("--queue", self.queue)?);
        let hosting = self.hosting.prepare(lan_addresses.first().cloned());
        let public_url = hosting.public_url.clone();
        let threads = self.workers.unwrap_or_else(service::cores);
        let checkers = service::cores().div_ceil(2);
        // One for uploads. Checking workers' results takes up to three for each checker.
        let cells = self.cells.cells(threads + 1 + if queue.is_some() { 3 * checkers } else { 0 })?;
        let live = LiveLimits { games: self.live_games.into(), idle: Duration::from_secs(self.live_idle.into()) };
        let (place, recheck_share) = (location.to_string(), self.recheck / 100.0);
        let options = ArenaOptions { location, hosting, live, threads, queue, recheck_share, checkers };
        let arena = Arena::open(options, cells).await.map_err(|error| match error {
            OpenError::Store(error) => anyhow::Error::from(error).context(format!("cannot open {place}")),
            OpenError::Broker(error) => error.into(),
        })?;
        self.cells.announce(arena.confinement())?;
        if !self.no_house_matches {
            arena.queue_house_matches().await?;
        }

        output::tell(format_args!("keeping data in {place}"));
        let mut greeting = format!("listening on http://{address}");
        if self.lan {
            greeting += &format!("\n{}", lan::directions(&lan_addresses));
        }
        if let Some(path) = arena.first_admin_link() {
            let origin = match public_url {
                Some(url) => url.to_string(),
                None if address.ip().is_unspecified() => format!("http://localhost:{}", address.port()),
                None => format!("http://{address}"),
            };
            greeting += &format!(
                "\n\nThis arena has no admin yet. To become it, open this link, which works once:\n{origin}{path}"
            );
        }
        // In one write, since a program that starts us may close the pipe after the first line.
        output::say(greeting)?;
        service::prepare_python_in_background();
        arena.serve(listener, stop).await;
        Ok(())
    }
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("it must be a number from 0 to 100")
}
