use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fuelpit_cell::{Cells, Limits};
use fuelpit_python::Python;
use fuelpit_server::{Arena, LiveLimits};

use crate::hosting::HostingArgs;
use crate::setup::{self, DataFolder};
use crate::{lan, output, python};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// HOST:PORT, or a port on this machine alone [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Let the other machines on this network in, and print the address for them with a QR code
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    data: DataFolder,
    /// How many matches to play at a time; 0 only queues them [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1024))]
    workers: Option<u16>,
    /// How many games people may play by hand at a time, each in a process of its own
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(..=256))]
    live_games: u16,
    /// How long such a game waits for a person to move, or to take a seat
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=86_400))]
    live_idle: u32,
    #[command(flatten)]
    hosting: HostingArgs,
    /// The CPU time after which a match is given up
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().cpu_time.as_secs() as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    match_seconds: u32,
    /// Refuse to start unless bots run under rlimits, Landlock and seccomp
    #[arg(long)]
    require_confinement: bool,
    /// Do not fill a new arena's home page with matches between house bots
    #[arg(long)]
    no_house_matches: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
        let runtime = tokio::runtime::Runtime::new()?;
        let served = runtime.block_on(self.serve());
        // A compilation may have a minute left, and nobody is waiting for it.
        runtime.shutdown_background();
        served
    }

    fn address(&self) -> String {
        let listen = self.listen.as_deref().unwrap_or("8080");
        if self.lan && listen.parse::<u16>().is_ok() { format!("0.0.0.0:{listen}") } else { listen.to_owned() }
    }

    async fn serve(self) -> Result<()> {
        let stop = setup::stop_signal()?;
        let (listener, address) = setup::listen(&self.address()).await?;
        let lan_addresses = if self.lan { lan::addresses(address) } else { Vec::new() };
        let data = self.data.path()?;
        let hosting = self.hosting.prepare(lan_addresses.first().cloned());
        let public_url = hosting.public_url.clone();
        let workers =
            self.workers.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        let sandbox = setup::sandbox()?;
        let needs_python = !Python::is_cached(&sandbox);
        let cells = Cells::new(fuelpit_cell::Options {
            program: setup::this_program()?,
            argument: setup::CELL_COMMAND,
            sandbox,
            prepare_python: python::prepare_in_child,
            limits: Limits { cpu_time: Duration::from_secs(self.match_seconds.into()), ..Limits::default() },
            // One for uploads.
            spare_cells: workers + 1,
        });
        let live = LiveLimits { games: self.live_games.into(), idle: Duration::from_secs(self.live_idle.into()) };
        let arena = Arena::open(&data, cells, hosting, live)
            .await
            .with_context(|| format!("cannot open {}", data.display()))?;
        let confinement = arena.confinement();
        ensure!(confinement.is_complete() || !self.require_confinement, "confinement is required, but {confinement}");
        if !self.no_house_matches {
            arena.queue_house_matches().await?;
        }

        output::tell(format_args!("{confinement}"));
        output::tell(format_args!("keeping data in {}", data.display()));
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
        if needs_python {
            std::thread::spawn(python::prepare_in_child);
        }
        arena.serve(listener, workers, stop).await;
        Ok(())
    }
}
