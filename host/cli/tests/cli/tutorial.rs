//! Follows docs/first-bot.md: saves its files, runs its commands, and looks for the output that it shows.

use std::os::unix::fs::{PermissionsExt, symlink};

use super::server::Server;
use super::*;

/// A checkout whose `scripts/fuelpit` is the binary under test. `view` would wait for Ctrl-C, so it gets one as soon
/// as it is listening.
fn lay_out_checkout(desk: &Desk) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::create_dir(desk.path("scripts")).unwrap();
    for entry in ["Cargo.toml", "bot-sdk", "bots", "engine", "scripts/cargo"] {
        symlink(root.join(entry), desk.path(entry)).unwrap();
    }
    let script = format!(
        r#"#!/usr/bin/env bash
        [ "$1" = view ] || exec "{FUELPIT}" "$@"
        mkfifo view.out
        "{FUELPIT}" "$@" --no-open >view.out &
        read -r _ _ address <view.out && curl -sSf -o /dev/null "$address/replay.fpr" && kill -INT $! && wait $!"#
    );
    desk.write("scripts/fuelpit", script);
    fs::set_permissions(desk.path("scripts/fuelpit"), fs::Permissions::from_mode(0o755)).unwrap();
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
    lay_out_checkout(&desk);
    let server = Server::start(&desk, "");

    // One script, because later commands use the variables of earlier ones.
    let mut script = String::from("set -euo pipefail\n");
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
    // The bot's dependencies are all the workspace's too, so cargo has them; their build is kept between runs.
    bash.env_remove("CARGO_TARGET_DIR").env("CARGO_NET_OFFLINE", "true");
    bash.env("CARGO_BUILD_BUILD_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial"));
    let output = String::from_utf8(bash.assert().success().get_output().stdout.clone()).unwrap();

    let mut lines = output.lines();
    assert!(expected.len() >= 8);
    for pattern in expected {
        assert!(lines.any(|line| fits(line, pattern)), "no line {pattern:?} in:\n{output}");
    }
}
