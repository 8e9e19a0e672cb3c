//! Argon2id, off the async threads.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

use crate::app::App;
use crate::name::Name;
use crate::problem::{Problem, Result};
use crate::store::{CredentialKind, User};

/// Checks and hashes a new password.
pub(crate) async fn hash(app: &App, password: String) -> Result<String> {
    if !(8..=256).contains(&password.chars().count()) {
        return Err(Problem::invalid("a password must have from 8 to 256 characters"));
    }
    let hash = move || Argon2::default().hash_password(password.as_bytes()).map_err(Problem::internal);
    Ok(app.password_hashes.run(hash).await?.to_string())
}

/// The account that these belong to. One of its API tokens will do, as one from `admin add-user` has nothing else.
pub(crate) async fn holder(app: &App, name: &str, password: String) -> Result<Option<User>> {
    let Ok(name) = name.parse::<Name>() else { return Ok(None) };
    let holder = app.store.holder_of(CredentialKind::Token, password.trim()).await?;
    if let Some(user) = holder.filter(|user| user.name.parse().is_ok_and(|known: Name| known.key() == name.key())) {
        return Ok(Some(user));
    }
    let Some((user, hash)) = app.store.user_with_password(&name).await? else { return Ok(None) };
    let verify = move || {
        let hash = PasswordHash::new(&hash).map_err(Problem::internal)?;
        Ok(Argon2::default().verify_password(password.as_bytes(), &hash).is_ok().then_some(user))
    };
    app.password_hashes.run(verify).await
}
