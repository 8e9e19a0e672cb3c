//! One seat's bot through a match: its instance, clock and journal.

use fuelpit_core::replay::{Briefed, Journal, Recorder};
use fuelpit_core::{Clock, FaultKind, FuelBudget, Game, Message, Outcome, Seat, Seed};
use fuelpit_sandbox::{BotThread, HostFault, Reply, Report, Style};

use crate::agent::{Agent, Running};
use crate::journal::JournalWriter;
use crate::offence::Offence;
use crate::{TurnFuel, Usage};

/// A bot that has lost this many instances plays the default action for the rest of the match.
const INSTANCES: u8 = 1 + fuelpit_catalog::RESTARTS;

pub(crate) struct Player<'a> {
    pub(crate) seat: Seat,
    pub(crate) agent: &'a Agent,
    thread: &'a BotThread,
    seed: u64,
    clock: Clock,
    instance: Option<Running<'a>>,
    instances_lost: u8,
    /// The scene that the instance was last briefed on.
    briefed: Option<u32>,
    /// Those of the last message, kept for their allocation.
    documents: Vec<Vec<u8>>,
    pub(crate) journal: JournalWriter,
    pub(crate) usage: Usage,
}

enum Fault {
    Bot(Offence),
    Host(HostFault),
}

/// The fuel for a run of calls that share it, and the turn of the journal that they are written to.
struct Purse {
    turn: u32,
    allowed: u64,
    used: u64,
}

impl<'a> Player<'a> {
    pub(crate) fn new(seat: Seat, agent: &'a Agent, seed: Seed, budget: FuelBudget, thread: &'a BotThread) -> Self {
        Self {
            seat,
            agent,
            thread,
            seed: seed.for_bot(seat),
            clock: Clock::new(budget),
            instance: None,
            instances_lost: 0,
            usage: Usage::default(),
            briefed: None,
            documents: Vec::new(),
            journal: JournalWriter::new(agent.encoding()),
        }
    }

    /// Gets the bot's action for the next turn, and records its fuel and any fault.
    pub(crate) fn act<G: Game>(&mut self, recorder: &mut Recorder<G>) -> Result<G::Action, HostFault> {
        Ok(self.attempt(recorder)?.unwrap_or_else(|offence| {
            recorder.fault(self.seat, offence.kind, offence.cause);
            G::Action::default()
        }))
    }

    /// The same, but it leaves a fault for the caller to record.
    pub(crate) fn attempt<G: Game>(
        &mut self,
        recorder: &mut Recorder<G>,
    ) -> Result<Result<G::Action, Offence>, HostFault> {
        if self.instances_lost == INSTANCES {
            return Ok(Ok(G::Action::default()));
        }
        let offence = match self.prepare(recorder).and_then(|()| self.ask(recorder)) {
            Ok(action) => return Ok(Ok(action)),
            Err(Fault::Host(fault)) => return Err(fault),
            Err(Fault::Bot(offence)) => offence,
        };

        let turn = recorder.next_turn();
        self.journal.fault(turn, &offence.details);
        if offence.kind.ends_instance() {
            (self.instance, self.briefed) = (None, None);
            self.instances_lost += 1;
            if self.instances_lost == INSTANCES {
                self.journal.remark(turn, format_args!("retired for this match, after {INSTANCES} crashes"));
            }
        }
        Ok(Err(offence))
    }

    /// Tells the bot how the game ended, on one turn's income. Nothing that happens now can touch the result.
    pub(crate) fn dismiss<G: Game>(mut self, outcome: &Outcome, last_turn: u32) -> Journal {
        let FuelBudget { turn, grace, .. } = self.clock.budget;
        let mut purse = Purse { turn: last_turn, allowed: self.clock.open_turn().min(turn + grace), used: 0 };
        let trouble = match self.send::<G>(&Message::End(outcome.clone()), &mut purse) {
            Ok(_) | Err(Fault::Bot(Offence { kind: FaultKind::Exit, .. })) => return self.journal.finish(),
            Err(Fault::Host(fault)) => fault.to_string(),
            Err(Fault::Bot(Offence { cause, details, .. })) => format!("the bot {cause}\n{details}"),
        };
        self.journal.remark(last_turn, format_args!("after the game, {}", trouble.trim_end()));
        self.journal.finish()
    }

    /// Starts and briefs the bot, as far as that is due.
    fn prepare<G: Game>(&mut self, recorder: &mut Recorder<G>) -> Result<(), Fault> {
        let scene = Some(recorder.game().scene());
        if std::mem::replace(&mut self.briefed, scene) == scene {
            return Ok(());
        }
        let is_first_start = self.instance.is_none() && self.instances_lost == 0;
        if self.instance.is_none() {
            self.instance =
                Some(self.agent.start(G::RULES, self.seed, self.clock.budget, self.thread).map_err(Fault::Host)?);
        }
        let turn = if is_first_start { 0 } else { recorder.next_turn() };
        let mut purse = Purse { turn, allowed: self.clock.budget.start, used: 0 };
        let briefed =
            self.send::<G>(&Message::Briefing(recorder.game().briefing(self.seat, &self.clock.budget)), &mut purse);
        self.bill(recorder, &purse);
        self.journal.briefed(Briefed { turn: recorder.next_turn(), fuel: purse.used, faulted: briefed.is_err() });
        self.usage.start_fuel = self.usage.start_fuel.max(purse.used);
        match briefed {
            Err(Fault::Bot(offence)) => Err(Fault::Bot(offence.in_start_up())),
            other => other.map(drop),
        }
    }

    fn ask<G: Game>(&mut self, recorder: &mut Recorder<G>) -> Result<G::Action, Fault> {
        let mut purse = Purse { turn: recorder.next_turn(), allowed: self.clock.open_turn(), used: 0 };
        let reply = self.send::<G>(&Message::Turn(recorder.game().view(self.seat)), &mut purse);
        self.clock.close_turn(purse.used);
        self.usage.add_turn(TurnFuel { turn: purse.turn, used: purse.used, allowed: purse.allowed });
        self.bill(recorder, &purse);
        match reply? {
            Reply::None if self.agent.style() == Style::Program => Err(Offence::unanswered()),
            Reply::None => Ok(G::Action::default()),
            Reply::TooLong { bytes } => Err(Offence::reply_too_long(bytes)),
            Reply::Bytes(reply) if reply.len() > recorder.room_for_actions(self.seat) => Err(Offence::replay_is_full()),
            Reply::Bytes(reply) => self.read::<G>(&reply, purse.turn),
        }
        .map_err(Fault::Bot)
    }

    fn read<G: Game>(&mut self, reply: &[u8], turn: u32) -> Result<G::Action, Offence> {
        let (action, drawings) = self.agent.encoding().decode_with_drawings::<G>(reply);
        self.journal.draw(turn, drawings);
        match action {
            Ok(_) => self.journal.good_reply::<G>(turn, reply),
            Err(_) => self.journal.bad_reply(turn, reply),
        }
        action.map_err(|error| Offence::bad_reply(&error))
    }

    /// Returns the reply to the message's last document.
    fn send<G: Game>(&mut self, message: &Message<G::Briefing, G::View>, purse: &mut Purse) -> Result<Reply, Fault> {
        let mut reply = Reply::None;
        let Some(instance) = &mut self.instance else { return Ok(reply) };
        self.agent.encoding().encode_over::<G>(message, &mut self.documents);
        for document in &self.documents {
            let allowance = self.journal.allowance(purse.allowed - purse.used);
            let Report { result, fuel, output } =
                instance.call(document, allowance, matches!(message, Message::End(_))).map_err(Fault::Host)?;
            purse.used += fuel;
            self.usage.memory_bytes = self.usage.memory_bytes.max(output.memory_bytes);
            self.journal.keep(purse.turn, &output);
            reply = result
                .map_err(|fault| Fault::Bot(Offence::in_sandbox(fault, purse.allowed, output.memory_was_refused)))?;
        }
        Ok(reply)
    }

    fn bill<G: Game>(&mut self, recorder: &mut Recorder<G>, purse: &Purse) {
        self.journal.bill(purse.turn, purse.used);
        recorder.bill(self.seat, purse.used);
    }
}
