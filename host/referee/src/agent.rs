//! The ways in which a seat can be played, behind one face.

use fuelpit_core::{Encoding, FuelBudget, Rules};
use fuelpit_sandbox::{Allowance, Bot, BotThread, HostFault, Instance, Report, Style};

use crate::local::{LocalCommand, Process};

#[derive(Clone)]
pub enum Agent {
    /// Admitted for the rules that the match is played under.
    Sandboxed(Bot),
    Local(LocalCommand),
    /// Whoever steps the [`Table`](crate::Table) gives its actions: a person, or a program that is learning.
    Hand,
}

pub(crate) enum Running<'a> {
    Sandboxed(Box<Instance<'a>>),
    Local(Box<Process<'a>>),
}

impl From<Bot> for Agent {
    fn from(bot: Bot) -> Self {
        Self::Sandboxed(bot)
    }
}

impl Agent {
    pub(crate) fn bot(&self) -> Option<&Bot> {
        match self {
            Self::Sandboxed(bot) => Some(bot),
            Self::Local(_) | Self::Hand => None,
        }
    }

    pub(crate) fn style(&self) -> Style {
        self.bot().map_or(Style::Program, Bot::style)
    }

    pub(crate) fn encoding(&self) -> Encoding {
        if self.style() == Style::Packed { Encoding::Packed } else { Encoding::Json }
    }

    pub(crate) fn start<'a>(
        &'a self,
        rules: Rules,
        seed: u64,
        fuel: FuelBudget,
        thread: &'a BotThread,
    ) -> Result<Running<'a>, HostFault> {
        Ok(match self {
            Self::Sandboxed(bot) => Running::Sandboxed(Box::new(Instance::new(bot, seed, thread)?)),
            Self::Local(command) => {
                let environment = [
                    ("FUELPIT_RULES", rules.to_string()),
                    ("FUELPIT_SEED", seed.to_string()),
                    ("FUELPIT_FUEL", (fuel.turn + fuel.grace).to_string()),
                ];
                Running::Local(Box::new(Process::start(command, &environment)?))
            }
            Self::Hand => unreachable!("a table never starts a seat that is played by hand"),
        })
    }
}

impl Running<'_> {
    pub(crate) fn call(&mut self, message: &[u8], allowance: Allowance, is_last: bool) -> Result<Report, HostFault> {
        match self {
            Self::Sandboxed(instance) => instance.call(message, allowance),
            Self::Local(process) => Ok(process.call(message, allowance, is_last)?),
        }
    }
}
