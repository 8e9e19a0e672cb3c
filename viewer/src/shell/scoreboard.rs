use fuelpit_core::Seat;

use super::dom::Node;
use super::signed;
use crate::painters::{Board, Programme};

/// A card for each seat.
pub(crate) struct Scoreboard {
    cards: Vec<Card>,
}

struct Card {
    card: Node,
    badge: Node,
    status: Node,
    score: Node,
}

/// What a card says at one moment.
pub(crate) struct Standing {
    pub(crate) score: i64,
    pub(crate) status: String,
    pub(crate) badge: &'static str,
}

impl Scoreboard {
    pub(super) fn new(parent: &Node, programme: &Programme) -> Self {
        Self::of(parent, &Vec::from_iter(programme.seats().map(|seat| programme.name(seat))))
    }

    pub(crate) fn of(parent: &Node, names: &[&str]) -> Self {
        let list = parent.add("ul", "scoreboard").set("aria-label", "Scoreboard");
        list.flag("viewer-duel", names.len() == 2);
        list.flag("viewer-crowd", names.len() > 4);
        let card = |(seat, name): (Seat, &&str)| {
            let card = list.add("li", "card").tint(seat);
            let title = card.add("div", "card-title").tint(seat);
            title.add_name(seat, name);
            let badge = title.add("span", "badge");
            Card { badge, score: card.add("div", "score"), status: card.add("div", "status"), card }
        };
        Self { cards: (0..).map(Seat).zip(names).map(card).collect() }
    }

    pub(super) fn show(&self, programme: &Programme, board: &dyn Board, is_over: bool) {
        let winners = if is_over { programme.winners() } else { Vec::new() };
        let badge = |seat| if winners.contains(&seat) { "Winner" } else { "" };
        let standing = |seat| Standing { score: board.score(seat), status: board.status(seat), badge: badge(seat) };
        self.show_standings(&Vec::from_iter(programme.seats().map(standing)));
    }

    pub(crate) fn show_standings(&self, standings: &[Standing]) {
        let best = standings.iter().map(|standing| standing.score).fold(1, i64::max);
        for (standing, Card { card, badge, status, score }) in standings.iter().zip(&self.cards) {
            card.var("share", standing.score.max(0) as f64 / best as f64);
            badge.text(standing.badge);
            score.text(signed(standing.score));
            status.text(&standing.status);
        }
    }
}
