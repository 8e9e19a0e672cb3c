//! The tests that every game must pass. A game gets them all from [`conformance_suite!`](crate::conformance_suite).

mod arbitrary;
mod forward;

use std::io::Write;

use serde_json::Value;

use self::arbitrary::Arbitrary;
pub use self::forward::{the_forward_model_follows_a_replay, the_forward_model_follows_arbitrary_matches};
use crate::live::{self, Frame};
use crate::replay::{Ending, Playback, Recorder, Replay};
use crate::settings::{self, Changes, MatchSettings};
use crate::{Encoding, Events, Extent, FaultKind, Game, Message, Rng, Seats, Seed, StateHash};

/// Expands to one test for each check. It reads the golden replay from `tests/golden.fpr` in the calling crate.
#[macro_export]
macro_rules! conformance_suite {
    ($game:ty) => {
        $crate::conformance_suite!(@each $game:
            the_same_seed_gives_the_same_hashes
            a_clone_plays_on_like_its_original
            games_end_under_arbitrary_actions
            games_end_when_no_bot_acts
            games_end_under_any_faults
            arbitrary_settings_are_refused_or_playable
            both_encodings_round_trip
            live_frames_read_back
            a_recorded_match_verifies
            the_forward_model_follows_arbitrary_matches
        );

        const GOLDEN: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden.fpr"));

        #[test]
        fn the_golden_replay_verifies() {
            $crate::conformance::the_golden_replay_verifies::<$game>(GOLDEN);
        }

        #[test]
        fn the_forward_model_follows_the_golden_replay() {
            $crate::conformance::the_forward_model_follows_a_replay::<$game>(GOLDEN);
        }
    };
    (@each $game:ty: $($check:ident)*) => {
        $(#[test]
        fn $check() {
            $crate::conformance::$check::<$game>();
        })*
    };
}

/// A game that has not ended by now counts as endless.
const TURN_LIMIT: u32 = 1_000_000;
const SEEDS: [u128; 4] = [0, 1, 120, u128::MAX];

/// A game and a source of arbitrary actions for it.
struct Table<G> {
    game: G,
    seats: usize,
    seed: Seed,
    turns: u32,
    extent: Extent,
    /// How often each seat has moved.
    moves: Vec<u64>,
    rng: Rng,
    actions: Arbitrary,
}

impl<G: Game> Table<G> {
    fn new(settings: &G::Settings, seats: usize, seed: Seed) -> Result<Self, crate::SettingsError> {
        let game = crate::start(settings, seats, seed)?;
        Ok(Self {
            game,
            seats,
            seed,
            turns: 0,
            extent: G::extent(settings, seats),
            moves: vec![0; seats],
            rng: Rng::new(seed, "conformance"),
            actions: Arbitrary::of::<G::Action>(),
        })
    }

    /// Each seed at the default settings, with the fewest and the most seats in turn.
    fn each() -> impl Iterator<Item = Self> {
        let seat_counts = [*G::SEATS.start(), *G::SEATS.end()].into_iter().cycle();
        SEEDS.into_iter().zip(seat_counts).map(|(seed, seats)| {
            let start = |seats| Self::new(&G::Settings::default(), seats, Seed(seed));
            match start(seats) {
                // Where the rules are a setting, some seat counts need other rules than the default ones.
                Err(crate::SettingsError::Seats { .. }) => start(G::USUAL_SEATS),
                started => started,
            }
            .expect("the default settings are valid")
        })
    }

    /// Arbitrary actions for the next turn, or `None` once the game is over.
    fn draw(&mut self) -> Option<Vec<G::Action>> {
        if let Some(outcome) = self.game.outcome() {
            assert_eq!([outcome.ranks.len(), outcome.scores.len()], [self.seats; 2], "one result a seat");
            assert!(outcome.ranks.contains(&1), "somebody comes first");
            return None;
        }
        self.turns += 1;
        assert!(self.turns <= TURN_LIMIT, "seed {} does not end", self.seed);
        let movers = self.game.to_move();
        assert!(movers != Seats::NONE, "somebody moves until the game is over");
        assert!(movers.iter().all(|seat| seat.index() < self.seats), "only seats that exist move");
        movers.iter().for_each(|seat| self.moves[seat.index()] += 1);
        assert!(self.moves.iter().all(|&moves| moves <= self.extent.turns), "the game outlasts its extent");
        Some(movers.iter().map(|_| self.actions.draw(&mut self.rng)).collect())
    }

    fn step(&mut self, actions: &[G::Action]) {
        self.game.step(actions, &mut Events::recording());
    }
}

pub fn the_same_seed_gives_the_same_hashes<G: Game>() {
    let hashes = |mut table: Table<G>| {
        let mut hashes = vec![StateHash::of(&table.game)];
        while let Some(actions) = table.draw() {
            table.step(&actions);
            hashes.push(StateHash::of(&table.game));
        }
        hashes
    };
    for (first, second) in Table::each().map(hashes).zip(Table::each().map(hashes)) {
        assert!(first == second, "two runs of one seed differ");
        assert!(first.first() != first.last(), "the hash does not cover what changes");
    }
}

pub fn a_clone_plays_on_like_its_original<G: Game>() {
    for mut table in Table::<G>::each() {
        let mut clone = table.game.clone();
        while let Some(actions) = table.draw() {
            if table.turns.is_multiple_of(37) {
                clone = table.game.clone();
            }
            let before = StateHash::of(&clone);
            table.step(&actions);
            assert_eq!(StateHash::of(&clone), before, "a step of the original changed the clone");
            // The referee drops events and the viewer keeps them; that must not matter either.
            clone.step(&actions, &mut Events::refusals_only());
            assert_eq!(StateHash::of(&clone), StateHash::of(&table.game), "turn {}", table.turns);
        }
        assert_eq!(clone.outcome(), table.game.outcome());
    }
}

pub fn games_end_under_arbitrary_actions<G: Game>() {
    for mut table in Table::<G>::each() {
        while let Some(actions) = table.draw() {
            table.step(&actions);
        }
    }
}

pub fn games_end_when_no_bot_acts<G: Game>() {
    for mut table in Table::<G>::each() {
        while let Some(actions) = table.draw() {
            table.step(&vec![G::Action::default(); actions.len()]);
        }
    }
}

pub fn games_end_under_any_faults<G: Game>() {
    for kind in FaultKind::ALL {
        for mut table in Table::<G>::each() {
            while let Some(mut actions) = table.draw() {
                for (seat, action) in table.game.to_move().iter().zip(&mut actions) {
                    if table.rng.below(10) == 0 {
                        table.game.fault(seat, kind);
                        *action = G::Action::default();
                    }
                }
                table.step(&actions);
            }
        }
    }
}

/// Tries each numeric setting at a run of edge values, alone and beside another changed one.
pub fn arbitrary_settings_are_refused_or_playable<G: Game>() {
    const EDGES: [u64; 10] = [0, 1, 2, 3, 9, 32, 100, 1_000_000, u32::MAX as u64, u64::MAX];
    let defaults = settings::flatten(&default_settings::<G>().to_map());
    let keys: Vec<&String> =
        defaults.iter().filter(|(_, value)| value.is_number() || value.is_null()).map(|(key, _)| key).collect();
    let mut rng = Rng::new(Seed(0), "settings");
    for (key, edge) in keys.iter().flat_map(|&key| EDGES.map(|edge| (key, edge))) {
        let change = (key.clone(), Value::from(edge));
        let another = (keys[rng.below(keys.len() as u32) as usize].clone(), EDGES[rng.below(7) as usize].into());
        for changes in [Changes::from_iter([change.clone()]), Changes::from_iter([another, change])] {
            let seed = Seed(rng.next_u64().into());
            let started =
                settings::resolve::<G>(&changes).and_then(|all| Table::<G>::new(&all.game, *G::SEATS.start(), seed));
            let Ok(mut table) = started else { continue };
            while let Some(actions) = table.draw().filter(|_| table.turns <= 8) {
                table.step(&actions);
            }
        }
    }
}

pub fn both_encodings_round_trip<G: Game>() {
    let check = |message: Message<G::Briefing, G::View>| {
        let packed = Encoding::Packed.encode::<G>(&message).concat();
        assert_eq!(postcard::from_bytes::<Message<_, _>>(&packed).as_ref(), Ok(&message));
        assert_eq!(Message::from_json(&message.to_json()).expect("JSON reads back"), message);
        for document in Encoding::Json.encode::<G>(&message) {
            assert!(!document.contains(&b'\n'), "a message is one line");
            serde_json::from_slice::<Changes>(&document).expect("a message is a JSON object");
        }
    };
    for mut table in Table::<G>::each() {
        Seats::all(table.seats).iter().for_each(|seat| check(Message::Briefing(table.game.briefing(seat, &G::FUEL))));
        while let Some(actions) = table.draw() {
            if table.turns < 20 || table.turns.is_power_of_two() {
                table.game.to_move().iter().for_each(|seat| check(Message::Turn(table.game.view(seat))));
                for action in &actions {
                    let packed = postcard::to_allocvec(action).expect("actions pack");
                    let json = serde_json::to_vec(&G::action_to_json(action)).expect("values are JSON");
                    assert_eq!(&Encoding::Packed.decode::<G>(&packed).expect("packed actions read back"), action);
                    assert_eq!(&Encoding::Json.decode::<G>(&json).expect("JSON actions read back"), action);
                    let annotated = serde_json::to_vec(&with_unknown_keys(G::action_to_json(action)));
                    let annotated = Encoding::Json.decode::<G>(&annotated.expect("values are JSON"));
                    assert_eq!(&annotated.expect("unknown keys are ignored"), action);
                }
            }
            table.step(&actions);
        }
        check(Message::End(table.game.outcome().expect("the game is over")));
    }
}

fn with_unknown_keys(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_unknown_keys).collect(),
        Value::Object(fields) => {
            let fields = fields.into_iter().map(|(key, field)| (key, with_unknown_keys(field)));
            fields.chain([("a note".to_owned(), 1.into())]).collect()
        }
        leaf => leaf,
    }
}

pub fn live_frames_read_back<G: Game>() {
    let json = |events: &[G::Event]| serde_json::to_value(events).expect("events are plain data");
    for mut table in Table::<G>::each() {
        let (player, mut events) = (crate::Seat(0), Events::recording());
        while let Some(actions) = table.draw().filter(|_| table.turns <= 300) {
            events.clear();
            table.game.step(&actions, &mut events);
            for seat in [Some(player), None] {
                let bytes = live::turn(&table.game, seat, table.turns, &events);
                let Some(Frame::<G>::Turn(turn)) = Frame::from_bytes(&bytes) else { panic!("a turn reads back") };
                assert_eq!(turn.view, table.game.view(player));
                assert_eq!(json(&turn.events), json(events.happened()), "the default settings hide no event");
                let own = events.refusals().iter().filter(|refusal| Some(refusal.seat) == seat);
                assert!(turn.refusals.iter().eq(own.map(|refusal| &refusal.reason)), "only its own refusals");
            }
        }
    }
}

pub fn a_recorded_match_verifies<G: Game>() {
    for mut table in Table::<G>::each() {
        let bots = vec![(String::new(), String::new()); table.seats];
        let mut recorder =
            Recorder::<G>::new(&default_settings::<G>(), table.seed, String::new(), bots).expect("valid settings");
        while let Some(actions) = table.draw() {
            recorder.step(&actions, &mut Events::refusals_only());
            table.step(&actions);
        }
        let replay =
            Replay::from_bytes(&recorder.finish(vec![None; table.seats]).to_bytes()).expect("the file reads back");
        let end = Playback::<G>::verify(&replay).expect("the replay verifies");
        assert_eq!(StateHash::of(&end), StateHash::of(&table.game));
    }
}

/// A failure means that the rules have changed, which takes a new rules version.
pub fn the_golden_replay_verifies<G: Game>(file: &[u8]) {
    let replay = Replay::from_bytes(file).expect("the golden replay opens");
    assert_eq!(replay.header.ending, Ending::Finished);
    Playback::<G>::verify(&replay).expect("the golden replay verifies");
}

fn default_settings<G: Game>() -> MatchSettings<G::Settings> {
    settings::resolve::<G>(&Changes::new()).expect("the default settings are valid")
}

/// A file of an original game that we may not distribute, from a folder beside the checkout. Without it the test is
/// skipped, and says so past the harness's capture.
pub fn original_file(path: &str) -> Option<String> {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples");
    let skip = |_: &_| drop(writeln!(std::io::stderr(), "skipped: a test needs the original game's {path}"));
    std::fs::read_to_string(samples.join(path)).inspect_err(skip).ok()
}
