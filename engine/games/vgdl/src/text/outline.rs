//! Splits a description into sections, lines and words.

use std::cell::Cell;

use fuelpit_core::text::{quoted, suggestion};

use crate::diagnostic::Report;
use crate::{Diagnostic, limits};

const SECTIONS: [&str; 4] = ["SpriteSet", "LevelMapping", "InteractionSet", "TerminationSet"];
const TAB_STOP: usize = 8;

pub(super) struct Outline<'t> {
    pub(super) root: Line<'t>,
    pub(super) sprites: Vec<Line<'t>>,
    pub(super) mapping: Vec<Line<'t>>,
    pub(super) interactions: Vec<Line<'t>>,
    pub(super) terminations: Vec<Line<'t>>,
}

pub(super) struct Line<'t> {
    /// From 1.
    pub(super) number: usize,
    margin: &'t str,
    /// The words before `>`, if the line has one.
    left: Option<Vec<&'t str>>,
    /// The other words that are not parameters.
    pub(super) words: Vec<&'t str>,
    pub(super) params: Vec<Param<'t>>,
}

/// `key=value`.
pub(super) struct Param<'t> {
    pub(super) line: usize,
    pub(super) key: &'t str,
    pub(super) value: &'t str,
    pub(super) used: Cell<bool>,
}

impl<'t> Outline<'t> {
    pub(super) fn of(text: &'t str, report: &mut Report) -> Result<Self, Diagnostic> {
        let mut lines = (1..).zip(text.lines()).filter_map(|(number, line)| Line::of(number, line));
        let root =
            lines.next().ok_or(Diagnostic::error(1, "the description is empty; it must begin with BasicGame"))??;
        match root.words.first().filter(|_| root.left.is_none()) {
            Some(&"BasicGame") => root.ignore_words_from(1, report),
            Some(&"GameSpace") => {
                let problem = "GameSpace and its ParameterSet are not supported; write BasicGame, with fixed values";
                return Err(Diagnostic::error(root.number, problem));
            }
            first => {
                let first = quoted(first.or(root.left.iter().flatten().next()).unwrap_or(&""));
                return Err(Diagnostic::error(
                    root.number,
                    format_args!("a description begins with BasicGame, not {first}"),
                ));
            }
        }

        // A heading is known by its name, so that a stray tab before it does no harm.
        let (mut sections, mut current) = (SECTIONS.map(|_| Vec::new()), None);
        for line in lines {
            let line = line?;
            let heading = line.words.first().filter(|_| line.left.is_none() && line.params.is_empty());
            let named = heading.and_then(|heading| SECTIONS.iter().position(|section| section == heading));
            let hint = heading.filter(|_| named.is_none()).map_or(String::new(), |word| suggestion(word, SECTIONS));
            match (named, current) {
                (Some(_), _) => current = named,
                (None, Some(section)) if hint.is_empty() => Vec::push(&mut sections[section], line),
                (None, _) => {
                    let problem = format!("a section is one of {}{hint}", SECTIONS.join(", "));
                    return Err(Diagnostic::error(line.number, problem));
                }
            }
        }
        let [sprites, mapping, interactions, terminations] = sections;
        Ok(Self { root, sprites, mapping, interactions, terminations })
    }
}

impl<'t> Line<'t> {
    /// `None` for a line with nothing but space and comment.
    fn of(number: usize, text: &'t str) -> Option<Result<Self, Diagnostic>> {
        let text = text.split('#').next()?.trim_end();
        let content = text.trim_start();
        // The first character is never the arrow, so that a level can use `>`.
        let (arrow, _) = content.char_indices().skip(1).find(|&(_, character)| character == '>').unzip();
        let left = arrow.map(|arrow| content[..arrow].split_whitespace().collect());
        let (mut words, mut params) = (Vec::new(), Vec::new());
        for word in content[arrow.map_or(0, |arrow| arrow + 1)..].split_whitespace() {
            match word.split_once('=') {
                Some((key, value)) => params.push(Param { line: number, key, value, used: Cell::new(false) }),
                None => words.push(word),
            }
        }
        if params.len() > limits::LIST_LENGTH {
            return Some(Err(Diagnostic::too_many(number, limits::LIST_LENGTH, "parameters on a line")));
        }
        let margin = &text[..text.len() - content.len()];
        (!content.is_empty()).then_some(Ok(Self { number, margin, left, words, params }))
    }

    /// In GVGAI a tab counts as one space; in py-vgdl it reaches the next stop.
    pub(super) fn indent(&self, tab_stops: bool) -> usize {
        let after = |column: usize, character| match character {
            '\t' if tab_stops => (column + 1).next_multiple_of(TAB_STOP),
            _ => column + 1,
        };
        self.margin.chars().fold(0, after)
    }

    /// The words before and after `>`. If there is none, it reports the `form` that the line should have.
    pub(super) fn sides(&self, report: &mut Report, form: &str) -> Option<(&[&'t str], &[&'t str])> {
        if self.left.is_none() {
            report.error(self.number, format_args!("this line needs a >, as in `{form}`"));
        }
        Some((self.left.as_deref()?, &self.words))
    }

    pub(super) fn ignore_words_from(&self, first: usize, report: &mut Report) {
        if let Some(word) = self.words.get(first) {
            let problem = format_args!("{} is ignored; a parameter is written key=value, with no spaces", quoted(word));
            report.warn(self.number, problem);
        }
    }
}
