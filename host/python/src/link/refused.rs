//! C functions that a bot may not use. Left to the C library they would trap; failing, they raise `OSError`.

const INVALID: i32 = 28;
const NOT_SUPPORTED: i32 = 58;
const READ_ONLY: i32 = 69;

const WRITING: &str = "ftruncate futimens link mkdir mkdirat pwrite rename renameat rmdir symlink symlinkat truncate \
    unlink unlinkat utimensat utimes";
const NETWORK: &str = "accept accept4 bind connect getaddrinfo getnameinfo getpeername getsockname getsockopt listen \
    recv recvfrom send sendto setsockopt shutdown socket";
const DESCRIPTORS: &str = "faccessat fdatasync fstatat fsync ioctl openat poll posix_fadvise pread select";
/// The answer for a path that is not a link.
const LINKS: &str = "readlink readlinkat";

pub(super) fn errno_of(function: &str) -> Option<i32> {
    let groups = [(WRITING, READ_ONLY), (NETWORK, NOT_SUPPORTED), (DESCRIPTORS, NOT_SUPPORTED), (LINKS, INVALID)];
    groups.into_iter().find(|(names, _)| names.split(' ').any(|name| name == function)).map(|(_, errno)| errno)
}
