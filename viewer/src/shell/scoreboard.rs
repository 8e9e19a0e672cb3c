use super::dom::Node;
use super::signed;
use crate::painters::{Board, Programme};

/// A card for each seat.
pub(super) struct Scoreboard {
    cards: Vec<Card>,
}

struct Card {
    card: Node,
    badge: Node,
    status: Node,
    score: Node,
}

impl Scoreboard {
    pub(super) fn new(parent: &Node, programme: &Programme) -> Self {
        let list = parent.add("ul", "scoreboard").set("aria-label", "Scoreboard");
        let seats = programme.seats().count();
        list.flag("viewer-duel", seats == 2);
        list.flag("viewer-crowd", seats > 4);
        let card = |seat| {
            let card = list.add("li", "card").tint(seat);
            let title = card.add("div", "card-title");
            title.add_name(seat, programme.name(seat));
            let badge = title.add("span", "badge");
            Card { badge, score: card.add("div", "score"), status: card.add("div", "status"), card }
        };
        Self { cards: programme.seats().map(card).collect() }
    }

    pub(super) fn show(&self, programme: &Programme, board: &dyn Board, is_over: bool) {
        let best = programme.seats().map(|seat| board.score(seat)).fold(1, i64::max);
        let winners = if is_over { programme.winners() } else { Vec::new() };
        for (seat, Card { card, badge, status, score }) in programme.seats().zip(&self.cards) {
            card.var("share", board.score(seat).max(0) as f64 / best as f64);
            badge.text(if winners.contains(&seat) { "Winner" } else { "" });
            score.text(signed(board.score(seat)));
            status.text(board.status(seat));
        }
    }
}
