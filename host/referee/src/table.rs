//! A match in progress, for callers that play it a turn at a time.

use fuelpit_core::replay::{Header, Recorder, Replay};
use fuelpit_core::{Events, Game, Seat, Seats, SettingsError, settings};
use fuelpit_sandbox::{Bot, BotThread, HostFault};

use crate::player::Player;
use crate::{Agent, Entrant, Match, Usage};

/// Hears whose bot is about to run, and `None` when it has returned. So a crash of the host can be pinned on a bot.
pub type Watcher<'a> = &'a dyn Fn(Option<Seat>);

pub struct Table<'a, G: Game> {
    recorder: Recorder<G>,
    players: Vec<Player<'a>>,
    /// Kept for its allocation.
    actions: Vec<G::Action>,
    watcher: Watcher<'a>,
}

impl<'a, G: Game> Table<'a, G> {
    pub fn new(order: Match<'a>, thread: &'a BotThread) -> Result<Self, SettingsError> {
        let Match { seed, settings, entrants } = order;
        let settings = settings::resolve::<G>(settings)?;
        let record = |Entrant { name, bot }: &Entrant| (name.clone(), bot.bot().map_or("", Bot::hash).to_owned());
        let mut recorder = Recorder::new(&settings, seed, engine_id(entrants), entrants.iter().map(record).collect())?;
        if entrants.iter().any(|entrant| entrant.bot.bot().is_none()) {
            recorder.mark_unmetered();
        }
        let seats = Seats::all(entrants.len()).iter().zip(entrants);
        let players = seats.map(|(seat, entrant)| Player::new(seat, &entrant.bot, seed, settings.fuel, thread));
        Ok(Self { recorder, players: players.collect(), actions: Vec::new(), watcher: &|_| {} })
    }

    #[must_use]
    pub(crate) fn watched_by(self, watcher: Watcher<'a>) -> Self {
        Self { watcher, ..self }
    }

    pub fn game(&self) -> &G {
        self.recorder.game()
    }

    /// What has been recorded so far.
    pub fn recorder(&self) -> &Recorder<G> {
        &self.recorder
    }

    /// By seat.
    pub(crate) fn usage(&self) -> Vec<Usage> {
        self.players.iter().map(|player| player.usage).collect()
    }

    /// Plays one turn into `events`. `by_hand` is asked for each [`Agent::Hand`] that is to move, in seat order.
    pub fn step(
        &mut self,
        events: &mut Events<G::Event>,
        mut by_hand: impl FnMut(Seat) -> G::Action,
    ) -> Result<(), HostFault> {
        self.actions.clear();
        for seat in self.game().to_move().iter() {
            let player = &mut self.players[seat.index()];
            let is_by_hand = matches!(player.agent, Agent::Hand);
            (self.watcher)(Some(seat));
            self.actions.push(if is_by_hand { by_hand(seat) } else { player.act(&mut self.recorder)? });
        }
        (self.watcher)(None);
        self.resolve(events);
        Ok(())
    }

    /// Plays a turn of a `recorded` match again, with its `actions` and faults. The bots that are to move are asked as
    /// usual, so that they remember the turn, but their replies do not count.
    pub fn retrace(
        &mut self,
        recorded: &Header,
        actions: Vec<G::Action>,
        events: &mut Events<G::Event>,
    ) -> Result<(), HostFault> {
        let turn = self.recorder.next_turn();
        for seat in self.game().to_move().iter() {
            let player = &mut self.players[seat.index()];
            if !matches!(player.agent, Agent::Hand) {
                _ = player.attempt(&mut self.recorder)?;
            }
            let faults = &recorded.seats[seat.index()].result.faults;
            if let Ok(index) = faults.binary_search_by_key(&turn, |fault| fault.turn) {
                self.recorder.fault(seat, faults[index].kind, faults[index].message.clone());
            }
        }
        self.actions = actions;
        self.resolve(events);
        Ok(())
    }

    fn resolve(&mut self, events: &mut Events<G::Event>) {
        let turn = self.recorder.next_turn();
        events.clear();
        self.recorder.step(&self.actions, events);
        for refusal in events.refusals() {
            self.players[refusal.seat.index()].journal.remark(turn, format_args!("skipped: {}", refusal.reason));
        }
    }

    /// Plays on to the end, with default actions for any seat that is played by hand.
    pub fn play_out(mut self) -> Result<Replay, HostFault> {
        let mut events = Events::refusals_only();
        while self.game().outcome().is_none() {
            self.step(&mut events, |_| G::Action::default())?;
        }
        Ok(self.finish())
    }

    /// The replay holds every seat's journal. Before the game is over, it ends as stopped.
    pub fn finish(self) -> Replay {
        let (outcome, last_turn) = (self.game().outcome(), self.recorder.next_turn() - 1);
        let dismiss = |player: Player| {
            (self.watcher)(Some(player.seat));
            Some(match &outcome {
                Some(outcome) => player.dismiss::<G>(outcome, last_turn),
                None => player.journal.finish(),
            })
        };
        let journals = self.players.into_iter().map(dismiss).collect();
        (self.watcher)(None);
        self.recorder.finish(journals)
    }
}

/// The sandbox's, and the name of the interpreter if a bot runs in it.
fn engine_id(entrants: &[Entrant]) -> String {
    let runtime = entrants.iter().find_map(|entrant| entrant.bot.bot()?.runtime());
    [fuelpit_sandbox::engine_id()].into_iter().chain(runtime).collect::<Vec<_>>().join("+")
}
