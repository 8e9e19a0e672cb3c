//! One tournament on two servers and three workers, whatever fails in the middle of it.

use super::*;
use crate::services::Postgres;

const NAMES: [&str; 3] = ["one", "two", "three"];

struct Cluster {
    /// Its server is the one that does not schedule.
    contest: Contest,
    scheduler: Option<Server>,
    workers: Vec<Worker>,
    nats: Nats,
    postgres: Postgres,
}

impl Cluster {
    /// Its workers are frozen, and the first of them is in the middle of a batch.
    fn caught_mid_match() -> Option<Self> {
        let (postgres, nats) = (Postgres::start(false)?, Nats::start()?);
        let database = format!("--database {}", Postgres::create(&postgres.url(), "arena"));
        let options = format!("{database} --queue {}", nats.url());
        let mut contest =
            Baseline::get().serve(&options, |desk| drop(desk.output(&format!("admin move {database}"), 0)));
        until(|| contest.list("/admin/workers").iter().any(|server| server["schedules"] == true).then_some(()));
        let second = Server::start(&contest.desk, &format!("--no-house-matches --workers 0 {options}"));
        contest.organiser = contest.organiser.at(&second);
        let scheduler = std::mem::replace(&mut contest.server, second);

        let tokens = NAMES.map(|name| worker_token(&contest.desk, name, &database));
        let start = |(index, token): (usize, &String)| {
            let mut servers = [&scheduler, &contest.server];
            servers.rotate_left(index % 2);
            let worker = Worker::start(Worker::command(&contest.desk, &servers, &nats, token));
            worker.signal(Signal::STOP);
            worker
        };
        let workers = tokens.iter().enumerate().map(start).collect();
        let cluster = Self { contest, scheduler: Some(scheduler), workers, nats, postgres };
        until(|| {
            cluster.workers[0].signal(Signal::CONT);
            std::thread::sleep(Duration::from_millis(5));
            cluster.workers[0].signal(Signal::STOP);
            // A report may still be on its way.
            std::thread::sleep(Duration::from_millis(100));
            let first = cluster.contest.list("/admin/workers").into_iter().find(|it| it["account"] == NAMES[0])?;
            (first["running"].as_u64() > Some(0) && first["matches"].as_u64() > Some(0)).then_some(())
        });
        assert_eq!(cluster.contest.organiser.get(TOURNAMENT).json(200)["status"], "running");
        Some(cluster)
    }

    #[track_caller]
    fn assert_ends_as_on_one_process(&self) {
        self.workers.iter().for_each(|worker| worker.signal(Signal::CONT));
        let baseline = Baseline::get();
        baseline.assert_reached_by(&self.contest);
        let admin = &self.contest.organiser;
        assert_eq!(admin.metric(r#"fuelpit_matches{status="finished"}"#), baseline.record.1.len() as u64);
        until(|| (admin.metric("fuelpit_rechecks") == 0).then_some(()));
        assert_eq!(admin.metric("fuelpit_quarantined_workers"), 0);
    }
}

#[test]
fn two_servers_and_three_workers_play_a_tournament_as_one_process_does() {
    let Some(cluster) = Cluster::caught_mid_match() else { return };
    cluster.assert_ends_as_on_one_process();
    let Cluster { contest, scheduler: Some(scheduler), .. } = &cluster else { unreachable!() };

    let all = until(|| Some(contest.list("/admin/workers")).filter(|all| all.len() == 5));
    assert_eq!(each(&all, "/account"), json!(["three", "two", "one", null, null]));
    assert_eq!(each(&all, "/schedules"), json!([false, false, false, false, true]));
    let played: u64 = all.iter().map(|worker| worker["matches"].as_u64().unwrap()).sum();
    assert_eq!(played, Baseline::get().record.1.len() as u64);
    for admin in [contest.organiser.clone(), contest.organiser.at(scheduler)] {
        let metrics = ["fuelpit_servers", "fuelpit_workers", "fuelpit_threads", "fuelpit_queue_depth"];
        assert_eq!(metrics.map(|name| admin.metric(name)), [2, 3, 3, 0]);
        let health = admin.page("/admin/health").text(200);
        assert!(NAMES.iter().all(|name| health.contains(&format!("<b>{name}</b>"))));
    }

    // A page on either server hears of a change on the other.
    for (name, here, there) in [("A", &contest.server, scheduler), ("B", scheduler, &contest.server)] {
        let mut events = contest.events_on(here);
        contest.organiser.at(there).patch("/entrants/1", &json!({"name": name})).json(200);
        assert!(events.any(|event| event.contains("entrants")));
    }
}

#[test]
fn it_is_the_same_if_a_worker_is_killed_mid_match() {
    let Some(mut cluster) = Cluster::caught_mid_match() else { return };
    cluster.workers.remove(0);
    cluster.assert_ends_as_on_one_process();
}

#[test]
fn it_is_the_same_if_the_broker_restarts() {
    let Some(mut cluster) = Cluster::caught_mid_match() else { return };
    cluster.nats.restart();
    cluster.assert_ends_as_on_one_process();
}

/// With the worker goes the only other trace of its batch.
#[test]
fn it_is_the_same_if_the_broker_loses_its_data_and_a_worker_dies_with_it() {
    let Some(mut cluster) = Cluster::caught_mid_match() else { return };
    cluster.nats.lose_data();
    cluster.workers.remove(0);
    cluster.assert_ends_as_on_one_process();
}

#[test]
fn it_is_the_same_if_the_database_crashes_and_restarts() {
    let Some(mut cluster) = Cluster::caught_mid_match() else { return };
    cluster.postgres.kill();
    // Their reports meet the outage.
    cluster.workers.iter().for_each(|worker| worker.signal(Signal::CONT));
    std::thread::sleep(Duration::from_millis(500));
    cluster.postgres.restart();
    cluster.assert_ends_as_on_one_process();
}

#[test]
fn it_is_the_same_if_the_scheduling_server_dies() {
    let Some(mut cluster) = Cluster::caught_mid_match() else { return };
    cluster.scheduler.take().unwrap().kill_with_children();
    cluster.assert_ends_as_on_one_process();
    let servers =
        Vec::from_iter(cluster.contest.list("/admin/workers").into_iter().filter(|it| it["account"].is_null()));
    assert_eq!(each(&servers, "/schedules"), json!([true]));
}
