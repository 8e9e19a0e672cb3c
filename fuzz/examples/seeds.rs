//! Fills a folder for each target, under the one given, with first inputs made from the games' own files.

use std::fs;
use std::path::{Path, PathBuf};

use fuelpit_catalog::Visitor;
use fuelpit_core::replay::{Journal, Note, Recorder};
use fuelpit_core::settings::{self, Changes};
use fuelpit_core::{Encoding, Events, FaultKind, Game, Seat, Shape};
use fuelpit_fuzz::golden::{self, Golden, game_folder};
use fuelpit_fuzz::{SEPARATOR, container};
// It defines the hooks that the instrumented code calls.
use libfuzzer_sys as _;
use serde_json::json;

fn main() {
    let corpus = PathBuf::from(std::env::args_os().nth(1).expect("give a folder"));
    let write = |target: &str, seeds: Vec<Vec<u8>>| {
        fs::create_dir_all(corpus.join(target)).unwrap();
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(corpus.join(target).join(format!("seed-{number}")), seed).unwrap();
        }
    };
    let levels = game_folder("archers").join("levels");
    write("archers_level", [files(&levels.join("quest")), files(&levels.join("versus"))].concat());
    write("conquer_map", files(&game_folder("conquer").join("maps")));
    write("spell_book", vec![fs::read(game_folder("mages").join("src/book/classic.xml")).unwrap()]);
    write("vgdl", vgdl_games());
    write("gateway", gateway_requests());

    let goldens = || (0..).zip(fuelpit_catalog::games().map(golden::of));
    write("replay", goldens().map(|(_, golden)| golden.game.visit(ShortReplay(golden))).collect());
    write("replies", goldens().flat_map(|(game, golden)| replies(game, golden)).collect());
    let defaults = goldens().map(|(game, golden)| (game, json!(golden.game.visit(Defaults))));
    let others = [
        (2, json!({"map": "generated", "countries_per_seat": 9, "economy": "kit"})),
        (3, json!({"mode": "sandbox", "entities": "archer 160 110, slime 220 105 red", "teams": "blue,red"})),
    ];
    let with_game = |(game, settings): (u8, serde_json::Value)| [&[game, 1], settings.to_string().as_bytes()].concat();
    write("settings", defaults.chain(others).map(with_game).collect());
}

fn paths(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn files(folder: &Path) -> Vec<Vec<u8>> {
    paths(folder).map(|path| fs::read(path).unwrap()).collect()
}

fn vgdl_games() -> Vec<Vec<u8>> {
    let with_game = |level: PathBuf| {
        let game = fs::read(format!("{}.txt", level.to_str()?.strip_suffix("_lvl0.txt")?)).ok()?;
        Some([game, fs::read(level).ok()?].join(SEPARATOR))
    };
    paths(&game_folder("vgdl").join("games")).filter_map(with_game).collect()
}

fn gateway_requests() -> Vec<Vec<u8>> {
    let agents = json!([{"type": "remote", "team": "blue", "archer": "green"}, {"type": "human", "team": "red"}]);
    let config = |mode: &str| {
        let config = json!({"mode": mode, "agents": agents, "level": 3, "fps": 0, "agentTimeout": "1.00:00:02.5",
            "seed": "7", "skipWaves": 1, "scoreToWin": 2, "revive": true, "solids": vec![[0; 32]; 24]});
        json!({"type": "config", "config": config})
    };
    let at = |kind: &str, x: i32| json!({"type": kind, "pos": {"x": x, "y": 110.5}, "facing": -1, "subType": "red"});
    let reset =
        json!({"type": "reset", "seed": -1, "entities": [at("archer", 60), at("archer", 90), at("slime", 200)]});
    let line = json!({"type": "line", "start": {"x": 1, "y": 2}, "end": {"x": 3, "y": 4}, "color": [1, 0.5, 0]});
    let actions = json!({"type": "actions", "id": 0, "actions": "rj", "frames": 2, "draws": [line]});
    let talks = [
        vec![config("sandbox"), reset, json!({"type": "join"})],
        vec![config("quest")],
        vec![config("versus")],
        vec![json!({"type": "result", "success": false, "message": "no"}), actions],
    ];
    let bytes = |talk: Vec<serde_json::Value>| talk.iter().map(|it| it.to_string().into_bytes()).collect::<Vec<_>>();
    talks.map(|talk| bytes(talk).join(SEPARATOR)).into()
}

fn replies(game: u8, golden: &Golden) -> Vec<Vec<u8>> {
    let seed = |encoding, replies: &[Vec<u8>]| [vec![game, encoding], replies.join(SEPARATOR)].concat();
    let first = |count: usize| [seed(0, &golden.json[..count]), seed(1, &golden.packed[..count])];
    [first(4), first(golden.json.len().min(40))].concat()
}

struct Defaults;

impl Visitor for Defaults {
    type Output = Changes;

    fn visit<G: Game>(self) -> Changes {
        settings::resolve::<G>(&Changes::new()).unwrap().to_map()
    }
}

/// The first turns of a golden replay, with a fault and a journal.
struct ShortReplay<'a>(&'a Golden);

impl Visitor for ShortReplay<'_> {
    type Output = Vec<u8>;

    fn visit<G: Game>(self) -> Vec<u8> {
        let header = &self.0.replay.header;
        let settings = settings::resolve::<G>(&header.settings).unwrap();
        let bots = vec![("bot".to_owned(), String::new()); header.seats.len()];
        let mut recorder = Recorder::<G>::new(&settings, header.seed, String::new(), bots).unwrap();
        let mut actions = self.0.packed.iter().map(|action| Encoding::Packed.decode::<G>(action).unwrap());
        for turn in 1..=6 {
            let movers = recorder.game().to_move();
            if turn == 6 {
                recorder.fault(movers.iter().next().unwrap(), FaultKind::Trap, "trapped".to_owned());
            }
            recorder.bill(Seat(0), 100);
            let actions: Vec<_> = actions.by_ref().take(movers.iter().count()).collect();
            recorder.step(&actions, &mut Events::refusals_only());
        }
        let shapes = vec![Shape::Line { from: [0.0; 2], to: [1.5; 2], color: None }];
        let note =
            Note { turn: 6, log: "hello\n".to_owned(), shapes, fault: "at line 3".to_owned(), ..Note::default() };
        let mut journals = vec![None; header.seats.len()];
        journals[0] = Some(Journal { fuel: vec![(0, 100), (6, 500)], notes: vec![note], ..Journal::default() });
        container::unpack(&recorder.finish(journals).to_bytes()).join(SEPARATOR)
    }
}
