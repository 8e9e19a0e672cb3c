use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, Result};
use clap::Parser;
use fuelpit_gateway::{Gateway, Options, Version};
use tokio::net::TcpListener;

use crate::{output, setup};

/// The program that the mod's client starts in the game folder, on every system.
const GAME_PROGRAM: &str = "TowerFall.exe";
/// A client never stops the gateway that it starts.
const IDLE_LIMIT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder that clients take for TowerFall's; it is created if need be
    dir: PathBuf,
    /// Do not serve, but put fuelpit in DIR as TowerFall.exe, for clients to start by themselves
    #[arg(long)]
    setup: bool,
    #[command(flatten)]
    serving: Serving,
}

#[derive(Parser)]
struct Serving {
    /// Save each match in this folder
    #[arg(long, value_name = "FOLDER", env = "FUELPIT_REPLAYS")]
    replays: Option<PathBuf>,
    /// Serve a page on which to watch, and to play the `human` slots, at HOST:PORT or a port on this machine alone
    #[arg(long, value_name = "ADDR", env = "FUELPIT_PAGE", num_args = 0..=1, default_missing_value = "8081")]
    page: Option<String>,
    /// The version that `init` names: 0.1.1, or 0.2.0 for clients of the towerfall-ai-rl fork
    #[arg(long, value_name = "VERSION", env = "FUELPIT_PROTOCOL_VERSION", default_value = Version::default().name())]
    protocol_version: Version,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        // Clients start the program from inside the folder, so a relative path would lead nowhere.
        let folder = fs::create_dir_all(&self.dir).and_then(|()| std::path::absolute(&self.dir));
        let folder = folder.with_context(|| format!("cannot create the folder {}", self.dir.display()))?;
        if !self.setup {
            return self.serving.serve(folder, None);
        }
        install(&folder)?;
        output::say(export("TOWERFALL_PATH", &folder.to_string_lossy())?)?;
        self.serving.export()
    }
}

pub(crate) fn is_started_as_game() -> bool {
    let program = env::args_os().next().map(PathBuf::from);
    program.is_some_and(|program| program.file_name().is_some_and(|name| name.eq_ignore_ascii_case(GAME_PROGRAM)))
}

/// Any arguments, such as `--aimod`, are meant for the real game, so the options come from the environment alone.
pub(crate) fn run_as_game() -> Result<()> {
    let folder = env::current_dir().context("cannot find the working directory")?;
    Serving::parse_from([GAME_PROGRAM]).serve(folder, Some(IDLE_LIMIT))
}

impl Serving {
    fn serve(self, game_folder: PathBuf, idle_limit: Option<Duration>) -> Result<()> {
        let Self { replays, page, protocol_version: version } = self;
        let report = Arc::new(|trouble: &str| output::tell(format_args!("fuelpit gateway: {trouble}")));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let stop = setup::stop_signal()?;
            let page = listen_for_page(page, idle_limit.is_none()).await?;
            let mut gateway = Gateway::open(Options { game_folder, replays, version, idle_limit, report }).await?;
            if let Some(listener) = page {
                tokio::spawn(fuelpit_server::serve_room(listener, gateway.open_room(), std::future::pending()));
            }
            // Only for a person who started it by hand. A client shares its output with the gateway.
            if idle_limit.is_none() && io::stderr().is_terminal() {
                output::tell(format_args!("waiting for clients on {}", gateway.address()));
            }
            gateway.serve(stop).await;
            Ok(())
        })
    }

    /// Prints what passes these options on to a gateway that a client starts.
    fn export(&self) -> Result<()> {
        if let Some(replays) = &self.replays {
            output::say(export("FUELPIT_REPLAYS", &std::path::absolute(replays)?.to_string_lossy())?)?;
        }
        if let Some(page) = &self.page {
            output::say(export("FUELPIT_PAGE", page)?)?;
        }
        if self.protocol_version != Version::default() {
            output::say(export("FUELPIT_PROTOCOL_VERSION", self.protocol_version.name())?)?;
        }
        Ok(())
    }
}

/// Clients may start several gateways with the same options, and need them all even if only one can have the page.
async fn listen_for_page(address: Option<String>, is_started_by_hand: bool) -> Result<Option<TcpListener>> {
    let Some(address) = address else { return Ok(None) };
    match setup::listen_as("--page", &address).await {
        Ok((listener, address)) => {
            output::say(format_args!("page on http://{address}"))?;
            Ok(Some(listener))
        }
        Err(error) if is_started_by_hand => Err(error),
        Err(error) => {
            output::tell(format_args!("fuelpit gateway: there is no page: {error}"));
            Ok(None)
        }
    }
}

/// Renames a copy into place, since a program that is running cannot be written to.
fn install(folder: &Path) -> Result<()> {
    let program = folder.join(GAME_PROGRAM);
    if folder.join("Content").is_dir() && program.exists() {
        anyhow::bail!("{} seems to hold the real TowerFall; choose another folder", folder.display());
    }
    let copy = || -> io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        io::copy(&mut fs::File::open(env::current_exe()?)?, &mut draft)?;
        #[cfg(unix)]
        draft.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        draft.persist(&program)?;
        Ok(())
    };
    copy().with_context(|| format!("cannot write {}", program.display()))
}

/// The line that sets a variable in this system's usual shell.
fn export(name: &str, value: &str) -> Result<String> {
    Ok(if cfg!(windows) {
        format!("$env:{name} = '{}'", value.replace('\'', "''"))
    } else {
        format!("export {name}={}", shlex::try_quote(value)?)
    })
}
