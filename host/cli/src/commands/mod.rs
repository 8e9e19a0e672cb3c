//! A file for each subcommand: its arguments, and what it does.

pub(crate) mod admin;
pub(crate) mod bench;
pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod download;
pub(crate) mod dump;
pub(crate) mod export;
pub(crate) mod games;
pub(crate) mod gateway;
pub(crate) mod league;
pub(crate) mod licenses;
pub(crate) mod login;
pub(crate) mod new;
pub(crate) mod rerun;
pub(crate) mod run;
pub(crate) mod serve;
pub(crate) mod upload;
pub(crate) mod verify;
pub(crate) mod vgdl;
pub(crate) mod view;
pub(crate) mod worker;
