//! Safe wrappers of the `arena` imports, and what stands in for them in a native build.

pub(crate) use self::imports::*;

#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "the ABI passes raw pointers")]
mod imports {
    mod raw {
        // SAFETY: these are the signatures of docs/abi.md, which admission checks. Only `read` writes to memory; the
        // others that take a pointer check its range and copy from it.
        #[link(wasm_import_module = "arena")]
        unsafe extern "C" {
            pub(super) unsafe fn read(ptr: *mut u8);
            pub(super) safe fn reply(ptr: *const u8, len: usize);
            pub(super) safe fn log(ptr: *const u8, len: usize);
            pub(super) safe fn draw(ptr: *const u8, len: usize);
            pub(super) safe fn fail(ptr: *const u8, len: usize);
            pub(super) safe fn fuel_left() -> u64;
            pub(super) safe fn seed() -> u64;
        }
    }

    /// `len` must be what the arena passed to `turn_packed`.
    pub(crate) fn read(len: usize) -> Vec<u8> {
        let mut message = Vec::with_capacity(len);
        // SAFETY: the arena writes exactly the `len` bytes that it announced, and there is room for them.
        unsafe {
            raw::read(message.as_mut_ptr());
            message.set_len(len);
        }
        message
    }

    pub(crate) fn reply(bytes: &[u8]) {
        raw::reply(bytes.as_ptr(), bytes.len());
    }

    pub(crate) fn log(bytes: &[u8]) {
        raw::log(bytes.as_ptr(), bytes.len());
    }

    pub(crate) fn draw(bytes: &[u8]) {
        raw::draw(bytes.as_ptr(), bytes.len());
    }

    pub(crate) fn fail(bytes: &[u8]) {
        raw::fail(bytes.as_ptr(), bytes.len());
    }

    pub(crate) fn fuel_left() -> u64 {
        raw::fuel_left()
    }

    pub(crate) fn seed() -> u64 {
        raw::seed()
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod imports {
    thread_local! {
        /// The bot's seed, while it plays in a match instead of in its author's tests.
        pub(crate) static MATCH_SEED: std::cell::Cell<Option<u64>> = const { std::cell::Cell::new(None) };
    }

    pub(crate) fn log(bytes: &[u8]) {
        if MATCH_SEED.get().is_none() {
            eprintln!("{}", String::from_utf8_lossy(bytes));
        }
    }

    pub(crate) fn draw(_: &[u8]) {}

    pub(crate) fn fuel_left() -> u64 {
        u64::MAX
    }

    pub(crate) fn seed() -> u64 {
        MATCH_SEED.get().unwrap_or(0)
    }
}
