//! Bundles of real replays, altered in each way that could change a ranking.

use std::collections::BTreeMap;
use std::io::Cursor;

use fuelpit_catalog::Visitor;
use fuelpit_core::replay::{Journal, Recorder, Replay};
use fuelpit_core::settings::{self, Changes};
use fuelpit_core::{Events, Game};
use fuelpit_league::bundle::{Entry, Manifest, Terms};

use super::*;

const NAMES: [&str; 3] = ["Ada", "Basil", "Cleo"];

fn length(turns: u32) -> Changes {
    ["length.min", "length.max"].into_iter().map(|key| (key.to_owned(), turns.into())).collect()
}

/// A short match in which nobody does anything.
struct Idle<'a>(&'a [Player], Seed, u32);

impl Visitor for Idle<'_> {
    type Output = Replay;

    fn visit<G: Game>(self) -> Replay {
        let bots = self.0.iter().map(|player| ("an old name".to_owned(), format!("hash {player}"))).collect();
        let settings = settings::resolve::<G>(&length(self.2)).unwrap();
        let mut recorder = Recorder::<G>::new(&settings, self.1, String::new(), bots).unwrap();
        while recorder.game().outcome().is_none() {
            recorder.step(&vec![G::Action::default(); 2], &mut Events::refusals_only());
        }
        recorder.finish(vec![Some(Journal::default()); 2])
    }
}

fn idle(lineup: &[Player], seed: Seed, turns: u32) -> Replay {
    fuelpit_catalog::find("miners").unwrap().visit(Idle(lineup, seed, turns))
}

struct Final {
    manifest: Manifest,
    replays: BTreeMap<MatchId, Replay>,
}

impl Final {
    fn played() -> Self {
        let tournament = tournament(Format::RoundRobin, DUEL, 3);
        let play = |fixture: &Fixture| (fixture.id, idle(&fixture.lineup, fixture.seed, 3));
        let replays: BTreeMap<_, _> = tournament.progress(&Results::new()).due().map(play).collect();
        let results = replays.iter().map(|(&id, replay)| (id, Played::from(&replay.result()))).collect();
        let entries =
            (0..3).map(|player| Entry { name: NAMES[player].into(), bot: format!("hash {player}") }).collect();
        let terms = Terms { title: "Final".into(), rules: "miners@1".into(), settings: length(3), entries };
        Self { manifest: Manifest::new(terms, &tournament, &results), replays }
    }

    /// That of match 1-1-1, in which Basil meets Cleo.
    fn first_replay(&mut self) -> &mut Replay {
        self.replays.values_mut().next().unwrap()
    }

    fn zip(&self) -> Cursor<Vec<u8>> {
        let mut zip = Cursor::new(Vec::new());
        bundle::write(&mut zip, &self.manifest, |id| Ok(self.replays[&id].to_bytes())).unwrap();
        zip
    }
}

fn findings(alter: impl FnOnce(&mut Final)) -> Vec<String> {
    let mut altered = Final::played();
    alter(&mut altered);
    bundle::check(altered.zip()).unwrap().findings
}

#[test]
fn a_sound_bundle_reads_back_whole_and_holds_no_logs() {
    let played = Final::played();
    let report = bundle::check(played.zip()).unwrap();
    assert_eq!((report.findings, &report.manifest), (Vec::new(), &played.manifest));

    let (mut zip, mut file) = (zip::ZipArchive::new(played.zip()).unwrap(), Vec::new());
    std::io::copy(&mut zip.by_name("replays/1-1-1.fpr").unwrap(), &mut file).unwrap();
    let replay = Replay::from_bytes(&file).unwrap();
    assert_eq!((replay.journals, &replay.header.seats[0].result.name[..]), (vec![None, None], "Basil"));
}

#[test]
fn each_alteration_is_named_and_nothing_else_is() {
    let seed = derive_seed(Seed(1), "1-1/1");
    assert_eq!(
        findings(|it| it.manifest.commitment = commitment(Seed(2))),
        [format!("the secret has the hash {}, which is not the commitment", commitment(Seed(1)))]
    );
    assert_eq!(
        findings(|it| it.manifest.matches[0].result.ranks = vec![1, 2]),
        ["match 1-1-1: its replay gives ranks [1,1], but the list says [1,2]"]
    );
    assert_eq!(
        findings(|it| it.first_replay().header.seats[1].result.rank = 2),
        ["match 1-1-1: this replay does not match its rules: playing it gives another result than the recorded one"]
    );
    assert_eq!(
        findings(|it| it.first_replay().header.seats[1].bot = "a newer one".into()),
        ["match 1-1-1: in its replay, 'Cleo' plays with another bot than the one entered"]
    );
    assert_eq!(
        findings(|it| it.manifest.standings[2].points = 9.0),
        ["the standings give 'Cleo' points 9.0, but the matches give 2.0"]
    );
    assert_eq!(
        findings(|it| _ = it.manifest.matches.remove(0)),
        ["match 1-1-1: it is missing, and should seat 'Basil', 'Cleo'"]
    );

    let replayed = |lineup: [Player; 2], seed, turns| {
        findings(|it| {
            *it.first_replay() = idle(&lineup, seed, turns);
            let result = Played::from(&it.first_replay().result());
            let listed = &mut it.manifest.matches[0];
            (listed.players, listed.seed, listed.result) = (lineup.into(), seed, result);
        })
    };
    assert_eq!(replayed([1, 2], Seed(5), 3), [format!("match 1-1-1: it has the seed 5, but the secret gives {seed}")]);
    assert_eq!(replayed([1, 0], seed, 3), ["match 1-1-1: it seats 'Basil', 'Ada', but the draw gives 'Basil', 'Cleo'"]);
    assert_eq!(replayed([1, 2], seed, 4)[0], "match 1-1-1: its replay has the setting length.max as 4, not 3");
}

#[test]
fn a_void_match_needs_no_replay_and_can_only_be_a_tie() {
    let void = |ranks: [u32; 2]| {
        findings(|Final { manifest, .. }| {
            let mut results: Results = manifest.matches.iter().map(|it| (it.id, it.result.clone())).collect();
            results.insert(manifest.matches[0].id, Played::void(2));
            *manifest = Manifest::new(manifest.terms.clone(), &manifest.tournament, &results);
            manifest.matches[0].result.ranks = ranks.into();
        })
    };
    assert_eq!(void([1, 1]), [""; 0]);
    assert_eq!(void([1, 2]), ["match 1-1-1 is void, but is not listed as a tie without scores"]);
}

#[test]
fn a_bundle_that_is_cut_short_or_too_new_is_refused_with_the_reason() {
    let mut played = Final::played();
    let zip = played.zip().into_inner();
    assert!(matches!(bundle::check(Cursor::new(&zip[..zip.len() / 2])), Err(bundle::Error::Zip(_))));
    played.manifest.version = 2;
    assert!(matches!(bundle::check(played.zip()), Err(bundle::Error::NewerFormat(2))));
}
