//! Arguments, environment and entropy.

use rand_chacha::rand_core::Rng;

use super::{Call, Stop};

const PROGRAM_NAME: &[u8] = b"bot\0";

pub(super) fn args_sizes_get(call: &mut Call) -> Result<(), Stop> {
    let [count, bytes] = call.arguments();
    call.memory.put_size(count, 1)?;
    call.memory.put_size(bytes, PROGRAM_NAME.len())
}

pub(super) fn args_get(call: &mut Call) -> Result<(), Stop> {
    let [pointers, text] = call.arguments();
    call.memory.put_size(pointers, text as usize)?;
    call.memory.put(text, PROGRAM_NAME)
}

pub(super) fn environ_sizes_get(call: &mut Call) -> Result<(), Stop> {
    call.arguments::<2>().into_iter().try_for_each(|size| call.memory.put_size(size, 0))
}

pub(super) fn random_get(call: &mut Call) -> Result<(), Stop> {
    let [ptr, len] = call.arguments();
    call.host.entropy().fill_bytes(call.memory.span(ptr, len as usize)?);
    Ok(())
}
