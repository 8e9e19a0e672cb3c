//! The orders in which a tick visits types and rules, worked out once.

use std::iter::{repeat_n, successors};

use super::{Dialect, Effect, Interaction, Kind, Party, Rules};

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// By type.
    pub(crate) members: Vec<Vec<Kind>>,
    /// By type: the widest type around it that allows only one sprite.
    pub(crate) singletons: Vec<Option<Kind>>,
    /// The types that update, in GVGAI's type order.
    pub(crate) type_order: Vec<Kind>,
    pub(crate) update_order: Vec<Kind>,
    pub(crate) draw_order: Vec<Kind>,
    /// The interactions, by index, as the ordered schedule runs them.
    pub(crate) script: Vec<u16>,
    /// The same for the simultaneous one.
    pub(crate) chains: Vec<Chain>,
    /// By interaction: how many earlier `TIME` rules its type has.
    pub(crate) earlier_timers: Vec<usize>,
    /// By type: whether any rule says what happens to it at the edge.
    pub(crate) has_edge_rule: Vec<bool>,
}

/// The interactions of one pair of names, in the order written.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub(crate) a: Kind,
    pub(crate) b: Party,
    pub(crate) links: Vec<u16>,
    /// Whether it can cancel a move.
    pub(crate) blocks: bool,
}

impl Plan {
    pub(super) fn new(rules: &Rules, declared: &[Kind]) -> Self {
        let python = rules.dialect().is_python();
        let lineages: Vec<Vec<Kind>> = rules
            .kinds()
            .map(|kind| successors(Some(kind), |&kind| rules[kind].parent).take(rules.types.len()).collect())
            .collect();
        let descends = |kind: Kind, from: Kind| lineages[kind.index()].contains(&from);
        let all: Vec<Kind> = rules.kinds().filter(|kind| !declared.contains(kind)).chain(declared.to_vec()).collect();
        let members: Vec<Vec<Kind>> = (rules.kinds())
            .map(|kind| {
                let ancestors = lineages[kind.index()][1..].iter().rev().filter(|_| !python);
                let descendants = all.iter().filter(|&&other| other != kind && descends(other, kind));
                ancestors.chain([&kind]).chain(descendants).copied().collect()
            })
            .collect();

        let is_leaf = |kind: Kind| rules.types.iter().all(|other| other.parent != Some(kind));
        let leaves: Vec<Kind> = all.iter().copied().filter(|&kind| is_leaf(kind)).collect();
        let type_order: Vec<Kind> =
            leaves.iter().copied().filter(|&kind| kind != Kind::AVATAR).chain([Kind::AVATAR]).collect();
        let update_order = match rules.dialect() {
            Dialect::Gvgai => type_order.iter().rev().copied().collect(),
            Dialect::Schaul => type_order.clone(),
            Dialect::Rubenvereecken => leaves,
        };
        // A type that has children takes no turn, but a level can still hold sprites of it.
        let draw_order = all.iter().copied().filter(|&kind| kind != Kind::AVATAR).chain([Kind::AVATAR]).collect();

        let chains = chains(rules);
        let at_edge = |kind| chains.iter().any(|it| it.b == Party::Edge && members[it.a.index()].contains(&kind));
        let earlier_timers = |(index, rule): (usize, &Interaction)| {
            rules.interactions[..index].iter().filter(|it| it.a == rule.a && matches!(it.b, Party::Time { .. })).count()
        };
        Self {
            earlier_timers: rules.interactions.iter().enumerate().map(earlier_timers).collect(),
            singletons: lineages.iter().map(|line| line.iter().copied().rfind(|&kind| rules[kind].singleton)).collect(),
            has_edge_rule: rules.kinds().map(at_edge).collect(),
            script: script(rules, &chains),
            members,
            type_order,
            update_order,
            draw_order,
            chains,
        }
    }
}

/// In order of first appearance. Timers are not among them.
fn chains(rules: &Rules) -> Vec<Chain> {
    let mut chains: Vec<Chain> = Vec::new();
    for (index, rule) in (0..).zip(&rules.interactions).filter(|(_, rule)| !matches!(rule.b, Party::Time { .. })) {
        let blocks = rule.effect == Effect::StepBack;
        match chains.iter_mut().find(|chain| (chain.a, chain.b) == (rule.a, rule.b)) {
            Some(chain) => {
                chain.links.push(index);
                chain.blocks |= blocks;
            }
            None => chains.push(Chain { a: rule.a, b: rule.b, links: vec![index], blocks }),
        }
    }
    chains
}

fn script(rules: &Rules, chains: &[Chain]) -> Vec<u16> {
    let repeated = |index: u16| repeat_n(index, rules.interactions[usize::from(index)].repeat.into());
    if rules.dialect().is_python() {
        return (0..rules.interactions.len() as u16).flat_map(repeated).collect();
    }
    // GVGAI runs all of a type's edge rules once for each of them.
    let edge_rules = rules.interactions.iter().filter(|rule| rule.b == Party::Edge);
    let edges = edge_rules.filter_map(|rule| chains.iter().find(|chain| (chain.a, chain.b) == (rule.a, rule.b)));
    let collisions = chains.iter().filter(|chain| chain.b != Party::Edge).flat_map(|chain| chain.links.clone());
    edges.flat_map(|chain| chain.links.clone()).chain(collisions.flat_map(repeated)).collect()
}
