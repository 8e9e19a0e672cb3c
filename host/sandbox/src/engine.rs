//! The one engine configuration. Whatever here changes a bot's fuel or behaviour must change the engine id.

use std::num::NonZeroUsize;

use wasmtime::{
    Config, Engine, Inlining, ModuleVersionStrategy, OperatorCost, OptLevel, RegallocAlgorithm, Strategy,
    WasmBacktraceDetails, WasmFeatures,
};

use crate::{HostFault, Pool, limits};

/// Names all that decides a bot's fuel: wasmtime's exact version, and a number for our features, costs, limits and
/// imports. The fuel fixtures in the tests fail when either needs to change.
pub fn engine_id() -> &'static str {
    "wasmtime-48.0.11+host.1"
}

/// An allow-list, because wasmtime's default grows with each release. Nothing on it differs between machines.
pub(crate) const FEATURES: WasmFeatures =
    WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES).union(WasmFeatures::EXTENDED_CONST);

/// How the compiler spends its time. Fuel is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    #[default]
    Full,
    /// Quick to compile and slow to run, for our own code that runs once.
    Draft,
}

pub(crate) fn new(effort: Effort, use_all_cores: bool, pool: Option<Pool>) -> Result<Engine, HostFault> {
    let config = config(effort, use_all_cores)?;
    // A pool only saves time, so a machine that cannot give it the address space does without.
    let pooled = pool.and_then(|pool| Engine::new(&pool.added_to(&config)?).ok());
    Ok(pooled.map_or_else(|| Engine::new(&config), Ok)?)
}

fn config(effort: Effort, use_all_cores: bool) -> Result<Config, HostFault> {
    let mut config = Config::new();
    if effort == Effort::Draft {
        config.cranelift_opt_level(OptLevel::None).cranelift_regalloc_algorithm(RegallocAlgorithm::SinglePass);
        // An image of the memory pays off only from the second instance on.
        config.memory_init_cow(false);
    }
    config
        .parallel_compilation(use_all_cores)
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(FEATURES, true)
        .cranelift_nan_canonicalization(true)
        .relaxed_simd_deterministic(true)
        .consume_fuel(true)
        .operator_cost(costs())
        .epoch_interruption(true)
        .strategy(Strategy::Cranelift)
        .compiler_inlining(Inlining::No)
        .max_wasm_stack(limits::STACK_BYTES)
        .async_stack_size(crate::thread::STACK_BYTES)
        // The default follows an environment variable.
        .wasm_backtrace_details(WasmBacktraceDetails::Disable)
        .wasm_backtrace_max_frames(NonZeroUsize::new(32))
        // The default check compares only the major version.
        .module_version(ModuleVersionStrategy::Custom(engine_id().to_owned()))?;
    // Unwind tables slow down loading, but Windows requires them.
    #[cfg(not(windows))]
    config.native_unwind_info(false);
    Ok(config)
}

/// Wasmtime's defaults, with more for the operators that call into the runtime or make the kernel map pages.
fn costs() -> OperatorCost {
    const BULK: u8 = 16;
    let mut costs = OperatorCost::new();
    // Each loop has a fuel check in it, so empty ones would be a way to take time without using fuel.
    costs.Loop = 1;
    (costs.MemoryCopy, costs.MemoryFill, costs.MemoryInit, costs.DataDrop) = (BULK, BULK, BULK, BULK);
    (costs.TableCopy, costs.TableFill, costs.TableInit, costs.ElemDrop) = (BULK, BULK, BULK, BULK);
    (costs.RefFunc, costs.MemoryGrow, costs.TableGrow) = (BULK, u8::MAX, u8::MAX);

    let rates = &mut costs.variable;
    (rates.memory_copy_per_byte, rates.memory_fill_per_byte, rates.memory_init_per_byte) = (1, 1, 1);
    (rates.table_copy_per_element, rates.table_fill_per_element, rates.table_init_per_element) = (1, 1, 1);
    (rates.table_grow_per_element, rates.memory_grow_per_page) = (1, u8::MAX);
    costs
}
