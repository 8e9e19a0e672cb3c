use std::collections::BTreeSet;

use super::*;
use crate::{ItemType, Phase, State};

fn quest(difficulty: u32, seats: usize, skip_waves: u32, seed: u128) -> Lab {
    let lines =
        format!("difficulty {difficulty}, spawn 20 107, spawn 60 107, portal 140 150, portal 200 150, chests 100 105");
    Lab::of(&json!({"mode": "quest", "level": flat_level(&lines), "skip_waves": skip_waves}), seats, seed)
}

impl Lab {
    /// Plays to the end, removing each enemy as it comes. Returns them by wave, with where and when each came.
    fn sweep(&mut self) -> Vec<Vec<(Kind, i32, u32)>> {
        let mut waves: Vec<Vec<_>> = Vec::new();
        while self.game.outcome().is_none() {
            self.events.clear();
            let view = self.wait(1).world().view_mut();
            view.entities.retain(|entity| !entity.is_enemy());
            view.archers.retain(|archer| !archer.is_enemy());
            for event in self.events.happened() {
                match *event {
                    Event::WaveBegan { .. } => waves.push(Vec::new()),
                    Event::Appeared { kind: Kind::Chest, .. } => {}
                    Event::Appeared { kind, at, .. } => waves.last_mut().unwrap().push((kind, at.x, self.view().clock)),
                    _ => {}
                }
            }
        }
        waves
    }
}

#[test]
fn waves_grow_with_the_level_and_each_is_worth_100() {
    let sizes = |level, skip| quest(level, 1, skip, 0).sweep().iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!(
        [sizes(1, 0), sizes(7, 0), sizes(7, 3), sizes(7, 99)],
        [vec![3, 4, 5], vec![6, 7, 8, 9, 10], vec![9, 10], vec![10]]
    );
    let mut lab = quest(1, 2, 0, 0);
    lab.sweep();
    assert_eq!(lab.game.outcome().map(|outcome| (outcome.ranks, outcome.scores)), Some((vec![1, 1], vec![300, 300])));
}

#[test]
fn portals_open_60_ticks_early_take_turns_and_close_after_the_last_enemy() {
    assert_eq!(
        quest(1, 1, 0, 0).sweep()[0],
        [(140, 61), (200, 106), (140, 151)].map(|(x, tick)| (Kind::Slime, x, tick))
    );
    assert_eq!(quest(1, 1, 0, 0).timeline(Kind::Portal), [(61, "idle"), (150, "gone")]);
}

#[test]
fn at_most_ten_enemies_are_alive() {
    let mut lab = quest(7, 1, 4, 0);
    lab.world().view_mut().wave.as_mut().unwrap().waiting = 12;
    let most = (0..900).map(|_| lab.watch(1).view().entities.iter().filter(|it| it.is_enemy()).count()).max();
    assert_eq!(most, Some(10));
}

#[test]
fn rosters_add_up_and_the_last_five_levels_end_with_a_boss() {
    let newcomers = [
        "slime",
        "bat",
        "cultist",
        "ghost worm",
        "bird batBomb",
        "evilCrystal mole",
        "birdman exploder",
        "enemyArcher flamingSkull",
        "technoMage batSuperBomb",
        "",
        "",
        "",
    ];
    let bosses = ["kingReaper", "amaranthBoss", "dreadEye", "cyclopsEye", "cataclysmEye"];
    for level in 1..=12_usize {
        let mut met = BTreeSet::new();
        for seed in 0..3 {
            let mut enemies = quest(level as u32, 1, 0, seed).sweep().concat();
            if let Some(boss) = level.checked_sub(8) {
                assert_eq!(enemies.pop().unwrap().0.name(), bosses[boss]);
            }
            met.extend(enemies.iter().map(|(kind, ..)| kind.name()));
        }
        assert_eq!(met, newcomers[..level].iter().flat_map(|names| names.split_whitespace()).collect());
    }
}

#[test]
fn a_cleared_wave_brings_arrows_and_120_ticks_of_rest() {
    let mut lab = quest(1, 1, 0, 0);
    lab.watch(220)
        .world()
        .view_mut()
        .entities
        .iter_mut()
        .for_each(|slime| (slime.state, slime.timer) = (State::Dead, 0));
    lab.until("", |lab| lab.has(Kind::Chest));
    assert_eq!(lab.teleport(0, 100, 107).wait(40).the(Kind::Item).item_type(), Some(ItemType::ArrowNormal));
    assert_eq!(40 + lab.until("", |lab| lab.view().wave.unwrap().number == 2), 120);
}

#[test]
fn partners_cannot_shoot_each_other_and_share_ten_points_a_kill() {
    let mut lab = quest(1, 2, 0, 0);
    assert_eq!(lab.wait(60).shoot("r").wait(30).deaths(), []);
    let slime = lab.wait(70).the(Kind::Slime).body.center();
    lab.teleport(0, slime.x, slime.y + 13).wait(9);
    assert_eq!(lab.view().players.iter().map(|player| player.score).collect::<Vec<_>>(), [10, 10]);
}

#[test]
fn a_player_has_three_lives() {
    let mut lab = quest(1, 1, 0, 0);
    lab.wait(60).shoot("u").until("", |lab| lab.view().archer(0).is_none());
    assert_eq!(lab.until("", |lab| lab.view().archer(0).is_some()), 120);
    assert_eq!((lab.view().players[0].lives, lab.me().quiver.len(), lab.me().timers.immune), (2, 3, 90));
    lab.until("", |lab| matches!(lab.view().phase, Phase::Ended(end) if end.winner.is_none()));
    assert_eq!(lab.deaths().len(), 3);
}

#[test]
fn a_wave_that_lasts_7200_ticks_is_lost() {
    assert_eq!(quest(1, 1, 0, 0).watch_until(|lab| matches!(lab.view().phase, Phase::Ended(_))), 60 + 7200);
}
