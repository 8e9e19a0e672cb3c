use anyhow::{Context, Result};
use fuelpit_server::Arena;

use crate::setup::{self, DataFolder};
use crate::{output, python};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// HOST:PORT, or a port on this machine alone; 0.0.0.0:8080 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    data: DataFolder,
    /// How many matches to play at a time; 0 only queues them [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1024))]
    workers: Option<u16>,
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

    async fn serve(self) -> Result<()> {
        let stop = setup::stop_signal()?;
        let (listener, address) = setup::listen(&self.listen).await?;
        let data = self.data.path()?;
        let loader = setup::loader(python::with_progress())?;
        let needs_python = !loader.is_python_cached();
        let arena = Arena::open(&data, loader).await.with_context(|| format!("cannot open {}", data.display()))?;
        let workers =
            self.workers.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);

        output::tell(format_args!("keeping data in {}", data.display()));
        output::say(format_args!("listening on http://{address}"))?;
        if needs_python {
            // If this fails, the first Python bot tries again and reports why.
            drop(python::prepare_in_background());
        }
        arena.serve(listener, workers, stop).await;
        Ok(())
    }
}
