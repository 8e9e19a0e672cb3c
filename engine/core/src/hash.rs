use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// XXH64 (seed 0) of a state's postcard encoding, written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub struct StateHash(pub(crate) u64);

impl StateHash {
    pub fn of(state: &impl Serialize) -> Self {
        Self::using(&mut Vec::with_capacity(4096), state)
    }

    /// Like `of`, for a caller that hashes often. `scratch` is empty before and after.
    pub(crate) fn using(scratch: &mut Vec<u8>, state: &impl Serialize) -> Self {
        crate::pack::pack(state, scratch);
        let hash = xxhash_rust::xxh64::xxh64(scratch, 0);
        scratch.clear();
        Self(hash)
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<StateHash> for String {
    fn from(hash: StateHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for StateHash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected value is the reference XXH64 of the bytes AC 02 02 68 69.
    #[test]
    fn the_hash_is_xxh64_of_the_postcard_bytes() {
        assert_eq!(StateHash::of(&(300_u32, "hi")).to_string(), "0cc1a1712d690d20");
    }
}
