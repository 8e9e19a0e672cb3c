use super::merits;
use crate::rules::harm::IMMUNITY;
use crate::rules::motion::UP;
use crate::rules::{Fate, Tick};
use crate::{
    Archer, ChestType, Entity, Event, HEIGHT, Kind, Mode, Phase, Quiver, RoundEnd, UNIT, Variant, Vec2, WIDTH,
};

const CHEST_TICKS: [u32; 2] = [180, 780];
const MIASMA_TICK: u32 = 1800;
const CLOSING_TICKS: u8 = 60;
const REVIVAL_TICKS: i32 = 60;

impl Tick<'_> {
    pub(super) fn run_versus(&mut self) {
        if CHEST_TICKS.contains(&self.view.clock) {
            self.add_chests();
        }
        if self.view.clock == MIASMA_TICK {
            self.spawn(Kind::Miasma, Vec2::new(WIDTH, HEIGHT) / 2);
            self.emit(Event::MiasmaRose);
        }
        if self.terms.revive {
            self.each(|entity: &Entity| entity.kind == Kind::PlayerCorpse, Self::revive);
        }
        let (survivor, contested) = {
            let mut sides = self.players().filter_map(|archer| archer.player).map(|player| self.view.side_of(player));
            let first = sides.next();
            (first, sides.any(|side| Some(side) != first))
        };
        match self.view.phase {
            Phase::Playing if !contested => self.view.phase = Phase::Closing(CLOSING_TICKS),
            Phase::Closing(..=1) => self.score_round(survivor),
            Phase::Closing(left) => self.view.phase = Phase::Closing(left - 1),
            _ => {}
        }
    }

    fn add_chests(&mut self) {
        if self.view.entities.iter().any(|entity| entity.chest_type() == Some(ChestType::Bottomless)) {
            return;
        }
        let Some(spot) = self.random_free_spot(&self.level.chests, Kind::Chest) else { return };
        let chest_type = match self.rng.below(10) {
            0 => ChestType::Large,
            1 => ChestType::AutoOpen,
            _ => ChestType::Normal,
        };
        let variant = Variant::Chest(chest_type, [None; 3]);
        let mirrored = Vec2::new(WIDTH - spot.x, spot.y);
        let chest = self.spawn_chest(spot, variant);
        if mirrored.wrapped() != spot.wrapped() {
            let id = chest.id;
            chest.parent = Some(id + 1);
            self.spawn_chest(mirrored, variant).parent = Some(id);
        }
    }

    fn revive(&mut self, corpse: &mut Entity) -> Fate {
        let Some(player) = corpse.player else { return Fate::Stays };
        let helps = |archer: &Archer| {
            archer.on_ground && !archer.aiming && archer.can_hurt() && self.are_allies(archer.player, corpse.player)
        };
        let engulfs = |hazard: &Entity| {
            matches!(hazard.kind, Kind::Lava | Kind::Miasma | Kind::FloorMiasma)
                && hazard.can_hurt()
                && hazard.covers(&corpse.body)
        };
        let is_tended = self.players().any(|archer| corpse.covers(&archer.body) && helps(archer));
        corpse.count = if is_tended && !self.view.entities.iter().any(engulfs) { corpse.count + 1 } else { 0 };
        if corpse.count < REVIVAL_TICKS {
            return Fate::Stays;
        }
        let at = (corpse.body.center() + UP * ((Archer::SIZE.y - corpse.body.size.y) / 2)).wrapped();
        let archer = self.spawn_archer(Some(player), at * UNIT);
        (archer.quiver, archer.timers.immune) = (Quiver::default(), IMMUNITY);
        self.emit(Event::Revived { player, at });
        Fate::Gone
    }

    fn score_round(&mut self, scorer: Option<u8>) {
        let seats = 0..self.view.players.len() as u8;
        for seat in seats.clone() {
            self.view.players[usize::from(seat)].score += u32::from(Some(self.view.side_of(seat)) == scorer);
        }
        let is_won = self.view.players.iter().any(|player| player.score >= self.terms.score_to_win);
        let last = is_won || self.view.round >= self.terms.rounds;
        let winner =
            seats.into_iter().find(|&seat| last && self.leads(seat, |seat| merits(self.view, self.terms, seat)));
        self.end_round(RoundEnd { scorer, winner, last });
    }

    pub(in crate::rules) fn is_sole_leader(&self, seat: u8) -> bool {
        self.terms.mode == Mode::Versus && self.leads(seat, |seat| self.view.players[usize::from(seat)].score)
    }

    /// Whether a seat's side is ahead of every other.
    fn leads<Merit: Ord>(&self, seat: u8, merit: impl Fn(u8) -> Merit) -> bool {
        (0..self.view.players.len() as u8)
            .all(|other| self.are_allies(Some(seat), Some(other)) || merit(other) < merit(seat))
    }
}
