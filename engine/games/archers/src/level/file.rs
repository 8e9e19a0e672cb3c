//! Reads a level file.
//!
//! The grid is 24 lines of 32 cells, from the top, with `#` for a solid and `.` for air. Every other line is a word and
//! its values, in any order, and `//` starts a comment. Points are centres in px, with y up: an archer who stands on a
//! floor at y = 100 is at y = 107, and a chest there at y = 105.
//!
//! | Line | Meaning |
//! |---|---|
//! | `name TEXT` | What the level is called |
//! | `theme NAME` | A [`Theme`] |
//! | `spawn X Y` | Where an archer starts. In versus, list them in mirrored pairs: left, right, left, right. |
//! | `chests X Y` | A spot for chests. In versus, its twin is at 320 - X. |
//! | `difficulty N` | From 1 to 12: a quest's waves, roster and boss |
//! | `portal X Y` | Where a quest's enemies come in |
//! | `boss X Y`, `point X Y` | Where the boss appears, and each place for its flowers or blocks |
//! | `TYPE X Y ...` | A [`Placement`] |

use std::fmt;
use std::str::FromStr;

use fuelpit_core::text::quoted;

use super::placement::Words;
use crate::{Grid, HEIGHT, LEVELS, Level, MAX_ENTITIES, Theme, Vec2, WIDTH};

const MAX_NAME_CHARS: usize = 40;
const MAX_POINTS: usize = 16;

/// A mistake in a level file. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    pub line: usize,
    pub problem: String,
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.problem)
    }
}

impl std::error::Error for LevelError {}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let mut level = Self {
            name: String::new(),
            theme: Theme::Keep,
            grid: Grid::default(),
            spawns: Vec::new(),
            chests: Vec::new(),
            difficulty: 1,
            portals: Vec::new(),
            boss: Vec2::new(WIDTH / 2, HEIGHT / 2),
            boss_points: Vec::new(),
            placements: Vec::new(),
        };
        let mut rows = 0;
        for (index, line) in text.lines().enumerate() {
            let line = line.split_once("//").map_or(line, |(before, _)| before).trim();
            let read = match line.chars().next() {
                None => Ok(()),
                Some('#' | '.') => level.read_row(line, &mut rows),
                Some(_) => level.read_line(line),
            };
            read.map_err(|problem| LevelError { line: index + 1, problem })?;
        }
        let problem = match rows {
            Grid::ROWS if level.spawns.is_empty() => "the level needs a line `spawn X Y`".to_owned(),
            Grid::ROWS => return Ok(level),
            _ => format!("the grid has {rows} rows, and needs {}", Grid::ROWS),
        };
        Err(LevelError { line: text.lines().count().max(1), problem })
    }
}

impl Level {
    fn read_row(&mut self, line: &str, rows: &mut i32) -> Result<(), String> {
        if let Some(stray) = line.chars().find(|cell| !matches!(cell, '#' | '.')) {
            let stray = quoted(&stray.to_string());
            return Err(format!("a row of the grid holds only # and ., not {stray}; a comment starts with //"));
        }
        if line.len() != Grid::COLUMNS as usize {
            return Err(format!("this row has {} cells, and needs {}", line.len(), Grid::COLUMNS));
        }
        if *rows == Grid::ROWS {
            return Err(format!("the grid has more than {} rows", Grid::ROWS));
        }
        *rows += 1;
        self.grid.0[(Grid::ROWS - *rows) as usize] =
            line.bytes().rev().fold(0, |bits, cell| bits << 1 | u32::from(cell == b'#'));
        Ok(())
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let (key, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut words = Words::new(rest);
        match key.to_ascii_lowercase().as_str() {
            "name" if rest.trim().chars().count() > MAX_NAME_CHARS => {
                return Err(format!("a name has at most {MAX_NAME_CHARS} characters"));
            }
            "name" => {
                self.name = rest.trim().to_owned();
                return Ok(());
            }
            "theme" => self.theme = words.word("a theme")?.parse()?,
            "difficulty" => self.difficulty = words.number("the difficulty", 1..=LEVELS as i32)? as u32,
            "archer" => return Err("write `spawn X Y` for an archer".to_owned()),
            "boss" => self.boss = words.point()?,
            "spawn" => add(&mut self.spawns, words.point()?, MAX_POINTS, "spawn points")?,
            "chests" => add(&mut self.chests, words.point()?, MAX_POINTS, "spots for chests")?,
            "portal" => add(&mut self.portals, words.point()?, MAX_POINTS, "portals")?,
            "point" => add(&mut self.boss_points, words.point()?, MAX_POINTS, "points")?,
            _ => return add(&mut self.placements, line.parse()?, MAX_ENTITIES, "entities"),
        }
        words.end()
    }
}

fn add<T>(list: &mut Vec<T>, item: T, most: usize, plural: &str) -> Result<(), String> {
    if list.len() == most {
        return Err(format!("a level has at most {most} {plural}"));
    }
    list.push(item);
    Ok(())
}
