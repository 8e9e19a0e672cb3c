use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Archer, Arrow, Death, Entity, Id, Team};

/// All that changes, but for the generator. It is the same for every seat, and each list is in ascending order of id.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// The ticks played in this match.
    pub tick: u32,
    /// From 1. Only versus has more than one.
    pub round: u32,
    /// The ticks played in this round since its intro.
    pub clock: u32,
    pub phase: Phase,
    pub next_id: Id,
    /// By seat.
    pub players: Vec<Player>,
    pub archers: Vec<Archer>,
    pub arrows: Vec<Arrow>,
    pub entities: Vec<Entity>,
    pub orbs: Orbs,
    /// Only in a quest.
    pub wave: Option<Wave>,
    /// Those of the last tick.
    pub deaths: Vec<Death>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The archers are frozen for this many more ticks.
    Intro(u8),
    #[default]
    Playing,
    /// At most one side lives, and the round goes on for this many more ticks.
    Closing(u8),
    /// A round's last view. The next tick only starts another round, or ends the match.
    Ended(RoundEnd),
    Over,
}

/// A side is named by its lowest seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoundEnd {
    /// The side that survived. In a quest, 0 if it was won.
    pub scorer: Option<u8>,
    /// The side that has now won the match.
    pub winner: Option<u8>,
    /// No round follows.
    pub last: bool,
}

/// A seat's standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Player {
    pub team: Team,
    /// Versus: its side's rounds. Quest: the party's points. Sandbox: its kills.
    pub score: u32,
    /// Of opponents and enemies.
    pub kills: u32,
    /// In a quest, the present one included.
    pub lives: u8,
    /// In a quest, the ticks until a dead player returns.
    pub respawn_in: u8,
}

/// The ticks left of each orb's effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Orbs {
    pub dark: u16,
    pub time: u16,
    pub space: u16,
}

/// How far a quest has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Wave {
    /// From 1.
    pub number: u32,
    /// The number of the last one.
    pub last: u32,
    /// The ticks since it began.
    pub clock: u32,
    /// The enemies still to come, the boss included.
    pub waiting: u32,
    /// The ticks until the next of them may come.
    pub release_in: u32,
    /// Once it is cleared, the ticks until the next wave.
    pub rest: u32,
}

impl Clone for View {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.clone_from(self);
        clone
    }

    /// Reuses this view's lists, which the derived one would not.
    fn clone_from(&mut self, source: &Self) {
        let Self { tick, round, clock, phase, next_id, players, archers, arrows, entities, orbs, wave, deaths } =
            source;
        (self.tick, self.round, self.clock) = (*tick, *round, *clock);
        (self.phase, self.next_id, self.orbs, self.wave) = (*phase, *next_id, *orbs, *wave);
        self.players.clone_from(players);
        self.archers.clone_from(archers);
        self.arrows.clone_from(arrows);
        self.entities.clone_from(entities);
        self.deaths.clone_from(deaths);
    }
}

impl View {
    /// A player's archer, while it lives.
    pub fn archer(&self, player: u8) -> Option<&Archer> {
        self.archers.iter().find(|archer| archer.player == Some(player))
    }

    pub fn entity(&self, id: Id) -> Option<&Entity> {
        self.entities.iter().find(|entity| entity.id == id)
    }

    /// The lowest seat of a player's team, or the player itself if it is neutral.
    pub fn side_of(&self, player: u8) -> u8 {
        let team =
            self.players.get(usize::from(player)).map(|player| player.team).filter(|&team| team != Team::Neutral);
        self.players.iter().position(|other| Some(other.team) == team).map_or(player, |seat| seat as u8)
    }
}
