//! A file for each subcommand: its arguments, and what it does.

pub(crate) mod admin;
pub(crate) mod dump;
pub(crate) mod export;
pub(crate) mod games;
pub(crate) mod gateway;
pub(crate) mod league;
pub(crate) mod licenses;
pub(crate) mod run;
pub(crate) mod serve;
pub(crate) mod verify;
pub(crate) mod vgdl;
pub(crate) mod view;
