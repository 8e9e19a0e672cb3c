//! The data of a match: what bots, painters and the protocol read. The rules that change it are in `rules`.

mod archer;
mod arrow;
mod body;
mod entity;
mod kind;
mod loot;
mod terms;
mod view;

pub use archer::{Archer, ArcherState, Quiver, Timers};
pub use arrow::{Arrow, ArrowState, ArrowType};
pub use body::{Body, Id};
pub use entity::{Entity, Route, State, SubType, Variant};
pub use kind::{Family, Kind};
pub use loot::{ChestType, ItemType};
pub use terms::{Briefing, Color, Costume, Look, Mode, Team, Terms};
pub use view::{Orbs, Phase, Player, RoundEnd, View, Wave};
