use std::iter::repeat;
use std::sync::Arc;

use crate::diagnostic::Report;
use crate::level::Level;
use crate::state::{Board, Cell, Layer};
use crate::{Checked, Diagnostic, Dice, Kind, Party, Point, Rules, Schedule, Sprite, State, Timer, limits};

/// The side of GVGAI's window, from which a block gets its size unless the rules give one.
const WINDOW: usize = 800;

/// A game and a level: all that never changes in play. A clone is cheap.
#[derive(Clone, Debug)]
pub struct World(Arc<Fixed>);

#[derive(Clone, Debug)]
struct Fixed {
    rules: Rules,
    level: Level,
    block: i32,
    size: Point,
    last_tick: u32,
    /// By cell: whether paths lead around it.
    obstacles: Vec<bool>,
}

impl World {
    pub fn new(rules: Rules, level: &str) -> Result<Self, Diagnostic> {
        Self::check(rules, level).result
    }

    /// As [`new`](Self::new), with every error and warning about the level.
    pub fn check(rules: Rules, level: &str) -> Checked<Self> {
        let mut report = Report::default();
        let world = Level::read(&rules, level, &mut report).map(|level| Self::assemble(rules, level));
        let mut checked = report.finish(world);
        if let Some(missing) = checked.result.as_ref().ok().and_then(Self::missing_avatars) {
            checked.diagnostics.insert(0, missing.clone());
            checked.result = Err(missing);
        }
        checked
    }

    pub(crate) fn assemble(rules: Rules, level: Level) -> Self {
        let block = rules.header.block.unwrap_or((WINDOW / level.columns.max(level.rows())).max(2) as i32);
        let size = Point { x: level.columns as i32 * block, y: level.rows() as i32 * block };
        let blocks = |&cell: &char| rules.mapped(cell).iter().any(|kind| rules.header.obstacles.contains(kind));
        let obstacles = level.cells.iter().map(blocks).collect();
        Self(Arc::new(Fixed { rules, level, block, size, last_tick: limits::USUAL_LAST_TICK, obstacles }))
    }

    /// Sets the number of the tick after which the game ends at the latest.
    pub(crate) fn with_last_tick(mut self, last_tick: u32) -> Self {
        Arc::make_mut(&mut self.0).last_tick = last_tick.min(limits::LAST_TICK);
        self
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub fn columns(&self) -> i32 {
        self.0.level.columns as i32
    }

    pub fn rows(&self) -> i32 {
        self.0.level.rows() as i32
    }

    /// The side of a cell and of every sprite, in pixels.
    #[inline]
    pub fn block(&self) -> i32 {
        self.0.block
    }

    pub(crate) fn last_tick(&self) -> u32 {
        self.0.last_tick
    }

    /// The column and row that hold the centre of a sprite at this place. They may lie outside the level.
    pub fn cell_of(&self, place: Point) -> [i32; 2] {
        [place.x, place.y].map(|along| (along + self.block() / 2).div_euclid(self.block()))
    }

    pub(crate) fn level(&self) -> &Level {
        &self.0.level
    }

    /// In pixels.
    pub(crate) fn size(&self) -> Point {
        self.0.size
    }

    /// Whether a sprite at this place is wholly inside the level.
    #[inline]
    pub(crate) fn holds(&self, place: Point) -> bool {
        let Fixed { block, size, .. } = *self.0;
        place.x >= 0 && place.y >= 0 && place.x + block <= size.x && place.y + block <= size.y
    }

    /// A cell's number in reading order, if it is inside the level.
    pub(crate) fn cell_number(&self, column: i32, row: i32) -> Option<usize> {
        let number = i64::from(row) * i64::from(self.columns()) + i64::from(column);
        let inside = (0..self.columns()).contains(&column) && (0..self.0.obstacles.len() as i64).contains(&number);
        inside.then_some(number as usize)
    }

    /// The number of the cell that holds a sprite's top-left corner.
    pub(crate) fn cell_number_at(&self, place: Point) -> Option<usize> {
        let cell = Cell::of(place, self.block());
        self.cell_number(cell.column, cell.row)
    }

    pub(crate) fn is_obstacle(&self, cell_number: usize) -> bool {
        self.0.obstacles[cell_number]
    }

    /// The level as it is before the first tick.
    pub fn start(&self, dice: Dice) -> State {
        let rules = self.rules();
        let (mut layers, next_id) = self.populate();
        let mut board = Board { next_id, counters: vec![0; rules.header.counters], ..Board::default() };
        let avatars = self.avatars(&layers);
        let (seated, extras) = avatars.split_at(rules.players().min(avatars.len()));
        board.players.iter_mut().zip(seated).for_each(|(player, &avatar)| player.avatar = Some(avatar));
        for of_a_type in extras.chunk_by(|a, b| a.0 == b.0) {
            layers[of_a_type[0].0.index()].retain(|avatar| seated.contains(&(avatar.kind, avatar.id)));
        }
        for (rule, interaction) in (0..).zip(rules.interactions()) {
            if let Party::Time { first, .. } = interaction.b {
                board.schedule(Timer { due: first.map_or(-1, |tick| tick as i32), rule, added: false });
            }
        }
        let mut state = self.furnish(board, layers, dice);
        if rules.schedule() == Schedule::Simultaneous {
            state.begin_tick(None).judge(0);
        }
        state
    }

    /// Puts sprites, by type, on a board that has none, and tells the avatars whose they are.
    pub(crate) fn furnish(&self, mut board: Board, mut layers: Vec<Vec<Sprite>>, dice: Dice) -> State {
        for (number, (kind, id)) in (0..).zip(board.players).filter_map(|(number, it)| Some((number, it.avatar?))) {
            layers[kind.index()].iter_mut().filter(|it| it.id == id).for_each(|avatar| avatar.player = Some(number));
        }
        board.population = layers.iter().map(Vec::len).sum();
        let layer = |(sprites, definition)| Layer::new(sprites, definition, self.block());
        board.layers = layers.into_iter().zip(self.rules().types()).map(layer).collect();
        State::new(self.clone(), board, dice)
    }

    /// The level's sprites by type, and their number.
    fn populate(&self) -> (Vec<Vec<Sprite>>, u32) {
        let Fixed { rules, level, block, .. } = &*self.0;
        let mut layers = vec![Vec::new(); rules.types().len()];
        for (row, cells) in (0..).zip(level.cells.chunks(level.columns)) {
            let kinds = |(column, &cell)| repeat(column).zip(rules.mapped(cell));
            for (column, &kind) in (0..).zip(cells).flat_map(kinds) {
                let group = rules.plan.singletons[kind.index()].map_or(&[][..], |group| rules.members(group));
                if group.iter().all(|member| layers[member.index()].is_empty()) {
                    let place = Point { x: column * block, y: row * block };
                    layers[kind.index()].push(Sprite::new(0, kind, &rules[kind], place));
                }
            }
        }
        if rules.schedule() == Schedule::Simultaneous {
            layers.iter_mut().for_each(|layer| layer.sort_by_key(|sprite| sprite.position.x));
        }
        // Ids go by type, so that the gaps in them tell a bot nothing of where concealed sprites are.
        let mut sprites: Vec<&mut Sprite> = layers.iter_mut().flatten().collect();
        sprites.sort_by_key(|sprite| (!rules[sprite.kind].is_avatar(), rules[sprite.kind].is_static()));
        let count = sprites.len() as u32;
        (0..).zip(sprites).for_each(|(id, sprite)| sprite.id = id);
        (layers, count)
    }

    /// The types and ids of the avatars, in the order in which players get them.
    fn avatars(&self, layers: &[Vec<Sprite>]) -> Vec<(Kind, u32)> {
        let rules = self.rules();
        let of_type = |&kind: &Kind| {
            let mut avatars: Vec<_> = layers[kind.index()].iter().map(|avatar| (kind, avatar.id)).collect();
            if rules.schedule() == Schedule::Ordered {
                avatars.reverse();
            }
            avatars
        };
        let among = |kinds: &[Kind]| -> Vec<_> {
            kinds.iter().filter(|&&kind| rules[kind].is_avatar()).flat_map(of_type).collect()
        };
        // GVGAI overlooks the first type. Where that would leave a player without an avatar, we do not.
        let overlooked = usize::from(rules.schedule() == Schedule::Ordered && !rules.dialect().is_python());
        let found = among(&rules.plan.type_order[overlooked..]);
        if found.len() >= rules.players() { found } else { among(rules.draw_order()) }
    }

    fn missing_avatars(&self) -> Option<Diagnostic> {
        let (found, needed) = (self.avatars(&self.populate().0).len(), self.rules().players());
        let problem = if found == 0 { "no avatar" } else { "one avatar, but the game has two players" };
        (found < needed).then(|| Diagnostic::error(1, format_args!("the level has {problem}")))
    }
}
