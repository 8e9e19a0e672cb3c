//! Pages and a refit, with 1,000 entrants and 100,000 matches. These are written straight into the database.

use std::time::Instant;

use fuelpit_core::{Rng, Seed};
use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::arena::{Arena, fuelpit, output};
use crate::processes::cpu_of_family;

const ENTRANTS: u32 = 1000;
/// Of two matches each.
const BOUTS: u32 = 50_000;
const REQUESTS: usize = 200;

pub(crate) fn run() {
    let arena = Arena::start(0);
    let form = json!({"name": "Crowd", "game": "miners", "private": true, "ladder_bouts": 0});
    arena.api(&arena.admin, "POST", "/competitions", form.to_string());
    tokio::runtime::Runtime::new().unwrap().block_on(fill(&arena)).unwrap();

    for status in ["disqualified", "active", "disqualified"] {
        let (started, cpu) = (Instant::now(), cpu_of_family(arena.process_id()));
        arena.api(&arena.admin, "PATCH", "/entrants/500", json!({"status": status}).to_string());
        println!("a refit: {:.2?}{}", started.elapsed(), cpu_since(&arena, cpu, 1));
    }
    assert!(arena.api(&arena.admin, "GET", "/competitions/1/leaderboard", "")["items"][0]["rating"]["bouts"].is_u64());

    let entrant = arena.add_user("Entrant");
    let code = arena.api(&arena.admin, "GET", "/competitions/1", "")["join_code"].take();
    arena.api(&entrant, "POST", "/join", json!({"code": code}).to_string());
    for path in [
        "/api/v1/competitions/1/leaderboard",
        "/api/v1/competitions/1/leaderboard?before=900",
        "/api/v1/matches",
        "/api/v1/matches?competition_id=1&before=50000",
        "/api/v1/matches?competition_id=1&entrant_id=7",
        "/api/v1/entrants/7",
        "/api/v1/entrants/7/opponents",
        "/matches",
        "/",
    ] {
        time(&arena, &entrant, path);
    }
    println!("as a stranger, who may see none of those matches:");
    time(&arena, "", "/api/v1/matches");
}

fn time(arena: &Arena, token: &str, path: &str) {
    let request = |_| {
        let started = Instant::now();
        arena.send(token, "GET", path, "");
        started.elapsed()
    };
    let cpu = cpu_of_family(arena.process_id());
    let mut times: Vec<_> = (0..REQUESTS).map(request).collect();
    times.sort();
    let [median, slow] = [50, 95].map(|percentile| times[REQUESTS * percentile / 100]);
    println!("{path}: median {median:.1?}, 95th percentile {slow:.1?}{}", cpu_since(arena, cpu, REQUESTS));
}

fn cpu_since(arena: &Arena, before: f64, requests: usize) -> String {
    format!(", {:.1} ms of CPU", (cpu_of_family(arena.process_id()) - before) * 1000.0 / requests as f64)
}

async fn fill(arena: &Arena) -> sqlx::Result<()> {
    let mut database = SqliteConnectOptions::new().filename(arena.folder().join("arena.sqlite")).connect().await?;
    let mut transaction = database.begin().await?;
    sqlx::raw_sql(include_str!("entrants.sql")).execute(&mut *transaction).await?;

    // Each entrant is one Elo stronger than the one before, and meets those within 200.
    let mut rng = Rng::new(Seed(1), "crowd");
    for id in 1..=BOUTS {
        let first = rng.below(ENTRANTS);
        let players = [first + 1, (first + 1 + rng.below(200)) % ENTRANTS + 1];
        let chance = 1.0 / (1.0 + 10_f64.powf((f64::from(players[1]) - f64::from(players[0])) / 400.0));
        let ranks =
            [(); 2].map(|()| if f64::from(rng.below(1000)) < 1000.0 * chance { vec![1_u32, 2] } else { vec![2, 1] });
        let result = postcard::to_allocvec(&(&players[..], &ranks[..], vec![rng.next_u64(); 2])).unwrap();
        let bout = sqlx::query("INSERT INTO bouts (id, terms_id, epoch_id, is_open, result) VALUES ($1, 1, 0, 0, $2)");
        bout.bind(id).bind(result).execute(&mut *transaction).await?;
        let seated = sqlx::query("INSERT INTO bout_players VALUES ($1, 0, $2), ($1, 1, $3)");
        seated.bind(id).bind(players[0]).bind(players[1]).execute(&mut *transaction).await?;
    }

    let result = output(fuelpit(&arena.folder(), "run miners @idle @idle --json"));
    let matches = sqlx::query(
        "INSERT INTO matches (id, game, rules, seed, settings, status, result, created_at, competition_id, terms_id, bout_id)
         SELECT 1000 + 2 * bout_id + place, 'miners', 'miners@1', '1', '{}', 'finished', $1, 0, 1, 1, bout_id FROM bout_players",
    );
    matches.bind(result).execute(&mut *transaction).await?;
    let seats = sqlx::query(
        "INSERT INTO seats (match_id, seat, bot_id, name, entrant_id)
         SELECT id, (place + id) % 2, player_id, '', player_id FROM matches JOIN bout_players USING (bout_id)",
    );
    seats.execute(&mut *transaction).await?;
    transaction.commit().await
}
