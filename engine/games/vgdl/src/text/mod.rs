//! Reads a game's description.

mod classes;
mod colors;
mod effects;
mod interactions;
mod outline;
mod params;
mod sprites;
mod terminations;

use fuelpit_core::text::quoted;

use self::outline::{Line, Outline};
use self::params::Params;
use crate::diagnostic::Report;
use crate::{Builder, Checked, Diagnostic, Dialect, Kind, Rules, Schedule, limits};

impl Rules {
    /// Reads a description, which is for GVGAI unless its first line declares a dialect.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Self::check(text, Dialect::Gvgai).result
    }

    /// Reads a description, with every error and warning. `dialect` holds unless the text declares its own.
    pub fn check(text: &str, dialect: Dialect) -> Checked<Self> {
        let mut reader = Reader { game: Builder::new(Schedule::Ordered), report: Report::default() };
        let read = tidy(text).and_then(|text| reader.read(&text, dialect));
        reader.report.finish(read.and_then(|()| reader.game.build()))
    }
}

/// The text without a byte-order mark, and with `\n` for every line end.
pub(crate) fn tidy(text: &str) -> Result<String, Diagnostic> {
    if text.len() > limits::TEXT_BYTES {
        return Err(Diagnostic::too_many(1, limits::TEXT_BYTES >> 10, "KiB of text"));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// A mistake that leaves the rest readable goes into the report. One that does not is returned.
struct Reader {
    game: Builder,
    report: Report,
}

impl Reader {
    fn read(&mut self, text: &str, dialect: Dialect) -> Result<(), Diagnostic> {
        let outline = Outline::of(text, &mut self.report)?;
        self.declare_types(&outline)?;
        self.read_header(&outline.root, dialect);
        self.declare_resources(&outline)?;
        self.read_sprites(&outline.sprites)?;
        outline.mapping.iter().for_each(|line| self.read_mapping(line));
        outline.interactions.iter().try_for_each(|line| self.read_interaction(line))?;
        if let Some(extra) = outline.terminations.get(limits::TERMINATIONS) {
            return Err(Diagnostic::too_many(extra.number, limits::TERMINATIONS, "terminations"));
        }
        outline.terminations.iter().for_each(|line| self.read_termination(line));
        Ok(())
    }

    fn read_header(&mut self, root: &Line, dialect: Dialect) {
        const SCHEDULES: [(&str, Schedule); 2] =
            [("ordered", Schedule::Ordered), ("simultaneous", Schedule::Simultaneous)];

        let mut header = self.game.rules.header.clone();
        let mut params = Params::new(self, root, "BasicGame");
        header.name = params.text("name").map(|name| name.chars().take(limits::NAME_LENGTH).collect::<String>());
        header.name = header.name.map(|name| name.replace('_', " "));
        header.dialect = params.choice("dialect", &Dialect::NAMED).unwrap_or(dialect);
        header.schedule = params.choice("schedule", &SCHEDULES).unwrap_or_default();
        header.block = match header.dialect {
            Dialect::Rubenvereecken => params.bounded("block_size", 1..=limits::BLOCK).or(Some(1)),
            _ => params.bounded("square_size", 1..=limits::BLOCK),
        };
        header.players = params.bounded("no_players", 1..=limits::PLAYERS as i32).unwrap_or(1) as usize;
        header.counters = params.bounded("no_counters", 0..=limits::COUNTERS as i32).unwrap_or(0) as usize;
        header.obstacles = params.kinds("obs").unwrap_or(header.obstacles);
        params.ignore(&["key_handler"]);
        params.finish();

        if header.dialect.is_python() && (header.players > 1 || header.schedule == Schedule::Simultaneous) {
            self.report.error(root.number, "the py-vgdl dialects have one player and the ordered schedule");
        }
        self.game.set_header(header);
    }

    fn read_mapping(&mut self, line: &Line) {
        let Some((left, names)) = line.sides(&mut self.report, "c > type type ...") else { return };
        let Some(character) = left.first().and_then(|word| word.chars().next()) else { return };
        if left.len() > 1 || left[0].chars().count() > 1 {
            self.report
                .warn(line.number, format_args!("only the first character of {} is mapped", quoted(&left.join(" "))));
        }
        if names.len() > limits::LIST_LENGTH {
            return self.report.add(Diagnostic::too_many(line.number, limits::LIST_LENGTH, "types in a list"));
        }
        // Such a mistake is an error only in a level that uses the character.
        let kinds: Result<Vec<Kind>, String> = names.iter().map(|name| self.find_kind(name)).collect();
        if let Err(problem) = &kinds {
            self.report.warn(line.number, format_args!("no level can use this character, as {problem}"));
        }
        self.game.rules.mapping.insert(character, kinds.map_err(|problem| Diagnostic::error(line.number, problem)));
    }

    fn dialect(&self) -> Dialect {
        self.game.rules.dialect()
    }

    /// The type with this name, or else the sentence that says that there is none.
    fn find_kind(&self, name: &str) -> Result<Kind, String> {
        self.game.rules.kind(name).ok_or_else(|| {
            let names = self.game.rules.types().iter().map(|definition| definition.name.as_str());
            format!("the SpriteSet has no type {}{}", quoted(name), self.report.hint(name, names))
        })
    }

    fn kind(&mut self, line: usize, name: &str) -> Option<Kind> {
        self.find_kind(name).inspect_err(|problem| self.report.error(line, problem)).ok()
    }

    /// Finds a name in one of the language's tables, or else says why it is not there.
    fn look_up<T: Copy>(
        &self,
        what: &str,
        name: &str,
        table: &[(&'static str, T)],
    ) -> Result<(&'static str, T), String> {
        table.iter().find(|(known, _)| *known == name).copied().ok_or_else(|| {
            if CONTINUOUS.contains(&name) {
                return needs_physics(name);
            }
            let hint = self.report.hint(name, table.iter().map(|&(known, _)| known));
            format!("there is no {what} {}{hint}", quoted(name))
        })
    }
}

/// The classes and effects of GVGAI and py-vgdl that do not work on a grid.
const CONTINUOUS: [&str; 20] = [
    "Walker",
    "WalkerJumper",
    "WalkJumper",
    "RandomInertial",
    "AimedAvatar",
    "AimedFlakAvatar",
    "BirdAvatar",
    "CarAvatar",
    "InertialAvatar",
    "LanderAvatar",
    "MarioAvatar",
    "PlatformerAvatar",
    "SpaceshipAvatar",
    "WizardAvatar",
    "bounceDirection",
    "killIfNotUpright",
    "wallBounce",
    "wallReverse",
    "wallStop",
    "waterPhysics",
];

fn needs_physics(name: &str) -> String {
    format!("{name} needs continuous physics, and fuelpit plays only grid games")
}

#[cfg(test)]
pub(crate) fn class_names() -> impl Iterator<Item = &'static str> {
    classes::CLASSES.iter().map(|&(name, _)| name)
}

#[cfg(test)]
pub(crate) fn effect_names() -> impl Iterator<Item = &'static str> {
    effects::EFFECTS.iter().map(|&(name, _)| name)
}
