//! From what a bot is told back to the engine's own types, so that it can look ahead.

use crate::diagnostic::Report;
use crate::level::Level;
use crate::state::{Board, Notes};
use crate::{Briefing, Details, Diagnostic, Dice, Kind, Player, Point, Rules, Sighting, Sprite, State, View, World};

impl World {
    /// Fails only for a briefing that the engine did not write.
    pub fn from_briefing(briefing: &Briefing) -> Result<Self, Diagnostic> {
        let rules = Rules::check(&briefing.rules, briefing.dialect).result?;
        let level = Level::read(&rules, &briefing.level.join("\n"), &mut Report::default())?;
        Ok(Self::assemble(rules, level).with_last_tick(briefing.last_tick))
    }

    /// The state that a view of this world shows. It is exact but for its dice, and for what `conceal` has withheld.
    pub fn restore(&self, view: &View, dice: Dice) -> State {
        let rules = self.rules();
        let of_type = |kind: Kind| {
            let sightings = view.sprites.get(&rules[kind].name).into_iter().flatten();
            sightings.map(|sighting| self.sprite(kind, sighting)).collect()
        };
        let layers = rules.kinds().map(of_type).collect();
        let mut board = Board {
            tick: view.tick,
            next_id: view.engine.next_id,
            notes: Notes::new(view.engine.notes.clone()),
            timers: view.engine.timers.clone(),
            counters: view.counters.clone(),
            held: view.engine.held,
            ..Board::default()
        };
        for (player, seen) in board.players.iter_mut().zip(&view.players) {
            let avatar = seen.avatar.as_ref().and_then(|avatar| Some((rules.kind(&avatar.kind)?, avatar.id)));
            *player = Player { score: seen.score, won: seen.won, last_action: seen.last_action, avatar };
        }
        self.furnish(board, layers, dice)
    }

    fn sprite(&self, kind: Kind, sighting: &Sighting) -> Sprite {
        let plain = Sprite::rested(sighting.id, kind, &self.rules()[kind], Point { x: sighting.x, y: sighting.y });
        match sighting.details {
            Some(Details { alive, last, facing, speed, health, shot, oriented, idle, age, course, count }) => Sprite {
                disabled: !alive,
                last,
                facing,
                speed,
                health,
                shot,
                oriented,
                idle,
                age,
                course,
                count,
                ..plain
            },
            None => plain,
        }
    }
}
