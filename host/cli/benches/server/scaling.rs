//! What an input near its limit costs, against one of a tenth of the size.

use std::io::{Cursor, Write};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::arena::{Arena, fuelpit, output};
use crate::with_custom_section;

const RUNS: usize = 3;
/// Twice what would be linear, and a fifth of what would be quadratic.
const MOST_RATIO: f64 = 20.0;

/// Does the work at this size, and times it. Each run has a number of its own, to get past caches.
type Measure<'a> = &'a dyn Fn(usize, usize) -> Duration;

pub(crate) fn run() {
    let arena = Arena::start(0);
    let post = |path: &str, body: &[u8]| timed(|| arena.send(&arena.admin, "POST", &format!("/api/v1{path}"), body));
    let queue = |game: &str, seats: usize, settings: Value| {
        post(
            "/matches",
            json!({"game": game, "bots": vec!["@idle"; seats], "settings": settings}).to_string().as_bytes(),
        )
    };
    let upload = |file: &[u8]| post("/bots?game=miners&name=bot", file);
    let replay = arena.folder().join("match.fpr");
    let play = |arguments: String| {
        let mut command = fuelpit(&arena.folder(), &format!("run {arguments} --seed 1 --out"));
        command.arg(&replay);
        timed(|| output(command))
    };
    let verify = |arguments: String| {
        play(arguments);
        let mut command = fuelpit(&arena.folder(), "verify");
        command.arg(&replay);
        timed(|| output(command))
    };
    let idle = fuelpit_assets::house_bot("miners", "@idle").unwrap().wasm;
    let archers = |ticks| format!("archers @random --set mode=sandbox --set ticks={ticks}");
    let miners = |turns| format!("miners @random @random --set length.min={turns} --set length.max={turns}");
    let wide = |tiles: usize| {
        let sides = ["width.min", "width.max", "height.min", "height.max"]
            .map(|key| format!("--set map.{key}={}", tiles.isqrt()));
        format!("{} {}", miners(400), sides.join(" "))
    };

    let cases: [(&str, usize, Measure); 14] = [
        ("bytes of JSON", 1_000_000, &|size, _| queue("miners", 2, json!({"hold": format!("4{}", " ".repeat(size))}))),
        ("countries in a map", 1000, &|size, _| queue("conquer", 2, json!({"map": map(size)}))),
        ("spells in a book", 200, &|size, _| queue("mages", 2, json!({"spells": book(size)}))),
        ("VGDL interactions", 1000, &|size, _| queue("vgdl", 1, vgdl(size, 100))),
        ("sprites in a VGDL level", 9000, &|size, _| queue("vgdl", 1, vgdl(1, size))),
        ("bytes in a module", 15_000_000, &|size, run| upload(&with_custom_section(idle, &vec![run as u8; size]))),
        ("lines of Python", 10_000, &|size, run| upload(python(size, run).as_bytes())),
        ("files in a zip", 1990, &|size, run| upload(&zip(idle, size, &[run as u8]))),
        ("bytes unpacked from a zip", 30_000_000, &|size, run| upload(&zip(idle, 1, &vec![run as u8; size]))),
        ("tiles in a Miners match", 40_000, &|size, _| play(wide(size))),
        ("turns of Miners", 10_000, &|size, _| play(miners(size))),
        ("rounds of Conquer", 50_000, &|size, _| play(format!("conquer @idle @idle --set rounds={size}"))),
        ("ticks of Archers", 200_000, &|size, _| play(archers(size))),
        ("ticks in a replay", 200_000, &|size, _| verify(archers(size))),
    ];
    let mut steep = Vec::new();
    for (what, size, measure) in cases {
        let [tenth, whole] = [size / 10, size].map(|size| (0..RUNS).map(|run| measure(size, run)).min().unwrap());
        let ratio = whole.div_duration_f64(tenth);
        println!("{size:>10} {what:26} {whole:>8.1?}, a tenth {tenth:>8.1?}: {ratio:.1} times");
        steep.extend((ratio > MOST_RATIO).then_some(what));
    }
    assert!(steep.is_empty(), "these grow faster than their size: {steep:?}");
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// A ring, in which each country has ten neighbours.
fn map(countries: usize) -> String {
    let name = |country: usize| format!("C{} ", country % countries);
    let line = |country| {
        (countries - 5..=countries + 5)
            .map(move |step| country + step)
            .filter(move |other| other % countries != country)
    };
    (0..countries)
        .map(|country| format!("{}{}\n", name(country), line(country).map(name).collect::<String>()))
        .collect()
}

fn book(spells: usize) -> String {
    const CLASSIC: &str = include_str!("../../../../engine/games/mages/src/book/classic.xml");
    let (start, end) = (CLASSIC.find("<spell name=\"").unwrap(), CLASSIC.find("</spell>").unwrap() + "</spell>".len());
    let spell = |number| CLASSIC[start..end].replacen("name=\"", &format!("name=\"{number} "), 1);
    format!("{}{}</spells></magic>", &CLASSIC[..start], (0..spells).map(spell).collect::<String>())
}

fn vgdl(interactions: usize, sprites: usize) -> Value {
    let game = format!(
        "BasicGame\n  SpriteSet\n    wall > Immovable\n    avatar > MovingAvatar\n  InteractionSet\n{}  TerminationSet\n    Timeout limit=9\n",
        "    avatar wall > stepBack\n".repeat(interactions)
    );
    json!({"game": game, "level": format!("{}\n", "w".repeat(100)).repeat(sprites / 100).replacen('w', "A", 1)})
}

fn python(lines: usize, run: usize) -> String {
    let functions: String = (0..lines).map(|line| format!("def f{line}(x): return x + {run}\n")).collect();
    functions + "def turn(message): pass\n"
}

fn zip(module: &[u8], files: usize, content: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let data = (0..files).map(|number| (format!("data/{number}"), content));
    for (name, content) in data.chain([("bot.wasm".to_owned(), module)]) {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
