//! Plays the start of a match as the referee would, with replies in place of bots.

use fuelpit_catalog::{Entry, Visitor};
use fuelpit_core::settings::{self, Changes};
use fuelpit_core::{Encoding, Events, FaultKind, Game, Message, Seed, StateHash};

use crate::golden;

/// Enough to get past an Archers round's countdown.
pub(crate) const TURNS: usize = 100;

pub(crate) struct Moves<'a> {
    pub(crate) encoding: Encoding,
    pub(crate) replies: Vec<&'a [u8]>,
}

impl Moves<'_> {
    pub(crate) fn golden(game: &Entry) -> Self {
        Self { encoding: Encoding::Packed, replies: golden::of(game).packed.iter().map(Vec::as_slice).collect() }
    }
}

pub(crate) struct Play<'a> {
    pub(crate) settings: &'a Changes,
    pub(crate) seats: usize,
    pub(crate) seed: Seed,
    pub(crate) moves: Moves<'a>,
}

impl Visitor for Play<'_> {
    type Output = ();

    fn visit<G: Game>(self) {
        let start = |settings: &G::Settings| fuelpit_core::start::<G>(settings, self.seats, self.seed);
        match settings::resolve::<G>(self.settings).and_then(|all| Ok((start(&all.game)?, all.game))) {
            Ok((game, settings)) => {
                let again = start(&G::settings_to_keep(&settings, self.seed)).expect("a replay's settings are valid");
                assert_eq!(StateHash::of(&again), StateHash::of(&game), "a replay starts the same game");
                play(game, &self.moves);
            }
            Err(refusal) => assert!(refusal.to_string().len() < 2000, "a refusal is one sentence: {refusal}"),
        }
    }
}

pub(crate) fn play<G: Game>(mut game: G, Moves { encoding, replies }: &Moves) {
    let mut replies = replies.iter().cycle().take(replies.len().max(8) * 4);
    for turn in 0..TURNS {
        if game.outcome().is_some() {
            break;
        }
        let mut actions = Vec::new();
        for seat in game.to_move().iter() {
            if turn == 0 {
                Encoding::Json.encode::<G>(&Message::Briefing(game.briefing(seat, &G::FUEL)));
            } else if turn % 33 == 0 {
                Encoding::Json.encode::<G>(&Message::Turn(game.view(seat)));
            }
            let Some(reply) = replies.next() else { return };
            actions.push(encoding.decode_with_drawings::<G>(reply).0.unwrap_or_else(|mistake| {
                drop(mistake.to_string());
                game.fault(seat, FaultKind::BadReply);
                G::Action::default()
            }));
        }
        game.step(&actions, &mut Events::recording());
    }
    game.remark();
    StateHash::of(&game);
}
