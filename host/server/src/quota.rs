//! What one account may use. Admins have no quotas.

use std::time::Duration;

use axum::http::StatusCode;
use fuelpit_catalog::{Demand, Entry};
use fuelpit_core::FuelBudget;
use fuelpit_core::settings::Changes;
use fuelpit_core::text::{abbreviated, grouped};

use crate::access::forbidden;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{User, Window};

const MOST_TOKENS: u32 = 100;
/// How many times its default any one fuel setting may be.
const FUEL_HEADROOM: u64 = 10;
/// It leaves room for every game's defaults, with any number of seats.
const MOST_DEMAND: Demand = Demand { turns: 500_000, fuel: 5_000_000_000_000 };

pub(crate) async fn check_upload(app: &App, user: &User, bytes: usize) -> Result<()> {
    let (policy, usage) = (app.store.policy().await?, app.store.usage(user).await?);
    let limit = match (usage.bots, usage.bot_bytes + bytes as i64) {
        _ if user.admin => return Ok(()),
        (bots, _) if bots >= policy.max_bots.into() => format!("{} uploads", policy.max_bots),
        (_, bytes) if bytes > i64::from(policy.max_bot_mib) << 20 => format!("{} MiB of uploads", policy.max_bot_mib),
        _ => return Ok(()),
    };
    Err(forbidden(format!("an account may have at most {limit}; ask an admin for more")))
}

pub(crate) async fn check_match_bytes(app: &App, user: &User) -> Result<()> {
    let policy = app.store.policy().await?;
    let has_room = user.admin || app.store.match_bytes(user.id).await? < policy.max_match_bytes();
    has_room.then_some(()).ok_or_else(|| forbidden(policy.too_many_match_bytes()))
}

pub(crate) async fn check_match(app: &App, user: &User) -> Result<()> {
    check_match_bytes(app, user).await?;
    let limit = app.store.policy().await?.max_waiting_matches;
    if !user.admin && app.store.usage(user).await?.waiting_matches >= limit.into() {
        let detail = format!("an account may have at most {limit} matches waiting; try again when one has finished");
        Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, detail).retry_after(Duration::from_secs(10)))
    } else {
        Ok(())
    }
}

pub(crate) async fn check_token(app: &App, user: &User) -> Result<()> {
    if user.admin || app.store.tokens(user, Window::newest(MOST_TOKENS)).await?.len() < MOST_TOKENS as usize {
        return Ok(());
    }
    Err(forbidden(format!("an account may have at most {MOST_TOKENS} tokens; revoke one first")))
}

/// Keeps one match from holding a worker for long. `fuel` is what `Entry::check` made of the settings.
pub(crate) fn check_demand(
    user: &User,
    game: &Entry,
    settings: &Changes,
    seats: usize,
    fuel: &FuelBudget,
) -> Result<()> {
    if user.admin {
        return Ok(());
    }
    let refuse = |what: String| Err(Problem::invalid(format!("on this server, only an admin can {what}")));
    for ((key, asked), (_, usual)) in fuel.fields().into_iter().zip(game.fuel.fields()) {
        if asked > FUEL_HEADROOM * usual {
            return refuse(format!("set {key} above {}", grouped(FUEL_HEADROOM * usual)));
        }
    }
    let demand = game.demand(settings, seats).map_err(Problem::invalid)?;
    if demand.turns > MOST_DEMAND.turns {
        let [most, asked] = [MOST_DEMAND.turns, demand.turns].map(grouped);
        return refuse(format!("give a match's bots more than {most} turns in all, and this one could have {asked}"));
    } else if demand.fuel > MOST_DEMAND.fuel {
        let [most, asked] = [MOST_DEMAND.fuel, demand.fuel].map(abbreviated);
        return refuse(format!(
            "give a match more than {most} of fuel in all, and this one could use {asked}; shorten it, or lower fuel.turn"
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_games_defaults_are_allowed_with_any_number_of_seats() {
        for game in fuelpit_catalog::games() {
            for seats in game.seats.clone() {
                let demand = game.demand(&Changes::new(), seats).unwrap();
                assert!(
                    demand.turns <= MOST_DEMAND.turns && demand.fuel <= MOST_DEMAND.fuel,
                    "{}: {demand:?}",
                    game.rules
                );
            }
        }
    }
}
