//! The C and AssemblyScript SDKs and starters, with the real compilers.

use super::*;

const STRICT: &str = "-Wall\n-Wextra\n-Wpedantic\n-Wconversion\n-Werror\n";

fn sdk_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bot-sdk").join(path)).unwrap()
}

/// The bot's seat of the result. It must have no fault, and no action skipped.
#[track_caller]
fn play(desk: &Desk, arguments: &str) -> Value {
    let (result, log) = desk.output(&format!("run {arguments} --seed 1 --json"), 0);
    let seat = serde_json::from_str::<Value>(&result).unwrap()["seats"][0].take();
    assert!(seat["faults"] == json!([]) && !log.contains("[arena] skipped"), "{arguments}: {seat}\n{log}");
    // asc has no flag that makes a warning an error.
    assert!(!log.contains("WARNING"), "{log}");
    seat
}

/// Each must do better than nothing at all. A score from the start is 350 in Miners, and 0 elsewhere.
fn play_starter(desk: &Desk, game: &str, folder: &str) {
    let (rest, idle_score) = match game {
        "miners" => ("@idle --set length.min=100 --set length.max=100", 350),
        "archers" => ("@idle --set score_to_win=1", 0),
        "conquer" => ("@idle --set map=small", 0),
        "vgdl" => ("--set game=butterflies", 0),
        _ => ("@random", 0),
    };
    let seat = play(desk, &format!("{game} {folder} {rest}"));
    assert!(seat["rank"] == 1 && seat["score"].as_i64().unwrap() > idle_score, "{game}: {seat}");
}

#[test]
fn each_c_starter_plays_well_and_is_clean_c_and_cpp() {
    let desk = Desk::new();
    for game in fuelpit_catalog::games().map(|game| game.name()) {
        desk.output(&format!("new {game} {game} --lang c"), 0);
        desk.write(&format!("{game}/compile_flags.txt"), format!("{STRICT}-std=c99"));
        play_starter(&desk, game, game);

        let mut as_cpp = Command::new("clang++");
        as_cpp.args("--target=wasm32 -ffreestanding -fsyntax-only -std=c++17 -I.fuelpit/sdk -x c++ bot.c".split(' '));
        as_cpp.args(STRICT.lines()).current_dir(desk.path(game)).assert().success();
    }
}

#[test]
fn the_header_passes_its_tests_in_c_in_cpp_and_with_no_library() {
    let desk = Desk::new();
    for (folder, name, standard) in [("c", "bot.c", "c99"), ("cpp", "bot.cpp", "c++17")] {
        desk.write(&format!("{folder}/{name}"), sdk_file("c/test.c"));
        desk.write(&format!("{folder}/compile_flags.txt"), format!("{STRICT}-std={standard}"));
        play(&desk, &format!("miners {folder} @idle {TEN_TURNS}"));
    }
    let by_hand = "--target=wasm32 -O2 -ffreestanding -nostdlib -mbulk-memory -Wl,--no-entry -I.fuelpit/sdk bot.c -o ../bare.wasm";
    Command::new("clang").args(by_hand.split(' ')).current_dir(desk.path("c")).assert().success();
    play(&desk, &format!("miners bare.wasm @idle {TEN_TURNS}"));
}

#[test]
fn an_ordinary_c_program_is_a_project_too() {
    let desk = Desk::new();
    desk.write("bot/stdio.c", sdk_file("c/stdio.c"));
    desk.write("bot/compile_flags.txt", STRICT);
    play_starter(&desk, "mages", "bot");
}

/// In one project, so that the compiler is installed once.
#[test]
fn the_assemblyscript_sdk_passes_its_tests_and_each_starter_plays_well() {
    let desk = Desk::new();
    desk.output("new miners bot --lang assemblyscript", 0);
    // The optimiser takes most of a build's time.
    desk.write("bot/asconfig.json", r#"{"entries": ["bot.ts"]}"#);
    desk.write("bot/bot.ts", sdk_file("assemblyscript/test.ts").replace("./assembly", "./.fuelpit/sdk"));
    play(&desk, &format!("miners bot @idle {TEN_TURNS}"));

    for game in fuelpit_catalog::games().map(|game| game.name()) {
        desk.output(&format!("new {game} {game} --lang assemblyscript"), 0);
        for file in ["bot.ts", "fuelpit.toml"] {
            desk.write(&format!("bot/{file}"), desk.read(&format!("{game}/{file}")));
        }
        play_starter(&desk, game, "bot");
    }
}
