use fuelpit_core::{Events, Game, Seed};
use fuelpit_miners::{Loss, Settings};

use super::*;

/// Seat 0 is played by hand, and seat 1 does nothing.
struct Rig {
    game: Miners,
    controls: MinersControls,
}

impl Rig {
    fn new(seed: u128) -> Self {
        let game = fuelpit_core::start(&Settings::default(), 2, Seed(seed)).unwrap();
        Self { game, controls: MinersControls::default() }
    }

    fn me(&self) -> &Player {
        &self.game.players()[0]
    }

    fn click(&mut self, tile: Pos) -> Result<(), String> {
        self.controls.click(&Seated::due(&self.game, 0), centre(tile))
    }

    fn input(&mut self, group: &str, label: &str, value: u32) -> Option<String> {
        Form::try_out(group, label, value, |form| self.controls.form(form, &Seated::due(&self.game, 0)))
    }

    /// The open tile that is nearest to three steps from the base.
    fn open_tile(&self) -> Pos {
        let base = self.me().buildings[0].pos;
        let is_open = |&tile: &Pos| self.game.deposits().iter().all(|deposit| deposit.pos != tile);
        (3..).map(|steps| Pos::new(base.x + steps, base.y)).find(is_open).unwrap()
    }

    /// Runs until something is so. No order may be refused, and no ship lost but to enemy fire.
    fn run_until(&mut self, turns: u32, is_done: impl Fn(&Self) -> bool) {
        self.controls.clock = Clock::Running;
        for _ in 0..turns {
            let orders = self.controls.decide(&Seated::due(&self.game, 0)).unwrap().unwrap();
            let mut events = Events::recording();
            self.game.step(&[orders, Vec::new()], &mut events);
            assert_eq!(events.refusals(), []);
            for event in events.happened() {
                assert!(!matches!(event, Event::Destroyed { cause, .. } if *cause != Loss::Shot), "{event:?}");
            }
            self.controls.observe(&Seated::due(&self.game, 0), events.happened());
            if is_done(self) {
                return;
            }
        }
        panic!("not done in {turns} turns: {:?}", self.controls.duties);
    }
}

#[test]
fn a_crowd_of_miners_hauls_without_a_crash_and_pays_for_the_ships_ordered() {
    for seed in 0..8 {
        let mut rig = Rig::new(seed);
        rig.input("Ships", "How many", 7);
        assert_eq!(rig.input("Orders", "Mine ore", 0), None);
        rig.input("Ships", "Selected", u32::MAX - 1);
        assert_eq!(rig.input("Orders", "Mine crystals", 0), None);
        for kind in ["Miner", "Fighter", "Miner"] {
            rig.input("Build", kind, 0);
        }
        rig.run_until(300, |rig| rig.controls.shipyard.is_empty() && rig.me().stock.ore >= 40);
        assert_eq!((rig.me().miners().count(), rig.me().fighters().count()), (12, 4), "seed {seed}");
        assert_eq!(rig.controls.duties.len(), 12, "the new miners are at work too");
    }
}

#[test]
fn miners_raise_a_building_from_an_empty_stock() {
    for (seed, label, kind) in [(0, "Turret", Kind::Turret), (1, "Base", Kind::Base), (2, "Base", Kind::Base)] {
        let mut rig = Rig::new(seed);
        let tile = rig.open_tile();
        rig.input("Build", label, 0);
        rig.click(tile).unwrap();
        rig.run_until(300, |rig| rig.controls.duties.is_empty());
        assert_eq!(building_at(rig.me(), tile).map(|building| building.kind), Some(kind), "seed {seed}");
    }
}

#[test]
fn fighters_go_where_they_are_sent_and_close_in_on_a_base() {
    let mut rig = Rig::new(0);
    let (tile, target) = (rig.open_tile(), rig.game.players()[1].buildings[0].pos);
    assert_eq!(rig.click(target), Err("Only fighters can shoot at buildings.".into()));
    rig.input("Ships", "Selected", u32::MAX - 2);
    assert_eq!(rig.click(rig.game.deposits()[0].pos), Err("Only miners can mine.".into()));
    rig.click(tile).unwrap();
    rig.run_until(20, |rig| rig.controls.duties.is_empty());
    assert!(rig.me().fighters().any(|ship| ship.pos == tile));
    assert!(rig.me().fighters().all(|ship| ship.pos.distance(tile) <= 2));
    rig.click(target).unwrap();
    rig.run_until(80, |rig| rig.game.players()[1].buildings[0].health < 10_000);
}

#[test]
fn no_turn_is_played_until_one_is_asked_for() {
    let mut rig = Rig::new(0);
    let decide = |rig: &mut Rig| rig.controls.decide(&Seated::due(&rig.game, 0)).unwrap();
    assert_eq!(decide(&mut rig), None);
    rig.input("Time", "One turn", 0);
    assert_eq!([decide(&mut rig), decide(&mut rig)], [Some(Vec::new()), None]);
}
