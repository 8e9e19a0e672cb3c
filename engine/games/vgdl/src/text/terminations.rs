//! The `TerminationSet`.

use super::Reader;
use super::outline::Line;
use super::params::Params;
use crate::{Comparison, Condition, Count, Dialect, Termination};

/// `None` once it has reported a mistake.
type Read = fn(&mut Params) -> Option<Condition>;

const CONDITIONS: &[(&str, Read)] = &[
    ("SpriteCounter", |p| count_one(p, Comparison::AtMost)),
    ("SpriteCounterMore", |p| count_one(p, Comparison::AtLeast)),
    ("MultiSpriteCounter", |p| Some(Condition::Count(count_several(p, 0)))),
    ("StopCounter", |p| Some(Condition::Stop(count_several(p, 1)))),
    ("MultiSpriteCounterSubTypes", |p| {
        Some(Condition::Variety {
            count: limit(p),
            types: p.int("subTypesNum").unwrap_or(-1),
            kind: p.needed("stype1")?,
        })
    }),
    ("ResourceCounter", |p| Some(Condition::Holds(p.amount("stype", "limit", 0)?))),
    ("Timeout", |p| {
        let (limit, compares) = (p.count("limit").unwrap_or(0), p.is("use_counter") & p.is("compare"));
        Some(if compares { Condition::CountersCompared(limit) } else { Condition::Timeout(limit) })
    }),
];

impl Reader {
    pub(super) fn read_termination(&mut self, line: &Line) {
        let found = self.look_up("termination", line.words.first().unwrap_or(&""), CONDITIONS);
        let Ok((name, read)) = found.inspect_err(|problem| self.report.error(line.number, problem)) else { return };
        line.ignore_words_from(1, &mut self.report);
        let mut params = Params::new(self, line, name);
        let Some(condition) = read(&mut params) else { return };

        let wins = params.flags("win");
        if wins.is_empty() && name == "SpriteCounter" && params.dialect() == Dialect::Rubenvereecken {
            params.reader.report.error(line.number, "in this dialect, SpriteCounter needs win=True or win=False");
        }
        let usually_won = params.by_dialect(false, name != "Timeout");
        let wins = [wins.first().copied().unwrap_or(usually_won), wins.get(1) == Some(&true)];
        let score = if params.dialect() == Dialect::Rubenvereecken { params.int("scoreChange") } else { None };
        let termination =
            Termination { condition, wins, by_score: params.is("count_score"), score: score.unwrap_or(0) };
        params.finish();
        self.game.ends(termination);
    }
}

fn limit(params: &mut Params) -> i32 {
    params.int("limit").unwrap_or(0)
}

fn count_one(params: &mut Params, test: Comparison) -> Option<Condition> {
    Some(Condition::Count(Count { test, limit: limit(params), kinds: vec![params.needed("stype")?] }))
}

/// With `min`, the sum must pass the limit by `margin`.
fn count_several(params: &mut Params, margin: i32) -> Count {
    let kinds = ["stype1", "stype2", "stype3"].into_iter().filter_map(|key| params.kind(key)).collect();
    match (params.is("min"), limit(params)) {
        (true, limit) => Count { kinds, test: Comparison::AtLeast, limit: limit.saturating_add(margin) },
        (false, limit) => Count { kinds, test: Comparison::Exactly, limit },
    }
}
