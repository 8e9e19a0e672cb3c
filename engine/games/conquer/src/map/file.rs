//! The original game's map format: a line for each country, with its code and then the codes that it links to.

use std::collections::BTreeMap;

use fuelpit_core::SettingsError;
use fuelpit_core::text::{grouped, is_steering, quoted, suggestion};

use super::{Country, MAX_COUNTRIES, Map};

pub(super) const KEY: &str = "map";

const MAX_LINKS: usize = 20_000;
const LONGEST_CODE: usize = 32;

struct Line<'a> {
    number: usize,
    code: &'a str,
    neighbours: Vec<&'a str>,
}

pub(super) fn parse(text: &str, seats: usize) -> Result<Map, SettingsError> {
    let lines = read_lines(text)?;
    let countries = number_countries(&lines)?;
    let mut links = vec![Vec::new(); lines.len()];
    let mut total = 0;
    for line in &lines {
        let own = line.links(&countries)?;
        total += own.len();
        if total > MAX_LINKS {
            return Err(line.error(format!("a map can have at most {} links", grouped(MAX_LINKS as u64))));
        }
        links[countries[line.code].index()] = own;
    }
    if lines.len() < seats {
        let problem = format!("{seats} players need {seats} countries, but the map ends here with {}", lines.len());
        return Err(error(lines.last().map_or(1, |line| line.number), problem));
    }
    let map = Map::new(countries.keys().map(|&code| code.to_owned()).collect(), links);
    check_connected(&map, &lines, &countries)?;
    Ok(map)
}

/// The lines that hold a country. A `#` starts a comment.
fn read_lines(text: &str) -> Result<Vec<Line<'_>>, SettingsError> {
    let mut lines = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let content = line.split_once('#').map_or(line, |(content, _)| content);
        if let Some(cell) = content.split('"').skip(1).step_by(2).find(|cell| is_spaced_name(cell, content)) {
            return Err(error(number, format!("{} is not a code, since it has a space; use _ instead", quoted(cell))));
        }
        let codes: Vec<&str> = content.split(is_separator).filter(|code| !code.is_empty()).collect();
        if let Some(code) = codes.iter().find(|code| code.chars().count() > LONGEST_CODE || code.contains(is_steering))
        {
            let problem = format!("{} is not a code, which is up to {LONGEST_CODE} printable characters", quoted(code));
            return Err(error(number, problem));
        }
        if let [code, neighbours @ ..] = &codes[..] {
            lines.push(Line { number, code, neighbours: neighbours.to_vec() });
        }
    }
    match lines.get(MAX_COUNTRIES) {
        Some(line) => Err(line.error(format!("a map can have at most {} countries", grouped(MAX_COUNTRIES as u64)))),
        None => Ok(lines),
    }
}

/// A spreadsheet may put a whole line into one quoted cell, and that is no name.
fn is_spaced_name(cell: &str, line: &str) -> bool {
    cell.trim().contains(' ') && cell.trim() != line.trim_matches(is_separator)
}

/// Besides white space: what spreadsheets put between cells, and the invisible marks that copying text leaves behind.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '\u{1a}' | '\u{200b}' | '\u{feff}')
}

fn number_countries<'a>(lines: &[Line<'a>]) -> Result<BTreeMap<&'a str, Country>, SettingsError> {
    let mut seen = BTreeMap::new();
    for line in lines {
        if let Some(first) = seen.insert(line.code, line.number) {
            return Err(line.error(format!("{} already has line {first}; list its links there", quoted(line.code))));
        }
    }
    Ok(seen.into_keys().zip((0..).map(Country)).collect())
}

/// To win is to own every country, which a player must be able to do from any start.
fn check_connected(map: &Map, lines: &[Line], countries: &BTreeMap<&str, Country>) -> Result<(), SettingsError> {
    // Measured from the best-linked country, the blame falls on the stray one and not on all the others.
    let Some(hub) = map.countries().max_by_key(|&country| map.links(country).len()) else { return Ok(()) };
    for (map, verb) in [(map, "be reached from"), (&map.reversed(), "reach")] {
        let stranded: Vec<Country> = map.out_of_reach(hub).collect();
        if let Some(line) = lines.iter().find(|line| stranded.contains(&countries[line.code])) {
            let [code, hub] = [line.code, map.code(hub)].map(quoted);
            return Err(line.error(format!("{code} cannot {verb} {hub}; links must lead from each country to all")));
        }
    }
    Ok(())
}

impl Line<'_> {
    fn links(&self, countries: &BTreeMap<&str, Country>) -> Result<Vec<Country>, SettingsError> {
        let link = |&neighbour: &&str| match countries.get(neighbour) {
            Some(_) if neighbour == self.code => Err(self.error(format!("{} links to itself", quoted(self.code)))),
            Some(&country) => Ok(country),
            None => {
                let hint = suggestion(neighbour, countries.keys().copied().filter(|&code| code != self.code));
                Err(self.error(format!("the neighbour {} has no line of its own{hint}", quoted(neighbour))))
            }
        };
        let mut links = self.neighbours.iter().map(link).collect::<Result<Vec<_>, _>>()?;
        links.sort_unstable();
        links.dedup();
        Ok(links)
    }

    fn error(&self, problem: String) -> SettingsError {
        error(self.number, problem)
    }
}

fn error(line: usize, problem: String) -> SettingsError {
    SettingsError::InFile { key: KEY, line, problem }
}
