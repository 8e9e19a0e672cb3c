//! The tree search. A node stands for a sequence of actions, not a position, as chance makes each visit differ.
//!
//! A node is worth the mean gain of its own tick plus the worth of its best child. Taking the mean of whole playouts
//! would blame it for the blunders of random play, and make the bot afraid of every road.

use fuelpit_sdk::Rng;
use fuelpit_sdk::vgdl::{Action, State};

use crate::allowance::Allowance;
use crate::judge::{Judge, Standing};

const DISCOUNT: f32 = 0.94;
const EXPLORATION: f32 = 6.0;
const MOST_DEPTH: usize = 16;
const PLAYOUT: usize = 8;
/// How often in ten a playout follows the chart.
const DILIGENCE: u32 = 5;

#[derive(Clone, Default)]
struct Node {
    visits: f32,
    /// The sum over all visits of this tick's gain.
    gains: f32,
    /// The visits after which play went on.
    survivals: f32,
    /// What the ticks after this one are worth.
    prospects: f32,
    /// By action. The root is nobody's child, so 0 is none.
    children: [usize; Action::ALL.len()],
}

impl Node {
    fn worth(&self) -> f32 {
        (self.gains + self.survivals * DISCOUNT * self.prospects) / self.visits
    }
}

/// One future being played.
struct Line {
    state: State,
    standing: Standing,
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    rng: &'a mut Rng,
    allowance: &'a mut Allowance,
    nodes: Vec<Node>,
}

pub(crate) fn best_action(now: &State, judge: &Judge, rng: &mut Rng, allowance: &mut Allowance) -> Action {
    let mut search = Search { judge, rng, allowance, nodes: vec![Node::default()] };
    let standing = judge.standing(now);
    let mut line = Line { state: now.clone(), standing };
    while search.visit(0, &mut line, 0).is_some() {
        line.state.clone_from(now);
        line.state.reseed(search.rng);
        line.standing = standing;
    }
    search.best_child(0).map_or(Action::Nil, |(action, _)| action)
}

impl Search<'_> {
    /// Plays on from a node and updates it. `None` when the fuel has run out.
    fn visit(&mut self, parent: usize, line: &mut Line, depth: usize) -> Option<()> {
        let action = self.select(parent, line.state.actions(self.judge.seat));
        let gain = self.play(line, action)?;
        let goes_on = line.standing.cell.is_some();
        let mut child = self.nodes[parent].children[action as usize];
        if child == 0 {
            let prospects = self.playout(line)?;
            child = self.nodes.len();
            self.nodes.push(Node { prospects, ..Node::default() });
            self.nodes[parent].children[action as usize] = child;
        } else if goes_on && depth < MOST_DEPTH {
            self.visit(child, line, depth + 1)?;
        }
        let node = &mut self.nodes[child];
        node.visits += 1.0;
        node.gains += gain;
        node.survivals += f32::from(u8::from(goes_on));

        // Until every action has been tried, the best so far may be the only bad one.
        let (_, best) = self.best_child(parent)?;
        let is_whole = self.nodes[parent].visits >= Action::ALL.len() as f32;
        let prospects = &mut self.nodes[parent].prospects;
        *prospects = if is_whole { best } else { best.max(*prospects) };
        Some(())
    }

    fn best_child(&self, parent: usize) -> Option<(Action, f32)> {
        let children = Action::ALL.into_iter().zip(self.nodes[parent].children).filter(|&(_, child)| child != 0);
        children.map(|(action, child)| (action, self.nodes[child].worth())).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// By upper confidence bounds, with untried actions first.
    fn select(&mut self, parent: usize, actions: &[Action]) -> Action {
        let children = actions.iter().map(|&action| self.nodes[parent].children[action as usize]);
        let visits: f32 = children.filter(|&child| child != 0).map(|child| self.nodes[child].visits).sum();
        let doubt = EXPLORATION * (1.0 + visits).ln().sqrt();
        let bound = |action: Action| match self.nodes[parent].children[action as usize] {
            0 => f32::INFINITY,
            child => self.nodes[child].worth() + doubt / self.nodes[child].visits.sqrt(),
        };
        let first = self.rng.below(actions.len() as u32) as usize;
        let bounds = actions[first..].iter().chain(&actions[..first]).map(|&action| (action, bound(action)));
        bounds.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Action::Nil, |(action, _)| action)
    }

    /// The most that a few ticks of half-random play had gained at any point.
    fn playout(&mut self, line: &mut Line) -> Option<f32> {
        let (mut sum, mut best, mut weight) = (0.0, 0.0_f32, 1.0);
        for _ in 0..PLAYOUT {
            let Some(cell) = line.standing.cell else { break };
            let actions = line.state.actions(self.judge.seat);
            let onward = || actions.iter().find(|&&action| self.judge.chart.leads_on(cell, action));
            let onward = (self.rng.below(10) < DILIGENCE).then(onward).flatten();
            let action = onward.or_else(|| self.rng.pick(actions)).copied().unwrap_or_default();
            sum += weight * self.play(line, action)?;
            best = best.max(sum);
            weight *= DISCOUNT;
        }
        Some(best)
    }

    /// Plays one tick, with any rival acting at random, and returns its gain.
    fn play(&mut self, line: &mut Line, action: Action) -> Option<f32> {
        self.allowance.spend().then_some(())?;
        let reply = self.judge.rival.and_then(|rival| self.rng.pick(line.state.actions(rival)));
        let reply = reply.copied().unwrap_or_default();
        line.state.advance(|seat| if seat == self.judge.seat { action } else { reply });
        let before = std::mem::replace(&mut line.standing, self.judge.standing(&line.state));
        Some(self.judge.gain(before, line.standing))
    }
}
