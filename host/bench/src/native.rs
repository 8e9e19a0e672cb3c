//! A match with no sandbox and no referee: the same rules, recorder, encoding and bot, linked into this program.

use anyhow::Result;
use fuelpit_core::replay::{Recorder, Replay};
use fuelpit_core::{Encoding, Events, Game, Message, Seats, settings};
use fuelpit_referee::Match;
use fuelpit_sdk::Bot;

type MessageTo<B> = Message<<<B as Bot>::Game as Game>::Briefing, <<B as Bot>::Game as Game>::View>;

struct Player<B> {
    bot: Option<B>,
    seed: u64,
    /// The scene that it was last briefed on.
    briefed: Option<u32>,
    documents: Vec<Vec<u8>>,
}

impl<B: Bot> Player<B> {
    fn send(&mut self, message: &MessageTo<B>) -> Option<Vec<u8>> {
        Encoding::Packed.encode_over::<B::Game>(message, &mut self.documents);
        fuelpit_sdk::export::answer_in_match(&mut self.bot, self.seed, &self.documents[0])
    }
}

/// `B` takes every seat. `before_turn` is told how many turns have been played.
pub(crate) fn play<B: Bot>(order: Match, before_turn: &dyn Fn(u32)) -> Result<Replay> {
    let seats = order.entrants.len();
    let settings = settings::resolve::<B::Game>(order.settings)?;
    let mut recorder = Recorder::<B::Game>::new(&settings, order.seed, String::new(), vec![Default::default(); seats])?;
    let player = |seat| Player::<B> { bot: None, seed: order.seed.for_bot(seat), briefed: None, documents: Vec::new() };
    let mut players: Vec<_> = Seats::all(seats).iter().map(player).collect();
    let (mut actions, mut events) = (Vec::new(), Events::refusals_only());

    let outcome = loop {
        let game = recorder.game();
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        before_turn(recorder.next_turn() - 1);
        actions.clear();
        for seat in game.to_move().iter() {
            let player = &mut players[seat.index()];
            if player.briefed.replace(game.scene()) != Some(game.scene()) {
                player.send(&Message::Briefing(game.briefing(seat, &settings.fuel)));
            }
            let reply = player.send(&Message::Turn(game.view(seat))).unwrap_or_default();
            actions.push(Encoding::Packed.decode::<B::Game>(&reply)?);
        }
        events.clear();
        recorder.step(&actions, &mut events);
    };
    for mut player in players {
        player.send(&Message::End(outcome.clone()));
    }
    Ok(recorder.finish(vec![None; seats]))
}
