use std::fmt;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A tile. The origin is at the top left, and y grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The taxicab distance, which is the only kind in this game.
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The neighbouring tile, which may be off the board.
    pub const fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::Left => Self::new(self.x - 1, self.y),
            Direction::Up => Self::new(self.x, self.y - 1),
            Direction::Down => Self::new(self.x, self.y + 1),
            Direction::Right => Self::new(self.x + 1, self.y),
        }
    }

    /// The four neighbouring tiles, in the order of [`Direction::ALL`].
    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The step that leads to `neighbour`, if it is one.
    pub fn direction_to(self, neighbour: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == neighbour)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Up,
    Down,
    Right,
}

impl Direction {
    /// In the order in which a miner looks for a deposit.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Down, Self::Right];
}

/// A value for each tile of a board. Indexing panics off the board; `get` does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    width: u32,
    height: u32,
    cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn new(width: u32, height: u32, fill: T) -> Self {
        Self { width, height, cells: vec![fill; (width * height) as usize] }
    }
}

impl<T> Grid<T> {
    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn contains(&self, pos: Pos) -> bool {
        (pos.x as u32) < self.width && (pos.y as u32) < self.height
    }

    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.cells.get(self.offset(pos)?)
    }

    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.offset(pos).map(|offset| &mut self.cells[offset])
    }

    /// Every tile, by ascending x and then y.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let (width, height) = (self.width as i32, self.height as i32);
        (0..width).flat_map(move |x| (0..height).map(move |y| Pos::new(x, y)))
    }

    /// The tiles of the board that are at most `range` from `centre`, by ascending x and then y.
    pub fn within(&self, centre: Pos, range: u32) -> impl Iterator<Item = Pos> + use<T> {
        let (right, bottom) = (self.width as i32 - 1, self.height as i32 - 1);
        let range = range.min(i32::MAX as u32 / 2) as i32;
        ((centre.x - range).max(0)..=(centre.x + range).min(right)).flat_map(move |x| {
            let reach = range - (x - centre.x).abs();
            ((centre.y - reach).max(0)..=(centre.y + reach).min(bottom)).map(move |y| Pos::new(x, y))
        })
    }

    fn offset(&self, pos: Pos) -> Option<usize> {
        self.contains(pos).then(|| pos.x as usize * self.height as usize + pos.y as usize)
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        let Some(cell) = self.get(pos) else { off_the_board(pos) };
        cell
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let Some(cell) = self.get_mut(pos) else { off_the_board(pos) };
        cell
    }
}

#[cold]
#[track_caller]
fn off_the_board(pos: Pos) -> ! {
    panic!("{pos} is off the board")
}
