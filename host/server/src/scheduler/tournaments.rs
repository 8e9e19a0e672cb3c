//! Begins tournaments, and queues their matches as they fall due.

use std::collections::BTreeSet;

use fuelpit_core::Seed;
use fuelpit_league::{Fixture, Format, Plan, PlanError, Seating};

use crate::app::{App, blocking, random_seed};
use crate::live::Topic;
use crate::problem::{Problem, Result};
use crate::store::{
    Competition, Fixtures, MatchSettings, NewMatch, NewSeat, NewTournament, Origin, Phase, Status, Tournament,
    TournamentEntry, TournamentPlan, TournamentStep,
};

/// A long tournament is queued a part at a time, so that queue positions stay cheap to count. Each step reads all its
/// matches so far, so the parts grow with those, or the steps could not keep up with short matches.
fn most_waiting(so_far: usize) -> usize {
    (so_far / 4).clamp(1000, 10_000)
}

/// Checks what can be checked of a plan before the field is known.
pub(crate) fn check_plan(plan: TournamentPlan, seating: Seating) -> Result<()> {
    make_draw(plan, seating, 2, Seed(0)).map(drop).map_err(Problem::invalid)
}

fn make_draw(
    plan: TournamentPlan,
    seating: Seating,
    players: usize,
    secret: Seed,
) -> Result<fuelpit_league::Tournament, String> {
    if players < 2 {
        return Err(format!("a tournament needs 2 entrants that have submitted a bot, and there are {players}"));
    }
    let TournamentPlan { format, seeds, rounds } = plan;
    let draw = |format| fuelpit_league::Tournament::new(Plan { format, seating, players, seeds, rounds }, secret);
    match draw(format.unwrap_or(Format::usual(seating))) {
        Err(PlanError::TooLong(_)) if format.is_none() => draw(Format::Swiss),
        drawn => drawn,
    }
    .map_err(|error| error.to_string())
}

/// Takes a snapshot of the field, seeded by rating, and returns the new tournament's id.
pub(crate) async fn begin(
    app: &App,
    competition: &Competition,
    name: Option<&str>,
    plan: TournamentPlan,
) -> Result<i64> {
    let field = &app.store.field(competition.id).await?;
    let draw = make_draw(plan, competition.terms.seating(), field.len(), random_seed()?).map_err(Problem::invalid)?;
    let name = name.unwrap_or(draw.plan().format.title());
    let id = app.store.add_tournament(NewTournament { competition, name, is_final: false, draw, field }).await?;
    app.changed(competition.id, &[Topic::Tournaments]);
    id.ok_or_else(|| Problem::internal("a tournament was not stored"))
}

/// A competition has one final, on the secret that it committed to when it was created.
pub(crate) async fn begin_final_if_due(app: &App, competition: &Competition) -> Result<()> {
    let Competition { charter, terms, final_id, final_problem, .. } = competition;
    // A server that was off may find the final's deadline and the next one both past.
    let was_missed =
        charter.phase == Phase::Archived && charter.deadlines.r#final.is_some_and(|at| at <= crate::store::now());
    if (charter.phase != Phase::Final && !was_missed) || final_id.is_some() || final_problem.is_some() {
        return Ok(());
    }
    let field = &app.store.field(competition.id).await?;
    match make_draw(charter.final_plan, terms.seating(), field.len(), competition.final_secret) {
        Ok(draw) => {
            app.store.add_tournament(NewTournament { competition, name: "Final", is_final: true, draw, field }).await?;
        }
        Err(problem) => app.store.note_final_problem(competition.id, &problem).await?,
    }
    app.changed(competition.id, &[Topic::Competition, Topic::Tournaments]);
    Ok(())
}

pub(super) async fn step(app: &App, tournament: Tournament) -> Result<()> {
    let (id, competition_id) = (tournament.id, tournament.competition_id);
    let (entries, fixtures) = (app.store.entries(id).await?, app.store.fixtures(id).await?);
    let (step, tournament) = blocking(move || Ok((next_step(&tournament, &entries, fixtures), tournament))).await?;
    if !step.is_empty() && app.store.step_tournament(app.id, &tournament, step).await? {
        app.queued(Some(competition_id));
        app.tell_pages(Some(competition_id), &[Topic::Tournaments]);
    }
    Ok(())
}

fn next_step(tournament: &Tournament, entries: &[TournamentEntry], mut fixtures: Fixtures) -> TournamentStep {
    let mut draw = tournament.draw.clone();
    let mut annul = if tournament.corrections > 0 { take_out_misdrawn(&draw, &mut fixtures) } else { Vec::new() };
    for (player, _) in entries.iter().enumerate().filter(|(_, entry)| !entry.can_play) {
        if draw.withdrawals().iter().all(|withdrawal| withdrawal.player != player) {
            draw.withdraw(player, &fixtures.results);
        }
    }
    let progress = draw.progress(&fixtures.results);

    let due: BTreeSet<_> = progress.due().map(|fixture| fixture.id).collect();
    let decided: BTreeSet<_> =
        progress.meetings().filter(|meeting| meeting.verdict.is_some()).map(|meeting| meeting.id).collect();
    let stored = || fixtures.matches.iter();
    let queued = || stored().filter(|(_, stored)| stored.status == Status::Queued);
    let new_match = |fixture: &Fixture| NewMatch {
        origin: Origin::Tournament { id: tournament.id, fixture: fixture.id, lineup: fixture.lineup.clone() },
        competition_id: Some(tournament.competition_id),
        game: tournament.terms.entry,
        seed: fixture.seed,
        settings: MatchSettings::Terms(tournament.terms_id),
        seats: fixture.lineup.iter().map(|&at| NewSeat::rated(entries[at].entrant_id, entries[at].bot_id)).collect(),
    };
    let unqueued = progress.due().filter(|fixture| !fixtures.matches.contains_key(&fixture.id));
    let to_unseal = stored().filter(|(name, stored)| stored.sealed && decided.contains(&name.meeting));
    let finishes = progress.finished && !stored().any(|(_, stored)| stored.is_in_doubt);
    if finishes && tournament.corrections > 0 {
        // Such as a second final that only the false result had called for.
        let counted: BTreeSet<_> = progress.fixtures().map(|fixture| fixture.id).collect();
        annul.extend(stored().filter(|(name, _)| !counted.contains(*name)).map(|(_, stored)| stored.id));
    }
    TournamentStep {
        annul,
        queue: unqueued.take(most_waiting(stored().len()).saturating_sub(queued().count())).map(new_match).collect(),
        unqueue: queued().filter(|(name, _)| !due.contains(*name)).map(|(_, stored)| stored.id).collect(),
        unseal: to_unseal.map(|(_, stored)| stored.id).collect(),
        finishes,
        draw: (draw != tournament.draw).then_some(draw),
    }
}

/// After a correction, other players may meet than did. Returns the ids of the matches that have the wrong ones.
fn take_out_misdrawn(draw: &fuelpit_league::Tournament, fixtures: &mut Fixtures) -> Vec<i64> {
    let mut ids = Vec::new();
    loop {
        let progress = draw.progress(&fixtures.results);
        let is_misdrawn = |fixture: &&Fixture| {
            let stored = fixtures.matches.get(&fixture.id).and_then(|stored| stored.lineup.as_ref());
            stored.is_some_and(|lineup| *lineup != fixture.lineup)
        };
        let misdrawn = Vec::from_iter(progress.fixtures().filter(is_misdrawn).map(|fixture| fixture.id));
        // Later rounds are drawn from this one, and may come out as they were.
        let Some(round) = misdrawn.iter().map(|name| name.meeting.round).min() else { return ids };
        for name in misdrawn.iter().filter(|name| name.meeting.round == round) {
            fixtures.results.remove(name);
            ids.extend(fixtures.matches.remove(name).map(|stored| stored.id));
        }
    }
}
