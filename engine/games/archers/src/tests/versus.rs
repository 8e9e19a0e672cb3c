use fuelpit_core::Outcome;

use super::*;
use crate::{ArcherState, ItemType, Phase, RoundEnd, State};

const ARENA: &str = "spawn 60 107, spawn 260 107, spawn 20 107, spawn 300 107, chests 100 105, chests 130 105";

fn arena(seats: usize, mut changes: Value) -> Lab {
    changes["level"] = flat_level(ARENA).into();
    Lab::of(&changes, seats, 0)
}

impl Lab {
    /// One player drops on another.
    pub(super) fn stomp(&mut self, killer: u8, victim: u8) -> &mut Self {
        let at = self.archer(victim).body.center();
        self.teleport(killer, at.x, at.y + 16).until("", |lab| lab.view().archer(victim).is_none());
        self
    }

    /// Returns how it ended, and goes on to what follows.
    fn finish_round(&mut self) -> RoundEnd {
        self.until("", |lab| matches!(lab.view().phase, Phase::Ended(_)));
        let (Phase::Ended(end), None) = (self.view().phase, self.game.outcome()) else { panic!("it is over too soon") };
        self.wait(1);
        end
    }
}

#[test]
fn archers_are_frozen_for_60_ticks() {
    let mut lab = arena(2, json!({}));
    assert_eq!((lab.hold("r", 59).me().state, lab.at().x), (ArcherState::Frozen, 60));
    assert_eq!((lab.hold("r", 1).me().state, lab.view().clock), (ArcherState::Normal, 0));
}

#[test]
fn the_survivor_scores_60_ticks_later_and_wears_the_crown_in_a_fresh_round() {
    let mut lab = arena(2, json!({}));
    lab.wait(60).shoot("l").stomp(0, 1);
    assert_eq!(lab.until("", |lab| lab.view().players[0].score == 1), 60);
    assert_eq!((lab.game.scene(), lab.wait(1).game.scene()), (1, 2));
    assert_eq!((lab.me().quiver.len(), lab.me().crown, lab.archer(1).crown), (3, true, false));
    assert!(lab.view().entities.is_empty() && lab.me().id > 2);
    assert!(lab.wait(60).stomp(1, 0).has(Kind::Crown) && !lab.has(Kind::Hat));
}

#[test]
fn spawn_points_rotate_and_teams_keep_to_one_side() {
    let mut duel = arena(2, json!({}));
    let places = [(); 4].map(|()| {
        let place = duel.at().x;
        duel.wait(60).stomp(0, 1).finish_round();
        place
    });
    assert_eq!(places, [60, 260, 20, 300]);
    let lab = arena(4, json!({"teams": "red,red,blue,blue"}));
    assert_eq!([0, 1, 2, 3].map(|seat| lab.archer(seat).body.center().x), [60, 20, 260, 300]);
}

#[test]
fn the_first_to_five_wins() {
    let mut lab = arena(2, json!({}));
    let ends = [0, 1, 1, 1, 1, 1].map(|killer| lab.wait(60).stomp(killer, 1 - killer).finish_round());
    assert_eq!(ends[4..], [false, true].map(|last| RoundEnd { scorer: Some(1), winner: last.then_some(1), last }));
    assert_eq!(lab.game.outcome(), Some(Outcome { ranks: vec![2, 1], scores: vec![1, 5] }));
}

#[test]
fn at_the_round_limit_kills_break_a_tie() {
    let mut lab = arena(3, json!({"rounds": 2}));
    lab.wait(60).stomp(0, 2).stomp(1, 0).finish_round();
    assert_eq!(lab.wait(60).stomp(0, 2).stomp(0, 1).finish_round().winner, Some(0));
    assert_eq!(lab.game.outcome(), Some(Outcome { ranks: vec![1, 2, 3], scores: vec![1, 1, 0] }));
}

#[test]
fn miasma_closes_in_from_tick_1800_and_ignores_shields() {
    let mut lab = arena(2, json!({"rounds": 1}));
    lab.wait(60).teleport(0, 160, 107).edit(1).shield = true;
    lab.teleport(1, 150, 107).until("", |lab| lab.has(Kind::Miasma));
    assert_eq!((lab.view().clock, lab.wait(80).the(Kind::Miasma).miasma_edges()), (1800, (10, 310)));
    lab.until("", |lab| lab.view().archer(1).is_none());
    assert_eq!(lab.view().clock, 3001);
    assert_eq!(lab.finish_round().scorer, Some(0));
}

#[test]
fn idle_archers_draw_after_15_rounds() {
    let mut lab = arena(2, json!({}));
    assert!((0..15).all(|_| lab.finish_round().scorer.is_none()));
    assert_eq!(lab.game.outcome(), Some(Outcome { ranks: vec![1, 1], scores: vec![0, 0] }));
}

#[test]
fn twin_chests_appear_at_ticks_180_and_780_with_equal_contents() {
    let mut lab = arena(2, json!({}));
    assert_eq!([239, 1, 599, 1].map(|ticks| lab.wait(ticks).all(Kind::Chest).count()), [0, 2, 2, 4]);
    let mut spots: Vec<_> = lab.all(Kind::Chest).map(|chest| chest.body.center().x).collect();
    for seed in 0..10 {
        let mut lab = Lab::of(&json!({"level": flat_level(ARENA)}), 2, seed);
        let x = lab.wait(240).the(Kind::Chest).body.center().x;
        lab.teleport(0, x, 107).wait(3).teleport(1, 320 - x, 107).wait(30).teleport(1, 20, 107).teleport(0, 300, 107);
        lab.until("", |lab| lab.all(Kind::Chest).all(|chest| chest.state == State::Opened));
        let items: Vec<ItemType> = lab.all(Kind::Item).filter_map(Entity::item_type).collect();
        assert!(!items.is_empty() && items[..items.len() / 2] == items[items.len() / 2..]);
    }
    spots.sort_unstable();
    assert_eq!(spots, [100, 130, 190, 220]);
}

#[test]
fn a_bottomless_chest_is_the_only_one() {
    let level = flat_level(&format!("{ARENA}, chest 160 105 bottomless"));
    assert_eq!(Lab::of(&json!({"level": level}), 2, 0).wait(900).all(Kind::Chest).count(), 1);
}

#[test]
fn a_teammate_revives_a_corpse_in_60_ticks_without_aiming() {
    let tended = |changes| {
        let mut lab = arena(4, changes);
        lab.wait(60).stomp(2, 0).teleport(2, 200, 107).wait(60).teleport(1, 60, 107);
        lab
    };
    let mut lab = tended(json!({"teams": "red,red,blue,blue"}));
    lab.wait(50).hold("|s", 1).hold("|sz", 1).teleport(1, 150, 107).wait(50).teleport(1, 60, 107);
    assert_eq!(lab.until("", |lab| lab.view().archer(0).is_some()), 60);
    assert_eq!((lab.me().quiver.len(), lab.me().timers.immune, lab.has(Kind::PlayerCorpse)), (0, 30, false));
    assert!(tended(json!({"teams": "red,red,blue,blue"})).hold("|s", 99).view().archer(0).is_none());
    assert!(tended(json!({"teams": "red,red,blue,blue", "revive": false})).wait(99).view().archer(0).is_none());
}

#[test]
fn a_team_scores_together_and_a_teammate_is_no_kill() {
    let mut lab = arena(3, json!({"teams": ["blue", "neutral", "blue"], "score_to_win": 1}));
    lab.wait(60).teleport(2, 20, 107).teleport(1, 200, 107).shoot("l").wait(20);
    assert_eq!((lab.deaths(), lab.view().players[0].kills), (vec![(2, Some(0), Cause::Arrow)], 0));
    lab.stomp(0, 1).finish_round();
    assert_eq!(lab.game.outcome(), Some(Outcome { ranks: vec![1, 3, 1], scores: vec![1, 0, 1] }));
}
