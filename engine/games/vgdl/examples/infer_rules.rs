//! Which rules made this game? Watches a few ticks of play, and weighs five theories by how likely each makes them.
//!
//! The likelihood of a tick is estimated by stepping one state many times with different dice, and counting the futures
//! that look like what was seen. That is cheap because a step leaves its state untouched.
//!
//! `cargo run -p fuelpit-vgdl --example infer_rules -- 2` lets theory number 2 be the true one.

use fuelpit_core::{Rng, Seed};
use fuelpit_vgdl::{
    Action, Builder, Chaser, Class, Dice, Effect, Interaction, Kind, Point, Pursuit, Schedule, SpriteType, State,
    Wanderer, World, butterflies,
};

const LEVEL: &str = "\
wwwwwwwww
w.....0.w
w.A...1.w
w.....0.w
wwwwwwwww";
const TICKS: usize = 12;
const SAMPLES: u64 = 3_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Theory {
    /// Butterflies flutter or pause at random, and hatch another from each pinecone that they eat.
    Classic,
    NeverPause,
    NeverHatch,
    SeekPinecones,
    FleeThePlayer,
}

const THEORIES: [Theory; 5] =
    [Theory::Classic, Theory::NeverPause, Theory::NeverHatch, Theory::SeekPinecones, Theory::FleeThePlayer];

impl Theory {
    fn start(self) -> State {
        let mut game = Builder::new(Schedule::Simultaneous);
        let pinecone = game.sprite(SpriteType::new("pinecone", Class::Immovable));
        let idle = Wanderer { repeats: 0, pauses: self != Self::NeverPause };
        let chaser = |target, fleeing| {
            let targets = vec![target];
            Class::Chaser(Chaser { targets, pursuit: Pursuit::Direct, fleeing, range: None, blunder: Some(0.2), idle })
        };
        let class = match self {
            Self::SeekPinecones => chaser(pinecone, false),
            Self::FleeThePlayer => chaser(Kind::AVATAR, true),
            _ => Class::Wanderer(idle),
        };
        let butterfly = game.sprite(SpriteType::new("butterfly", class));
        game.map('0', &[pinecone])
            .map('1', &[butterfly])
            .on(Interaction::new(Kind::AVATAR, Kind::WALL, Effect::StepBack))
            .on(Interaction::new(butterfly, Kind::WALL, Effect::StepBack))
            .on(Interaction::new(butterfly, Kind::AVATAR, Effect::Kill).scoring(1))
            .on(Interaction::new(butterfly, pinecone, Effect::Retile(None)));
        if self != Self::NeverHatch {
            game.on(Interaction::new(butterfly, pinecone, Effect::Clone));
        }
        let rules = game.build().expect("these effects can be merged");
        World::new(rules, LEVEL).expect("the level suits the rules").start(Dice::quick(0))
    }

    /// The probability of seeing these pictures after these actions.
    fn likelihood(self, seen: &[(Action, Picture)], rng: &mut Rng) -> f64 {
        let (mut state, mut weight) = (self.start(), 1.0);
        for (action, observed) in seen {
            let futures = (0..SAMPLES).map(|_| {
                state.set_dice(Dice::quick(rng.next_u64()));
                state.step(&[*action]).0
            });
            let mut fitting: Vec<State> = futures.filter(|future| picture(future) == *observed).collect();
            weight *= fitting.len() as f64 / SAMPLES as f64;
            let Some(next) = fitting.pop() else { break };
            state = next;
        }
        weight
    }
}

/// What an onlooker sees: types and places, but no ids.
type Picture = Vec<(Kind, [i32; 2])>;

fn picture(state: &State) -> Picture {
    let seen = state.sprites().filter(|sprite| sprite.kind != Kind::WALL);
    let mut picture: Picture = seen.map(|sprite| (sprite.kind, Point::into(sprite.position))).collect();
    picture.sort_unstable();
    picture
}

/// The probability of each theory, all being equally likely beforehand, given a game that `truth` has played.
fn posterior(truth: Theory) -> [f64; 5] {
    let (mut state, mut rng) = (truth.start(), Rng::new(Seed(1), "inference"));
    let seen = [(); TICKS].map(|()| {
        let action = butterflies::random(&mut rng);
        state.advance(&[action]);
        (action, picture(&state))
    });
    let weights = THEORIES.map(|theory| theory.likelihood(&seen, &mut rng));
    weights.map(|weight| weight / weights.iter().sum::<f64>())
}

fn main() {
    let chosen = std::env::args().nth(1).map_or(Some(0), |number| number.parse().ok());
    let Some(&truth) = chosen.and_then(|number: usize| THEORIES.get(number)) else {
        eprintln!("the theories are numbered from 0 to {}", THEORIES.len() - 1);
        std::process::exit(2);
    };
    println!("After {TICKS} ticks under {truth:?}:");
    for (theory, probability) in THEORIES.iter().zip(posterior(truth)) {
        println!("{:6.1}%  {theory:?}", 100.0 * probability);
    }
}

#[test]
fn the_true_theory_comes_out_as_the_likeliest() {
    for (index, truth) in THEORIES.into_iter().enumerate() {
        let posterior = posterior(truth);
        assert!(posterior[index] > 0.5, "{truth:?}: {posterior:?}");
    }
}
