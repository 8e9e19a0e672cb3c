//! Miners, rules version 1: its messages and orders, and path-finding. `docs/games/miners.md` has the rules.

mod heap;
mod path;
mod reservations;

pub use fuelpit_miners::{
    BaseStats, Between, Briefing, Building, Deposit, DepositSettings, Direction, Grid, Id, Kind, LengthSettings,
    MapSettings, Miners, Order, Player, Pos, Resource, Settings, Ship, ShipStats, Site, SiteStats, StartSettings,
    Stock, TurretStats, View, Weapon, Work,
};
pub use path::{Maze, Trip, distances, maze, shortest_path, space_time_astar};
pub use reservations::Reservations;
