//! `run --watch`: plays again on each save, and keeps a viewer showing the latest match.

mod changes;

use std::path::PathBuf;

use anyhow::Result;
use fuelpit_core::replay::Replay;
use fuelpit_server::Showing;
use tokio::sync::watch;

use self::changes::Sources;
use crate::{WrongCall, interrupt, output, setup};

#[derive(clap::Args)]
pub(crate) struct WatchArgs {
    /// Play again, with the same seed, whenever a bot or a setting's file is saved, and show it in the browser
    #[arg(long = "watch")]
    pub(crate) is_on: bool,
    /// Where --watch serves the viewer; port 0 means any free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", requires = "is_on")]
    listen: String,
    /// Print the viewer's address, but do not open a browser
    #[arg(long, requires = "is_on")]
    no_open: bool,
}

impl WatchArgs {
    /// Goes on until Ctrl-C. `play` gives `None` if that has stopped it, and it may write to `outputs`.
    pub(crate) fn run(
        &self,
        inputs: Vec<PathBuf>,
        outputs: &[PathBuf],
        prints_json: bool,
        mut play: impl FnMut() -> Result<Option<Replay>>,
    ) -> Result<()> {
        interrupt::listen()?;
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let (listener, address) = runtime.block_on(setup::listen(&self.listen))?;
        let (page, shown) = watch::channel(Showing::default());
        runtime.spawn(fuelpit_server::serve_changing_replay(listener, shown));
        let greeting = format!("listening on http://{address}");
        if prints_json {
            output::tell(greeting);
        } else {
            output::say(greeting)?;
        }

        let (mut sources, mut should_open) = (Sources::new(inputs, outputs), !self.no_open);
        for round in 0.. {
            match play() {
                Ok(Some(replay)) => {
                    let names: Vec<&str> = replay.header.seats.iter().map(|seat| &*seat.result.name).collect();
                    page.send_modify(|page| page.show(names.join(" v "), replay.to_bytes()));
                    if std::mem::take(&mut should_open) {
                        let _ = open::that_detached(format!("http://{address}"));
                    }
                }
                _ if interrupt::has_come() => break,
                // No save can mend a wrong call, a path that never existed or a closed pipe.
                Err(error) if round == 0 && (error.is::<WrongCall>() || sources.is_any_missing()) => return Err(error),
                Err(error) if output::is_closed(&error) => break,
                Err(error) => {
                    output::tell(format_args!("error: {error:#}"));
                    page.send_modify(|page| page.problem = Some(format!("{error:#}")));
                }
                Ok(None) => {}
            }
            output::tell("\nWatching for changes. Press Ctrl-C to stop.");
            if !sources.await_change() {
                break;
            }
        }
        Ok(())
    }
}
