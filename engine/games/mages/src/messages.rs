use fuelpit_core::{FuelBudget, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Book, Mage, MageId, Stages, Stat};

/// What does not change. It comes before a bot declares its team, and again, with both teams, before its first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Briefing {
    /// Your index in `teams`.
    pub seat: Seat,
    /// The number of the last round.
    pub rounds: u32,
    /// The most mages in a team.
    pub team_size: u8,
    /// The points that each mage shares among its four stats.
    pub budget: u32,
    pub fuel: FuelBudget,
    pub book: Book,
    /// By seat, then slot. Both are empty until they have been declared.
    pub teams: [Vec<Mage>; 2],
}

/// Everything that changes in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// Your index in `teams`.
    pub seat: Seat,
    /// From 1, or 0 when you are to declare your team.
    pub round: u32,
    /// The slot of your mage whose move it is. There is none when you are to declare your team.
    pub slot: Option<u8>,
    /// The mages who move after it in this round, in order, unless they faint first.
    pub waiting: Vec<MageId>,
    /// By seat, then slot, with the fainted included.
    pub teams: [Vec<Status>; 2],
}

/// A mage's present health and effective stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Status {
    pub health: u32,
    pub attack: u32,
    pub defense: u32,
    pub speed: u32,
    pub stages: Stages,
}

/// The mages as they stand at one move. Both lists are by slot, with the fainted included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// The mage whose move it is. It is among the allies too.
    pub caster: Mage,
    pub allies: Vec<Mage>,
    pub enemies: Vec<Mage>,
}

impl Briefing {
    /// The briefing's mages, brought up to date by a view. `None` means that you are to declare your team.
    pub fn situation(&self, view: &View) -> Option<Situation> {
        let present =
            |(mage, status): (&Mage, &Status)| Mage { health: status.health, stages: status.stages, ..mage.clone() };
        let team = |seat: usize| Vec::from_iter(self.teams[seat].iter().zip(&view.teams[seat]).map(present));
        let (allies, enemies) = (team(view.seat.index()), team(1 - view.seat.index()));
        Some(Situation { caster: allies.get(usize::from(view.slot?))?.clone(), allies, enemies })
    }
}

impl Status {
    pub(crate) fn of(mage: &Mage) -> Self {
        let [attack, defense, speed] = Stat::ALL.map(|stat| mage.stat(stat));
        Self { health: mage.health, attack, defense, speed, stages: mage.stages }
    }
}
