//! What every part of the bot wants to know about this turn's position.

use fuelpit_sdk::miners::{
    Briefing, Building, Deposit, Direction, Grid, Kind, Maze, Player, Pos, Settings, Ship, View, maze,
};

use crate::route::Route;
use crate::temperament::Temperament;

/// How far beyond an enemy fighter's range a miner takes fright. Both fly at the same speed, so little is needed.
const FRIGHT_MARGIN: u32 = 2;
/// An enemy fighter this many steps from firing on a building of ours is an intruder.
const WARNING_STEPS: u32 = 5;
/// With fewer miners than this, we leave contested deposits to the enemy's.
const MINERS_TO_BRAWL: usize = 14;

pub(crate) struct Situation<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) temperament: &'a Temperament,
    pub(crate) turn: u32,
    pub(crate) me: &'a Player,
    pub(crate) enemy: &'a Player,
    pub(crate) deposits: &'a [Deposit],
    /// The enemy fighters that are closing in on our buildings.
    pub(crate) intruders: Vec<&'a Ship>,
    /// The order in which ties fall. It is mirrored for the other seat, so that both play alike.
    pub(crate) directions: [Direction; 4],
    pub(crate) maze: Maze,
    /// How many steps deep each tile lies in the reach of the enemy's heavy guns; 0 is safe.
    pub(crate) danger: Grid<u32>,
    /// The maze with the dangerous tiles blocked.
    pub(crate) safe_maze: Maze,
    pub(crate) to_base: Route,
    pub(crate) safely_to_base: Route,
    pub(crate) safely_to_deposit: Route,
    /// Straight over anything in the way.
    pub(crate) to_enemy_base: Route,
}

impl<'a> Situation<'a> {
    pub(crate) fn new(briefing: &'a Briefing, temperament: &'a Temperament, view: &'a View) -> Self {
        use Direction::{Down, Left, Right, Up};

        let (settings, me, enemy) = (&briefing.settings, view.me(), view.enemy());
        let maze = maze(briefing, view);
        let danger = danger(briefing, view);
        let mut safe_maze = maze.clone();
        maze.positions().filter(|&pos| danger[pos] > 0).for_each(|pos| safe_maze[pos] = 0);
        let bases = || me.bases().map(|base| base.pos);
        let is_intruding = |ship: &&Ship| me.buildings.iter().any(|building| is_closing_in(settings, ship, building));
        Self {
            settings,
            temperament,
            turn: view.turn,
            me,
            enemy,
            deposits: &view.deposits,
            intruders: enemy.fighters().filter(is_intruding).collect(),
            directions: if view.seat.index() == 0 { [Right, Up, Down, Left] } else { [Left, Up, Down, Right] },
            to_base: Route::new(&maze, bases()),
            safely_to_base: Route::new(&safe_maze, bases()),
            safely_to_deposit: Route::new(&safe_maze, view.deposits.iter().map(|deposit| deposit.pos)),
            to_enemy_base: Route::new(
                &Maze::new(briefing.width, briefing.height, 1),
                enemy.bases().map(|base| base.pos),
            ),
            maze,
            danger,
            safe_maze,
        }
    }

    pub(crate) fn grid<T: Clone>(&self, fill: T) -> Grid<T> {
        Grid::new(self.maze.width(), self.maze.height(), fill)
    }

    /// Whether a ship could be on this tile, which may be off the board.
    pub(crate) fn is_passable(&self, pos: Pos) -> bool {
        self.maze.get(pos).is_some_and(|&room| room > 0)
    }

    pub(crate) fn is_our_building(&self, pos: Pos) -> bool {
        self.me.buildings.iter().any(|building| building.pos == pos)
    }

    pub(crate) fn is_in_base(&self, ship: &Ship) -> bool {
        self.to_base.steps(ship.pos) == 0
    }

    pub(crate) fn is_full(&self, miner: &Ship) -> bool {
        miner.cargo.len() >= self.settings.hold as usize
    }

    pub(crate) fn is_outnumbered(&self) -> bool {
        self.enemy.fighters().count() > self.me.fighters().count()
    }

    pub(crate) fn is_under_attack(&self, building: &Building) -> bool {
        self.intruders.iter().any(|ship| is_closing_in(self.settings, ship, building))
    }

    /// Our bases, from the nearest to the enemy's to the furthest.
    pub(crate) fn bases_by_exposure(&self) -> Vec<&'a Building> {
        let mut bases: Vec<_> = self.me.bases().collect();
        bases.sort_by_key(|base| self.to_enemy_base.steps(base.pos));
        bases
    }

    /// Breaks ties between tiles in the same way from either side of the map.
    pub(crate) fn mirrored(&self, pos: Pos) -> Pos {
        if self.directions[0] == Direction::Right { pos } else { Pos::new(-pos.x, pos.y) }
    }
}

fn is_closing_in(settings: &Settings, fighter: &Ship, building: &Building) -> bool {
    !fighter.docked && fighter.pos.distance(building.pos) <= settings.fighter.range + WARNING_STEPS
}

fn danger(briefing: &Briefing, view: &View) -> Grid<u32> {
    let (settings, enemy) = (&briefing.settings, view.enemy());
    // A miner in the open is a fair fight for one of ours, but a small fleet might never recover from it.
    let can_afford_losses = view.me().miners().count() >= MINERS_TO_BRAWL;
    let ships = enemy.ships.iter().filter_map(|ship| match (ship.kind, ship.docked) {
        (Kind::Fighter, false) => Some((ship.pos, settings.fighter.range + FRIGHT_MARGIN)),
        (_, false) if can_afford_losses => None,
        (kind, _) => Some((ship.pos, settings.weapon(kind)?.range)),
    });
    let turrets =
        enemy.buildings.iter().filter_map(|building| Some((building.pos, settings.weapon(building.kind)?.range)));

    let mut danger = Grid::new(briefing.width, briefing.height, 0);
    for (gun, reach) in ships.chain(turrets) {
        for pos in danger.within(gun, reach) {
            danger[pos] = danger[pos].max(reach + 1 - gun.distance(pos));
        }
    }
    view.me().buildings.iter().for_each(|shelter| danger[shelter.pos] = 0);
    danger
}
