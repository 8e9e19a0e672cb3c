//! What a worker may do, and what it gets.

use async_nats::jetstream::consumer::AckPolicy;
use async_nats::jetstream::stream::RetentionPolicy;

use super::puppet::{Fate, Puppet, SESSIONS};
use super::*;
use crate::services::{block_on, free_port};

fn contest(nats: &Nats, options: &str) -> Contest {
    Contest::new(&format!("--workers 0 {options} --queue {}", nats.url()).replace("  ", " "), &json!({}))
}

#[test]
fn a_worker_plays_every_game_and_python_as_a_server_does() {
    let Some(nats) = Nats::start() else { return };
    drop(Desk::with_python());
    let contest = contest(&nats, "--recheck 100");
    let (admin, desk) = (&contest.organiser, &contest.desk);
    let starter = include_bytes!("../../../../../../../bots/mages/starter.py");
    let python = admin.send("POST", "/api/v1/bots?game=mages&name=py", starter).json(201)["id"].take();
    let mut ids =
        vec![admin.post("/matches", &json!({"game": "mages", "bots": [python, "@random"]})).json(201)["id"].take()];
    for game in fuelpit_catalog::games() {
        let order = json!({"game": game.name(), "bots": vec!["@random"; game.usual_seats]});
        ids.push(admin.post("/matches", &order).json(201)["id"].take());
    }
    let token = worker_token(desk, "farm", "");
    let mut worker = Worker::start(Worker::command(desk, &[&contest.server], &nats, &token));
    ids.iter().for_each(|id| drop(admin.wait_for(id, "finished")));
    until(|| (admin.metric("fuelpit_rechecks") == 0).then_some(()));
    assert_eq!(fields(&contest.list("/admin/workers")[0], ["account", "matches", "faults"]), json!(["farm", 6, 0]));
    assert_eq!(admin.metric("fuelpit_host_faults_total"), 0);

    // With an empty cache, it has to compile the bot itself.
    worker.signal(Signal::TERM);
    assert_eq!(worker.last_words().0, Some(0));
    let bot = admin.upload("new", &crashing_in(3)).json(201)["id"].take();
    let mut command = Worker::command(desk, &[&contest.server], &nats, &token);
    command.env("FUELPIT_CACHE", desk.path("cache"));
    let mut worker = Worker::start(command);
    assert_eq!(admin.wait_for(&admin.queue(&json!([bot, bot])), "finished")["result"]["turns"], 3);

    let account = contest.list("/admin/workers")[0]["account_id"].take();
    admin.patch(&format!("/admin/users/{account}"), &json!({"banned": true})).json(200);
    let (code, log) = worker.last_words();
    assert!(code == Some(1) && log.ends_with("says: this API token is not valid, or has been revoked\n"), "{log}");
}

#[test]
fn a_worker_is_refused_in_plain_words_unless_its_token_engine_and_addresses_are_right() {
    let Some(nats) = Nats::start() else { return };
    let contest = contest(&nats, "");
    let (desk, token) = (&contest.desk, worker_token(&contest.desk, "farm", ""));
    let refused = |server: &str, queue: &str, token: &str, cause: &str| {
        let mut command = desk.command(&format!("worker --server {server} --queue {queue}"));
        let error =
            String::from_utf8(command.env("FUELPIT_TOKEN", token).assert().failure().get_output().stderr.clone());
        assert!(error.as_ref().is_ok_and(|error| error.contains(cause) && !error.contains("ss%2Fword")), "{error:?}");
    };
    let (server, queue, nowhere) = (&contest.server.url, &nats.url(), format!("127.0.0.1:{}", free_port()));
    refused(server, queue, "", "set FUELPIT_TOKEN");
    refused(server, queue, "fp_0", "this API token is not valid");
    refused(server, queue, desk.output("admin add-user Ada", 0).0.trim(), "that is not a worker's token");
    refused(&nowhere, queue, &token, &format!("cannot reach http://{nowhere}: Connection refused"));
    refused(server, &format!("nats://{nowhere}"), &token, &format!("cannot reach the queue at nats://{nowhere}"));
    refused(server, &queue.replace("word@", "words@"), &token, "authorization violation");
    refused(server, &queue.replace("nats:", "amqp:"), &token, "a queue is given as nats://");
    assert_eq!(contest.organiser.metric("fuelpit_workers"), 0);

    let worker = contest.server.holder_of(&token);
    let refusal = worker.post(SESSIONS, &json!({"engine": "0.0.1+wasmtime-1", "threads": 1})).problem(409);
    assert!(refusal.contains("0.0.1+wasmtime-1") && refusal.contains(fuelpit_sandbox::engine_id()), "{refusal}");
    assert_eq!(worker.get("/bots").problem(403), "a worker's token is only for `fuelpit worker`");
    let account = contest.list("/admin/users?name=farm")[0]["id"].take();
    contest.organiser.patch(&format!("/admin/users/{account}"), &json!({"role": "admin"})).problem(422);
}

#[test]
fn a_worker_has_only_the_bots_and_matches_that_it_holds_and_a_result_counts_once() {
    let Some(nats) = Nats::start() else { return };
    let contest = contest(&nats, "--recheck 0");
    let admin = &contest.organiser;
    let [playing, other] = ["@idle", "@random"].map(|name| admin.upload("mine", house_bot(name)).json(201));
    let id = admin.queue(&json!([playing["id"], "@idle"]));
    let [holder, stranger] = ["holder", "stranger"].map(|name| Puppet::join(&contest, &nats, name));
    let assignment = &holder.claim()[0];

    let fetch =
        |worker: &Puppet, path: &str, bot: &Value| worker.client.get(&format!("{path}/bots/{}", text(&bot["hash"])));
    assert_eq!(fetch(&holder, &holder.path, &playing).body, house_bot("@idle"));
    fetch(&holder, &holder.path, &other).problem(404);
    fetch(&stranger, &stranger.path, &playing).problem(404);
    fetch(&stranger, &holder.path, &playing).problem(404);

    let flood = holder.send("reports", &vec![(0_i64, Fate::Failed(String::new())); 65]);
    assert_eq!(flood.problem(413), "the body lists more than 64 matches");
    holder.send("pulse", &vec![0_i64; 129]).problem(413);

    let [first, second] = ["@idle", "@random"].map(|bot| holder.stage(assignment, [bot, "@idle"], |_| {}));
    assert_eq!(stranger.report(assignment, &second).status, 204);
    assert_eq!(admin.get(&format!("/matches/{id}")).json(200)["status"], "running");
    for fate in [&first, &first, &second, &Fate::Failed("late".into())] {
        assert_eq!(holder.report(assignment, fate).status, 204);
    }
    assert_eq!(
        admin.wait_for(&id, "finished")["result"]["hash"],
        contest.desk.json("run miners @idle @idle --seed 1")["hash"]
    );
    let row = contest.list("/admin/workers").into_iter().find(|worker| worker["account"] == "holder").unwrap();
    assert_eq!(fields(&row, ["matches", "faults"]), json!([1, 0]));
    fetch(&holder, &holder.path, &playing).problem(404);
}

#[test]
fn a_match_that_fails_on_workers_twice_is_played_by_a_server() {
    let Some(nats) = Nats::start() else { return };
    let contest = contest(&nats, "");
    let id = contest.organiser.queue(&json!(["@idle", "@idle"]));
    let broken = Puppet::join(&contest, &nats, "broken");
    for _ in 0..2 {
        assert_eq!(broken.report(&broken.claim()[0], &Fate::Failed("no memory".into())).status, 204);
    }
    contest.organiser.wait_for(&id, "finished");
    let all = contest.list("/admin/workers");
    assert_eq!([each(&all, "/matches"), each(&all, "/faults")], [json!([0, 1]), json!([2, 0])]);
}

#[test]
fn short_matches_travel_in_batches_and_a_newcomer_passes_a_long_queue() {
    let Some(nats) = Nats::start() else { return };
    let contest = contest(&nats, "--recheck 0");
    let [_, bo] = contest.field(["Ada", "Bo"]);
    contest.begin(&json!({"seeds": 250}));
    until(|| (contest.organiser.metric("fuelpit_queue_depth") == 500).then_some(()));

    // Nothing is known of their length at first. The puppet then says that one took a millisecond.
    let puppet = Puppet::join(&contest, &nats, "puppet");
    let [first] = &puppet.claim()[..] else { panic!("a first batch has one match") };
    assert_eq!(puppet.report(first, &puppet.stage(first, ["@idle", "@idle"], |_| {})).status, 204);
    until(|| (puppet.claim().len() == 64).then_some(()));

    let id = bo.client.queue(&json!(["@idle", "@idle"]));
    let batches_before = (0..).position(|_| puppet.claim().iter().any(|assignment| assignment["match_id"] == id));
    assert!(batches_before <= Some(2), "{batches_before:?}");

    block_on(async {
        let stream = async_nats::jetstream::new(nats.connect().await).get_stream(&puppet.stream).await.unwrap();
        let consumer = stream.consumer_info("workers").await.unwrap().config;
        assert_eq!(stream.cached_info().config.retention, RetentionPolicy::WorkQueue);
        assert_eq!(
            (consumer.ack_policy, consumer.max_deliver, consumer.deliver_subject),
            (AckPolicy::Explicit, 3, None)
        );
        assert!(stream.cached_info().state.messages <= 2);
    });
}

#[test]
fn a_long_match_keeps_its_message_and_its_lease() {
    let Some(nats) = Nats::start() else { return };
    let contest = contest(&nats, "--recheck 0");
    let admin = &contest.organiser;
    let token = worker_token(&contest.desk, "slow", "");
    let worker = Worker::start(Worker::command(&contest.desk, &[&contest.server], &nats, &token));
    let cell = crate::processes::children_of(worker.0.id(), "cell-for-parent")[0];
    signal(cell, Signal::STOP);
    let id = admin.queue(&json!(["@idle", "@idle"]));
    admin.wait_for(&id, "running");

    // Longer than the broker or the scheduler would wait for a silent worker.
    let idle = Puppet::join(&contest, &nats, "idle");
    let _other = Worker::start(Worker::command(&contest.desk, &[&contest.server], &nats, &token));
    std::thread::sleep(Duration::from_secs(13));
    assert_eq!(admin.get(&format!("/matches/{id}")).json(200)["status"], "running");
    let deliveries = block_on(async {
        let stream = async_nats::jetstream::new(nats.connect().await).get_stream(&idle.stream).await.unwrap();
        stream.consumer_info("workers").await.unwrap().delivered.consumer_sequence
    });
    assert_eq!(deliveries, 1);
    signal(cell, Signal::CONT);
    admin.wait_for(&id, "finished");
}
