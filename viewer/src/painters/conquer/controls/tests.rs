use fuelpit_core::{Events, Game};

use super::*;
use crate::painters::conquer::game_on;

/// Seat 0 is played by hand, and seat 1 passes.
struct Rig {
    game: Conquer,
    controls: ConquerControls,
    home: Country,
}

impl Rig {
    fn new() -> Self {
        let (game, mut controls) = (game_on("world", 2), ConquerControls::default());
        controls.observe(&Seated::due(&game, 0), &[]);
        let home = game.position().countries_of(Seat(0)).next().unwrap();
        Self { game, controls, home }
    }

    fn neighbour(&self) -> Country {
        *self.game.map().links(self.home).iter().find(|&&to| self.game.position().owner(to).is_none()).unwrap()
    }

    fn click(&mut self, country: Country) -> Result<(), String> {
        self.controls.click(&Seated::due(&self.game, 0), Atlas::of(self.game.map())[country].capital)
    }

    fn input(&mut self, group: &str, label: &str, value: u32) -> Option<String> {
        Form::try_out(group, label, value, |form| self.controls.form(form, &Seated::due(&self.game, 0)))
    }

    /// Plays rounds for as long as the controls have an action.
    fn play(&mut self) -> Vec<Action> {
        let mut played = Vec::new();
        while let Ok(Some(action)) = self.controls.decide(&Seated::due(&self.game, 0)) {
            played.push(action);
            for action in [action, Action::Nothing] {
                let mut events = Events::recording();
                self.game.step(&[action], &mut events);
                assert_eq!(events.refusals(), []);
                self.controls.observe(&Seated::due(&self.game, 0), events.happened());
            }
        }
        played
    }
}

#[test]
fn clicks_can_deploy_conquer_and_move_in_before_the_first_turn_is_played() {
    let mut rig = Rig::new();
    let (from, to, troops) = (rig.home, rig.neighbour(), Amount::ALL);
    [from, to, to, to].into_iter().for_each(|country| rig.click(country).unwrap());
    let expected =
        [Action::Deploy { to: from, troops }, Action::Attack { from, to }, Action::Move { from, to, troops }];
    assert_eq!(rig.play(), expected);
    assert_eq!([from, to].map(|country| rig.game.position().troops(country)), [1, 9]);
}

#[test]
fn a_siege_goes_on_until_the_country_falls() {
    let mut rig = Rig::new();
    let (from, to) = (rig.home, rig.neighbour());
    rig.click(from).unwrap();
    rig.click(to).unwrap();
    rig.input("Countries", "Amount", 2);
    rig.input("Countries", "Number", 4);
    assert_eq!(rig.input("Orders", "Give troops", 0), None);
    assert_eq!(rig.input("Orders", "Attack until it falls", 0), None);
    let played = rig.play();
    assert_eq!(played[1], Action::Assist { from, to, troops: Amount(4) });
    // A throw kills three defenders at most.
    assert!(played.len() >= 4 && played[2..].iter().all(|&action| action == Action::Attack { from, to }));
    assert!(rig.game.position().owner(to) == Some(Seat(0)) || rig.game.position().troops(from) < 2);
}

#[test]
fn what_would_waste_a_turn_is_refused_by_name() {
    let mut rig = Rig::new();
    let (home, to) = (rig.game.map().name(rig.home).to_owned(), rig.neighbour());
    rig.click(to).unwrap();
    assert_eq!(rig.click(to), Err(format!("An attack takes 2 troops, and {home} has 0.")));
    assert_eq!(rig.input("Gifts", "Donate stonks", 0), None);
    assert_eq!(rig.input("Orders", "Deploy", 0).unwrap(), "You have no stonks until the next income.");
    assert_eq!(rig.play(), [Action::Donate { to: Seat(1), stonks: Amount::ALL }]);
}

#[test]
fn waiting_passes_the_sixty_rounds_to_the_income() {
    let mut rig = Rig::new();
    rig.input("Time", "Wait for income", 0);
    assert_eq!(rig.play(), [Action::Nothing; 60]);
}
