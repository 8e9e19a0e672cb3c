use super::PORTAL_TICKS;
use crate::rules::{Tick, count_down};
use crate::{ChestType, Event, ItemType, Kind, Placement, RoundEnd, Variant, Vec2, Wave};

const LIVES: u8 = 3;
const RESPAWN_TICKS: u8 = 120;
const RESPAWN_IMMUNITY: u8 = 90;
const RELEASE_INTERVAL: u32 = 45;
const MAX_ALIVE: usize = 10;
const REST_TICKS: u32 = 120;
const WAVE_LIMIT: u32 = 7200;
const POINTS_PER_WAVE: u32 = 100;

/// Each enemy, with the first difficulty that has it. Each one after that brings its next sub-type.
const ROSTER: [(u32, Kind); 15] = [
    (1, Kind::Slime),
    (2, Kind::Bat),
    (3, Kind::Cultist),
    (4, Kind::Ghost),
    (4, Kind::Worm),
    (5, Kind::Bird),
    (5, Kind::BatBomb),
    (6, Kind::EvilCrystal),
    (6, Kind::Mole),
    (7, Kind::Birdman),
    (7, Kind::Exploder),
    (8, Kind::EnemyArcher),
    (8, Kind::FlamingSkull),
    (9, Kind::TechnoMage),
    (9, Kind::BatSuperBomb),
];

const BOSSES: [(u32, Kind); 5] = [
    (8, Kind::KingReaper),
    (9, Kind::AmaranthBoss),
    (10, Kind::DreadEye),
    (11, Kind::CyclopsEye),
    (12, Kind::CataclysmEye),
];

impl Tick<'_> {
    pub(super) fn start_quest(&mut self, skip_waves: u32) {
        self.view.players.iter_mut().for_each(|player| player.lives = LIVES);
        let last = 3 + self.level.difficulty / 3;
        self.view.wave = Some(self.new_wave(skip_waves.saturating_add(1).min(last), last));
    }

    fn new_wave(&self, number: u32, last: u32) -> Wave {
        let mut wave = Wave { number, last, clock: 0, waiting: 0, release_in: PORTAL_TICKS.into(), rest: 0 };
        wave.waiting = self.wave_size(&wave) + u32::from(self.boss(&wave).is_some());
        wave
    }

    /// Without the boss.
    fn wave_size(&self, wave: &Wave) -> u32 {
        2 + wave.number + self.level.difficulty / 2
    }

    fn boss(&self, wave: &Wave) -> Option<Kind> {
        let boss = BOSSES.iter().find(|&&(difficulty, _)| difficulty == self.level.difficulty);
        boss.map(|&(_, kind)| kind).filter(|_| wave.number == wave.last)
    }

    pub(super) fn run_quest(&mut self) {
        self.respawn_players();
        let Some(mut wave) = self.view.wave else { return };
        let won = self.run_wave(&mut wave);
        self.view.wave = Some(wave);
        let timed_out = wave.clock >= WAVE_LIMIT && wave.rest == 0;
        if won || timed_out || self.view.players.iter().all(|player| player.lives == 0) {
            let party = won.then_some(0);
            self.end_round(RoundEnd { scorer: party, winner: party, last: true });
        }
    }

    fn respawn_players(&mut self) {
        for seat in 0..self.view.players.len() as u8 {
            let died = self.view.deaths.iter().any(|death| death.player == seat);
            let player = &mut self.view.players[usize::from(seat)];
            if died {
                player.lives = player.lives.saturating_sub(1);
                player.respawn_in = if player.lives > 0 { RESPAWN_TICKS } else { 0 };
            } else if count_down(&mut player.respawn_in) && player.respawn_in == 0 {
                let archer = self.spawn_player(seat);
                archer.timers.immune = RESPAWN_IMMUNITY;
                let at = archer.body.center();
                self.emit(Event::Revived { player: seat, at });
            }
        }
    }

    /// Says whether the last wave has been cleared.
    fn run_wave(&mut self, wave: &mut Wave) -> bool {
        if wave.rest > 0 {
            wave.rest -= 1;
            if wave.rest == 0 {
                *wave = self.new_wave(wave.number + 1, wave.last);
            }
            return false;
        }
        if wave.clock == 0 {
            self.level.portals.iter().for_each(|&portal| _ = self.spawn(Kind::Portal, portal));
            self.emit(Event::WaveBegan { wave: wave.number });
        } else {
            wave.release_in = wave.release_in.saturating_sub(1);
        }
        wave.clock += 1;
        let archers = self.view.archers.iter().filter(|archer| archer.is_enemy()).count();
        let alive = archers + self.view.entities.iter().filter(|entity| entity.is_enemy()).count();
        if wave.waiting == 0 && alive == 0 {
            return self.clear_wave(wave);
        }
        if wave.waiting > 0 && wave.release_in == 0 {
            self.release_enemy(wave, alive);
        }
        false
    }

    /// The boss comes last, and alone.
    fn release_enemy(&mut self, wave: &mut Wave, alive: usize) {
        let boss = self.boss(wave);
        match (wave.waiting - u32::from(boss.is_some()), boss) {
            (0, Some(boss)) if alive == 0 => self.summon(&Placement::at(boss, self.level.boss)),
            (left @ 1.., _) if alive < MAX_ALIVE => {
                let released = self.wave_size(wave).saturating_sub(left) as usize;
                let enemy = self.draw_enemy(self.level.portals[released % self.level.portals.len()]);
                self.summon(&enemy);
                if left == 1 {
                    self.view.entities.retain(|entity| entity.kind != Kind::Portal);
                }
            }
            _ => return,
        }
        (wave.waiting, wave.release_in) = (wave.waiting - 1, RELEASE_INTERVAL);
    }

    fn draw_enemy(&mut self, portal: Vec2) -> Placement {
        let difficulty = self.level.difficulty;
        let known = ROSTER.partition_point(|&(first, _)| first <= difficulty);
        let (first, kind) = ROSTER[self.rng.below(known as u32) as usize];
        let sub_types = kind.sub_types();
        let sub_types = &sub_types[..sub_types.len().min((1 + difficulty - first) as usize)];
        let variant = self.rng.pick(sub_types).copied().map_or(Variant::Plain, Variant::Sub);
        Placement { variant, facing: self.random_sign(), ..Placement::at(kind, portal) }
    }

    fn clear_wave(&mut self, wave: &mut Wave) -> bool {
        self.reward_party(POINTS_PER_WAVE);
        self.emit(Event::WaveCleared { wave: wave.number });
        if wave.number == wave.last {
            return true;
        }
        wave.rest = REST_TICKS;
        if let Some(spot) = self.random_free_spot(&self.level.chests, Kind::Chest) {
            self.spawn_chest(spot, Variant::Chest(ChestType::Special, [Some(ItemType::ArrowNormal), None, None]));
        }
        false
    }

    pub(super) fn reward_party(&mut self, points: u32) {
        self.view.players.iter_mut().for_each(|player| player.score += points);
    }
}
