//! What processes have used, as Linux tells it. Elsewhere it is all zero.

use std::fs;

/// The bytes of a process, and those of its children. Shared pages are split among their users.
pub(crate) fn memory_of_family(parent: u32) -> [u64; 2] {
    let bytes = |id| field(id, "smaps_rollup", "Pss:").unwrap_or(0) << 10;
    [bytes(parent), children(parent).map(bytes).sum()]
}

/// The CPU-seconds of a process and of all its descendants, living or not.
pub(crate) fn cpu_of_family(id: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
    // Its name comes in brackets, and may have spaces.
    let after_name = stat.rsplit(") ").next().unwrap_or_default();
    let ticks: f64 = after_name.split(' ').skip(11).take(4).filter_map(|field| field.parse::<f64>().ok()).sum();
    ticks / 100.0 + children(id).map(cpu_of_family).sum::<f64>()
}

pub(crate) fn children(parent: u32) -> impl Iterator<Item = u32> {
    let ids =
        fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    ids.filter(move |&id| field(id, "status", "PPid:") == Some(parent.into()))
}

fn field(id: u32, file: &str, name: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{id}/{file}")).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}
