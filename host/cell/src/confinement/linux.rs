//! Two layers, either of which keeps a process from files, TCP and other programs.

use std::collections::BTreeMap;

use landlock::{ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetStatus, Scope};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// Denies all that the kernel's Landlock can deny, with no exception. Returns its ABI version.
pub(super) fn landlock() -> Option<u8> {
    const ABI: ABI = ABI::V6;

    let ruleset = Ruleset::default().handle_access(AccessFs::from_all(ABI)).ok()?;
    let ruleset = ruleset.handle_access(AccessNet::from_all(ABI)).ok()?.scope(Scope::from_all(ABI)).ok()?;
    let status = ruleset.create().ok()?.restrict_self().ok()?;
    match (status.ruleset, status.landlock) {
        (RulesetStatus::NotEnforced, _) => None,
        (_, LandlockStatus::Available { effective_abi, .. }) => Some(effective_abi as u8),
        _ => None,
    }
}

pub(super) fn seccomp() -> bool {
    filter().is_ok_and(|filter| seccompiler::apply_filter_all_threads(&filter).is_ok())
}

/// All that Rust's threads, the allocator and wasmtime need. None of them names a file or another process.
const ALLOWED: &[libc::c_long] = &[
    // The pipes, and images of bots' memories.
    libc::SYS_read,
    libc::SYS_write,
    libc::SYS_writev,
    libc::SYS_close,
    libc::SYS_memfd_create,
    // Memory.
    libc::SYS_brk,
    libc::SYS_madvise,
    libc::SYS_membarrier,
    libc::SYS_mmap,
    libc::SYS_mprotect,
    libc::SYS_mremap,
    libc::SYS_munmap,
    // Threads.
    libc::SYS_exit,
    libc::SYS_exit_group,
    libc::SYS_futex,
    libc::SYS_getpid,
    libc::SYS_gettid,
    libc::SYS_rseq,
    libc::SYS_sched_getaffinity,
    libc::SYS_sched_yield,
    libc::SYS_set_robust_list,
    // Traps.
    libc::SYS_restart_syscall,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack,
    // The watchdog, the pulse, and hash tables.
    libc::SYS_clock_gettime,
    libc::SYS_clock_nanosleep,
    libc::SYS_getrandom,
    libc::SYS_nanosleep,
];

fn filter() -> Result<BpfProgram, seccompiler::BackendError> {
    let rule = |argument, comparison, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])
    };
    let thread = libc::CLONE_THREAD as u64;
    let mut rules: BTreeMap<_, _> = ALLOWED.iter().map(|&call| (call, Vec::new())).collect();
    rules.extend([
        (libc::SYS_clone, vec![rule(0, SeccompCmpOp::MaskedEq(thread), thread)?]),
        // Other commands can have a signal sent to any process.
        (
            libc::SYS_fcntl,
            vec![
                rule(1, SeccompCmpOp::Eq, libc::F_ADD_SEALS as u64)?,
                rule(1, SeccompCmpOp::Eq, libc::F_GETFD as u64)?,
            ],
        ),
        // To abort.
        (libc::SYS_tgkill, vec![rule(0, SeccompCmpOp::Eq, std::process::id().into())?]),
    ]);
    // A filter cannot read the flags of `clone3`. Told that a call does not exist, libc falls back to an older one.
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    SeccompFilter::new(rules, refusal, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?.try_into()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::Reach;

    /// Both layers can hold for one thread, which spares the rest of the test process.
    fn reach_after<T: Send>(confine: impl FnOnce() -> T + Send) -> (T, [bool; 3]) {
        let try_out = || (confine(), Reach::try_out(&std::env::temp_dir(), Path::new("true")));
        let (layer, reach) = std::thread::scope(|scope| scope.spawn(try_out).join().unwrap());
        (layer, [reach.reads_files, reach.opens_sockets, reach.starts_programs])
    }

    #[test]
    fn without_a_layer_everything_is_within_reach() {
        assert_eq!(reach_after(|| ()).1, [true; 3]);
    }

    #[test]
    fn seccomp_holds_by_itself() {
        assert_eq!(reach_after(|| seccompiler::apply_filter(&filter().unwrap()).unwrap()).1, [false; 3]);
    }

    #[test]
    fn landlock_holds_by_itself() {
        match reach_after(landlock) {
            // It has covered TCP since ABI 4.
            (Some(abi), reach) => assert_eq!(reach, [false, abi < 4, false]),
            (None, _) => eprintln!("skipped: this kernel has no Landlock"),
        }
    }
}
