//! Miners in words. The resource is always "fuel crystals" here, to tell it from the fuel that bots run on.

use std::fmt::Display;

use fuelpit_miners::{Event, Kind, Loss, Piece, Player, Stock};

use crate::painters::{Headline, Weight};

pub(super) fn status(player: &Player) -> String {
    let kinds = player.ships.iter().map(|ship| ship.kind).chain(player.buildings.iter().map(|building| building.kind));
    let count = |kind| counted(kinds.clone().filter(|&other| other == kind).count(), kind);
    let pieces = [Kind::Miner, Kind::Fighter, Kind::Base, Kind::Turret].map(count);
    // On a narrow screen, the line may break only between two items.
    let items = pieces.into_iter().chain([stock_in_words(player.stock)]).map(|item| item.replace(' ', "\u{a0}"));
    items.collect::<Vec<_>>().join("\u{a0}· ")
}

pub(super) fn stock_in_words(stock: Stock) -> String {
    format!("{} ore, {}", stock.ore, counted(stock.fuel as usize, "fuel crystal"))
}

pub(super) fn counted(count: usize, noun: impl Display) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What was built and lost, with like events told as one.
pub(super) fn headlines(events: &[Event]) -> Vec<Headline> {
    let mut stories: Vec<(Piece, Option<Loss>, usize)> = Vec::new();
    for event in events {
        let (piece, loss) = match *event {
            Event::Built { piece } if piece.kind != Kind::Site => (piece, None),
            Event::Destroyed { piece, cause } => (piece, Some(cause)),
            _ => continue,
        };
        let story = (piece.seat, piece.kind, loss);
        match stories.iter_mut().find(|(first, loss, _)| (first.seat, first.kind, *loss) == story) {
            Some((_, _, count)) => *count += 1,
            None => stories.push((piece, loss, 1)),
        }
    }
    stories.into_iter().map(|(piece, loss, count)| headline(piece, loss, count)).collect()
}

fn headline(Piece { seat, kind, pos, .. }: Piece, loss: Option<Loss>, count: usize) -> Headline {
    let pieces = if count == 1 { format!("a {kind}") } else { counted(count, kind) };
    let is_major = matches!(kind, Kind::Base | Kind::Turret);
    let place = if count == 1 && (is_major || loss.is_some()) { format!(" at {pos}") } else { String::new() };
    let text = match loss {
        None => format!("built {pieces}{place}"),
        Some(Loss::Shot) => format!("lost {pieces} to enemy fire{place}"),
        Some(Loss::Collision) => format!("lost {pieces} in a collision{place}"),
        Some(Loss::Rammed) => format!("flew {pieces} into an enemy building{place}"),
        Some(Loss::NoRoom) => format!("flew {pieces} into a full building{place}"),
        Some(Loss::WithBuilding) => format!("lost {pieces} inside a building{place}"),
    };
    Headline { seat, text, weight: if is_major { Weight::Major } else { Weight::Minor } }
}

#[cfg(test)]
mod tests {
    use fuelpit_core::Seat;
    use fuelpit_miners::{Id, Pos};

    use super::*;

    #[test]
    fn like_losses_share_a_headline_and_new_sites_get_none() {
        let piece = |seat, kind| Piece { seat: Seat(seat), id: Id(1), kind, pos: Pos::new(3, 4) };
        let crash = |seat| Event::Destroyed { piece: piece(seat, Kind::Miner), cause: Loss::Collision };
        let events = [Event::Built { piece: piece(0, Kind::Site) }, crash(0), crash(1), crash(0)];
        let texts: Vec<_> = headlines(&events).into_iter().map(|headline| headline.text).collect();
        assert_eq!(texts, ["lost 2 miners in a collision", "lost a miner in a collision at (3, 4)"]);
    }
}
