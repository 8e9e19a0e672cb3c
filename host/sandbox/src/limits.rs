//! What a bot may be and do. `docs/abi.md` states each of these.

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

pub const FILE_BYTES: usize = 16 * MIB;
pub const CODE_BYTES: usize = 8 * MIB;
pub const FUNCTIONS: usize = 50_000;
pub const FUNCTION_BYTES: usize = MIB;
pub const LOCALS: usize = 10_000;
pub const PARAMETERS: usize = 64;
pub const RESULTS: usize = 16;
pub const GLOBALS: usize = 1000;
pub const MEMORY_BYTES: usize = 64 * MIB;
pub const TABLE_ELEMENTS: usize = 100_000;
/// Native stack. Only an interpreter needs this much.
pub const STACK_BYTES: usize = 32 * MIB;
pub const REPLY_BYTES: usize = 64 * KIB;
/// Beside stdin, stdout, stderr and the folder of the bot's files.
pub const OPEN_FILES: usize = 256;
/// What is kept of the text passed to `arena.fail`.
pub const FAILURE_BYTES: usize = 8 * KIB;
