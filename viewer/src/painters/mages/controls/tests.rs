use fuelpit_core::{Events, Game, Seat, Seed};
use fuelpit_mages::{MageId, Settings};

use super::*;

fn input(controls: &mut MagesControls, at: &Seated<Mages>, [group, label]: [&str; 2], value: u32) -> Option<String> {
    Form::try_out(group, label, value, |form| controls.form(form, at))
}

const FIGHT: [&str; 2] = ["Your team", "Fight with this team"];

/// Both seats take the team that they are offered.
fn battle(settings: &Settings) -> Mages {
    let mut game: Mages = fuelpit_core::start(settings, 2, Seed(0)).unwrap();
    let teams = [0, 1].map(|seat| {
        let (mut controls, at) = (MagesControls::default(), Seated::due(&game, seat));
        assert_eq!(input(&mut controls, &at, FIGHT, 0), None);
        controls.decide(&at).unwrap().unwrap()
    });
    let mut events = Events::recording();
    game.step(&teams, &mut events);
    assert_eq!(events.refusals(), []);
    game
}

#[test]
fn the_offered_team_is_full_and_legal_at_any_size_and_budget() {
    for (team_size, budget) in [(5, 100), (1, 1), (10, 10_000), (3, 7)] {
        let game = battle(&Settings { team_size, budget, ..Settings::default() });
        assert_eq!(game.teams()[1].len(), usize::from(team_size));
        for mage in game.teams().iter().flatten() {
            assert!(mage.is_conscious());
            assert_eq!(game.book().spells_of(mage).len(), 4);
        }
    }
}

#[test]
fn a_team_over_its_budget_is_not_declared() {
    let game: Mages = fuelpit_core::start(&Settings::default(), 2, Seed(0)).unwrap();
    let (mut controls, at) = (MagesControls::default(), Seated::due(&game, 0));
    input(&mut controls, &at, ["Change a mage", "Mage"], 1);
    input(&mut controls, &at, ["Change a mage", "Speed"], 23);
    assert_eq!(input(&mut controls, &at, FIGHT, 0).unwrap(), "Briar is 3 over the budget of 100 points.");
    assert_eq!(controls.decide(&at), Ok(None));
}

#[test]
fn a_click_casts_the_chosen_spell_on_the_side_that_it_is_meant_for() {
    // All speeds are equal, so seat 0's first mage begins, and Earth is the book's first element.
    let game = battle(&Settings::default());
    let (mut controls, at) = (MagesControls::default(), Seated::due(&game, 0));
    let mut cast = |spell, seat, slot| {
        input(&mut controls, &at, ["Spell", spell], 0);
        controls.click(&at, Place::of(&game, MageId { seat: Seat(seat), slot }).plate)?;
        controls.decide(&at)
    };
    let expect = |spell: &str, target| Ok(Some(Action::Cast { spell: spell.into(), target }));
    assert_eq!(cast("Fracture", 1, 3), expect("Fracture", Target::Enemy(3)));
    assert_eq!(cast("Landslide", 1, 3), expect("Landslide", Target::Enemies));
    assert_eq!(cast("Granite Armour", 0, 2), expect("Granite Armour", Target::Ally(2)));
    assert_eq!(cast("Fracture", 0, 2), Err("Fracture is meant for an enemy.".into()));
}
