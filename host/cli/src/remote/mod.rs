//! Talks to an arena's server. All that comes back is a stranger's text.

mod address;
mod client;
mod lists;
mod logins;

use anyhow::{Result, bail};
use serde::Deserialize;

pub(crate) use self::address::Address;
pub(crate) use self::client::{Client, Refusal, token_in};
pub(crate) use self::lists::Filter;
pub(crate) use self::logins::Logins;
use crate::wrong_call;

const TOKEN_VARIABLE: &str = "FUELPIT_TOKEN";

#[derive(clap::Args)]
pub(crate) struct ServerArgs {
    /// The arena's address [default: that of your last login]
    #[arg(long, value_name = "URL", env = "FUELPIT_SERVER")]
    server: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Account {
    pub(crate) id: i64,
    pub(crate) name: String,
}

impl ServerArgs {
    pub(crate) fn address(&self) -> Result<Address> {
        match self.server.as_deref().filter(|server| !server.is_empty()) {
            Some(server) => Address::parse(server),
            None => Address::parse(Logins::load()?.server().ok_or_else(|| {
                wrong_call("no server is chosen; run `fuelpit login URL` first, or pass --server URL")
            })?),
        }
    }

    /// Nothing is sent yet.
    pub(crate) fn client(&self) -> Result<Client> {
        let server = self.address()?;
        if let Some(token) = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.is_empty()) {
            let advice = format!("set {TOKEN_VARIABLE} to one from {server}/account, or unset it");
            return Client::new(server, &token, advice);
        }
        let logins = Logins::load()?;
        let Some(token) = logins.token(&server) else {
            bail!("you are not logged in to {server}; run `fuelpit login {server}`");
        };
        let advice = format!("run `fuelpit login {server}` with a new one");
        Client::new(server, token, advice)
    }
}
