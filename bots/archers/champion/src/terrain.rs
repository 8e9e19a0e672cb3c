//! The level as cells, and the moves between them that an archer can count on.

use fuelpit_sdk::archers::{Archer, CELL, Entity, Grid, Kind, Rect, Vec2, View};

pub(crate) const CELLS: usize = (Grid::COLUMNS * Grid::ROWS) as usize;

/// The ticks that it takes to run across a cell, and to rise or fall through one.
const RUN: i32 = 6;
const RISE: i32 = 5;
const FALL: i32 = 4;
/// What a jump costs besides, so that it walks where it can.
const TAKE_OFF: i32 = 8;
const CLIMB: i32 = 24;

/// A place for an archer's feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..CELLS as u16).map(Self)
    }

    pub(crate) fn at(point: Vec2) -> Self {
        Self(0).shifted(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
    }

    pub(crate) fn shifted(self, right: i32, up: i32) -> Self {
        let (column, row) =
            ((self.column() + right).rem_euclid(Grid::COLUMNS), (self.row() + up).rem_euclid(Grid::ROWS));
        Self((row * Grid::COLUMNS + column) as u16)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// The middle of its lower edge.
    pub(crate) fn floor(self) -> Vec2 {
        Vec2::new(self.column() * CELL + CELL / 2, self.row() * CELL)
    }

    fn column(self) -> i32 {
        i32::from(self.0) % Grid::COLUMNS
    }

    fn row(self) -> i32 {
        i32::from(self.0) / Grid::COLUMNS
    }

    fn is_in(self, grid: &Grid) -> bool {
        grid.is_solid(self.column(), self.row())
    }
}

/// The cells whose middles are in a box. One that is thinner than a cell still gets a row.
pub(crate) fn cells_of(rect: Rect) -> impl Iterator<Item = Cell> {
    let count = |length: i32| ((length + CELL / 2) / CELL).max(1);
    let corner = Cell::at(Vec2::new(rect.left + rect.width.min(CELL) / 2, rect.bottom + rect.height.min(CELL) / 2));
    (0..count(rect.height)).flat_map(move |up| (0..count(rect.width)).map(move |right| corner.shifted(right, up)))
}

/// One move of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) from: Cell,
    pub(crate) ticks: i32,
    pub(crate) is_jump: bool,
}

/// The tiles, with the blocks and surfaces as they are just now.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Terrain {
    pub(crate) solids: Grid,
    platforms: Grid,
    jump_pads: Grid,
    mud: Grid,
}

impl Terrain {
    pub(crate) fn new(tiles: &Grid, view: &View) -> Self {
        let mut terrain = Self { solids: *tiles, ..Self::default() };
        for entity in &view.entities {
            if let Some(layer) = terrain.layer_of(entity) {
                cells_of(entity.body.rect()).for_each(|cell| layer.0[cell.row() as usize] |= 1 << cell.column());
            }
        }
        terrain
    }

    fn layer_of(&mut self, entity: &Entity) -> Option<&mut Grid> {
        match entity.kind {
            Kind::JumpPad => Some(&mut self.jump_pads),
            Kind::Mud => Some(&mut self.mud),
            // It will have opened by the time that we get there.
            Kind::ProximityBlock => None,
            _ if !entity.is_collidable() => None,
            kind if kind.is_one_way() => Some(&mut self.platforms),
            _ => Some(&mut self.solids),
        }
    }

    pub(crate) fn has_room(&self, cell: Cell) -> bool {
        !cell.is_in(&self.solids) && !cell.shifted(0, 1).is_in(&self.solids)
    }

    pub(crate) fn has_footing(&self, cell: Cell) -> bool {
        let below = cell.shifted(0, -1);
        (below.is_in(&self.solids) || below.is_in(&self.platforms)) && self.has_room(cell)
    }

    /// Where an archer would touch something at this point.
    pub(crate) fn cell_to_touch(&self, point: Vec2) -> Cell {
        let cell = Cell::at(point);
        if self.has_room(cell) { cell } else { cell.shifted(0, -1) }
    }

    pub(crate) fn cell_of(&self, archer: &Archer) -> Cell {
        // Lifted so that an archer who hangs from a ledge is in the cell beside its edge.
        let feet = feet(archer) + Vec2::new(0, 4);
        let cell = Cell::at(feet);
        if !archer.on_ground || self.has_footing(cell) {
            return cell;
        }
        let toes = [-1, 1].map(|side| Cell::at(feet + Vec2::new(side * Archer::SIZE.x / 2, 0)));
        toes.into_iter().find(|&cell| self.has_footing(cell)).unwrap_or(cell)
    }

    /// Calls `found` with every move, and the cell where it ends.
    pub(crate) fn for_each_move(&self, mut found: impl FnMut(Cell, Move)) {
        for from in Cell::all().filter(|&cell| self.has_room(cell)) {
            let mut add = |to, ticks, is_jump| found(to, Move { from, ticks, is_jump });
            if self.has_footing(from) { self.moves_on_foot(from, &mut add) } else { self.moves_in_air(from, &mut add) }
        }
    }

    fn moves_on_foot(&self, from: Cell, add: &mut impl FnMut(Cell, i32, bool)) {
        for to in [from.shifted(-1, 0), from.shifted(1, 0)].into_iter().filter(|&to| self.has_room(to)) {
            add(to, RUN, false);
        }
        let highest = match (from.is_in(&self.jump_pads), from.is_in(&self.mud)) {
            (true, _) => 5,
            (_, true) => 2,
            _ => 3,
        };
        for up in (1..=highest).take_while(|&up| self.has_room(from.shifted(0, up))) {
            add(from.shifted(0, up), TAKE_OFF + RISE * up, true);
            for side in [-1, 1] {
                let across = (1..=(up + 1).min(3)).map(|across| (across, from.shifted(side * across, up)));
                for (across, to) in across.take_while(|&(_, to)| self.has_room(to)) {
                    add(to, TAKE_OFF + (RISE * up).max(RUN * across) + across, true);
                }
            }
        }
    }

    fn moves_in_air(&self, from: Cell, add: &mut impl FnMut(Cell, i32, bool)) {
        let below = from.shifted(0, -1);
        add(below, FALL, false);
        for side in [-1, 1] {
            let (drift, ledge) = (from.shifted(side, -2), from.shifted(side, 1));
            if self.has_room(below.shifted(side, 0)) && self.has_room(drift) && !self.has_footing(below) {
                add(drift, 2 * FALL + 1, false);
            }
            if from.shifted(side, 0).is_in(&self.solids) && self.has_room(ledge) && self.has_room(from.shifted(0, 1)) {
                add(ledge, CLIMB, true);
            }
        }
    }
}

pub(crate) fn feet(archer: &Archer) -> Vec2 {
    archer.body.center() - Vec2::new(0, archer.body.size.y / 2)
}
