use anyhow::{Context, Result, bail};
use fuelpit_core::text::quoted;
use fuelpit_sandbox::{Rejection, hash_of, limits};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::bots::{Subject, name_of};
use crate::output;
use crate::remote::{Account, Client, ServerArgs};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    subject: Subject,
    /// A name that you have used before makes a new version [default: that of the file or folder]
    #[arg(long)]
    name: Option<String>,
    /// Also make it your entry in this competition, joining if need be; the number is in the competition's address
    #[arg(long, value_name = "ID")]
    competition: Option<u32>,
    #[command(flatten)]
    server: ServerArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, Deserialize)]
struct Uploaded {
    id: i64,
    game: String,
    name: String,
    version: i64,
    hash: String,
    size: u64,
    #[serde(skip_deserializing)]
    url: String,
    /// Of the competition that it has been entered in.
    #[serde(skip_deserializing)]
    entrant_id: Option<i64>,
}

#[derive(Deserialize)]
struct Competition {
    name: String,
    game: String,
    entrant_id: Option<i64>,
}

#[derive(Deserialize)]
struct Entrant {
    id: i64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let client = self.server.client()?;
        let bot = self.subject.find()?;
        let file = &bot.file.bytes;
        if file.len() > limits::FILE_BYTES {
            bail!("{} {}", bot.path.display(), Rejection::TooLarge);
        }
        // A server may hang up on a large file that it does not want, and then its reason is lost.
        client.get::<Account>("/me", &[])?;
        let look_up = |id| anyhow::Ok((id, client.get::<Competition>(&format!("/competitions/{id}"), &[])?));
        let competition = self.competition.map(look_up).transpose()?;
        let game = match (bot.game("upload"), &competition) {
            (Err(_), Some((_, competition))) => competition.game.clone(),
            (game, _) => game?.name().to_owned(),
        };

        let mut query = vec![("game", game), ("name", self.name.unwrap_or_else(|| name_of(&bot.path)))];
        let mut entrant_id = None;
        if let Some((id, competition)) = &competition {
            entrant_id = Some(join(&client, *id, competition, &query[0].1)?);
            query.push(("competition_id", id.to_string()));
        }
        let uploaded: Uploaded = client.post_file("/bots", &query, file)?;
        if uploaded.hash != hash_of(file) {
            bail!("{} has stored other bytes than were sent; upload the bot again", client.server);
        }
        let uploaded = Uploaded { url: format!("{}/bots/{}", client.server, uploaded.id), entrant_id, ..uploaded };

        if let Some(entrant) = entrant_id {
            let submitted =
                client.post::<Value>(&format!("/entrants/{entrant}/submissions"), &json!({"bot": uploaded.id}));
            submitted.with_context(|| format!("the bot is at {}, but it is not entered", uploaded.url))?;
        }
        if self.json {
            return Ok(output::say_json(&uploaded)?);
        }
        output::say(format_args!(
            "uploaded version {} of {}: {}",
            uploaded.version,
            quoted(&uploaded.name),
            uploaded.url
        ))?;
        if let Some((id, Competition { name, .. })) = competition {
            output::say(format_args!(
                "it is now your entry in {}: {}/competitions/{id}",
                quoted(&name),
                client.server
            ))?;
        }
        Ok(())
    }
}

/// Returns the id of the caller's entrant.
fn join(client: &Client, id: u32, competition: &Competition, game: &str) -> Result<i64> {
    if competition.game != game {
        bail!("competition {id} plays {}, and this bot plays {game}; choose another", quoted(&competition.game));
    }
    match competition.entrant_id {
        Some(entrant) => Ok(entrant),
        None => Ok(client.post::<Entrant>(&format!("/competitions/{id}/entrants"), &json!({}))?.id),
    }
}
