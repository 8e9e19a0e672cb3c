use fuelpit_vgdl::{Action, Briefing, Settings, Vgdl, View};

use super::layout::{seats_from, share, squash};
use super::{Encoder, Layout, Parts};

#[derive(Clone)]
pub(super) struct VgdlV0(Briefing);

impl Encoder for VgdlV0 {
    type Game = Vgdl;

    const NAME: &str = "vgdl_v0";
    const IS_SIMULTANEOUS: bool = true;

    fn new(briefing: Briefing, _: &Settings) -> Self {
        Self(briefing)
    }

    fn layout(&self) -> Layout {
        let (players, types) = (self.0.view.players.len(), self.0.types.len());
        let grid = [types, self.0.rows as usize, self.0.columns as usize];
        let parts: [(_, &[usize]); 4] =
            [("clock", &[1]), ("players", &[players, 7]), ("resources", &[players, types]), ("grid", &grid)];
        Layout::new(&parts, 1, Action::ALL.len())
    }

    fn observe(&self, view: &View, parts: &mut Parts) {
        let &Briefing { rows, columns, block, last_tick, ref types, .. } = &self.0;
        let players = || seats_from(view.seat.index(), view.players.len()).map(|seat| &view.players[seat]);
        parts.row("clock").put([share(view.tick, last_tick)]);
        for (mut row, player) in parts.rows("players").zip(players()) {
            row.put([squash(player.score as f64, 20)]);
            if let Some(avatar) = &player.avatar {
                row.flags([avatar.alive]).put([share(avatar.x, columns * block), share(avatar.y, rows * block)]).put([
                    avatar.facing.x.into(),
                    avatar.facing.y.into(),
                    squash(avatar.health, 10),
                ]);
            }
        }
        for (mut row, player) in parts.rows("resources").zip(players()) {
            let held = |name| player.avatar.as_ref()?.resources.get(name).copied();
            types.iter().for_each(|kind| _ = row.put([squash(held(&kind.name).unwrap_or(0), 5)]));
        }
        let grid = parts.whole("grid");
        for (cell, names) in view.grid.iter().flatten().enumerate() {
            for plane in names.iter().filter_map(|name| types.iter().position(|kind| kind.name == *name)) {
                grid[plane * (rows * columns) as usize + cell] = 1.0;
            }
        }
    }

    fn mask(&self, view: &View, mask: &mut [i8]) {
        mask.copy_from_slice(&Action::ALL.map(|action| view.actions.contains(&action).into()));
    }

    fn action(&self, _: impl FnOnce() -> View, choices: &[usize]) -> Action {
        Action::ALL[choices[0]]
    }
}
