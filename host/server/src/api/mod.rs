//! `/api/v1`, a file for each resource. The pages make their changes through it too.

mod accounts;
mod admin;
mod arena;
mod body;
mod bots;
mod competition_form;
mod competitions;
mod downloads;
mod drafts;
mod entrants;
mod events;
mod exports;
mod games;
mod joining;
mod leaderboard;
mod matches;
mod members;
mod openapi;
mod paging;
mod replays;
mod runs;
mod submissions;
mod tables;
mod takeover;
mod tokens;
mod tournament_view;
mod tournaments;
mod worker;

use axum::http::{HeaderName, StatusCode, header};
use axum::{Json, Router};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(crate) use self::admin::invitations::invitation_link;
pub(crate) use self::admin::users::Search;
pub(crate) use self::competition_form::blank_charter;
pub(crate) use self::drafts::draft_for;
pub(crate) use self::entrants::EntrantView;
pub use self::games::GameSummary;
pub(crate) use self::leaderboard::{LeaderboardRow, Opponent, leaderboard, opponents};
pub(crate) use self::openapi::result_schema;
pub(crate) use self::paging::{Page, Paging};
pub(crate) use self::replays::match_for;
pub(crate) use self::tournament_view::{MeetingView, SlotView, StageView, TournamentView};
use crate::app::App;

pub(crate) const BINARY: &str = "application/octet-stream";

pub(crate) fn router() -> Router<App> {
    let resources = OpenApiRouter::new()
        .routes(routes!(accounts::sign_up))
        .routes(routes!(accounts::log_in, accounts::log_out))
        .routes(routes!(accounts::resume))
        .routes(routes!(accounts::show_me, accounts::delete_me))
        .routes(routes!(accounts::set_password))
        .routes(routes!(arena::show_arena))
        .routes(routes!(arena::show_qr_code))
        .routes(routes!(admin::list_audit))
        .routes(routes!(admin::announcements::list_announcements, admin::announcements::announce))
        .routes(routes!(admin::announcements::withdraw_announcement))
        .routes(routes!(admin::invitations::invite, admin::invitations::list_invitations))
        .routes(routes!(admin::invitations::revoke_invitation))
        .routes(routes!(admin::policy::show_policy, admin::policy::change_policy))
        .routes(routes!(admin::suspensions::list_suspensions))
        .routes(routes!(admin::suspensions::lift_suspension))
        .routes(routes!(admin::users::list_users))
        .routes(routes!(admin::users::change_user, admin::users::delete_user))
        .routes(routes!(admin::users::reset_user))
        .routes(routes!(admin::workers::list_workers))
        .routes(routes!(admin::workers::list_quarantines))
        .routes(routes!(admin::workers::lift_quarantine))
        .routes(routes!(tokens::create_token, tokens::list_tokens))
        .routes(routes!(tokens::revoke_token))
        .routes(routes!(games::list_games))
        .routes(routes!(bots::upload_bot, bots::list_bots))
        .routes(routes!(bots::show_bot, bots::publish_bot))
        .routes(routes!(bots::download_bot))
        .routes(routes!(matches::create_match, matches::list_matches))
        .routes(routes!(matches::show_match))
        .routes(routes!(replays::download_replay))
        .routes(routes!(drafts::show_draft, drafts::save_draft))
        .routes(routes!(runs::create_run))
        .routes(routes!(tables::open_table))
        .routes(routes!(tables::show_table))
        .routes(routes!(tables::take_seat))
        .routes(routes!(takeover::take_over))
        .route("/tables/{id}/socket", axum::routing::get(tables::connect))
        .merge(competition_routes());
    let (router, paths) = OpenApiRouter::new().nest("/api/v1", resources).split_for_parts();
    router.route("/api/v1/openapi.json", axum::routing::get(Json(openapi::document(&paths)))).merge(worker::routes())
}

fn competition_routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(competitions::create_competition, competitions::list_competitions))
        .routes(routes!(competitions::show_competition, competitions::change_competition))
        .routes(routes!(competitions::list_flags))
        .routes(routes!(joining::join))
        .routes(routes!(joining::enter_competition, entrants::list_entrants))
        .routes(routes!(entrants::show_entrant, entrants::change_entrant))
        .routes(routes!(members::rename_student, members::remove_member))
        .routes(routes!(members::reset_student))
        .routes(routes!(members::choose_team))
        .routes(routes!(submissions::submit_bot, submissions::list_submissions))
        .routes(routes!(submissions::combine_bots))
        .routes(routes!(leaderboard::show_leaderboard))
        .routes(routes!(leaderboard::show_history))
        .routes(routes!(leaderboard::list_opponents))
        .routes(routes!(tournaments::create_tournament, tournaments::list_tournaments))
        .routes(routes!(tournaments::show_tournament))
        .routes(routes!(tournaments::cancel_tournament))
        .routes(routes!(exports::export_leaderboard))
        .routes(routes!(exports::export_standings))
        .routes(routes!(exports::export_submissions))
        .routes(routes!(exports::download_bundle))
        .routes(routes!(events::stream_events))
}

/// The answer to a request that made something new at this path of the API.
fn created<T>(path: &str, body: T) -> (StatusCode, [(HeaderName, String); 1], Json<T>) {
    (StatusCode::CREATED, [(header::LOCATION, format!("/api/v1/{path}"))], Json(body))
}

/// The headers of a download. The name must be ours, not a user's.
pub(crate) fn attachment(file_name: &str) -> [(HeaderName, String); 2] {
    [
        (header::CONTENT_TYPE, BINARY.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{file_name}\"")),
    ]
}
