//! Follows docs/first-bot.md: saves its files, runs its commands, and looks for the output that it shows.

use std::os::unix::fs::PermissionsExt;

use super::server::Server;
use super::*;

/// Makes `bin/fuelpit` the binary under test. `--watch` would wait for Ctrl-C, so it gets one after its first match.
fn install(desk: &Desk) {
    let script = format!(
        r#"#!/usr/bin/env bash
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

#[test]
fn the_tutorial_works_as_written() {
    let desk = Desk::new();
    install(&desk);
    let server = Server::start(&desk, "--no-house-matches");

    // One script, because later commands rely on the folder that earlier ones went to.
    let mut script = String::from("set -euo pipefail\nexec 2>&1\nPATH=$PWD/bin:$PATH\nexport FUELPIT_DATA=$PWD/data\n");
    let mut expected = Vec::new();
    for (before, language, content) in code_blocks(doc("first-bot.md")) {
        match language {
            "sh" => script += &format!("{}\necho\n", content.replace("http://127.0.0.1:8080", &server.url)),
            "text" => expected.extend(content.lines()),
            _ => script += &format!("cat >{} <<'END'\n{content}END\n", before.rsplit('`').nth(1).unwrap()),
        }
    }

    let mut bash = Command::new("bash");
    bash.arg("-c").arg(script).current_dir(desk.path(""));
    bash.envs(desk.command("").get_envs().filter_map(|(name, value)| Some((name, value?))));
    let output = String::from_utf8(bash.assert().success().get_output().stdout.clone()).unwrap();

    let mut lines = output.lines();
    assert!(expected.len() >= 8);
    for pattern in expected {
        assert!(lines.any(|line| fits(line, pattern)), "no line {pattern:?} in:\n{output}");
    }
}
