use wasmtime::{ResourceLimiter, Result};

use crate::{HostFault, limits};

/// Makes growth fail at the same size on every machine, and only there.
#[derive(Default)]
pub(crate) struct MemoryCap {
    /// Whether the bot has asked for more than our limit.
    pub(crate) reached: bool,
    /// The size of its memory.
    pub(crate) bytes: usize,
}

impl ResourceLimiter for MemoryCap {
    fn memory_growing(&mut self, _current: usize, desired: usize, declared: Option<usize>) -> Result<bool> {
        self.reached |= desired > limits::MEMORY_BYTES;
        let is_allowed = desired <= limits::MEMORY_BYTES.min(declared.unwrap_or(usize::MAX));
        if is_allowed {
            self.bytes = desired;
        }
        Ok(is_allowed)
    }

    fn table_growing(&mut self, _current: usize, desired: usize, declared: Option<usize>) -> Result<bool> {
        Ok(desired <= limits::TABLE_ELEMENTS.min(declared.unwrap_or(usize::MAX)))
    }

    // By default the bot would see -1, which would make its play depend on the machine.
    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        // Wasmtime reports a request past 4 GiB here, without asking `memory_growing` first, and only its text tells
        // the two apart. Blaming the host for that would let a bot void any match that it is losing.
        if error.to_string().contains("exceeds memory type's limits") {
            self.reached = true;
            return Ok(());
        }
        Err(HostFault::OutOfMemory.into())
    }

    fn table_grow_failed(&mut self, _: wasmtime::Error) -> Result<()> {
        Err(HostFault::OutOfMemory.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failed_growth_within_the_cap_is_the_hosts_fault() {
        let error = MemoryCap::default().memory_grow_failed(wasmtime::format_err!("mmap failed")).unwrap_err();
        assert!(matches!(crate::fault::blame(error, None, None), Err(HostFault::OutOfMemory)));
    }
}
