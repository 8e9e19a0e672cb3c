//! Looks at, and signals, the processes that a test's own server has started.

use rustix::process::{Pid, Signal, kill_process};

use super::*;

/// Those that were started with this argument.
pub(crate) fn children_of(parent: u32, argument: &str) -> Vec<u32> {
    let ids = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    ids.filter(|&id| status(id, "PPid") == Some(parent.to_string()) && about(id, "cmdline").contains(argument))
        .collect()
}

/// Empty once the process has gone.
pub(crate) fn about(process: u32, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{process}/{file}")).unwrap_or_default()).into_owned()
}

pub(crate) fn status(process: u32, field: &str) -> Option<String> {
    about(process, "status")
        .lines()
        .find_map(|line| Some(line.strip_prefix(field)?.strip_prefix(':')?.trim().to_owned()))
}

/// In hundredths of a second.
pub(crate) fn cpu_time(process: u32) -> u64 {
    let stat = about(process, "stat");
    stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

/// It may have ended by itself.
pub(crate) fn signal(process: u32, signal: Signal) {
    let _ = kill_process(Pid::from_raw(process as i32).unwrap(), signal);
}
