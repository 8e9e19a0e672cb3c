//! `run --watch`. The browser's part is in `www/tests/watch.test.js`.

use std::process::Child;

use super::server::until;
use super::*;

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn each_save_plays_once_with_the_same_seed_and_a_broken_one_is_survived() {
    let desk = Desk::new();
    let save = |body: &str| {
        let source = "#define FUELPIT_IMPLEMENTATION\n#include \"fuelpit.h\"\nvoid fp_turn(fp_json m, fp_writer *r)";
        // As Vim and many others do.
        desk.write("draft", format!("{source} {{ {body}; }}"));
        fs::rename(desk.path("draft"), desk.path("bot/bot.c")).unwrap();
    };
    fs::create_dir(desk.path("bot")).unwrap();
    save("fp_log(\"first\")");
    let mut command =
        desk.command(&format!("run miners bot @idle {TEN_TURNS} --watch --no-open --json --profile bot/p.json"));
    let [results, log] = ["results", "log"].map(|name| fs::File::create(desk.path(name)).unwrap());
    let mut watcher = Watcher(command.stdout(results).stderr(log).spawn().unwrap());
    let log_of_round = |round: usize| {
        let ended = |log: String| log.split_inclusive("Press Ctrl-C to stop.\n").nth(round).map(str::to_owned);
        until(|| ended(desk.read("log")).filter(|part| part.ends_with("Press Ctrl-C to stop.\n")))
    };

    assert!(log_of_round(0).contains("turn 1: first\n"));
    save("mistake");
    assert!(log_of_round(1).contains("error: bot did not build"));
    save("fp_log(\"second\")");
    assert!(log_of_round(2).contains("turn 1: second\n"));

    interrupt(&watcher.0);
    assert!(watcher.0.wait().unwrap().success());
    let seed = |line: &str| serde_json::from_str::<Value>(line).unwrap()["seed"].take();
    let seeds: Vec<Value> = desk.read("results").lines().map(seed).collect();
    assert!(seeds.len() == 2 && seeds[0] == seeds[1], "{seeds:?}");
}

#[test]
fn what_no_save_can_mend_ends_it_at_once() {
    let desk = Desk::new();
    desk.assert_error(
        "run miners @idle @idle --watch",
        2,
        "--watch has no file to watch; give one of the seats to a bot of your own",
    );
    assert!(
        desk.output("run miners lost.py @idle --watch --no-open", 1).1.starts_with("error: there is no file or folder")
    );
}
