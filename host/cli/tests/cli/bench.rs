use super::*;

fn measure<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["measures"].as_array().unwrap().iter().find(|measure| measure["name"] == name).unwrap()
}

/// It also fails if a bot that is linked natively plays otherwise than in the sandbox.
#[test]
fn every_measure_plays_the_match_that_run_would() {
    let desk = Desk::with_python();
    let report = desk.json("bench --matches 1");
    let turns = |arguments: &str| desk.json(&format!("run {arguments} --seed 0"))["turns"].as_u64().unwrap();
    let expected = [
        // Both seats declare their teams in the first turn, and after that one moves at a time.
        ("mages-steps", turns("mages @random @random") + 1),
        ("conquer-steps", turns(&format!("conquer{}", " @random".repeat(6)))),
        ("miners-turns", 2 * turns("miners @idle @idle")),
        ("archers-speed", 2 * turns("archers @starter @starter --set level=1 --set rounds=5")),
        ("match-start", 0),
    ];
    for (name, steps) in expected {
        assert_eq!(fields(measure(&report, name), ["matches", "steps"]), json!([1, steps]), "{name}");
    }
    for measure in report["measures"].as_array().unwrap() {
        let name = measure["name"].as_str().unwrap();
        assert!(measure["value"].as_f64().unwrap() > 0.0, "{name}");
        assert!(doc("performance.md").contains(&format!("`{name}`")), "docs/performance.md lacks {name}");
    }
    for game in fuelpit_catalog::games() {
        assert_eq!(measure(&report, &format!("{}-starter", game.name()))["unit"], "times native");
    }
}

#[test]
fn measures_are_picked_by_name() {
    let desk = Desk::new();
    let (table, _) = desk.output("bench match-start mages-battles --matches 2", 0);
    assert_eq!(
        Vec::from_iter(table.lines().map(|line| line.split(' ').next().unwrap())),
        ["mages-battles", "match-start"]
    );
    assert!(desk.output("bench mages-batles", 2).1.contains("a similar value exists: 'mages-battles'"));
}
