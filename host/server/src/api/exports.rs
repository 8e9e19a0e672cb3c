//! Standings as CSV, all submissions as a zip, and a tournament's bundle.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use fuelpit_league::MatchId;
use fuelpit_league::bundle::{self, Manifest};
use fuelpit_loader::Kind;
use zip::ZipWriter;

use super::downloads::{spooled, zip_options};
use super::{TournamentView, attachment};
use crate::access;
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::spreadsheet::{Cell, Sheet};
use crate::store::{Entrant, Shelf, SubmittedFile, TournamentStatus, User, Window};

fn csv(file_name: &str, sheet: Sheet) -> Response {
    let [_, disposition] = attachment(file_name);
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()), disposition], sheet.into_text()).into_response()
}

fn members(entrant: &Entrant) -> Cell {
    Cell::text(&entrant.members.iter().map(|member| member.name.as_str()).collect::<Vec<_>>().join(", "))
}

/// The whole leaderboard, for a spreadsheet.
#[utoipa::path(get, path = "/competitions/{id}/standings.csv", responses((status = OK, content_type = "text/csv")))]
pub(super) async fn export_leaderboard(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
) -> Result<Response> {
    access::competition(&app, user.as_ref(), id).await?;
    let mut sheet =
        Sheet::new(["Rank", "Entrant", "Members", "Bot", "Version", "Elo", "Low", "High", "Wins", "Draws", "Losses"]);
    for entrant in app.store.leaderboard(id, 0, u32::MAX).await? {
        let who = [entrant.rank.map(Cell::number).unwrap_or_default(), Cell::text(&entrant.name), members(&entrant)];
        let bot = entrant.bot.map(|bot| [Cell::text(&bot.name), Cell::number(bot.version)]).unwrap_or_default();
        let elo = entrant.rating.map(|rating| [rating.elo, rating.low, rating.high].map(f64::round).map(Cell::number));
        let record = entrant.rating.map(|rating| rating.record).unwrap_or_default();
        let record = [record.wins, record.draws, record.losses].map(Cell::number);
        sheet.push(who.into_iter().chain(bot).chain(elo.unwrap_or_default()).chain(record));
    }
    Ok(csv(&format!("competition-{id}-standings.csv"), sheet))
}

/// A tournament's standings, for a spreadsheet.
#[utoipa::path(get, path = "/tournaments/{id}/standings.csv", responses((status = OK, content_type = "text/csv")))]
pub(super) async fn export_standings(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
) -> Result<Response> {
    let (visit, tournament) = access::tournament(&app, user.as_ref(), id).await?;
    let entrants = app.store.entrants(visit.competition.id, Window::newest(u32::MAX)).await?;
    let view = TournamentView::of(&app, tournament).await?;
    let headings = ["Rank", "Entrant", "Members", "Withdrawn", "Points", "Wins", "Draws", "Losses"];
    let mut sheet = Sheet::new(headings.into_iter().chain(view.tie_breaks.iter().copied()));
    for standing in &view.standings {
        let entry = view.entry(standing.player);
        let cells = [
            Cell::number(standing.rank),
            Cell::text(&entry.name),
            entrants.iter().find(|entrant| entrant.id == entry.entrant_id).map(members).unwrap_or_default(),
            Cell::text(if standing.withdrawn { "yes" } else { "no" }),
            Cell::number(standing.points),
        ];
        let record = [standing.wins, standing.draws, standing.losses].map(Cell::number);
        sheet.push(cells.into_iter().chain(record).chain(standing.tie_breaks.iter().map(Cell::number)));
    }
    Ok(csv(&format!("tournament-{id}-standings.csv"), sheet))
}

/// Every bot that was ever submitted, in a folder for each entrant. For the organiser.
#[utoipa::path(get, path = "/competitions/{id}/submissions.zip", security(("token" = [])), responses((status = OK, content_type = "application/octet-stream")))]
pub(super) async fn export_submissions(State(app): State<App>, user: User, Path(id): Path<i64>) -> Result<Response> {
    access::competition(&app, Some(&user), id).await?.organiser()?;
    app.store.audit(&user, "competition.export", &format!("competition {id}")).await?;
    let (files, shelf) = (app.store.submitted_files(id).await?, app.store.files.reader(Shelf::Bots));
    let write = move |out: &mut File| {
        let mut zip = ZipWriter::new(BufWriter::new(out));
        for submitted in files {
            let file = shelf(&submitted.hash)?;
            zip.start_file(format!("{}.{}", path_in_zip(&submitted), Kind::of(&file).extension()), zip_options())?;
            zip.write_all(&file)?;
        }
        zip.finish()?.flush()
    };
    spooled(&app, &format!("competition-{id}-submissions.zip"), write).await
}

/// The ids keep it unique, and keep it from being a name that Windows reserves.
fn path_in_zip(SubmittedFile { entrant_id, entrant, bot, is_current, .. }: &SubmittedFile) -> String {
    let safe = |name: &str| name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|', '.'], "_");
    let folder = if *is_current { "" } else { "earlier/" };
    format!("{} ({entrant_id})/{folder}{} v{} ({})", safe(entrant), safe(&bot.name), bot.version, bot.id)
}

/// A finished tournament's secret, results and replays, which `fuelpit verify` checks.
#[utoipa::path(get, path = "/tournaments/{id}/bundle", responses((status = OK, content_type = "application/octet-stream")))]
pub(super) async fn download_bundle(
    State(app): State<App>,
    user: Option<User>,
    Path(id): Path<i64>,
) -> Result<Response> {
    let (visit, tournament) = access::tournament(&app, user.as_ref(), id).await?;
    if tournament.status != TournamentStatus::Finished {
        let status = tournament.status.as_str();
        return Err(Problem::conflict(format!("tournament {id} has no bundle, because its status is {status}")));
    }
    let entries = app.store.entries(id).await?.into_iter();
    let terms = bundle::Terms {
        title: format!("{}: {}", visit.competition.charter.name, tournament.name),
        rules: tournament.terms.rules.to_owned(),
        settings: app.store.settings(tournament.terms_id).await?,
        entries: entries.map(|entry| bundle::Entry { name: entry.name, bot: entry.bot_hash }).collect(),
    };
    let (fixtures, shelf) = (app.store.fixtures(id).await?, app.store.files.reader(Shelf::Replays));
    let write = move |out: &mut File| {
        let replay = |name: MatchId| {
            let hash = fixtures.matches.get(&name).and_then(|stored| stored.replay_hash.as_deref());
            shelf(hash.ok_or_else(|| io::Error::other(format!("match {name} has no replay")))?)
        };
        let manifest = Manifest::new(terms, &tournament.draw, &fixtures.results);
        bundle::write(BufWriter::new(out), &manifest, replay).map_err(io::Error::other)
    };
    spooled(&app, &format!("tournament-{id}.zip"), write).await
}
