//! What keeps a process that a bot has taken over from doing harm, and a check that it works.

#[cfg(target_os = "linux")]
mod linux;
mod rlimits;

use std::fmt;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

pub(crate) use self::rlimits::{lower_priority, set_rlimits};

/// The layers that the system has given a process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers {
    pub rlimits: bool,
    /// Its ABI version.
    pub landlock: Option<u8>,
    pub seccomp: bool,
}

/// Gives up files, sockets and programs for good, as far as the system allows. Call it before starting any thread.
pub fn confine() -> Layers {
    #[cfg(target_os = "linux")]
    return Layers { rlimits: false, landlock: linux::landlock(), seccomp: linux::seccomp() };
    #[cfg(not(target_os = "linux"))]
    Layers::default()
}

/// What a process managed when it tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach {
    pub reads_files: bool,
    pub opens_sockets: bool,
    pub starts_programs: bool,
}

impl Reach {
    /// `secret` is a file that exists, and `program` one that takes `--version`.
    pub fn try_out(secret: &Path, program: &Path) -> Self {
        Self {
            reads_files: std::fs::File::open(secret).is_ok(),
            opens_sockets: TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).is_ok(),
            starts_programs: Command::new(program).arg("--version").output().is_ok(),
        }
    }
}

/// What a cell has reported of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confinement {
    pub layers: Layers,
    pub reach: Reach,
}

impl Confinement {
    pub fn is_complete(&self) -> bool {
        self.parts()[1..].iter().all(Vec::is_empty)
    }

    /// The layers that it has, those that it lacks, and what it can do that it should not.
    fn parts(&self) -> [Vec<String>; 3] {
        let Layers { rlimits, landlock, seccomp } = self.layers;
        let Reach { reads_files, opens_sockets, starts_programs } = self.reach;
        let version = landlock.map(|abi| format!("Landlock (ABI {abi})"));
        let layers = [
            (rlimits, "rlimits"),
            (landlock.is_some(), version.as_deref().unwrap_or("Landlock")),
            (seccomp, "seccomp"),
        ];
        let reach = [(reads_files, "read files"), (opens_sockets, "open sockets"), (starts_programs, "start programs")];
        [(layers, true), (layers, false), (reach, true)].map(|(items, wanted)| {
            items.iter().filter(|(holds, _)| *holds == wanted).map(|(_, name)| (*name).to_owned()).collect()
        })
    }
}

impl fmt::Display for Confinement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bots run in WebAssembly, in separate processes")?;
        let leads = [" under", "; this system lacks", "; a bot that broke out of WebAssembly could"];
        for (lead, items) in leads.iter().zip(self.parts()) {
            match &items[..] {
                [] => {}
                [only] => write!(f, "{lead} {only}")?,
                [others @ .., last] => write!(f, "{lead} {} and {last}", others.join(", "))?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_without_some_layers_says_which_and_what_follows() {
        let mac = Confinement {
            layers: Layers { rlimits: true, ..Layers::default() },
            reach: Reach { reads_files: true, opens_sockets: true, starts_programs: true },
        };
        assert!(!mac.is_complete());
        assert_eq!(
            mac.to_string(),
            "bots run in WebAssembly, in separate processes under rlimits; this system lacks Landlock and seccomp; \
             a bot that broke out of WebAssembly could read files, open sockets and start programs"
        );
    }
}
