//! Follows the tutorials: saves their files, runs their commands, and looks for the output that they show.

use std::os::unix::fs::PermissionsExt;

use super::server::Server;
use super::*;

/// Makes `bin/fuelpit` the binary under test, but for what would wait for Ctrl-C. `--watch` gets one after its first
/// match. `serve` only has its options checked, since the tests start their own on loopback.
fn install(desk: &Desk) {
    let script = format!(
        r#"#!/usr/bin/env bash
        [[ $1 != serve ]] || exec "{FUELPIT}" "$@" --help >/dev/null
        [[ $* == *--watch* ]] || exec "{FUELPIT}" "$@"
        mkfifo ../watch.log
        "{FUELPIT}" "$@" --no-open 2>../watch.log &
        grep --quiet ^Watching <../watch.log && kill -INT $! && wait $!"#
    );
    desk.write("bin/fuelpit", script);
    fs::set_permissions(desk.path("bin/fuelpit"), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Whether the line is the pattern, in which `...` stands for any text.
fn fits(line: &str, pattern: &str) -> bool {
    match pattern.split_once("...") {
        None => line == pattern,
        Some((start, rest)) => line
            .strip_prefix(start)
            .is_some_and(|tail| (0..=tail.len()).any(|skip| tail.get(skip..).is_some_and(|tail| fits(tail, rest)))),
    }
}

/// `sh` blocks are commands, and `text` blocks are their output. Any other is the file that was named last.
#[track_caller]
fn follow(desk: &Desk, page: &str) {
    install(desk);
    // One script, because later commands rely on the folder that earlier ones went to.
    let mut script = String::from("set -euo pipefail\nexec 2>&1\n");
    script += "export PATH=$PWD/bin:$PATH FUELPIT_DATA=$PWD/data no_proxy=127.0.0.1\n";
    let mut expected = Vec::new();
    for (before, language, content) in code_blocks(page) {
        match language {
            "sh" => script += &format!("{content}\necho\n"),
            "text" => expected.extend(content.lines()),
            _ => script += &format!("cat >{} <<'END'\n{content}END\n", before.rsplit('`').nth(1).unwrap()),
        }
    }

    let mut bash = Command::new("bash");
    bash.arg("-c").arg(script).current_dir(desk.path(""));
    bash.envs(desk.command("").get_envs().filter_map(|(name, value)| Some((name, value?))));
    bash.env_remove("FUELPIT_SERVER").env_remove("FUELPIT_TOKEN");
    let output = String::from_utf8(bash.assert().success().get_output().stdout.clone()).unwrap();

    let mut lines = output.lines();
    assert!(!expected.is_empty());
    for pattern in expected {
        assert!(lines.any(|line| fits(line, pattern)), "no line {pattern:?} in:\n{output}");
    }
}

#[track_caller]
fn follow_with_an_arena(desk: &Desk, page: &str) {
    let server = Server::start(desk, "--no-house-matches");
    follow(desk, &page.replace("http://127.0.0.1:8080", &server.url));
}

fn section(page: &str, heading: &str) -> &'static str {
    doc(page).split("\n## ").find(|section| section.starts_with(heading)).unwrap()
}

/// The workbench's Run plays the same match as `run`. Its buttons are left to the browser tests.
#[test]
fn the_students_tutorial_loses_wins_and_breaks_where_it_says() {
    let desk = Desk::with_python();
    let block = |heading| code_blocks(section("first-steps.md", heading))[0].2;
    let play = |source: &str, opponent: &str| {
        desk.write("bot.py", source);
        desk.json(&format!("run mages bot.py {opponent} --seed 1"))["seats"][0].take()
    };

    let first = block("Write your own");
    assert_eq!(fields(&play(first, "@random"), ["rank", "faults"]), json!([2, []]));

    let method = &first[first.find("    def make_move").unwrap()..first.find("\n\ndef make_team").unwrap()];
    let better = first.replace(method, block("Make it win"));
    let change: Vec<&str> = section("first-steps.md", "Break it").split('`').collect();
    let broken = play(&better.replace(change[1], change[3]), "@random");
    assert_eq!(broken["faults"][0]["message"].as_str().unwrap().lines().last(), block("Break it").lines().last());

    assert_eq!(fields(&play(&better, "@starter"), ["rank", "faults"]), json!([2, []]));
    follow(&desk, section("first-steps.md", "On your own computer"));
}

#[test]
fn the_competitors_tutorial_works_as_written() {
    follow_with_an_arena(&Desk::new(), doc("first-bot.md"));
}

/// The API's example does what the organiser does in the browser.
#[test]
fn the_organisers_tutorial_works_on_the_competition_of_the_apis_example() {
    let pages = [section("api.md", "An example"), doc("first-competition.md")];
    follow_with_an_arena(&Desk::with_python(), &pages.concat());
}

#[test]
fn the_first_command_after_installing_works() {
    follow(&Desk::new(), doc("installing.md"));
}
