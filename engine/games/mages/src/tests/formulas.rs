use fuelpit_core::{Rng, Seed};

use super::*;
use crate::{Attack, Stat};

fn attack_of(book: &Book, spell: &str) -> Attack {
    *book.spell(spell).unwrap().attacks().next().unwrap()
}

#[test]
fn stages_scale_a_stat() {
    let at_each_stage = |base| {
        let mut mage = mage("Fire", [1, base, 0, 0], &[]);
        Vec::from_iter((-6..=6).map(|stage| {
            mage.stages.attack = stage;
            mage.stat(Stat::Attack)
        }))
    };
    assert_eq!(at_each_stage(25), [6, 7, 8, 10, 12, 16, 25, 37, 50, 62, 75, 87, 100]);
    assert_eq!(at_each_stage(15), [3, 4, 5, 6, 7, 10, 15, 22, 30, 37, 45, 52, 60]);
}

#[test]
fn a_faster_target_is_harder_to_hit() {
    let fireball = attack_of(&classic(), "Fireball");
    let speeds = [[0, 0], [20, 10], [11, 15], [10, 14], [10, 20], [10, 30], [10, 50], [1, 99], [0, 1]];
    for (speeds, hits) in speeds.into_iter().zip([101, 101, 101, 67, 51, 41, 34, 29, 26]) {
        let [caster, target] = speeds.map(|speed| mage("Fire", [1, 0, 0, speed], &[]));
        assert_eq!(fireball.hit_chance(&caster, &target), f64::from(hits) / 101.0, "{speeds:?}");
    }
}

#[test]
fn damage_follows_stats_stages_elements_and_criticals() {
    let book = classic();
    for (spell, (attack, attack_stage), element, (defense, defense_stage), expected) in [
        ("Fireball", (15, 0), "Ice", (15, 0), [10, 20]),
        ("Fireball", (15, 0), "Water", (15, 0), [2, 4]),
        ("Fireball", (0, 0), "Fire", (15, 0), [1, 2]),
        ("Drop Mixtape", (25, 0), "Thunder", (10, 0), [28, 56]),
        ("Glacier", (25, 0), "Earth", (10, 0), [12, 24]),
        ("Fracture", (60, 0), "Fire", (0, 0), [868, 1736]),
        ("Kinetic Blast", (25, 0), "Fire", (10, 0), [12, 24]),
        ("Kinetic Blast", (25, -2), "Ice", (15, 2), [3, 16]),
        ("Kinetic Blast", (25, 2), "Ice", (15, -2), [30, 60]),
    ] {
        let (mut caster, mut target) = (mage("Fire", [1, attack, 0, 0], &[]), mage(element, [1, 0, defense, 0], &[]));
        (caster.stages.attack, target.stages.defense) = (attack_stage, defense_stage);
        let chart = book.effectiveness(book.spell(spell).unwrap().element, target.element);
        let attack = attack_of(&book, spell);
        let damage = [attack.damage(&caster, &target, chart), attack.critical_damage(&caster, &target, chart)];
        assert_eq!(damage, expected, "{spell} on {element}");
    }
}

#[test]
fn a_rebound_is_half_of_what_the_spell_would_do_to_its_caster() {
    let (book, caster) = (classic(), mage("Fire", [10, 90, 0, 0], &[]));
    let chart = book.effectiveness(caster.element, caster.element);
    assert_eq!(attack_of(&book, "Backdraft").rebound_damage(&caster, chart), 162);
}

/// The counts are samples too. Two samples of 100,000 differ with a standard deviation of at most 224, so the
/// tolerance of 900 is four of those.
#[test]
fn many_casts_deal_what_they_did_in_the_original() {
    let (book, mut rng) = (classic(), Rng::new(Seed(1), "test"));
    for (spell, caster, target, counts, mean) in [
        ("Fireball", ("Fire", [60, 15, 15, 10]), ("Ice", [50, 20, 10, 20]), [49_531, 45_504, 4965], 6.659),
        ("Jolt", ("Thunder", [50, 20, 10, 20]), ("Water", [50, 25, 15, 10]), [0, 90_208, 9792], 13.188),
    ] {
        let mut battle = battle([caster, target].map(|(element, stats)| vec![mage(element, stats, &[spell])]));
        let expected = book.expected_damage(book.spell(spell).unwrap(), &battle[CASTER], &battle[TARGET]);
        assert!((expected - mean).abs() < 0.0005, "{spell} is expected to deal {expected}");

        let mut dealt = [0_u32; 25];
        for _ in 0..100_000 {
            (battle.queue, battle[TARGET].health) = (vec![CASTER], 50);
            battle.play(&cast(spell, Target::Enemy(0)), &book, &mut rng, &mut Events::refusals_only());
            dealt[50 - battle[TARGET].health as usize] += 1;
        }
        let dealt = [dealt[0], dealt[12], dealt[24]];
        assert_eq!(dealt.iter().sum::<u32>(), 100_000);
        assert!(dealt.iter().zip(counts).all(|(ours, theirs)| ours.abs_diff(theirs) < 900), "{spell}: {dealt:?}");
    }
}
