//! Checks passwords, within the limits on guessing and off the async threads.

use std::ops::RangeInclusive;

use crate::app::App;
use crate::client::Client;
use crate::hashing;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::rate::Action;
use crate::store::{CredentialKind, User};

const CHARACTERS: RangeInclusive<usize> = 8..=256;

/// Checks and hashes a new password, which counts as one `action` of the client's.
pub(crate) async fn hash(app: &App, client: &Client, action: Action, password: String) -> Result<String> {
    if !CHARACTERS.contains(&password.chars().count()) {
        return Err(Problem::invalid("a password must have from 8 to 256 characters"));
    }
    app.rates.charge_address(action, client)?;
    let hash = move || hashing::hash(&password).map_err(Problem::internal);
    let _turn = app.turns.to_hash(client).await;
    app.password_hashes.run(hash).await
}

/// The account that these belong to. One of its API tokens will do, as one from `admin add-user` has nothing else.
pub(crate) async fn holder(app: &App, client: &Client, name: &str, password: String) -> Result<Option<User>> {
    let Ok(name) = name.parse::<Name>() else { return Ok(None) };
    app.rates.charge_password(&name, client)?;
    let holder = check(app, client, &name, password).await?;
    Ok(holder.inspect(|_| app.rates.forgive_passwords(&name, client)))
}

async fn check(app: &App, client: &Client, name: &Name, password: String) -> Result<Option<User>> {
    if !CHARACTERS.contains(&password.chars().count()) {
        return Ok(None);
    }
    let holder = app.store.holder_of(CredentialKind::Token, password.trim()).await?;
    if let Some(user) = holder.filter(|user| user.name.parse().is_ok_and(|known: Name| known.key() == name.key())) {
        return Ok(Some(user));
    }
    let Some((user, hash)) = app.store.user_with_password(name).await? else { return Ok(None) };
    let verify = move || Ok(hashing::verify(&password, &hash).map_err(Problem::internal)?.then_some(user));
    let _turn = app.turns.to_hash(client).await;
    app.password_hashes.run(verify).await
}
