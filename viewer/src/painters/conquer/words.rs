//! Conquer in words.

use fuelpit_conquer::{Conquer, Country, Event};
use fuelpit_core::Seat;
use fuelpit_core::text::grouped;

use crate::painters::{Headline, Inspection, Weight};

/// A hub of a dense map would fill the screen with its neighbours' names.
const NEIGHBOURS_NAMED: usize = 18;

pub(super) fn status(game: &Conquer, seat: Seat) -> String {
    let (view, player) = (game.position(), game.position().players[seat.index()]);
    if player.countries == 0 {
        return "Eliminated".to_owned();
    }
    let [troops, stonks] = [view.army(seat), player.stonks].map(|number| grouped(number.into()));
    format!("troops\u{a0}{troops}\u{a0}· stonks\u{a0}{stonks}")
}

pub(super) fn describe(game: &Conquer, country: Country) -> Inspection {
    let (map, view) = (game.map(), game.position());
    let links = map.links(country);
    let named = links.iter().take(NEIGHBOURS_NAMED).map(|&to| {
        let remark = if map.has_link(to, country) { "" } else { " (one way)" };
        format!("{}{remark}", map.name(to))
    });
    let more = (links.len() > NEIGHBOURS_NAMED).then(|| format!("and {} more", links.len() - NEIGHBOURS_NAMED));
    let neutral = if view.owner(country).is_none() { " (neutral)" } else { "" };
    Inspection {
        title: map.name(country).to_owned(),
        owner: view.owner(country),
        facts: vec![
            ("Troops", grouped(view.troops(country).into()) + neutral),
            ("Country", format!("number {country}, code {}", map.code(country))),
            ("Links to", named.chain(more).collect::<Vec<_>>().join(", ")),
        ],
    }
}

/// A match has hundreds of conquests, so the news is only deaths, victory, and now and then who leads.
pub(super) fn headline(game: &Conquer, event: Event) -> Option<Headline> {
    let map = game.map();
    match event {
        Event::Eliminated { seat, last_stand } => {
            Some(Headline { seat, text: format!("was eliminated in {}", map.name(last_stand)), weight: Weight::Major })
        }
        Event::Conquered { seat, to, .. } => {
            let owns_all = game.position().players[seat.index()].countries as usize == map.countries().len();
            let text = format!("took {} and rules the whole map", map.name(to));
            owns_all.then_some(Headline { seat, text, weight: Weight::Major })
        }
        Event::Paid { seat, .. } => {
            let players = &game.position().players;
            let held = players[seat.index()].countries;
            let leads = players.iter().filter(|player| player.countries >= held).count() == 1;
            let text = format!("leads with {held} countries");
            (leads && is_newsworthy(game)).then_some(Headline { seat, text, weight: Weight::Minor })
        }
        _ => None,
    }
}

/// Whether this is the first income in a stretch of 120 rounds, however often the economy pays.
fn is_newsworthy(game: &Conquer) -> bool {
    let (view, seats) = (game.position(), game.position().players.len());
    (view.turn - 1) % (120 * seats as u32) < game.terms().turns_between_incomes(seats)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::painters::conquer::game_on;

    #[test]
    fn a_country_lists_its_links_and_marks_those_with_no_way_back() {
        let facts = describe(&game_on("A B C\nB A\nC B\n", 2), Country(0)).facts;
        assert_eq!(facts[1..], [("Country", "number 0, code A".into()), ("Links to", "B, C (one way)".into())]);
    }

    #[test]
    fn a_death_is_news_and_an_ordinary_conquest_is_not() {
        let (game, seat) = (game_on("world", 2), Seat(1));
        let [from, to] = ["CL", "PE"].map(|code| game.map().find(code).unwrap());
        assert_eq!(headline(&game, Event::Conquered { seat, from, to, defender: None }), None);
        assert_eq!(headline(&game, Event::Eliminated { seat, last_stand: to }).unwrap().text, "was eliminated in Peru");
    }
}
