use std::fs;

/// The bytes of a process, and those of its children. Shared pages are split among their users. Zero outside Linux.
pub(super) fn of_family(parent: u32) -> [u64; 2] {
    let ids =
        fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let bytes = |id| field(id, "smaps_rollup", "Pss:").unwrap_or(0) << 10;
    [bytes(parent), ids.filter(|&id| field(id, "status", "PPid:") == Some(parent.into())).map(bytes).sum()]
}

fn field(id: u32, file: &str, name: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{id}/{file}")).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}
