/// Returns whether the limits are in force.
#[cfg(unix)]
pub(crate) fn set_rlimits(cpu_seconds: u64) -> bool {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let limits = [
        (Resource::Core, 0),
        (Resource::Cpu, cpu_seconds),
        // Each bot that is kept ready has one, for the image of its memory.
        (Resource::Nofile, 1024),
        // Room for twenty bots with full memories and stacks. Unlike a limit on address space, this one leaves out
        // the 4 GiB that wasmtime reserves for each. Only Linux counts mappings in it.
        #[cfg(target_os = "linux")]
        (Resource::Data, 4 << 30),
    ];
    let lower = |(resource, limit): (Resource, u64)| {
        let limit = Some(limit.min(getrlimit(resource).maximum.unwrap_or(limit)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit }).is_ok()
    };
    limits.map(lower).iter().all(|&is_set| is_set)
}

#[cfg(not(unix))]
pub(crate) fn set_rlimits(_: u64) -> bool {
    false
}

/// So that pages stay quick while every core plays a match.
pub(crate) fn lower_priority() {
    #[cfg(unix)]
    let _ = rustix::process::nice(5);
}
