//! `cmd:` bots, written for the shell.

use super::*;

/// The result, and what went to stderr.
fn play(desk: &Desk, script: &str, flags: &str) -> (Value, String) {
    desk.write("my bot.sh", script);
    let mut command = desk.command(&format!("run miners --seed 1 --set length.min=2 --set length.max=2 --json{flags}"));
    let output = command.args(["cmd:sh 'my bot.sh'", "@idle"]).assert().success().get_output().clone();
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_process_plays_logs_by_turn_and_marks_the_match() {
    let desk = Desk::new();
    let script =
        r#"while read -r line; do n=$((n + 1)); echo "$FUELPIT_RULES $n" >&2; echo null; done; echo saved > end.txt"#;
    let (result, log) = play(&desk, script, " --out m.fpr");
    assert_eq!(result["metered"], false);
    assert_eq!(result["seats"][0], json!({"name": "cmd:my bot", "rank": 1, "score": 350, "fuel": 0, "faults": []}));
    assert_eq!(
        log,
        [(0, 1), (1, 2), (2, 3), (2, 4)].map(|(turn, n)| format!("seat 0, turn {turn}: miners@1 {n}\n")).concat()
    );
    assert_eq!(fs::read_to_string(desk.path("end.txt")).unwrap(), "saved\n");
    assert!(desk.output("verify m.fpr", 0).0.contains("not fuel-metered"));
    assert_eq!(desk.json("run miners @idle @idle")["metered"], true);
}

#[test]
fn a_process_has_the_faults_of_any_bot() {
    let cases = [
        ("exit 4", "exit", "exited with code 4 before the game was over (in start-up)"),
        ("while read -r line; do echo what; done", "bad_reply", "sent a reply that is not an action"),
        ("while read -r line; do echo '@fail \"oh\"'; echo null; done", "error", "reported an error (in start-up)\noh"),
        ("while read -r line; do :; done", "out_of_fuel", "did not answer in time"),
    ];
    for (script, kind, message) in cases {
        let fault = &play(&Desk::new(), script, " --timeout 2").0["seats"][0]["faults"][0];
        assert!(fault["kind"] == kind && fault["message"].as_str().unwrap().starts_with(message), "{fault}");
    }
}

#[test]
fn a_command_that_cannot_run_is_an_error_and_no_result() {
    let desk = Desk::new();
    desk.assert_error("run miners cmd:./none @idle", 1, "cannot start ./none: No such file or directory (os error 2)");
    desk.assert_error("run miners cmd:'sh @idle", 2, "cmd:'sh has a quote that is not closed");
}
