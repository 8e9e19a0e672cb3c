//! What a competition has to know about who plays with whom.

use fuelpit_core::settings::{self, Changes};
use fuelpit_core::{Game, SettingsError};

use crate::{Entry, Visitor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides {
    /// See [`Game::is_cooperative`].
    pub cooperative: bool,
    /// See [`Game::team_files`].
    pub team_files: Option<usize>,
}

impl Entry {
    pub fn sides(&self, changes: &Changes) -> Result<Sides, SettingsError> {
        struct Ask<'a>(&'a Changes);

        impl Visitor for Ask<'_> {
            type Output = Result<Sides, SettingsError>;

            fn visit<G: Game>(self) -> Self::Output {
                let settings = settings::resolve::<G>(self.0)?.game;
                Ok(Sides { cooperative: G::is_cooperative(&settings), team_files: G::team_files(&settings) })
            }
        }

        self.visit(Ask(changes))
    }
}
