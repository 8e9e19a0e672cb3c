use crate::{Point, Sprite};

const END: u16 = u16::MAX;
/// Keeps the nine cells around any place in nine buckets, so that a search meets no sprite twice.
const ROW_STRIDE: i32 = 37;
const FEWEST_BUCKETS: usize = 32;

/// Finds a layer's sprites by the cell of their top-left corner: a hash table of linked lists of their indices.
#[derive(Debug, Default)]
pub(super) struct Cells {
    /// The first index in each bucket, then the next index after each sprite's. Empty if there is no table.
    links: Vec<u16>,
    buckets: usize,
    /// How many sprites lie across a cell's border.
    astride: u32,
    /// False only if no two sprites are in one place.
    maybe_stacked: bool,
}

impl Cells {
    /// Up to this many sprites are quicker to scan.
    const WORTHWHILE: usize = 8;

    #[inline]
    pub(super) fn exists(&self) -> bool {
        self.buckets != 0
    }

    /// Whether no two of the sprites overlap, as far as is known.
    #[inline]
    pub(super) fn are_apart(&self) -> bool {
        self.exists() && self.astride == 0 && !self.maybe_stacked
    }

    fn buckets_for(sprites: usize) -> usize {
        if sprites <= Self::WORTHWHILE { 0 } else { (4 * sprites).next_power_of_two().max(FEWEST_BUCKETS) }
    }

    pub(super) fn rebuild(&mut self, sprites: &[Sprite], block: i32) {
        (self.buckets, self.astride, self.maybe_stacked) = (Self::buckets_for(sprites.len()), 0, false);
        self.links.clear();
        if self.exists() {
            self.links.resize(self.buckets + sprites.len(), END);
            (0..sprites.len()).for_each(|index| self.admit(index, sprites, block));
        }
    }

    /// Takes in the last of `sprites`.
    pub(super) fn extend(&mut self, sprites: &[Sprite], block: i32) {
        if self.buckets != Self::buckets_for(sprites.len()) {
            self.rebuild(sprites, block);
        } else if self.exists() {
            self.links.push(END);
            self.admit(sprites.len() - 1, sprites, block);
        }
    }

    /// Returns how many other sprites it looked at.
    #[inline]
    pub(super) fn shift(&mut self, index: u16, from: Point, to: Point, block: i32) -> usize {
        let (from, to) = (Cell::of(from, block), Cell::of(to, block));
        self.astride -= u32::from(from.is_astride());
        self.maybe_stacked = true;
        let (mut slot, mut looks) = (self.bucket(from.column, from.row), 0);
        if slot == self.bucket(to.column, to.row) {
            self.astride += u32::from(to.is_astride());
            return looks;
        }
        while self.links[slot] != index {
            (slot, looks) = (self.buckets + usize::from(self.links[slot]), looks + 1);
        }
        self.links[slot] = self.links[self.buckets + usize::from(index)];
        self.link(index, to);
        looks
    }

    /// Visits, in no useful order, every sprite that may overlap one at `place`.
    #[inline]
    pub(super) fn around(&self, place: Point, block: i32, mut visit: impl FnMut(u16)) {
        let cell = Cell::of(place, block);
        let reach = i32::from(self.astride != 0);
        for row in cell.row - reach..cell.row + 1 + i32::from(cell.spills_down) {
            for column in cell.column - reach..cell.column + 1 + i32::from(cell.spills_right) {
                let mut index = self.links[self.bucket(column, row)];
                while index != END {
                    visit(index);
                    index = self.links[self.buckets + usize::from(index)];
                }
            }
        }
    }

    fn admit(&mut self, index: usize, sprites: &[Sprite], block: i32) {
        let place = sprites[index].position;
        self.link(index as u16, Cell::of(place, block));
        // A long list is not searched, so that building the table stays linear.
        let next = |&index: &usize| Some(self.links[self.buckets + index]).filter(|&it| it != END).map(usize::from);
        let mut others = std::iter::successors(next(&index), next).enumerate();
        self.maybe_stacked |= others.any(|(depth, other)| depth == 3 || sprites[other].position == place);
    }

    #[inline]
    fn link(&mut self, index: u16, cell: Cell) {
        let bucket = self.bucket(cell.column, cell.row);
        self.links[self.buckets + usize::from(index)] = std::mem::replace(&mut self.links[bucket], index);
        self.astride += u32::from(cell.is_astride());
    }

    #[inline]
    fn bucket(&self, column: i32, row: i32) -> usize {
        column.wrapping_add(row.wrapping_mul(ROW_STRIDE)) as usize & (self.buckets - 1)
    }
}

impl Clone for Cells {
    fn clone(&self) -> Self {
        Self { links: self.links.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.links.clone_from(&source.links);
        *self = Self { links: std::mem::take(&mut self.links), ..*source };
    }
}

/// Where a sprite's top-left corner is, and whether the sprite reaches into the next cells.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) column: i32,
    pub(crate) row: i32,
    pub(crate) spills_right: bool,
    pub(crate) spills_down: bool,
}

impl Cell {
    #[inline]
    pub(crate) fn of(place: Point, block: i32) -> Self {
        let (column, row) = (place.x.div_euclid(block), place.y.div_euclid(block));
        Self { column, row, spills_right: column * block != place.x, spills_down: row * block != place.y }
    }

    fn is_astride(self) -> bool {
        self.spills_right || self.spills_down
    }
}
