//! The facts that `access` decides by, and its rule for private competitions as lists need it.

use super::sql::{Query, query};
use super::{Store, StoreError, User};

/// Appends the condition that `column` is null, or names a competition that is public or that this viewer is in.
pub(super) fn push_visible(select: &mut Query, column: &'static str, viewer: Option<&User>) {
    if viewer.is_some_and(|user| user.admin) {
        select.push("TRUE");
        return;
    }
    let id = viewer.map(|user| user.id);
    select.push(format_args!("coalesce({column}, 0) IN (SELECT 0"));
    select.push(" UNION SELECT id FROM competitions WHERE join_code IS NULL OR organiser_id = ").push_bind(id);
    select.push(" UNION SELECT competition_id FROM members WHERE user_id = ").push_bind(id).push(")");
}

impl Store {
    /// The entrant that a user is part of in a competition.
    pub(crate) async fn entrant_of(&self, user_id: i64, competition_id: i64) -> Result<Option<i64>, StoreError> {
        let select = query("SELECT entrant_id FROM members WHERE user_id = $1 AND competition_id = $2");
        Ok(select.bind(user_id).bind(competition_id).optional(&self.database).await?)
    }

    /// Whether a bot was submitted to, or uploaded for, a competition that this user organises, or in which this user
    /// is on the bot's team.
    pub(crate) async fn is_bot_shared_with(&self, bot_id: i64, user_id: i64) -> Result<bool, StoreError> {
        let select = query(
            "SELECT EXISTS (
                 SELECT 1 FROM entrants JOIN competitions ON competitions.id = entrants.competition_id
                 WHERE entrants.id IN (
                     SELECT entrant_id FROM players WHERE bot_id = $1
                     UNION SELECT entrant_id FROM bots JOIN members
                         ON user_id = owner_id AND members.competition_id = bots.competition_id WHERE bots.id = $1)
                 AND (organiser_id = $2 OR entrants.id IN (SELECT entrant_id FROM members WHERE user_id = $2)))",
        );
        Ok(select.bind(bot_id).bind(user_id).one(&self.database).await?)
    }
}
