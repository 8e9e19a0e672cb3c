//! Sees one table through, from the start of its cell to its stored match.
//!
//! The cell has the game and the bots, and no clock: it plays a turn whenever it is sent people's moves.

use std::sync::Arc;
use std::time::Duration;

use fuelpit_cell::{BotSource, Failure, LiveGame, Order, Past, Played, Seating};
use fuelpit_core::Seat;
use fuelpit_core::settings::Changes;
use fuelpit_live::{End, Move, Patience, Position, Timekeeper};
use futures_util::FutureExt;
use tokio::sync::watch;

use super::{Occupant, Table};
use crate::app::{App, blocking};
use crate::live::Topic;
use crate::problem::{Problem, Result};
use crate::store::{LiveMatch, NewMatch, Shelf, User};

/// How long a stopping server waits for pages to hear that their game has ended.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub(crate) struct Plan {
    /// What is stored once the game has ended.
    pub(crate) new: NewMatch,
    pub(crate) settings: Changes,
    /// For a take-over.
    pub(crate) past: Option<Past>,
}

/// Why a game has no result.
enum Mishap {
    /// Before anything was played.
    Stopped(String),
    Cell(Failure),
    Server(Problem),
}

/// Takes one of the arena's places for live games, and holds it until the table's cell has gone.
pub(crate) fn open(app: &App, host: &User, table: Table, plan: Plan) -> Result<Arc<Table>> {
    let table = Arc::new(table);
    app.tables.add(&table, host)?;
    let (app, hosted) = (App::clone(app), Arc::clone(&table));
    let is_closing = app.tables.is_closing.subscribe();
    tokio::spawn(async move {
        // In a task of its own, so that not even a panic keeps the place.
        let played = tokio::spawn(see_through(App::clone(&app), Arc::clone(&hosted), plan)).await;
        let end = played.unwrap_or_else(|panic| Err(Mishap::Server(Problem::internal(panic))));
        let end = end.unwrap_or_else(|mishap| End::without_result(mishap.sentence(&hosted)));
        app.tables.lock().remove(&hosted.id);
        hosted.room.close(&end);
        _ = tokio::time::timeout(LAST_WORDS, hosted.room.emptied()).await;
        drop(is_closing);
    });
    Ok(table)
}

async fn see_through(app: App, table: Arc<Table>, Plan { new, settings, past }: Plan) -> Result<End, Mishap> {
    let mut clock = Clock {
        timekeeper: Timekeeper::new(table.room.clone(), Patience { idle: app.tables.limits.idle }),
        is_closing: app.tables.is_closing.subscribe(),
    };
    let seats = table.seats().iter().map(seating).collect();
    let (order, shared) =
        (Order { rules: new.game.rules.to_string(), seed: new.seed, settings, seats }, App::clone(&app));
    let bots = app.store.files.reader(Shelf::Bots);
    let open = move || shared.cells.open_live(&order, past, &bots);
    let (mut game, mut position) = in_cell(open).await?;

    let mut has_played = false;
    let reason = loop {
        let next = match position {
            Some(position) => {
                let is_over = position.is_over();
                clock.timekeeper.show(position);
                if is_over {
                    break None;
                }
                clock.next_turn().await.inspect(|_| has_played = true)
            }
            // A take-over is catching up, and goes on unless everyone has gone.
            None => clock.next_turn().now_or_never().unwrap_or(Ok(Vec::new())),
        };
        match next {
            Ok(moves) => (game, position) = step(game, moves).await?,
            Err(reason) if has_played => break Some(reason),
            Err(reason) => return Err(Mishap::Stopped(reason)),
        }
    };

    let names = table.seats().iter().map(|occupant| occupant.name().to_owned()).collect();
    let played = in_cell(move || game.finish(names)).await?;
    store(&app, &table, new, played, reason).await.map_err(Mishap::Server)
}

fn seating(occupant: &Occupant) -> Seating {
    let bot = match occupant {
        Occupant::HouseBot(_) => BotSource::House,
        Occupant::Bot(bot) => BotSource::File(bot.hash.clone()),
        Occupant::Person(_) | Occupant::Vacant => BotSource::Hand,
    };
    Seating { name: occupant.name().to_owned(), bot }
}

async fn step(mut game: LiveGame, moves: Vec<(Seat, Move)>) -> Result<(LiveGame, Option<Position>), Mishap> {
    in_cell(move || game.step(moves).map(|position| (game, position))).await
}

async fn in_cell<T: Send + 'static>(call: impl FnOnce() -> Result<T, Failure> + Send + 'static) -> Result<T, Mishap> {
    blocking(|| Ok(call())).await.map_err(Mishap::Server)?.map_err(Mishap::Cell)
}

struct Clock {
    timekeeper: Timekeeper,
    is_closing: watch::Receiver<bool>,
}

impl Clock {
    /// People's moves, or else why the game has to stop.
    async fn next_turn(&mut self) -> Result<Vec<(Seat, Move)>, String> {
        tokio::select! {
            biased;
            _ = self.is_closing.wait_for(|&is_closing| is_closing) => Err("the server is stopping".to_owned()),
            next = self.timekeeper.next_turn() => next.map_err(|stop| stop.to_string()),
        }
    }
}

impl Mishap {
    fn sentence(self, table: &Table) -> String {
        match self {
            Self::Stopped(reason) => reason,
            Self::Cell(slow @ Failure::TooSlow { .. }) => format!("the game was ended, because {slow}"),
            // The cause may name the server's files, so it goes only to the log.
            Self::Cell(failure) => {
                tracing::warn!("table {} has no result: {failure}", table.id);
                "the bots' process failed, so the game cannot go on; the server's log has the cause".to_owned()
            }
            Self::Server(problem) => problem.detail,
        }
    }
}

async fn store(app: &App, table: &Table, new: NewMatch, played: Played, reason: Option<String>) -> Result<End> {
    let Played { result, replay, .. } = played;
    let person = |occupant| if let Occupant::Person(person) = occupant { Some(person) } else { None };
    let (people, stopped) = (table.seats().into_iter().map(person).collect(), reason.is_some());

    let replay = app.store.files.put(Shelf::Replays, replay).await?;
    let live = LiveMatch { new, table_id: &table.id, people, result: &result, stopped, replay };
    let id = app.store.add_live_match(live).await?;
    app.tell_pages(table.competition_id, &[Topic::Matches]);
    Ok(End {
        finished: !stopped,
        ranks: result.seats.iter().map(|seat| seat.rank).collect(),
        scores: result.seats.iter().map(|seat| seat.score).collect(),
        won: result.seats.iter().map(|seat| seat.won).collect(),
        reason,
        replay: Some(format!("/matches/{id}")),
    })
}
