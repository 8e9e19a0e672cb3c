//! How much to spend now, and whether stonks or turns are the scarcer.

use fuelpit_sdk::Seat;
use fuelpit_sdk::conquer::{Briefing, View};

use crate::strike::cost_of_taking;

/// A conquest bought with one stonk takes a deployment and an attack.
const TURNS_PER_STONK: u32 = 2;
/// Turns kept in hand for sieges that drag on.
const SLACK: u32 = 4;
/// A purse with more than this many stonks for each turn of an interval cannot be spent on attacks alone.
const GLUT: u32 = 2;
/// The deployments over which such a surplus is spread.
const GARRISONS: u32 = 4;

pub(crate) struct Budget {
    /// What may be deployed in this turn.
    pub(crate) stonks: u32,
    /// From 0, when there is time to place each stonk singly, to 1, when there are stonks to burn.
    pub(crate) haste: f32,
    /// Stonks that there will never be turns enough to attack with. They may as well stand guard.
    pub(crate) garrison: u32,
    /// A rival whom we can afford to wipe out.
    pub(crate) prey: Option<Seat>,
}

impl Budget {
    pub(crate) fn new(Briefing { terms, .. }: &Briefing, view: &View) -> Self {
        let (seats, purse) = (view.players.len(), view.me().stonks);
        let interval = terms.turns_between_incomes(seats).div_ceil(seats as u32);
        let turns_left = view.income_in.div_ceil(seats as u32).min(terms.rounds + 1 - view.round);
        let haste = ((purse * TURNS_PER_STONK) as f32 / turns_left.max(interval / 2) as f32 - 1.0).clamp(0.0, 1.0);
        let garrison = purse.saturating_sub(interval * GLUT) / GARRISONS;
        let prey = prey(view);

        // Countries pay only when the income is counted, so the purse need not be empty before then. Until it is,
        // it can answer whatever the others do.
        let income = terms.income(view.me().countries);
        let is_pressed = purse * TURNS_PER_STONK + SLACK >= turns_left;
        let is_alone = view.dead.len() + 1 == seats;
        let reserve = if is_pressed || is_alone || prey.is_some() || is_in_danger(view) {
            0
        } else {
            income * (turns_left - SLACK) / interval
        };
        Self { stonks: purse.saturating_sub(reserve), haste, garrison, prey }
    }
}

/// The smallest rival whose countries all come within our purse.
fn prey(view: &View) -> Option<Seat> {
    let purse = view.me().stonks;
    let rivals = (0..).map(Seat).zip(&view.players).filter(|&(seat, _)| seat != view.seat);
    let cost = |seat| view.countries_of(seat).map(|country| cost_of_taking(view.troops(country))).sum::<f32>();
    rivals
        .filter(|&(seat, rival)| (1..=purse).contains(&rival.countries) && cost(seat) <= purse as f32)
        .min_by_key(|(_, rival)| rival.countries)
        .map(|(seat, _)| seat)
}

/// Whether somebody could afford to wipe us out. A reserve is no use to the dead.
fn is_in_danger(view: &View) -> bool {
    let rivals = (0..).map(Seat).zip(&view.players).filter(|&(seat, rival)| seat != view.seat && rival.countries > 0);
    rivals.map(|(_, rival)| rival.stonks).any(|stonks| stonks >= view.me().countries)
}
