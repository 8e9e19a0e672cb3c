use serde::{Deserialize, Serialize};

use crate::{Effectiveness, MageId, Name, Stat, Target};

/// A move begins with `Passed`, `Fumbled` or `Cast`. What the spell did follows, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The teams were declared.
    Mustered,
    /// The bot passed, gave no reply or faulted.
    Passed {
        mage: MageId,
    },
    Fumbled {
        mage: MageId,
        spell: Name,
        reason: Fumble,
    },
    Cast {
        mage: MageId,
        spell: Name,
        target: Target,
    },
    /// The spell struck a mage who had fainted before.
    Wasted {
        mage: MageId,
    },
    Dodged {
        mage: MageId,
    },
    Hit {
        mage: MageId,
        lost: u32,
        effectiveness: Effectiveness,
        critical: bool,
    },
    Rebounded {
        mage: MageId,
        lost: u32,
    },
    Leeched {
        mage: MageId,
        regained: u32,
    },
    Healed {
        mage: MageId,
        regained: u32,
    },
    /// `moved` falls short of `change` at a stage's limit.
    Shifted {
        mage: MageId,
        stat: Stat,
        change: i8,
        moved: i8,
    },
    Fainted {
        mage: MageId,
    },
}

/// Why a cast was illegal, in the order of the checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fumble {
    NotInBook,
    NotLearned,
    NoSuchTarget,
    WrongElement,
    GroupSpellAtOneMage,
}

impl Fumble {
    /// Finishes the sentence "MAGE cannot cast SPELL: ...".
    pub fn in_words(self) -> &'static str {
        match self {
            Self::NotInBook => "there is no such spell",
            Self::NotLearned => "it is not one of this mage's four spells",
            Self::NoSuchTarget => "there is no such target",
            Self::WrongElement => "it belongs to another element",
            Self::GroupSpellAtOneMage => "a group spell must be aimed at a whole team",
        }
    }
}
