//! A compute-bound bot: breadth-first searches in a maze. The benchmark builds this one file both natively and for
//! wasm32.

use std::collections::VecDeque;

const SIDE: usize = 64;

/// The sum of the distances from each of the first `starts` tiles to all the others.
pub(crate) fn search(starts: usize) -> u64 {
    let is_open: Vec<bool> =
        (0..SIDE * SIDE).map(|tile| (tile as u32).wrapping_mul(2_654_435_761) >> 29 != 7).collect();
    let mut distances = vec![0; SIDE * SIDE];
    let mut frontier = VecDeque::new();
    let mut total = 0;
    for start in 0..starts {
        distances.fill(u32::MAX);
        distances[start] = 0;
        frontier.push_back(start);
        while let Some(tile) = frontier.pop_front() {
            let (x, y) = (tile % SIDE, tile / SIDE);
            total += u64::from(distances[tile]);
            for (x, y) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
                if x < SIDE && y < SIDE && is_open[y * SIDE + x] && distances[y * SIDE + x] == u32::MAX {
                    distances[y * SIDE + x] = distances[tile] + 1;
                    frontier.push_back(y * SIDE + x);
                }
            }
        }
    }
    total
}

#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn turn(message_len: usize) {
    std::hint::black_box(search(message_len));
}
