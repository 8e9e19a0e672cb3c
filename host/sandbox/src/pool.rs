//! Lets one instance after another use the same pages. Getting them from the kernel is half the cost of a short match.

use wasmtime::{Config, Enabled, PoolingAllocationConfig};

use crate::limits;

/// How much of a memory is wiped in place and kept; the rest goes back to the kernel. It is enough for Python.
const KEPT_BYTES: usize = 16 << 20;
/// Each place takes several of the 65,530 mappings that Linux allows a process.
const MOST_INSTANCES: usize = 4096;

/// Places for instances, reserved in advance. A bot cannot tell: its memory, limits and fuel are the same.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    /// The most that exist at once. To start another is a [`HostFault`](crate::HostFault).
    pub instances: usize,
}

impl Pool {
    /// `None` where it would not pay: only on Linux does wasmtime keep pages.
    pub(crate) fn added_to(self, config: &Config) -> Option<Config> {
        let instances =
            (cfg!(target_os = "linux") && self.instances <= MOST_INSTANCES).then_some(self.instances as u32)?;
        let mut pool = PoolingAllocationConfig::new();
        pool.total_core_instances(instances).total_memories(instances).total_tables(instances).total_stacks(instances);
        // It must refuse nothing that admission allows.
        pool.max_memory_size(limits::MEMORY_BYTES)
            .table_elements(limits::TABLE_ELEMENTS)
            .max_core_instance_size(u32::MAX as usize);
        pool.linear_memory_keep_resident(KEPT_BYTES)
            .table_keep_resident(64 << 10)
            // Finds the pages that were written. Where that cannot be done, as in a cell, all that is kept is wiped.
            .pagemap_scan(Enabled::Auto)
            // A used place is taken before a new one, so no more are kept than were ever needed at once.
            .max_unused_warm_slots(0);

        let mut config = config.clone();
        // Zeroing is what gives a program's stack back to the kernel.
        config.allocation_strategy(pool).async_stack_zeroing(true);
        Some(config)
    }
}
