//! For a sandbox in a process that may neither open a file nor start a compiler.

use crate::{AdmissionError, Content};

/// Stands in for the compiler and the cache's folder.
///
/// # Safety
///
/// Native code is run unchecked, so it must be what [`Sandbox::native_code`](crate::Sandbox::native_code) or
/// [`Cache::load_as`](crate::Cache::load_as) has returned in this same build.
#[expect(unsafe_code, reason = "wasmtime trusts compiled code")]
pub unsafe trait Supplier: Send + Sync + std::fmt::Debug {
    fn native_code(&self, module: &[u8]) -> Result<Vec<u8>, AdmissionError>;

    fn load(&self, key: &str, content: Content) -> Option<Vec<u8>>;

    /// Only ever data: code from a process that runs bots is not to be trusted.
    fn store(&self, key: &str, data: &[u8]);
}
