//! `new` and `build`. The languages' whole loops are in `server/languages.rs`.

use super::*;

const LANGUAGES: [(&str, &str); 4] =
    [("rust", "src/lib.rs"), ("python", "bot.py"), ("c", "bot.c"), ("assemblyscript", "bot.ts")];

/// Stderr, of a command that fails with no compiler on its `PATH`.
fn without_compilers(desk: &Desk, arguments: &str) -> String {
    let mut command = desk.command(arguments);
    command.env("PATH", desk.path("nothing")).env_remove("WASI_SDK_PATH").env_remove("RUSTC");
    String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap()
}

#[test]
fn every_game_has_a_small_project_in_every_language() {
    let desk = Desk::new();
    for game in fuelpit_catalog::games() {
        for (language, source) in LANGUAGES {
            let folder = format!("{}/{language}", game.name());
            desk.output(&format!("new {} {folder} --lang {language}", game.name()), 0);
            let (source, readme) =
                (desk.read(&format!("{folder}/{source}")), desk.read(&format!("{folder}/README.md")));
            assert!(source.contains("It leaves you plenty") && !source.contains("Copy it"), "{folder}");
            assert!(readme.contains(&format!("fuelpit run {} . ", game.name())) && !readme.contains("{{"), "{readme}");
            assert!(fs::read_dir(desk.path(&folder)).unwrap().count() <= 9);
        }
    }
    for for_editors in ["fuelpit/py.typed", "fuelpit/kits/miners/entities.py", "entities/__init__.py"] {
        assert!(desk.path("miners/python/.fuelpit/sdk").join(for_editors).is_file());
    }
}

#[test]
fn new_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("old/notes.txt", "mine");
    desk.assert_error("new miners old", 1, "old already holds notes.txt; choose a folder that is new or empty");
    desk.assert_error(
        "new miners old/notes.txt",
        1,
        "old/notes.txt is a file; choose another name for the project's folder",
    );
    assert_eq!(fs::read_dir(desk.path("old")).unwrap().count(), 1);

    desk.write("clone/README.md", "mine");
    desk.write("clone/.gitignore", "mine");
    desk.output("new miners clone", 0);
    assert_eq!([desk.read("clone/README.md"), desk.read("clone/.gitignore")], ["mine"; 2]);
    assert!(desk.path("clone/bot.py").is_file());
}

#[test]
fn a_wrong_path_language_or_game_gets_one_sentence() {
    let desk = Desk::new();
    let no_language =
        "there is no project for the language 'cobol'; give --lang one of rust, python, c, assemblyscript";
    desk.assert_error("new miners bot --lang cobol", 2, no_language);
    assert!(!desk.path("bot").exists());

    desk.assert_error("build bot", 1, "there is no folder bot; name the folder of a bot's project");
    let no_project =
        ". is not a project in Rust, Python, C or AssemblyScript; name one, or start one with `fuelpit new`";
    desk.assert_error("build", 1, no_project);
    for command in ["check bot", "compare miners bot @idle", "run miners bot @idle"] {
        desk.assert_error(
            command,
            1,
            "there is no file or folder bot; check the path, or start a bot with `fuelpit new`",
        );
    }

    desk.output("new miners bot --lang c", 0);
    let manifest = Path::new("bot").join("fuelpit.toml");
    let other_game = format!("{} says that this bot plays miners; write miners, not mages", manifest.display());
    desk.assert_error("run mages bot @idle", 2, &other_game);
    desk.write("bot/fuelpit.toml", "game: miners");
    assert!(desk.output("build bot", 1).1.ends_with("it needs one line, such as game = \"miners\"\n"));
}

#[test]
fn flags_are_read_one_a_line_however_the_lines_end() {
    let desk = Desk::new();
    desk.write("bot/bot.c", "_Static_assert(SUM == 5 - 3 && ONE == 1, \"\"); int main(void) { return 0; }");
    desk.write("bot/compile_flags.txt", "\u{feff}-DONE=1\r\r -DSUM=5 - 3\r");
    desk.output("build bot", 0);
    desk.write("bot/compile_flags.txt", "-DSUM=2\r\n-Wall -DONE=1\r\n");
    let path = Path::new("bot").join("compile_flags.txt");
    let crowded = format!("{}, line 2: this is more than one flag; give each a line of its own", path.display());
    desk.assert_error("build bot", 1, &crowded);
}

#[test]
fn saved_logins_survive_an_editor_and_a_slip_in_them_is_named_by_line_without_its_token() {
    let desk = Desk::new();
    let logins = "server = 'https://a.example'\r[tokens]\r'https://a.example' = 'secret'\r";
    desk.write("config/logins.toml", logins.replace("'secret'", "secret"));
    let path = desk.path("config").join("logins.toml");
    let damaged = "is damaged at line 3; mend that, or delete it and run `fuelpit login` again";
    desk.assert_error("logout", 1, &format!("{} {damaged}", path.display()));
    desk.write("config/logins.toml", format!("\u{feff}{logins}"));
    assert!(desk.output("logout", 0).0.starts_with("forgot the token for https://a.example;"));
}

#[test]
fn a_missing_compiler_is_named_with_what_to_install() {
    let desk = Desk::new();
    let cases = [
        ("rust", "cargo", "https://rustup.rs"),
        ("c", "clang", "apt install clang"),
        ("assemblyscript", "npm", "Node.js"),
    ];
    for (language, program, advice) in cases {
        desk.output(&format!("new miners {language} --lang {language}"), 0);
        let error = without_compilers(&desk, &format!("build {language}"));
        assert!(
            error.starts_with(&format!("error: {program}")) && error.contains(advice) && error.lines().count() == 1,
            "{error}"
        );
    }
}

#[test]
fn a_project_is_built_again_only_when_something_that_it_uses_has_changed() {
    let desk = Desk::new();
    desk.write("word.h", "#define WORD \"one\"");
    desk.write(
        "bot/bot.c",
        "#define FUELPIT_IMPLEMENTATION\n#include \"fuelpit.h\"\n#include \"../word.h\"\n#warning compiling\n\
         void fp_turn(fp_json message, fp_writer *reply) { fp_log(WORD); }",
    );
    let log = |code| desk.output(&format!("run miners bot @idle {TEN_TURNS}"), code).1;
    let compiles_and_says = |word: &str| {
        let log = log(0);
        assert!(log.contains(&format!("seat 0, turn 1: {word}\n")), "{log}");
        log.contains("compiling")
    };
    assert!(compiles_and_says("one") && !compiles_and_says("one"));
    desk.write("word.h", "#define WORD \"two\"");
    assert!(compiles_and_says("two"));

    desk.write("word.h", "#define WORD undeclared");
    for _ in 0..2 {
        let log = log(1);
        assert!(log.contains("'undeclared'") && log.contains("error: bot did not build; "), "{log}");
    }
}

#[test]
fn the_sdk_follows_an_upgrade_and_comes_back_after_a_clone() {
    let desk = Desk::new();
    desk.output("new mages bot --lang c", 0);
    let built = desk.json("build bot");
    desk.write("bot/.fuelpit/sdk/fuelpit.h", "#error an older release");
    desk.write("bot/.fuelpit/sdk/.stamp", "an older release");
    assert!(desk.output("build bot", 0).1.contains("to the SDK of this fuelpit"));
    for ignored in ["bot/.fuelpit", "bot/build"] {
        fs::remove_dir_all(desk.path(ignored)).unwrap();
    }
    assert_eq!(desk.json("build bot --out kept.wasm")["hash"], built["hash"]);
    assert_eq!(built["hash"], fuelpit_sandbox::hash_of(&fs::read(desk.path("kept.wasm")).unwrap()));
    desk.assert_error("build bot --out bot/bot.c", 2, "--out would overwrite bot/bot.c; name a .wasm file");
}

#[test]
fn a_module_beside_source_plays_in_its_place_only_without_a_manifest_and_not_silently() {
    let desk = Desk::new();
    desk.output("new miners bot --lang c", 0);
    desk.write("bot/v1.wasm", bot_that_in_turn(1, "(call $log TEXT)", "the old one"));
    let log = || desk.output(&format!("run miners bot @idle {TEN_TURNS}"), 0).1;
    assert!(!log().contains("the old one"));
    fs::remove_file(desk.path("bot/fuelpit.toml")).unwrap();
    let log = log();
    assert!(log.starts_with("note: bot is taken for the .wasm file in it; ") && log.contains("the old one"), "{log}");
}

#[test]
fn a_tournament_runs_no_entrants_build() {
    let desk = Desk::new();
    desk.output("new miners bot --lang rust", 0);
    let left_out = &desk.json(&format!("league miners bot @idle @random {TEN_TURNS}"))["left_out"][0];
    assert!(
        left_out["reason"].as_str().unwrap().starts_with("bot is a Rust project, which a tournament does not build")
    );
    assert!(!desk.path("bot/build").exists());
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_and_games() {
    let desk = Desk::new();
    desk.write("completions", desk.output("completions bash", 0).0);
    let complete = |words: &str| {
        let script = format!(
            r#". ./completions; COMP_WORDS=(fuelpit {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _fuelpit fuelpit "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"; echo "${{COMPREPLY[*]}}""#
        );
        let mut bash = Command::new("bash");
        String::from_utf8(bash.args(["-c", &script]).current_dir(desk.path("")).output().unwrap().stdout).unwrap()
    };
    let completed = ["comp", "run m", "new --lang r"].map(complete);
    assert_eq!(completed, ["compare completions\n", "miners mages\n", "rust\n"]);
    for shell in ["zsh", "fish", "powershell"] {
        assert!(desk.output(&format!("completions {shell}"), 0).0.contains("sprt"));
    }
}
