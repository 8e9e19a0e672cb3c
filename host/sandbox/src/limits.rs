//! What a bot may be and do. `docs/abi.md` states each of these.

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

pub const FILE_BYTES: usize = 16 * MIB;
pub(crate) const CODE_BYTES: usize = 8 * MIB;
pub(crate) const FUNCTIONS: usize = 50_000;
pub(crate) const FUNCTION_BYTES: usize = MIB;
pub(crate) const LOCALS: usize = 10_000;
pub(crate) const PARAMETERS: usize = 64;
pub(crate) const RESULTS: usize = 16;
pub(crate) const GLOBALS: usize = 1000;
pub const MEMORY_BYTES: usize = 64 * MIB;
pub(crate) const TABLE_ELEMENTS: usize = 100_000;
/// Native stack. Only an interpreter needs this much.
pub(crate) const STACK_BYTES: usize = 32 * MIB;
pub const REPLY_BYTES: usize = 64 * KIB;
/// Beside stdin, stdout, stderr and the folder of the bot's files.
pub(crate) const OPEN_FILES: usize = 256;
/// What is kept of the text passed to `arena.fail`.
pub const FAILURE_BYTES: usize = 8 * KIB;
