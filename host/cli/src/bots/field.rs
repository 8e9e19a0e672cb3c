//! The entrants of a tournament. A bot that cannot play is reported and left out.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use fuelpit_referee::Entrant;
use serde::Serialize;

use super::teams_file::{self, Team};
use super::{Admission, BotArg, Refused, name_of};
use crate::parallel::Workers;
use crate::project::Project;
use crate::{output, wrong_call};

#[derive(Default)]
pub(crate) struct Field {
    /// By player. No two have the same name.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
pub(crate) struct LeftOut {
    name: String,
    reason: String,
}

impl Field {
    /// `has_teams` says whether the game's bots can be listed in a `teams.json`.
    pub(crate) fn admit(bots: &[BotArg], admission: &Admission, has_teams: bool, workers: Workers) -> Result<Self> {
        let mut candidates: Vec<(&BotArg, Option<Team>)> = Vec::new();
        for bot in bots {
            match bot {
                BotArg::Path(path) if is_listing(path) && has_teams => {
                    candidates.extend(teams_file::read(path, admission)?.into_iter().map(|team| (bot, Some(team))));
                }
                BotArg::Path(path) if is_listing(path) => {
                    let game = admission.game.title;
                    return Err(wrong_call(format!(
                        "{game} has no teams to read from {}; name each bot",
                        path.display()
                    )));
                }
                _ => candidates.push((bot, None)),
            }
        }

        let admit = |(bot, team): (&BotArg, Option<Team>), _: &_| {
            let name = team.as_ref().map(|team| team.name.clone()).or_else(|| path_name(bot, bots));
            let admitted = match team {
                Some(team) => team.admit(admission).map(|bot| Entrant { name: team.name, bot: bot.into() }),
                None => refuse_unfit(bot, admission).and_then(|()| admission.entrant(bot)),
            };
            Ok((name, admitted))
        };
        let (mut field, mut taken) = (Self::default(), BTreeSet::new());
        workers.run(candidates.into_iter(), admit, |(name, admitted)| {
            match admitted {
                Ok(entrant) => {
                    let name = unique(&name.unwrap_or(entrant.name), &mut taken);
                    field.entrants.push(Entrant { name, bot: entrant.bot });
                }
                Err(error) => {
                    let Refused(reason) = error.downcast()?;
                    output::tell(format_args!("left out: {reason}\n"));
                    field.left_out.push(LeftOut { name: name.unwrap_or_default(), reason });
                }
            }
            Ok(())
        })?;
        Ok(field)
    }
}

/// A build runs a project's own scripts outside the sandbox, and a tournament's entrants are other people's.
fn refuse_unfit(bot: &BotArg, admission: &Admission) -> Result<()> {
    let BotArg::Path(path) = bot else { return Ok(()) };
    let project = Project::at(path).map_err(|error| Refused(format!("{error:#}")))?;
    let Some(project) = project else { return Ok(()) };
    if project.language.is_compiled() {
        let (shown, language, module) = (path.display(), project.language, project.module_path());
        let advice = format!("if you trust it, run `fuelpit build {shown}` and enter {}", module.display());
        return Err(
            Refused(format!("{shown} is a {language} project, which a tournament does not build; {advice}")).into()
        );
    }
    Ok(project.require_game(admission.game).map_err(|error| Refused(error.to_string()))?)
}

fn is_listing(path: &Path) -> bool {
    !path.is_dir() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// A file's usual name, or its whole path where that is needed, as for `ada/bot.py` and `basil/bot.py`.
fn path_name(bot: &BotArg, all: &[BotArg]) -> Option<String> {
    let BotArg::Path(path) = bot else { return None };
    let name = name_of(path);
    let clashes = |other: &BotArg| matches!(other, BotArg::Path(other) if other != path && name_of(other) == name);
    Some(if all.iter().any(clashes) { path.display().to_string() } else { name })
}

fn unique(name: &str, taken: &mut BTreeSet<String>) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} ({number})")));
    names.find(|name| taken.insert(name.clone())).expect("the numbers do not run out")
}
