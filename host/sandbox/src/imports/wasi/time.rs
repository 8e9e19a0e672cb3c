//! Clocks that read one nanosecond for each unit of fuel, and sleeps that take no time.

use super::{Call, Errno, Stop};

/// The start of the year 2000. It must not be 0, on which Go aborts.
const ORIGIN: u64 = 946_684_800_000_000_000;

fn now(call: &Call, clock: u32) -> Result<u64, Errno> {
    let host = &call.host;
    let computing = host.fuel_of_earlier_calls.saturating_add(host.fuel_allowed - call.memory.fuel_left);
    let elapsed = computing.saturating_add(host.nanoseconds_slept);
    match clock {
        0 => Ok(elapsed.saturating_add(ORIGIN)),
        1 => Ok(elapsed),
        // The process's and the thread's CPU time.
        2 | 3 => Ok(computing),
        _ => Err(Errno::Invalid),
    }
}

pub(super) fn clock_time_get(call: &mut Call) -> Result<(), Stop> {
    let [clock, _, time] = call.arguments();
    call.memory.put_words(time, &[now(call, clock)?])
}

pub(super) fn clock_res_get(call: &mut Call) -> Result<(), Stop> {
    let [clock, resolution] = call.arguments();
    now(call, clock)?;
    call.memory.put_words(resolution, &[1])
}

/// Streams are always ready, since it is the read that waits. With only timers, the clock jumps to the earliest.
pub(super) fn poll_oneoff(call: &mut Call) -> Result<(), Stop> {
    const TIMER: u8 = 0;

    let [subscriptions, events, count, ready] = call.arguments();
    let mut waits = Vec::new();
    for [user_data, kind, clock, timeout, _, flags] in call.memory.records(subscriptions, count)? {
        let wait = match (kind as u8, flags & 1 == 1) {
            (TIMER, true) => timeout.saturating_sub(now(call, clock as u32)?),
            (TIMER, false) => timeout,
            _ => 0,
        };
        waits.push((wait, [user_data, u64::from(kind as u8) << 16, u64::from(kind as u8 != TIMER), 0]));
    }
    let shortest = waits.iter().map(|&(wait, _)| wait).min().ok_or(Errno::Invalid)?;
    call.host.nanoseconds_slept = call.host.nanoseconds_slept.saturating_add(shortest);
    let due: Vec<_> = waits.into_iter().filter(|&(wait, _)| wait == shortest).map(|(_, event)| event).collect();
    call.memory.put_words(events, due.as_flattened())?;
    call.memory.put_size(ready, due.len())
}
