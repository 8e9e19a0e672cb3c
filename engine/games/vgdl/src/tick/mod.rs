//! One tick of play.
//!
//! Classes and effects only read the board and emit [`Edit`]s. The ordered schedule applies each edit at once; the
//! simultaneous one queues them all, so that everything reads the same board, and then merges them.

mod avatars;
mod chase;
mod edit;
mod effects;
mod endings;
mod life;
mod merge;
mod ordered;
mod paths;
mod simultaneous;
mod updates;

use self::edit::Edit;
use self::effects::{Meeting, Verdict};
use self::merge::Intent;
use crate::state::{Board, Handle};
use crate::{Action, Dice, Direction, Effect, Event, Kind, Party, Rules, Runaway, Schedule, Timer, World, limits};

/// The work of one edit or one firing, where a look at a sprite is 1.
const ACT: usize = 8;

pub(crate) struct Tick<'a> {
    world: &'a World,
    rules: &'a Rules,
    block: i32,
    board: &'a mut Board,
    dice: &'a mut Dice,
    scratch: &'a mut Scratch,
    events: Option<&'a mut Vec<Event>>,
    /// Whether edits are queued, and not applied.
    queuing: bool,
    work: u64,
}

/// Lists that matter only within a tick. They outlive it so that the next need not allocate.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// The types that have marked sprites.
    littered: Vec<Kind>,
    suspects: Vec<u16>,
    touched: Vec<Handle>,
    /// Each `a`, `b` and effect name that is suspended.
    shields: Vec<(Kind, Kind, &'static str)>,
    /// The lines and sprite ids for which `pullWithIt` has fired, sorted.
    pulled: Vec<(usize, u32)>,
    targets: Vec<Handle>,
    ways: Vec<Direction>,
    search: paths::Search,
    edits: Vec<Edit>,
    intents: Vec<Intent>,
    contacts: Vec<simultaneous::Contact>,
    merging: merge::Lists,
}

impl<'a> Tick<'a> {
    pub(crate) fn new(
        world: &'a World,
        board: &'a mut Board,
        dice: &'a mut Dice,
        scratch: &'a mut Scratch,
        events: Option<&'a mut Vec<Event>>,
    ) -> Self {
        Self {
            world,
            rules: world.rules(),
            block: world.block(),
            board,
            dice,
            scratch,
            events,
            queuing: false,
            work: 0,
        }
    }

    pub(crate) fn play(mut self, actions: &[Action]) {
        if self.board.is_over() {
            return;
        }
        for player in 0..self.rules.players() {
            let legal = self.board.avatar(player).map_or(&[][..], |avatar| self.rules[avatar.kind].actions());
            let action = actions.get(player).filter(|action| legal.contains(action));
            self.board.players[player].last_action = action.copied().unwrap_or_default();
        }
        match self.rules.schedule() {
            Schedule::Ordered => self.play_in_order(),
            Schedule::Simultaneous => self.play_at_once(),
        }
        self.enforce_limits();
        self.board.tick += 1;
    }

    /// The tick's number as the rules see it: py-vgdl counts from 1.
    fn now(&self) -> u32 {
        self.board.tick + u32::from(self.rules.dialect().is_python())
    }

    #[inline]
    fn charge(&mut self, work: usize) {
        self.work += work as u64;
    }

    /// Whether the tick has passed its limit of work. Every loop that a description can stretch asks this.
    #[inline]
    fn is_spent(&self) -> bool {
        self.work > limits::WORK_PER_TICK
    }

    fn stop(&mut self, runaway: Runaway) {
        self.board.runaway.get_or_insert(runaway);
    }

    #[inline]
    fn record(&mut self, event: impl FnOnce(&Board) -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event(self.board));
        }
    }

    /// Runs an interaction's effect, and pays for it. Returns whether the effect applied.
    fn fire(&mut self, rule: u16, effect: &Effect, a: Option<Handle>, b: Option<Handle>) -> bool {
        self.charge(ACT);
        if let (Some(a), Some(b), true) = (a, b, self.events.is_some()) {
            self.witness(a, b);
        }
        let interaction = &self.rules.interactions()[usize::from(rule)];
        let verdict = self.affect(effect, Meeting { rule, a, b });
        let points = match verdict {
            Verdict::Worth(points) => points,
            Verdict::Unmet if !self.rules.dialect().is_python() => [0; 2],
            _ => interaction.score,
        };
        if points != [0; 2] {
            self.edit(Edit::Pay { points, at: a });
        }
        if !interaction.counters.is_empty() {
            self.edit(Edit::Count { rule });
        }
        matches!(verdict, Verdict::Done | Verdict::Worth(_))
    }

    /// Bots are told of the collisions of avatars and their shots.
    fn witness(&mut self, a: Handle, b: Handle) {
        let pairs = [(a, b), (b, a)].into_iter();
        let of_avatar = pairs.clone().find(|&(first, _)| self.board[first].player.is_some());
        if let Some((a, b)) = of_avatar.or(pairs.into_iter().find(|&(first, _)| self.board[first].shot)) {
            self.edit(Edit::Witness { a, b, shot: of_avatar.is_none() });
        }
    }

    /// Fires the timers that are due, by calling `fire` with each one's rule, effect and sprite.
    fn run_timers(&mut self, mut fire: impl FnMut(&mut Self, u16, &'a Effect, Option<Handle>)) {
        let (rules, now) = (self.rules, self.board.tick as i32);
        while let Some(Timer { rule, added, .. }) = self.board.timers.pop_if(|timer| timer.due <= now) {
            let interaction = &rules.interactions()[usize::from(rule)];
            let period = match (&interaction.effect, interaction.b) {
                (Effect::AddTimer { delay, repeating, effect }, _) if added => {
                    fire(self, rule, effect, None);
                    repeating.then_some(*delay)
                }
                (effect, Party::Time { period, .. }) => {
                    self.each_member(interaction.a, |tick, a| {
                        if tick.board[a].is_alive() {
                            fire(tick, rule, effect, Some(a));
                        }
                    });
                    period
                }
                _ => None,
            };
            if let Some(period) = period {
                self.apply(Edit::Schedule { rule, added, delay: period.max(1) });
            }
            if self.is_spent() {
                return;
            }
        }
    }

    /// Visits the sprites that a type's members have as each one's turn comes.
    #[inline]
    fn each_member(&mut self, kind: Kind, mut visit: impl FnMut(&mut Self, Handle)) {
        self.rules.members(kind).iter().for_each(|&member| self.each_of(member, &mut visit));
    }

    #[inline]
    fn each_of(&mut self, kind: Kind, mut visit: impl FnMut(&mut Self, Handle)) {
        self.charge(1 + self.board.layer(kind).len());
        for handle in self.board.handles(kind) {
            if self.is_spent() {
                return;
            }
            visit(self, handle);
        }
    }
}
