use fuelpit_core::{Rng, Seed, StateHash};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Sketch;
use crate::state::Layer;
use crate::{Action, Dice, Rules, Sprite, State, World};

fn at_once<'a>(sprites: &'a str, rules: &'a str) -> Sketch<'a> {
    Sketch { header: "schedule=simultaneous", sprites, rules, ends: "" }
}

const HEAD_ON: &str = "r > Missile orientation=RIGHT; l > Missile orientation=LEFT";

#[test]
fn mutual_kills_both_land_and_both_pay() {
    let state = at_once(HEAD_ON, "r l > killSprite scoreChange=1; l r > killSprite scoreChange=10").play("Arl.", "..");
    assert_eq!((state.number("r"), state.number("l"), state.score()), (0, 0, 11));
}

#[test]
fn a_sprite_dies_once() {
    let sprites = format!("{HEAD_ON}; t > Immovable");
    assert_eq!(at_once(&sprites, "t r l > killSprite scoreChange=1").play("Artl", "..").score(), 1);
}

#[test]
fn a_chain_stops_at_a_link_that_does_not_apply() {
    let rules = "avatar c > killIfHasMore resource=c limit=1; avatar c > spawn stype=c scoreChange=1";
    let state = at_once("c > Resource", rules).play("Ac", "R");
    assert_eq!((state.number("c"), state.score()), (1, 0));
}

#[test]
fn a_cancelled_move_touches_nothing_and_blocks_those_behind() {
    let game = at_once("r > Missile orientation=RIGHT", "r wall > stepBack; r r > stepBack");
    assert_eq!(game.play("Arr.rw", "...").places("r"), [[10, 0], [20, 0], [40, 0]]);
    let game = at_once("l > Missile orientation=LEFT", "avatar wall > stepBack; avatar l > killSprite");
    assert_eq!(game.play("Awl", ".R").number("avatar"), 1);
}

#[test]
fn sums_are_added_and_then_clamped_once() {
    let rules =
        "avatar p > changeResource resource=gold value=-2; avatar gold ANY > changeResource resource=gold value=3";
    assert_eq!(at_once("gold > Resource limit=9; p > Immovable", rules).play("Ap", "R").holdings(), [1]);
}

#[test]
fn wounds_that_are_fatal_only_together_kill() {
    let sprites = format!("{HEAD_ON}; t > Immovable healthPoints=2");
    let game = at_once(&sprites, "t r l > subtractHealthPoints");
    assert_eq!(["Art.", "Artl"].map(|level| game.play(level, "..").number("t")), [1, 0]);
}

#[test]
fn of_two_writes_the_lower_priority_number_wins() {
    let rules = "m ANY > setSpeedForAll stype=m value=3; m avatar > align; m avatar > setSpeedForAll stype=m value=2";
    assert_eq!([".", "L"].map(|action| at_once("m > Missile", rules).play("mA", action).all("m")[0].speed), [3.0, 2.0]);
}

#[test]
fn effects_that_need_an_order_are_refused() {
    for effect in ["undoAll", "bounceForward", "pullWithIt", "shieldFrom stype=wall ftype=stepBack"] {
        let mistake = Rules::parse(&at_once("", &format!("avatar wall > {effect}")).text()).unwrap_err();
        let name = effect.split(' ').next().unwrap();
        assert_eq!(
            mistake.to_string(),
            format!("line 5: {name} depends on the order of rules, so it needs schedule=ordered")
        );
    }
}

const CROWD: &str = "a > RandomNPC pauses=True healthPoints=3; b > RandomNPC cons=2 speed=0.5 healthPoints=2; \
    m > RandomMissile; g > Resource limit=4; p > Immovable; s > SpawnPoint stype=a prob=0.3 total=4; \
    k > Chaser stype=avatar singleton=True; f > Flicker; avatar > ShootAvatar stype=m healthPoints=9";

/// Each is all the rules of one pair of types.
const CHAINS: [&str; 20] = [
    "a wall > stepBack",
    "b wall > stepBack; b wall > spawn stype=f prob=0.5",
    "avatar wall > stepBack",
    "m wall > stepBack; m wall > flipDirection",
    "m EOS > wrapAround",
    "a a > stepBack",
    "a b > killSprite scoreChange=1",
    "b a > killSprite scoreChange=10",
    "m m > killBoth scoreChange=100",
    "a m > subtractHealthPoints scoreChangeIfKilled=7",
    "b m > transformTo stype=k",
    "b f > transformTo stype=a killSecond=True",
    "a p > retile stype=g; a p > cloneSprite",
    "b p > retile; b p > spawn stype=m",
    "g a > collectResource scoreChange=3",
    "g avatar > collectResource scoreChange=5",
    "avatar a > changeResource resource=g value=-1",
    "avatar b > addHealthPointsToMax; avatar b > increaseSpeedToAll stype=m value=0.1",
    "m k > align",
    "m b > reverseDirection",
];

impl State {
    fn with_layers_in(&self, mut order: impl FnMut(&mut Vec<Sprite>)) -> Self {
        let mut state = self.clone();
        for (layer, definition) in state.board.layers.iter_mut().zip(self.rules().types()) {
            let mut sprites = layer.sprites().to_vec();
            order(&mut sprites);
            *layer = Layer::new(sprites, definition, self.world().block());
        }
        state
    }
}

fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).for_each(|last| items.swap(last, rng.below(last as u32 + 1) as usize));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_order_of_sprites_of_pairs_and_of_updates_does_not_matter(
        level in "A[.abmgpsw]{6}(\n[.abmgpsw]{7}){4}",
        chains in Just(CHAINS).prop_shuffle(),
        seed: u64,
    ) {
        let mut rng = Rng::new(Seed(seed.into()), "order");
        let rules = |chains: &[&str]| Rules::parse(&at_once(CROWD, &chains.join("; ")).text()).unwrap();
        let mut other_rules = rules(&chains);
        shuffle(&mut other_rules.plan.update_order, &mut rng);
        let [mut plain, mut shuffled] =
            [rules(&CHAINS), other_rules].map(|rules| World::new(rules, &level).unwrap().start(Dice::quick(seed)));
        for _ in 0..25 {
            let action = *rng.pick(&Action::ALL).unwrap();
            plain.advance(&[action]);
            shuffled = shuffled.with_layers_in(|sprites| shuffle(sprites, &mut rng)).step(&[action]).0;
            let sorted = shuffled.with_layers_in(|sprites| sprites.sort_by_key(|sprite| sprite.id));
            prop_assert_eq!(StateHash::of(&sorted), StateHash::of(&plain));
        }
    }
}
