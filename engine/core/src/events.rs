use std::fmt::Display;

use crate::Seat;

/// A reply can hold thousands of illegal orders; its author needs to see only the first few.
const REFUSALS_PER_SEAT: usize = 16;

/// Why the rules skipped something that a bot asked for. It goes into that bot's log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub seat: Seat,
    pub reason: String,
}

/// Collects what happens in one step.
#[derive(Debug)]
pub struct Events<E> {
    happened: Option<Vec<E>>,
    refusals: Vec<Refusal>,
}

impl<E> Events<E> {
    pub fn recording() -> Self {
        Self { happened: Some(Vec::new()), refusals: Vec::new() }
    }

    /// Drops events as they come, for callers that draw nothing.
    pub fn refusals_only() -> Self {
        Self { happened: None, refusals: Vec::new() }
    }

    pub fn emit(&mut self, event: E) {
        if let Some(happened) = &mut self.happened {
            happened.push(event);
        }
    }

    pub fn refuse(&mut self, seat: Seat, reason: impl Display) {
        let reason = match self.refusals.iter().filter(|refusal| refusal.seat == seat).count() {
            ..REFUSALS_PER_SEAT => reason.to_string(),
            REFUSALS_PER_SEAT => "more in this turn, not listed".to_owned(),
            _ => return,
        };
        self.refusals.push(Refusal { seat, reason });
    }

    pub fn happened(&self) -> &[E] {
        self.happened.as_deref().unwrap_or_default()
    }

    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    pub fn clear(&mut self) {
        if let Some(happened) = &mut self.happened {
            happened.clear();
        }
        self.refusals.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_seats_flood_of_refusals_does_not_hide_anothers() {
        let mut events = Events::<()>::refusals_only();
        (0..1000).for_each(|order| events.refuse(Seat(0), order));
        events.refuse(Seat(1), "no such unit");
        let reasons: Vec<_> = events.refusals().iter().map(|refusal| refusal.reason.as_str()).collect();
        assert_eq!(reasons[15..], ["15", "more in this turn, not listed", "no such unit"]);
    }
}
