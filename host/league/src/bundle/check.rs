//! Works a bundle's tournament out again from its secret and its replays, and says where the bundle differs.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Seek};

use fuelpit_catalog::Visitor;
use fuelpit_core::replay::{Ending, Header, Recorder, Replay};
use fuelpit_core::settings::{self, Changes, flatten};
use fuelpit_core::text::quoted;
use fuelpit_core::{Game, SettingsError};
use serde_json::{Value, json};

use super::archive::Archive;
use super::{Error, Manifest, Match, Terms, replay_path};
use crate::{Fixture, Played, Results, Standing, commitment};

#[derive(Debug)]
pub struct Report {
    /// Its players and standings are safe to look up only if there are no findings.
    pub manifest: Manifest,
    /// A sentence for each thing that is not as it should be.
    pub findings: Vec<String>,
}

/// Checks the commitment, the pairings, the seeds, every replay and the ranking. An error means that it cannot start.
pub fn check(file: impl Read + Seek) -> Result<Report, Error> {
    let mut archive = Archive::open(file)?;
    let manifest = archive.manifest()?;
    let Manifest { terms, tournament, .. } = &manifest;
    let game = fuelpit_catalog::find(&terms.rules)?;
    let (entries, players) = (terms.entries.len(), tournament.plan().players);
    if entries != players {
        return Err(Error::Manifest(format!("it has {entries} entries for {players} players")));
    }

    let mut findings = Vec::new();
    let hash = commitment(tournament.secret());
    if hash != manifest.commitment {
        findings.push(format!("the secret has the hash {hash}, which is not the commitment"));
    }

    // The replays have the last word, so that one altered line of the list is one finding.
    let mut results = Results::new();
    let mut listed = BTreeMap::new();
    for entry @ Match { id, .. } in &manifest.matches {
        if listed.insert(*id, entry).is_some() {
            findings.push(format!("match {id} is listed twice"));
            continue;
        }
        if entry.result.void {
            let void = Played::void(entry.players.len());
            if entry.result != void {
                findings.push(format!("match {id} is void, but is not listed as a tie without scores"));
            }
            results.insert(*id, void);
            continue;
        }
        let mut problems = Vec::new();
        let played = match archive.replay(&replay_path(*id)) {
            Ok(replay) => compare_replay(&replay, entry, terms, game, &mut problems),
            Err(problem) => {
                problems.push(problem);
                None
            }
        };
        results.insert(*id, played.unwrap_or_else(|| entry.result.clone()));
        findings.extend(problems.iter().map(|problem| format!("match {id}: {problem}")));
    }

    let progress = tournament.progress(&results);
    for fixture in progress.fixtures() {
        let problem = compare_fixture(fixture, listed.remove(&fixture.id), terms);
        findings.extend(problem.map(|problem| format!("match {}: {problem}", fixture.id)));
    }
    // Without one result, later pairings and the ranking cannot be known.
    if progress.finished {
        findings.extend(listed.keys().map(|id| format!("match {id} is listed, but is no part of this tournament")));
        findings.extend(compare_standings(&progress.standings, &manifest.standings, terms));
    }
    findings.extend(archive.unread_replays().map(|path| format!("{} is not a listed match", quoted(path))));
    Ok(Report { manifest, findings })
}

/// Returns the replay's result, if its actions do lead to it.
fn compare_replay(
    replay: &Replay,
    listed: &Match,
    terms: &Terms,
    game: &fuelpit_catalog::Entry,
    problems: &mut Vec<String>,
) -> Option<Played> {
    let header = &replay.header;
    if header.rules != terms.rules {
        problems.push(format!("its replay has the rules {}, not {}", quoted(&header.rules), terms.rules));
        return None;
    }
    if header.seed != listed.seed {
        problems.push(format!("its replay has the seed {}, but the list says {}", header.seed, listed.seed));
    }
    match game.visit(ExpectedSettings(&terms.settings, header)) {
        Ok(expected) => problems.extend(
            differences(&flatten(&header.settings), &flatten(&expected))
                .into_iter()
                .map(|(key, found, expected)| format!("its replay has the setting {key} as {found}, not {expected}")),
        ),
        Err(error) => problems.push(format!("it cannot be played with the tournament's settings: {error}")),
    }
    for (seat, (record, &player)) in header.seats.iter().zip(&listed.players).enumerate() {
        let Some(entry) = terms.entries.get(player) else { continue };
        let (found, expected) = (quoted(&record.result.name), quoted(&entry.name));
        if record.result.name != entry.name {
            problems.push(format!("its replay has {found} in seat {seat}, but the list says {expected}"));
        } else if record.bot != entry.bot {
            problems.push(format!("in its replay, {found} plays with another bot than the one entered"));
        }
    }
    if header.ending == Ending::Stopped {
        problems.push("its replay stops before the game is over".to_owned());
    }
    if let Err(error) = fuelpit_catalog::verify(replay) {
        problems.push(error.to_string());
        return None;
    }

    let played = Played::from(&replay.result());
    let (replayed, claimed) = (fields(&played), fields(&listed.result));
    problems.extend(
        differences(&replayed, &claimed)
            .into_iter()
            .map(|(key, replayed, claimed)| format!("its replay gives {key} {replayed}, but the list says {claimed}")),
    );
    Some(played)
}

fn compare_fixture(fixture: &Fixture, listed: Option<&Match>, terms: &Terms) -> Option<String> {
    let names = |players: &[usize]| players.iter().map(|&player| name(terms, player)).collect::<Vec<_>>().join(", ");
    let expected = names(&fixture.lineup);
    match listed {
        None => Some(format!("it is missing, and should seat {expected}")),
        Some(Match { players, .. }) if *players != fixture.lineup => {
            Some(format!("it seats {}, but the draw gives {expected}", names(players)))
        }
        Some(Match { seed, .. }) if *seed != fixture.seed => {
            Some(format!("it has the seed {seed}, but the secret gives {}", fixture.seed))
        }
        Some(_) if fixture.outcome.is_none() => Some(format!("its result is not for {} seats", fixture.lineup.len())),
        Some(_) => None,
    }
}

fn compare_standings(earned: &[Standing], claimed: &[Standing], terms: &Terms) -> Vec<String> {
    let by_player: BTreeMap<_, _> = claimed.iter().map(|standing| (standing.player, standing)).collect();
    let mut findings = Vec::new();
    for standing in earned {
        let name = name(terms, standing.player);
        match by_player.get(&standing.player) {
            None => findings.push(format!("the standings leave out {name}")),
            Some(claim) => findings.extend(differences(&fields(claim), &fields(standing)).into_iter().map(
                |(key, claimed, earned)| {
                    format!("the standings give {name} {key} {claimed}, but the matches give {earned}")
                },
            )),
        }
    }
    let order = |standings: &[Standing]| standings.iter().map(|standing| standing.player).collect::<Vec<_>>();
    if findings.is_empty() && order(earned) != order(claimed) {
        findings.push("the standings do not list each player once, in the order of their ranks".to_owned());
    }
    findings
}

fn name(terms: &Terms, player: usize) -> String {
    terms.entries.get(player).map_or_else(|| format!("an unknown player {player}"), |entry| quoted(&entry.name))
}

fn fields(record: &impl serde::Serialize) -> Changes {
    json!(record).as_object().cloned().unwrap_or_default()
}

/// Each key whose values differ, and the two values.
fn differences(a: &Changes, b: &Changes) -> Vec<(String, String, String)> {
    let shown = |value: Option<&Value>| match value {
        None => "nothing".to_owned(),
        Some(Value::String(text)) => quoted(text),
        Some(other) => other.to_string(),
    };
    let keys: BTreeSet<&String> = a.keys().chain(b.keys()).filter(|&key| a.get(key) != b.get(key)).collect();
    keys.into_iter().map(|key| (key.clone(), shown(a.get(key)), shown(b.get(key)))).collect()
}

/// The settings that a replay with this seed and these seats would hold, had it been played on the tournament's.
struct ExpectedSettings<'a>(&'a Changes, &'a Header);

impl Visitor for ExpectedSettings<'_> {
    type Output = Result<Changes, SettingsError>;

    fn visit<G: Game>(self) -> Self::Output {
        let Self(changes, Header { seed, seats, .. }) = self;
        let nobody = vec![Default::default(); seats.len()];
        let recorder = Recorder::<G>::new(&settings::resolve::<G>(changes)?, *seed, String::new(), nobody)?;
        Ok(recorder.finish(vec![None; seats.len()]).header.settings)
    }
}
