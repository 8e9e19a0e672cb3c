//! The server at full size, through HTTP on the built binary. `docs/performance.md` has the figures.
//!
//! `crowd` or `classroom` as an argument runs only that part.

mod arena;
mod classroom;
mod crowd;

fn main() {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, run) in [("crowd", crowd::run as fn()), ("classroom", classroom::run)] {
        if only.as_deref().is_none_or(|only| only == name) {
            run();
        }
    }
}
