//! Workers whose results are false.

use fuelpit_core::Seed;
use fuelpit_core::replay::Replay;

use super::puppet::{Fate, Puppet};
use super::*;

const IDLE: [&str; 2] = ["@idle", "@idle"];

fn honest_worker(contest: &Contest, nats: &Nats) -> Worker {
    Worker::start(Worker::command(&contest.desk, &[&contest.server], nats, &worker_token(&contest.desk, "honest", "")))
}

fn rechecks_done(contest: &Contest) {
    until(|| (contest.organiser.metric("fuelpit_rechecks") == 0).then_some(()));
}

/// The bots that make the seat with this file lose, and the first seat if both or neither have it.
fn against(assignment: &Value, file: &[u8]) -> [&'static str; 2] {
    let hash = json!({"File": fuelpit_sandbox::hash_of(file)});
    let has_it = |seat: usize| assignment["order"]["seats"][seat]["bot"] == hash;
    if has_it(1) && !has_it(0) { ["@starter", "@idle"] } else { ["@idle", "@starter"] }
}

#[test]
fn a_replay_that_is_not_the_orders_puts_its_worker_in_quarantine_and_the_match_goes_to_another() {
    let Some(nats) = Nats::start() else { return };
    let contest = Contest::new(&format!("--workers 0 --queue {}", nats.url()), &json!({}));
    let practice = format!("/matches?competition_id={}", contest.created["id"]);
    let id = contest.organiser.post(&practice, &json!({"game": "miners", "bots": IDLE})).json(201)["id"].take();

    type Forgery = fn(&mut Replay);
    let forgeries: [(Forgery, &str); 7] = [
        (|replay| replay.header.seed = Seed(1), "has another seed"),
        (|replay| drop(replay.header.settings.insert("fuel.turn".into(), 1.into())), "has other settings"),
        (|replay| replay.header.seats[1].bot = "0".repeat(64), "has other bots"),
        (|replay| replay.header.engine = "other".into(), "comes from another engine"),
        (|replay| replay.header.seats[1].result.rank = 2, "playing it gives another result than the recorded one"),
        (|replay| replay.header.seats[0].result.name = "a".repeat(1 << 20), "has a longer text"),
        (|replay| replay.header.turns -= 1, "does not hold up"),
    ];
    for (number, (forge, cause)) in forgeries.into_iter().enumerate() {
        let liar = Puppet::join(&contest, &nats, &format!("liar{number}"));
        let assignment = &liar.claim()[0];
        let refusal = liar.report(assignment, &liar.stage(assignment, IDLE, forge)).problem(403);
        assert!(
            refusal.contains(&format!("in quarantine, because its replay of match {id} ")) && refusal.contains(cause),
            "{refusal}"
        );
        assert_eq!(liar.report(assignment, &liar.stage(assignment, IDLE, |_| {})).problem(403), refusal);
    }

    let _worker = honest_worker(&contest, &nats);
    assert_eq!(
        each(contest.organiser.wait_for(&id, "finished")["result"]["seats"].as_array().unwrap(), "/rank"),
        json!([1, 1])
    );
    assert!(contest.organiser.page("/admin/health").text(200).contains("has another seed"));
    let lift = format!("/admin/quarantines/{}", contest.list("/admin/quarantines")[0]["account_id"]);
    assert_eq!(contest.organiser.delete(&lift).status, 204);
    assert_eq!(contest.organiser.metric("fuelpit_quarantined_workers"), 6);
}

#[test]
fn a_lie_that_holds_up_is_found_by_playing_it_again_and_the_ladder_is_put_right() {
    let Some(nats) = Nats::start() else { return };
    // Nothing is rechecked until the bout has been rated.
    let form = json!({"ladder_bouts": 1, "settings": {"length.min": 60, "length.max": 60}});
    let contest = Contest::new(&format!("--workers 0 --recheck 0 --queue {}", nats.url()), &form);
    contest.field(["Weak", "Strong"]);
    let liar = Puppet::join(&contest, &nats, "liar");
    let lie = |assignment: &Value| {
        liar.report(assignment, &liar.stage(assignment, against(assignment, &crashing_in(4)), |_| {}))
    };
    for assignment in [liar.claim(), liar.claim()].concat() {
        assert_eq!(lie(&assignment).status, 204);
    }
    assert_eq!(each(&contest.rested(1), "/name"), json!(["Weak", "Strong"]));

    let Puppet { client, path, .. } = liar;
    let contest = contest.restart(&format!("--workers 0 --recheck 100 --queue {}", nats.url()));
    let liar = Puppet::resume(&contest, &nats, &client, path);
    let id = contest.organiser.queue(&json!(["@random", "@idle"]));
    let assignment = &liar.claim()[0];
    let as_random = |replay: &mut Replay| replay.header.seats[0].bot = fuelpit_sandbox::hash_of(house_bot("@random"));
    assert_eq!(liar.report(assignment, &liar.stage(assignment, IDLE, as_random)).status, 204);

    let quarantine = until(|| contest.list("/admin/quarantines").pop());
    assert_eq!(quarantine["cause"], format!("match {id} came out differently when a server played it again"));
    rechecks_done(&contest);
    let truth = contest.desk.json("run miners @random @idle --seed 1");
    assert_eq!(contest.organiser.wait_for(&id, "finished")["result"]["hash"], truth["hash"]);
    let record = |row: &Value| json!([row["name"], row["rating"]["wins"], row["rating"]["losses"]]);
    let expected = [json!(["Strong", 2, 0]), json!(["Weak", 0, 2])];
    until(|| (Vec::from_iter(contest.rested(1).iter().map(record)) == expected).then_some(()));
}

#[test]
fn a_bracket_that_lies_have_decided_is_played_again_once_their_worker_is_caught() {
    let Some(nats) = Nats::start() else { return };
    let baseline = Baseline::get();
    let contest = baseline.serve(&format!("--recheck 0 --queue {}", nats.url()), |_| {});
    let liar = Puppet::join(&contest, &nats, "liar");
    // The first round has two meetings of ten matches.
    let mut lies = 0;
    while lies < 20 {
        for assignment in liar.claim() {
            let lie = liar.stage(&assignment, against(&assignment, house_bot("@starter")), |_| {});
            assert_eq!(liar.report(&assignment, &lie).status, 204);
            lies += 1;
        }
    }
    let mut worker = honest_worker(&contest, &nats);
    let seats = |record: &(Value, Vec<String>)| {
        let mut seats = Vec::from_iter(record.1.iter().map(|line| line.parse::<Value>().unwrap()[1].to_string()));
        seats.sort();
        seats
    };
    assert_ne!(seats(&contest.record(TOURNAMENT)), seats(&baseline.record));
    worker.signal(Signal::TERM);
    assert_eq!(worker.last_words().0, Some(0));

    let id = contest.organiser.queue(&json!(IDLE));
    liar.report(&liar.claim()[0], &Fate::Played(b"junk".to_vec(), Duration::ZERO)).problem(403);
    let token = worker_token(&contest.desk, "second", "");
    let _worker = Worker::start(Worker::command(&contest.desk, &[&contest.server], &nats, &token));
    contest.organiser.wait_for(&id, "finished");
    rechecks_done(&contest);
    baseline.assert_reached_by(&contest);
}
