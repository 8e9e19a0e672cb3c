use super::{Ending, Fault, Header, Journal, Replay, SeatRecord, SeatResult, Span};
use crate::pack::pack;
use crate::settings::MatchSettings;
use crate::{Events, Game, Outcome, Seat, Seats, Seed, SettingsError, StateHash};

/// What all seats' actions may add up to in one match, so that no bot can make a replay too large to open.
pub(crate) const MAX_ACTION_BYTES: usize = 64 << 20;

const FIRST_SPAN: u32 = 4;
/// At this count, neighbouring spans merge, so a long match does not need more of them.
const MAX_SPANS: usize = 256;

/// Plays a game and writes down what a replay needs.
#[derive(Clone)]
pub struct Recorder<G> {
    game: G,
    header: Header,
    spans: Vec<Span>,
    /// By seat, since the last span ended.
    fuel: Vec<u64>,
    actions: Vec<u8>,
    action_bytes: Vec<usize>,
    /// Kept for its allocation.
    scratch: Vec<u8>,
}

impl<G: Game> Recorder<G> {
    /// `bots` holds the name and file hash of each seat's bot.
    pub fn new(
        settings: &MatchSettings<G::Settings>,
        seed: Seed,
        engine: String,
        bots: Vec<(String, String)>,
    ) -> Result<Self, SettingsError> {
        let seats = bots.len();
        let record = |(name, bot)| SeatRecord {
            bot,
            result: SeatResult { name, rank: 0, score: 0, won: None, fuel: 0, faults: Vec::new() },
        };
        let kept = MatchSettings { fuel: settings.fuel, game: G::settings_to_keep(&settings.game, seed) };
        let header = Header {
            rules: G::RULES.to_string(),
            engine,
            metered: true,
            seed,
            settings: kept.to_map(),
            turns: 0,
            span: FIRST_SPAN,
            hash: StateHash(0),
            ending: Ending::Stopped,
            remark: None,
            seats: bots.into_iter().map(record).collect(),
        };
        Ok(Self {
            game: crate::start(&settings.game, seats, seed)?,
            header,
            spans: Vec::new(),
            fuel: vec![0; seats],
            actions: Vec::new(),
            action_bytes: vec![0; seats],
            scratch: Vec::new(),
        })
    }

    /// Notes that a bot plays outside the sandbox.
    pub fn mark_unmetered(&mut self) {
        self.header.metered = false;
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of the turn that `step` plays next, from 1.
    pub fn next_turn(&self) -> u32 {
        self.header.turns + 1
    }

    /// What is left of a seat's share of `MAX_ACTION_BYTES`.
    pub fn room_for_actions(&self, seat: Seat) -> usize {
        (MAX_ACTION_BYTES / self.action_bytes.len()).saturating_sub(self.action_bytes[seat.index()])
    }

    pub fn bill(&mut self, seat: Seat, fuel: u64) {
        self.fuel[seat.index()] += fuel;
        self.header.seats[seat.index()].result.fuel += fuel;
    }

    /// At most one for each seat that moves in the next turn.
    pub fn fault(&mut self, seat: Seat, kind: crate::FaultKind, message: String) {
        let fault = Fault { turn: self.next_turn(), kind, message };
        self.header.seats[seat.index()].result.faults.push(fault);
    }

    /// Those of a seat so far, oldest first.
    pub fn faults(&self, seat: Seat) -> &[Fault] {
        &self.header.seats[seat.index()].result.faults
    }

    pub fn step(&mut self, actions: &[G::Action], events: &mut Events<G::Event>) {
        for (seat, action) in self.game.to_move().iter().zip(actions) {
            let before = self.actions.len();
            pack(action, &mut self.actions);
            self.action_bytes[seat.index()] += self.actions.len() - before;
        }
        self.header.turns += 1;
        play_turn(&mut self.game, &self.header.seats, self.header.turns, actions, events);
        if self.header.turns.is_multiple_of(self.header.span) {
            self.close_span();
        }
    }

    fn close_span(&mut self) {
        let idle = vec![0; self.fuel.len()];
        let fuel = std::mem::replace(&mut self.fuel, idle);
        self.spans.push(Span { hash: StateHash::using(&mut self.scratch, &self.game).0.to_le_bytes(), fuel });
        if self.spans.len() == MAX_SPANS {
            let merge = |[early, late]: &[Span; 2]| Span {
                hash: late.hash,
                fuel: early.fuel.iter().zip(&late.fuel).map(|(a, b)| a + b).collect(),
            };
            self.spans = self.spans.as_chunks().0.iter().map(merge).collect();
            self.header.span *= 2;
        }
    }

    /// `journals` has one entry a seat.
    pub fn finish(mut self, journals: Vec<Option<Journal>>) -> Replay {
        if !self.header.turns.is_multiple_of(self.header.span) {
            self.close_span();
        }
        let (ending, outcome) = standing(&self.game, self.header.seats.len());
        self.header.ending = ending;
        self.header.hash = StateHash::using(&mut self.scratch, &self.game);
        for (seat, (rank, score)) in self.header.seats.iter_mut().zip(outcome.ranks.into_iter().zip(outcome.scores)) {
            (seat.result.rank, seat.result.score) = (rank, score);
        }
        self.header.remark = self.game.remark();
        for (seat, record) in (0..).map(Seat).zip(&mut self.header.seats) {
            record.result.won = self.game.won(seat);
        }
        Replay { header: self.header, spans: self.spans, journals, actions: self.actions }
    }
}

/// The one definition of a turn, for matches and replays alike: its faults, then its step.
pub(super) fn play_turn<G: Game>(
    game: &mut G,
    seats: &[SeatRecord],
    turn: u32,
    actions: &[G::Action],
    events: &mut Events<G::Event>,
) {
    for seat in game.to_move().iter() {
        let faults = &seats[seat.index()].result.faults;
        if let Ok(index) = faults.binary_search_by_key(&turn, |fault| fault.turn) {
            game.fault(seat, faults[index].kind);
        }
    }
    game.step(actions, events);
}

pub(super) fn standing<G: Game>(game: &G, seats: usize) -> (Ending, Outcome) {
    match game.outcome() {
        Some(outcome) => (Ending::Finished, outcome),
        None => {
            let scores: Vec<i64> = Seats::all(seats).iter().map(|seat| game.score(seat)).collect();
            (Ending::Stopped, Outcome::ranked_by(&scores, scores.clone()))
        }
    }
}
