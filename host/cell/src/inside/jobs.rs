//! The jobs that a cell does.

use std::path::Path;

use fuelpit_catalog::Entry;
use fuelpit_core::replay::Replay;
use fuelpit_loader::{Loader, Terms};
use fuelpit_referee::{Agent, Entrant, Match};
use fuelpit_sandbox::{Bot, BotThread};
use serde::Serialize;

use super::live::Driver;
use super::parent::{Parent, Product};
use super::verify::verify;
use crate::order::Summary;
use crate::wire::{FromCell, Job, Request, Setback};
use crate::{Admitted, BotSource, Confinement, Layers, Order, Reach, Seating};

pub(super) struct Workshop<'a> {
    pub(super) parent: &'a Parent,
    pub(super) loader: &'a Loader,
    pub(super) thread: &'a BotThread,
    pub(super) layers: Layers,
    pub(super) program: &'a Path,
}

impl Workshop<'_> {
    pub(super) fn run(&self, job: Job) -> Product {
        match job {
            Job::Inspect { secret } => {
                product(&Confinement { layers: self.layers, reach: Reach::try_out(&secret, self.program) })
            }
            Job::Admit { rules, hash } => {
                let bot = self.uploaded_bot(&hash, fuelpit_catalog::find(&rules)?)?;
                product(&Admitted { is_python: bot.runtime().is_some() })
            }
            Job::Play { order, is_watched, seeks_gifts } => report(self.play(&order, is_watched)?, seeks_gifts),
            Job::Verify { order, seeks_gifts } => {
                let file = self.parent.listen()?;
                summarise(verify(&order, &file)?, file, seeks_gifts)
            }
            Job::Live { order, past_turns } => report(self.play_live(&order, past_turns)?, false),
        }
    }

    fn play(&self, order: &Order, is_watched: bool) -> Result<Replay, Setback> {
        let game = fuelpit_catalog::find(&order.rules)?;
        let entrants = &self.entrants(order, game)?;
        let watcher = |seat| {
            if is_watched {
                self.parent.send(&FromCell::Running(seat), &[]);
            }
        };
        Ok(Match { seed: order.seed, settings: &order.settings, entrants }.play_watched(game, self.thread, &watcher)?)
    }

    fn play_live(&self, order: &Order, past_turns: Option<u32>) -> Result<Replay, Setback> {
        let game = fuelpit_catalog::find(&order.rules)?;
        let order = Match { seed: order.seed, settings: &order.settings, entrants: &self.entrants(order, game)? };
        game.visit(Driver { parent: self.parent, thread: self.thread, order, past_turns })
    }

    fn entrants(&self, order: &Order, game: &'static Entry) -> Result<Vec<Entrant>, Setback> {
        let agent = |seat: &Seating| match &seat.bot {
            BotSource::House => {
                let house = fuelpit_assets::house_bot(game.name(), &seat.name)?;
                let ready = self.loader.recall(house.hash, terms(game));
                ready.map_or_else(|| self.admit(house.wasm, game), Ok).map(Agent::from)
            }
            BotSource::File(hash) => self.uploaded_bot(hash, game).map(Agent::from),
            BotSource::Hand => Ok(Agent::Hand),
        };
        let entrant = |seat: &Seating| match agent(seat) {
            Ok(bot) => Ok(Entrant { name: seat.name.clone(), bot }),
            // It was admitted once, so this is no verdict on the bot.
            Err(Setback::Rejected(reason)) => Err(Setback::Trouble(format!("{} {reason}", seat.name))),
            Err(trouble) => Err(trouble),
        };
        order.seats.iter().map(entrant).collect()
    }

    fn uploaded_bot(&self, hash: &str, game: &Entry) -> Result<Bot, Setback> {
        match self.loader.recall(hash, terms(game)) {
            Some(bot) => Ok(bot),
            None => self.admit(&self.parent.ask(Request::File { hash: hash.to_owned() }, &[])?, game),
        }
    }

    fn admit(&self, file: &[u8], game: &Entry) -> Result<Bot, Setback> {
        self.loader.admit(file, terms(game)).map_err(Setback::of_admission)
    }
}

fn terms(game: &Entry) -> Terms {
    Terms { rules: game.rules, start_fuel: game.fuel.start }
}

fn product(value: &impl Serialize) -> Product {
    Ok((serde_json::to_value(value)?, Vec::new()))
}

fn report(replay: Replay, seeks_gifts: bool) -> Product {
    let file = replay.to_bytes();
    summarise(replay, file, seeks_gifts)
}

fn summarise(mut replay: Replay, file: Vec<u8>, seeks_gifts: bool) -> Product {
    replay.journals.fill(None);
    let gifts = if seeks_gifts { fuelpit_catalog::lopsided_gifts(&replay)? } else { Vec::new() };
    Ok((serde_json::to_value(Summary { result: replay.result(), gifts })?, file))
}
