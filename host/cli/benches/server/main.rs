//! The server at full size, through HTTP on the built binary. `docs/performance.md` has the figures.
//!
//! A part's name as the argument runs only that part. `load` also takes `[CLIENTS [SECONDS]]`. `FUELPIT` names another
//! binary to measure.

mod arena;
#[cfg(target_os = "linux")]
mod capacity;
mod classroom;
#[cfg(target_os = "linux")]
mod cluster;
mod crowd;
mod load;
mod overhead;
mod processes;
mod scaling;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/services.rs"]
mod services;

/// It gets the numbers that follow its name.
type Part = fn(&[usize]);

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let only = arguments.next();
    let sizes: Vec<usize> = arguments.map(|size| size.parse().expect("a size is a whole number")).collect();
    let parts: &[(&str, Part)] = &[
        ("overhead", |_| overhead::run()),
        ("crowd", |_| crowd::run()),
        ("classroom", |_| classroom::run()),
        ("scaling", |_| scaling::run()),
        ("load", load::run),
        #[cfg(target_os = "linux")]
        ("cluster", |_| cluster::run()),
        #[cfg(target_os = "linux")]
        ("capacity", |_| capacity::run()),
    ];
    for &(name, run) in parts {
        if only.as_deref().is_none_or(|only| only == name) {
            run(&sizes);
        }
    }
}

/// The same bot in another file.
fn with_custom_section(module: &[u8], content: &[u8]) -> Vec<u8> {
    // The length, with that of an empty name, in LEB128 padded to four bytes.
    let length =
        [0, 7, 14, 21].map(|shift| ((content.len() + 1) >> shift) as u8 & 0x7f | if shift < 21 { 0x80 } else { 0 });
    [module, &[0], &length, &[0], content].concat()
}
