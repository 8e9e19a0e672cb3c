use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::{Result, bail};

use crate::output::{say, tell};
use crate::remote::{Account, Address, Client, Logins, ServerArgs};

const LONGEST_TOKEN: u64 = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The arena's address
    #[arg(value_name = "URL", env = "FUELPIT_SERVER")]
    server: String,
    /// An API token from your account page; other users of this machine can see it here [default: read it from stdin]
    // Not from `FUELPIT_TOKEN`, which may be another arena's.
    #[arg(long)]
    token: Option<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (server, mut logins) = (Address::parse(&self.server)?, Logins::load()?);
        if server.is_exposed() {
            tell(format_args!("warning: {server} is not encrypted, so others may be able to read your token"));
        }
        let token = self.token.filter(|token| !token.is_empty()).map_or_else(|| ask_for_token(&server), Ok)?;
        let client = Client::new(server.clone(), &token, format!("make one at {server}/account, and paste all of it"))?;
        let Account { name, .. } = client.get("/me", &[])?;
        logins.add(&server, client.token().to_owned());
        logins.save()?;
        Ok(say(format_args!("logged in to {server} as {name}"))?)
    }
}

fn ask_for_token(server: &Address) -> io::Result<String> {
    if io::stdin().is_terminal() {
        tell(format_args!("Paste an API token from {server}/account, and press Enter. It will not show."));
        let mut terminals = [console::Term::stderr(), console::Term::stdout()].into_iter();
        if let Some(terminal) = terminals.find(console::Term::is_term) {
            return terminal.read_secure_line();
        }
    }
    // The last line, since `admin add-user` prints the token there.
    let lines = io::stdin().lock().take(LONGEST_TOKEN).lines().map_while(Result::ok);
    Ok(lines.filter(|line| !line.trim().is_empty()).last().unwrap_or_default())
}

pub(crate) fn log_out(server: &ServerArgs) -> Result<()> {
    let (server, mut logins) = (server.address()?, Logins::load()?);
    if !logins.remove(&server) {
        bail!("you are not logged in to {server}, so there is no token to forget");
    }
    logins.save()?;
    Ok(say(format_args!("forgot the token for {server}; to revoke it too, go to {server}/account"))?)
}
