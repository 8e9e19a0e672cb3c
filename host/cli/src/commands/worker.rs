use anyhow::{Context, Result};
use fuelpit_server::{Worker, WorkerOptions};

use crate::remote::{Address, token_in};
use crate::service::{self, CellArgs};
use crate::{location, output, setup, wrong_call};

#[derive(clap::Args)]
#[command(after_help = "Its token comes from FUELPIT_TOKEN. Make one with: fuelpit admin add-user NAME --worker")]
pub(crate) struct Args {
    /// The arena's address; give each server's, if no load balancer is in front of them
    #[arg(long, value_name = "URL", env = "FUELPIT_SERVER", value_delimiter = ',', required = true)]
    server: Vec<String>,
    /// The NATS broker that the servers use, as nats://HOST:PORT
    #[arg(long, value_name = "URL", env = "FUELPIT_QUEUE", hide_env_values = true)]
    queue: String,
    /// How many matches to play at a time [default: one for each core]
    #[arg(long, visible_alias = "workers", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    cells: CellArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        service::run_service(self.work())
    }

    async fn work(self) -> Result<()> {
        let stop = setup::stop_signal()?;
        let servers = self.server.iter().map(|text| Address::parse(text)).collect::<Result<Vec<_>>>()?;
        let queue = location::url("--queue", Some(self.queue))?.ok_or_else(|| wrong_call("--queue is empty"))?;
        let Some(token) = token_in(&std::env::var("FUELPIT_TOKEN").unwrap_or_default()).map(str::to_owned) else {
            return Err(wrong_call("set FUELPIT_TOKEN to a token from `fuelpit admin add-user NAME --worker`"));
        };
        for server in servers.iter().filter(|server| server.is_exposed()) {
            output::tell(format_args!(
                "warning: {server} is plain HTTP, so others on the way can read the token and the bots"
            ));
        }

        let threads = self.threads.unwrap_or_else(service::cores);
        let cells = self.cells.cells(threads)?;
        self.cells.announce(cells.inspect(None).context("cannot run bots")?)?;
        let servers = Vec::from_iter(servers.iter().map(Address::to_string));
        let greeting =
            format!("working for {} on {}", servers.join(", "), output::counted(threads.into(), "thread", "threads"));
        let worker = Worker::join(WorkerOptions { servers, token, queue, threads }, cells).await?;
        output::say(greeting)?;
        service::prepare_python_in_background();
        Ok(worker.work(stop).await?)
    }
}
