//! The `InteractionSet`.

use super::Reader;
use super::effects::EFFECTS;
use super::outline::Line;
use super::params::{Params, for_both};
use crate::{Diagnostic, Interaction, Kind, Party, limits};

const FORM: &str = "type type > effect key=value";

impl Reader {
    pub(super) fn read_interaction(&mut self, line: &Line) -> Result<(), Diagnostic> {
        let Some((names, words)) = line.sides(&mut self.report, FORM) else { return Ok(()) };
        let ([first, others @ ..], [effect, ..], true) = (names, words, names.len() > 1) else {
            self.report
                .error(line.number, format_args!("an interaction names two types and an effect, as in `{FORM}`"));
            return Ok(());
        };
        if self.game.rules.interactions().len() + others.len() > limits::INTERACTIONS {
            return Err(Diagnostic::too_many(line.number, limits::INTERACTIONS, "interactions"));
        }
        line.ignore_words_from(1, &mut self.report);
        let first = self.party(line, first);
        let others: Vec<Party> = others.iter().filter_map(|name| self.party(line, name)).collect();
        let is_timed = first.iter().chain(&others).any(|party| matches!(party, Party::Time { .. }));
        let Some((pattern, timing)) = self.read_effect(line, effect, is_timed) else { return Ok(()) };

        for pair in first.iter().flat_map(|&first| others.iter().map(move |&other| (first, other))) {
            let ((Party::Sprite(a), b) | (b, Party::Sprite(a))) = pair else {
                self.report.error(line.number, "one side of an interaction must be a sprite type");
                continue;
            };
            let b = if matches!(b, Party::Time { .. }) { timing } else { b };
            self.game.on(Interaction { a, b, ..pattern.clone() });
        }
        Ok(())
    }

    fn party(&mut self, line: &Line, name: &str) -> Option<Party> {
        let python = self.dialect().is_python();
        match name.to_ascii_uppercase().as_str() {
            _ if self.game.rules.kind(name).is_some() => {}
            "EOS" => return Some(Party::Edge),
            "TIME" if !python => return Some(Party::Time { first: None, period: None }),
            "ANY" => return Some(Party::Any),
            _ => {}
        }
        self.kind(line.number, name).map(Party::Sprite)
    }

    /// All of an interaction but its two sides, and the timer that a `TIME` side would have.
    fn read_effect(&mut self, line: &Line, name: &str, is_timed: bool) -> Option<(Interaction, Party)> {
        let found = self.look_up("effect", name, EFFECTS);
        let (name, read) = found.inspect_err(|problem| self.report.error(line.number, problem)).ok()?;
        let mut params = Params::new(self, line, name);
        let mut pattern = Interaction::new(Kind::WALL, Party::Edge, read(&mut params)?);
        (pattern.name, pattern.line) = (name, line.number);
        pattern.score = for_both(&params.ints("scoreChange"));
        pattern.counters = params.ints("counter").into_iter().take(limits::COUNTERS).collect();
        pattern.repeat = params.bounded("repeat", 0..=limits::REPEATS).unwrap_or(1) as u8;
        params.ignore(&["prob"]);

        let mut timing = Party::Time { first: None, period: None };
        if is_timed {
            let delay = params.count("timer").unwrap_or(0);
            timing = Party::Time {
                first: params.text("nextExecution").map(|_| delay),
                period: params.is("repeating").then_some(delay),
            };
        }
        params.finish();
        Some((pattern, timing))
    }
}
