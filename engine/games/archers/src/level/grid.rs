use std::fmt::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{HEIGHT, Rect, WIDTH};

/// The side of a cell, in px.
pub const CELL: i32 = 10;

/// The fixed tiles: a word for each row from the bottom, with bit x set where column x is solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Grid(pub [u32; Grid::ROWS as usize]);

impl Grid {
    pub const COLUMNS: i32 = WIDTH / CELL;
    pub const ROWS: i32 = HEIGHT / CELL;

    /// Asks about each column and row. Row 0 is the bottom.
    pub fn from_fn(mut is_solid: impl FnMut(i32, i32) -> bool) -> Self {
        Self(std::array::from_fn(|row| {
            (0..Self::COLUMNS).fold(0, |bits, column| bits | u32::from(is_solid(column, row as i32)) << column)
        }))
    }

    /// Both numbers wrap.
    pub const fn is_solid(&self, column: i32, row: i32) -> bool {
        self.row(row) >> column.rem_euclid(Self::COLUMNS) & 1 == 1
    }

    pub fn overlaps(&self, rect: Rect) -> bool {
        let cell = |pixel: i32| pixel.div_euclid(CELL);
        let columns = (cell(rect.right() - 1) - cell(rect.left) + 1).min(Self::COLUMNS);
        // A row is exactly one word, so rotating the mask wraps it.
        let mask = (((1_u64 << columns) - 1) as u32).rotate_left(cell(rect.left) as u32);
        (cell(rect.bottom)..cell(rect.top() - 1) + 1).any(|row| self.row(row) & mask != 0)
    }

    const fn row(&self, row: i32) -> u32 {
        self.0[row.rem_euclid(Self::ROWS) as usize]
    }
}

/// As in a level file: a line for each row from the top, with `#` for a solid and `.` for air.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..Self::ROWS).rev() {
            (0..Self::COLUMNS)
                .try_for_each(|column| f.write_char(if self.is_solid(column, row) { '#' } else { '.' }))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
