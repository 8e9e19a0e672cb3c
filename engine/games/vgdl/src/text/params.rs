//! Reads `key=value` parameters by type, and notices the ones that nothing asks for.

use std::ops::RangeInclusive;

use fuelpit_core::text::{quoted, suggestion};

use super::Reader;
use super::outline::{Line, Param};
use crate::{Amount, Diagnostic, Dialect, Direction, Kind, limits};

/// Each getter gives `None` for a parameter that is absent, and for one whose value it has reported as wrong.
pub(super) struct Params<'r, 't> {
    pub(super) reader: &'r mut Reader,
    /// The line itself comes last, after those that it inherits from.
    lines: Vec<&'r Line<'t>>,
    /// The class or effect that they are for.
    pub(super) owner: &'static str,
    pub(super) asked: Vec<&'static str>,
}

impl<'r, 't> Params<'r, 't> {
    pub(super) fn new(reader: &'r mut Reader, line: &'r Line<'t>, owner: &'static str) -> Self {
        Self::inherited(reader, vec![line], owner)
    }

    pub(super) fn inherited(reader: &'r mut Reader, lines: Vec<&'r Line<'t>>, owner: &'static str) -> Self {
        Self { reader, lines, owner, asked: Vec::new() }
    }

    pub(super) fn line(&self) -> usize {
        self.lines.last().map_or(0, |line| line.number)
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.reader.dialect()
    }

    /// The first value in GVGAI, and the second in py-vgdl.
    pub(super) fn by_dialect<T>(&self, gvgai: T, python: T) -> T {
        if self.dialect().is_python() { python } else { gvgai }
    }

    fn find(&mut self, key: &'static str) -> Option<&'r Param<'t>> {
        self.asked.push(key);
        let all = self.lines.iter().flat_map(|line| &line.params);
        all.filter(|param| param.key == key).inspect(|param| param.used.set(true)).last()
    }

    pub(super) fn ignore(&mut self, keys: &[&'static str]) {
        keys.iter().for_each(|key| _ = self.find(key));
    }

    pub(super) fn text(&mut self, key: &'static str) -> Option<&'t str> {
        self.find(key).map(Param::unquoted)
    }

    /// A value of the wrong type is ignored, as in GVGAI, but not silently.
    pub(super) fn read<T>(
        &mut self,
        key: &'static str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let param = self.find(key)?;
        let value = parse(param.unquoted());
        if value.is_none() {
            let problem = format_args!("{key} is ignored: it must be {expected}, not {}", quoted(param.value));
            self.reader.report.warn(param.line, problem);
        }
        value
    }

    pub(super) fn int(&mut self, key: &'static str) -> Option<i32> {
        self.read(key, "a whole number", |text| text.parse().ok())
    }

    /// A negative number counts as 0.
    pub(super) fn count(&mut self, key: &'static str) -> Option<u32> {
        self.int(key).map(|number| number.max(0) as u32)
    }

    /// A negative number switches the feature off.
    pub(super) fn count_or_off(&mut self, key: &'static str) -> Option<u32> {
        self.int(key).and_then(|number| number.try_into().ok())
    }

    pub(super) fn bounded(&mut self, key: &'static str, allowed: RangeInclusive<i32>) -> Option<i32> {
        let number = self.int(key)?;
        self.within(key, number, &allowed)
    }

    /// Reals are speeds, distances in blocks and chances, so one bound suits all.
    pub(super) fn real(&mut self, key: &'static str) -> Option<f64> {
        let number = self.read(key, "a number", |text| text.parse().ok().filter(|number: &f64| number.is_finite()))?;
        self.within(key, number, &(-limits::SPEED..=limits::SPEED))
    }

    fn within<N: PartialOrd + std::fmt::Display>(
        &mut self,
        key: &'static str,
        number: N,
        allowed: &RangeInclusive<N>,
    ) -> Option<N> {
        if allowed.contains(&number) {
            return Some(number);
        }
        let (param, least, most) = (self.find(key)?, allowed.start(), allowed.end());
        let problem = format_args!("{key} must be from {least} to {most}, not {}", quoted(param.value));
        self.reader.report.error(param.line, problem);
        None
    }

    pub(super) fn flag(&mut self, key: &'static str) -> Option<bool> {
        self.read(key, "True or False", parse_flag)
    }

    pub(super) fn is(&mut self, key: &'static str) -> bool {
        self.flag(key).unwrap_or(false)
    }

    pub(super) fn flags(&mut self, key: &'static str) -> Vec<bool> {
        self.read(key, "True or False", |text| text.split(',').map(parse_flag).collect()).unwrap_or_default()
    }

    pub(super) fn ints(&mut self, key: &'static str) -> Vec<i32> {
        let parse = |text: &str| text.split(',').map(|number| number.parse().ok()).collect();
        self.read(key, "a whole number", parse).unwrap_or_default()
    }

    pub(super) fn direction(&mut self, key: &'static str) -> Option<Direction> {
        self.read(key, "UP, DOWN, LEFT or RIGHT", |text| match text {
            "UP" | "(0,-1)" => Some(Direction::UP),
            "DOWN" | "(0,1)" => Some(Direction::DOWN),
            "LEFT" | "(-1,0)" => Some(Direction::LEFT),
            "RIGHT" | "(1,0)" => Some(Direction::RIGHT),
            _ => None,
        })
    }

    pub(super) fn choice<T: Copy>(&mut self, key: &'static str, choices: &[(&'static str, T)]) -> Option<T> {
        let param = self.find(key)?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(param.unquoted()));
        if chosen.is_none() {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            let (value, hint) = (quoted(param.value), suggestion(param.value, names.clone()));
            self.reader
                .report
                .error(param.line, format_args!("{key} is one of {}, not {value}{hint}", names.join(", ")));
        }
        chosen.map(|&(_, value)| value)
    }

    pub(super) fn kind(&mut self, key: &'static str) -> Option<Kind> {
        let param = self.find(key)?;
        self.reader.kind(param.line, param.unquoted())
    }

    pub(super) fn kinds(&mut self, key: &'static str) -> Option<Vec<Kind>> {
        let param = self.find(key)?;
        let names: Vec<&str> = param.unquoted().split_terminator(',').collect();
        if names.len() > limits::LIST_LENGTH {
            self.reader.report.add(Diagnostic::too_many(param.line, limits::LIST_LENGTH, "types in a list"));
            return None;
        }
        names.into_iter().map(|name| self.reader.kind(param.line, name)).collect()
    }

    /// A type that must be given.
    pub(super) fn needed(&mut self, key: &'static str) -> Option<Kind> {
        if self.find(key).is_none() {
            self.reader.report.error(self.line(), format_args!("{} needs {key}=TYPE", self.owner));
        }
        self.kind(key)
    }

    /// So many `units` of the type under the key `resource`.
    pub(super) fn amount(&mut self, resource: &'static str, units: &'static str, usual: i32) -> Option<Amount> {
        let units = self.int(units).unwrap_or(usual);
        Some(Amount { resource: self.needed(resource)?, units })
    }

    pub(super) fn finish(self) {
        self.lines.iter().for_each(|line| self.reader.report_unused(line, self.owner, &self.asked));
    }
}

impl Reader {
    pub(super) fn report_unused(&mut self, line: &Line, owner: &str, known: &[&'static str]) {
        for param in line.params.iter().filter(|param| !param.used.get()) {
            let hint = self.report.hint(param.key, known.iter().copied());
            self.report.warn(line.number, format_args!("{owner} has no parameter {}{hint}", quoted(param.key)));
        }
    }
}

impl<'t> Param<'t> {
    /// py-vgdl's values are Python, so its texts may be in quotes.
    pub(super) fn unquoted(&self) -> &'t str {
        self.value.trim_matches(['\'', '"'])
    }
}

fn parse_flag(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok()
}

/// A value for each player, from a list in which a lone value stands for both.
pub(super) fn for_both<T: Copy + Default>(values: &[T]) -> [T; 2] {
    match *values {
        [] => [T::default(); 2],
        [both] => [both; 2],
        [first, second, ..] => [first, second],
    }
}
