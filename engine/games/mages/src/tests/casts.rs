use super::*;
use crate::Fumble;

const MARVEL: [u32; 4] = [50, 25, 15, 10];
const ALPHA: [u32; 4] = [50, 20, 10, 20];

fn wounded(mage: Mage, health: u32) -> Mage {
    Mage { health, ..mage }
}

/// The health of both mages after the caster's first spell.
fn duel(caster: Mage, target: Mage, rolls: &[u32]) -> [u32; 2] {
    let action = cast(&caster.spells[0], Target::Enemy(0));
    let mut battle = battle([vec![caster], vec![target]]);
    play(&mut battle, &classic(), &action, rolls);
    [battle[CASTER].health, battle[TARGET].health]
}

#[test]
fn a_rebound_follows_a_hit_but_not_a_miss() {
    let backdraft = |stats, rolls| duel(mage("Fire", stats, &["Backdraft"]), mage("Ice", ALPHA, &[]), rolls);
    assert_eq!(backdraft(MARVEL, &[0, 100]), [47, 10]);
    assert_eq!(backdraft(MARVEL, &[0, 0]), [47, 0]);
    assert_eq!(backdraft(MARVEL, &[51]), [50, 50]);
    assert_eq!(backdraft([10, 90, 0, 0], &[0, 100]), [0, 0]);
}

#[test]
fn fracture_has_no_rebound() {
    assert_eq!(duel(mage("Earth", MARVEL, &["Fracture"]), mage("Fire", ALPHA, &[]), &[0, 100]), [50, 10]);
}

#[test]
fn absorb_returns_half_of_what_was_lost_and_at_least_one() {
    let caster = wounded(mage("Water", MARVEL, &["Absorb"]), 30);
    let absorb = |health| duel(caster.clone(), wounded(mage("Fire", ALPHA, &[]), health), &[0, 0]);
    assert_eq!([50, 1, 0].map(absorb), [[38, 34], [31, 0], [30, 0]]);
}

#[test]
fn healing_is_capped_draws_no_roll_and_revives_nobody() {
    let heal = |health| duel(mage("Water", MARVEL, &["Healing Wave"]), wounded(mage("Ice", ALPHA, &[]), health), &[]);
    assert_eq!([10, 45, 0].map(heal), [[50, 30], [50, 50], [50, 0]]);
}

#[test]
fn a_fainted_target_uses_up_rolls_and_causes_no_rebound() {
    assert_eq!(duel(mage("Fire", MARVEL, &["Backdraft"]), wounded(mage("Ice", ALPHA, &[]), 0), &[0, 100]), [50, 0]);
}

#[test]
fn stages_stop_at_six_and_do_not_move_for_the_fainted() {
    let enemies = vec![mage("Ice", ALPHA, &[]), wounded(mage("Ice", ALPHA, &[]), 0)];
    let mut battle = battle([vec![mage("Fire", MARVEL, &["Solar Blaze", "Unmake"])], enemies]);
    for _ in 0..8 {
        for (spell, target) in
            [("Solar Blaze", Target::Ally(0)), ("Unmake", Target::Enemy(0)), ("Unmake", Target::Enemy(1))]
        {
            play(&mut battle, &classic(), &cast(spell, target), &[]);
        }
    }
    assert_eq!(Vec::from_iter(battle.teams.iter().flatten().map(|mage| mage.stages.attack)), [6, -6, 0]);
}

#[test]
fn a_team_is_struck_slot_by_slot_or_at_one_drawn_slot_with_the_fainted_included() {
    let enemies = [50, 0, 50].map(|health| wounded(mage("Earth", ALPHA, &[]), health));
    let after = |spell, rolls| {
        let mut battle = battle([vec![mage("Ice", MARVEL, &[spell])], enemies.to_vec()]);
        play(&mut battle, &classic(), &cast(spell, Target::Enemies), rolls);
        healths(&battle.teams[1])
    };
    assert_eq!(after("Glacier", &[0, 100, 0, 100, 0, 0]), [38, 0, 26]);
    assert_eq!(after("Kinetic Blast", &[1, 0, 100]), [50, 0, 50]);
    assert_eq!(after("Kinetic Blast", &[2, 0, 100]), [50, 0, 38]);
}

#[test]
fn a_mage_can_attack_its_own_team() {
    let allies = vec![mage("Fire", MARVEL, &["Kinetic Blast"]), mage("Fire", ALPHA, &[])];
    let mut battle = battle([allies, vec![mage("Ice", ALPHA, &[])]]);
    play(&mut battle, &classic(), &cast("Kinetic Blast", Target::Allies), &[1, 0, 100]);
    assert_eq!(healths(&battle.teams[0]), [50, 38]);
}

/// Each cast fails every check after its own as well, as far as it can.
#[test]
fn an_illegal_cast_draws_no_roll_and_gets_the_first_reason_that_applies() {
    let caster = mage("Fire", MARVEL, &["Firebal", "Glacier", "Flame Wave"]);
    for (spell, slot, reason, words) in [
        ("Firebal", 9, Fumble::NotInBook, "there is no such spell; did you mean Fireball?"),
        ("Blizzard", 9, Fumble::NotLearned, "it is not one of this mage's four spells"),
        ("Glacier", 9, Fumble::NoSuchTarget, "there is no such target"),
        ("Glacier", 0, Fumble::WrongElement, "it belongs to another element"),
        ("Flame Wave", 0, Fumble::GroupSpellAtOneMage, "a group spell must be aimed at a whole team"),
    ] {
        let mut battle = battle([vec![caster.clone()], vec![mage("Ice", ALPHA, &[])]]);
        let events = play(&mut battle, &classic(), &cast(spell, Target::Enemy(slot)), &[]);
        assert_eq!(events.happened(), [Event::Fumbled { mage: CASTER, spell: spell.into(), reason }]);
        assert_eq!(events.refusals()[0].reason, format!("'Fire' cannot cast '{spell}': {words}"));
    }
}

#[test]
fn a_double_knockout_goes_to_seat_0_whoever_casts() {
    for caster in 0..2 {
        let mut teams = [vec![mage("Fire", [10, 89, 0, 1], &["Backdraft"])], vec![mage("Ice", [50, 0, 0, 0], &[])]];
        teams.rotate_left(caster);
        let mut battle = battle(teams);
        battle.play(&cast("Backdraft", Target::Enemy(0)), &classic(), &mut |_| 0, &mut Events::recording());
        assert_eq!([battle[CASTER].health, battle[TARGET].health], [0, 0]);
        assert_eq!(battle.winner(), Some(Seat(0)));
    }
}

#[test]
fn the_order_holds_for_the_round_and_speed_ties_alternate_by_slot() {
    let team = || vec![mage("Thunder", MARVEL, &["Charge"]); 2];
    let mut battle = battle([team(), team()]);
    let mut order = Vec::new();
    for action in [cast("Charge", Target::Enemy(1))].into_iter().chain(vec![Action::Pass; 7]) {
        order.extend(battle.mover().map(|mage| (mage.seat.0, mage.slot)));
        battle.play(&action, &classic(), &mut |_| 0, &mut Events::recording());
    }
    assert_eq!(order, [(0, 0), (1, 0), (0, 1), (1, 1), (1, 1), (0, 0), (1, 0), (0, 1)]);
}
