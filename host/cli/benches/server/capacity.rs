//! What one match of each game costs a cluster, with its default settings. `docs/hosting.md` has the table.

use std::fs;

use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};

use crate::arena::wait_until;
use crate::cluster::Cluster;
use crate::processes::{children, cpu_of_family};
use crate::services::block_on;

/// Roughly how long each row's matches take, within these bounds on their number.
const SECONDS: f64 = 4.0;
const MATCHES: (usize, usize) = (6, 400);

pub(crate) fn run() {
    let cluster = Cluster::start(1, "--recheck 0");
    println!("game     bots       matches  worker, CPU-s  all else, CPU-s  replay, bytes  rows, bytes");
    for game in fuelpit_catalog::games() {
        let source = fuelpit_assets::file(&format!("starters/{}.py", game.name())).unwrap();
        let upload = format!("/bots?game={}&name=starter", game.name());
        let python = cluster.arena.api(&cluster.arena.admin, "POST", &upload, source)["id"].take();
        for (name, bot) in [("Python", python), ("@starter", json!("@starter")), ("@champion", json!("@champion"))] {
            let order = json!({"game": game.name(), "bots": vec![bot; game.usual_seats]});
            // The first compiles the bot.
            cost_of_each(&cluster, &order, 1);
            let count = ((SECONDS / cost_of_each(&cluster, &order, 1)[0]) as usize).clamp(MATCHES.0, MATCHES.1);
            let [worker, rest, replay, rows] = cost_of_each(&cluster, &order, count);
            println!("{:8} {name:10} {count:7} {worker:14.4} {rest:16.4} {replay:14.0} {rows:12.0}", game.name());
        }
    }
    println!("in all, the database grew by {:.0} bytes a match", grown_per_match(&cluster));
}

fn cost_of_each(cluster: &Cluster, order: &Value, count: usize) -> [f64; 4] {
    let (arena, before) = (&cluster.arena, used(cluster));
    let ids =
        Vec::from_iter((0..count).map(|_| arena.api(&arena.admin, "POST", "/matches", order.to_string())["id"].take()));
    let last = format!("/matches/{}", ids[count - 1]);
    wait_until(|| (arena.api(&arena.admin, "GET", &last, "")["status"] == "finished").then_some(()));
    arena.wait_until_idle();
    let after = used(cluster);
    std::array::from_fn(|part| (after[part] - before[part]) / count as f64)
}

/// The CPU-seconds of the worker and of the other services, and the bytes of all replays and of the matches' rows.
fn used(cluster: &Cluster) -> [f64; 4] {
    let worker = cpu_of_family(cluster.workers[0].0.id());
    let all: f64 = children(std::process::id()).map(cpu_of_family).sum();
    let replays = fs::read_dir(cluster.arena.folder().join("replays")).into_iter().flatten();
    let replays: u64 = replays.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    let rows = "SELECT (SELECT sum(pg_column_size(matches.*)) FROM matches) + sum(pg_column_size(seats.*)) FROM seats";
    [worker, all - worker, replays as f64, number(cluster, rows)]
}

/// With indexes, and the old versions of rows that wait for a vacuum.
fn grown_per_match(cluster: &Cluster) -> f64 {
    number(
        cluster,
        "SELECT (pg_total_relation_size('matches') + pg_total_relation_size('seats')) / count(*) FROM matches",
    )
}

fn number(cluster: &Cluster, sql: &'static str) -> f64 {
    block_on(async {
        let mut connection = PgConnection::connect(&cluster.database).await.unwrap();
        sqlx::query_scalar::<_, Option<i64>>(sql).fetch_one(&mut connection).await.unwrap().unwrap_or(0) as f64
    })
}
