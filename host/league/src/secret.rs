//! A secret decides every seed and draw. Its hash can be published first, and no seed gives it away.

use std::fmt::Display;

use fuelpit_core::{Rng, Seed};
use sha2::{Digest, Sha256};

/// The SHA-256 of the secret's decimal digits, in hexadecimal.
pub fn commitment(secret: Seed) -> String {
    hex::encode(Sha256::digest(secret.to_string()))
}

/// The first 16 bytes, high first, of the SHA-256 of `SECRET/LABEL`.
pub fn derive_seed(secret: Seed, label: impl Display) -> Seed {
    let digest = Sha256::digest(format!("{secret}/{label}"));
    Seed(u128::from_be_bytes(*digest.first_chunk().expect("SHA-256 has 32 bytes")))
}

/// Puts the items in a uniformly random order, by Fisher and Yates's method.
pub(crate) fn shuffle<T>(items: &mut [T], draw: Seed) {
    let mut rng = Rng::new(draw, "shuffle");
    for last in (1..items.len()).rev() {
        items.swap(last, rng.below(last as u32 + 1) as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected values are from `printf 7 | sha256sum` and `printf 7/1-2/3 | sha256sum`.
    #[test]
    fn anyone_can_check_a_commitment_and_a_seed_with_sha256sum() {
        assert_eq!(commitment(Seed(7)), "7902699be42c8a8e46fbbb4501726517e86b22c56a189f7625a6da49081b2451");
        assert_eq!(derive_seed(Seed(7), "1-2/3"), Seed(0x20fe_4fb8_ef9a_06c4_b2f3_7266_4c1b_769b));
    }
}
