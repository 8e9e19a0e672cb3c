//! Argon2id, in memory that is used again.
//!
//! Left to itself, the library allocates 19 MiB for each hash. glibc keeps those: 650 MiB after sixty sign-ups.

use std::sync::{Mutex, PoisonError};

use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::password_hash::{Result, try_generate_salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};

const ALGORITHM: Algorithm = Algorithm::Argon2id;
const VERSION: Version = Version::V0x13;

/// As many as have ever been needed at once.
static SPARE_MEMORY: Mutex<Vec<Vec<Block>>> = Mutex::new(Vec::new());

/// In the PHC string format.
pub(crate) fn hash(password: &str) -> Result<String> {
    let (salt, params) = (Salt::new(&try_generate_salt()?)?, Params::default());
    let hash = PasswordHash {
        algorithm: ALGORITHM.ident(),
        version: Some(VERSION.into()),
        params: ParamsString::try_from(&params)?,
        hash: Some(derive(password, &salt, params)?),
        salt: Some(salt),
    };
    Ok(hash.to_string())
}

pub(crate) fn verify(password: &str, hash: &str) -> Result<bool> {
    let hash = PasswordHash::new(hash)?;
    let Some(salt) = &hash.salt else { return Ok(false) };
    // Outputs compare in constant time.
    Ok(hash.hash == Some(derive(password, salt, Params::try_from(&hash)?)?))
}

fn derive(password: &str, salt: &[u8], params: Params) -> Result<Output> {
    let spare = || SPARE_MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
    let mut memory = spare().pop().unwrap_or_default();
    memory.resize(params.block_count(), Block::default());
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    let argon2 = Argon2::new(ALGORITHM, VERSION, params);
    argon2.hash_password_into_with_memory(password.as_bytes(), salt, &mut output, &mut memory)?;
    // What is left there would let a password be guessed at cheaply.
    memory.fill(Block::default());
    spare().push(memory);
    Ok(Output::new(&output)?)
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn our_hashes_and_the_librarys_are_interchangeable() {
        let theirs = Argon2::default().hash_password(b"correct horse").unwrap().to_string();
        assert_eq!(["correct horse", "wrong horse"].map(|guess| verify(guess, &theirs).unwrap()), [true, false]);
        let ours = hash("correct horse").unwrap();
        assert!(ours.starts_with("$argon2id$v=19$m=19456,t=2,p=1$") && ours != hash("correct horse").unwrap());
        Argon2::default().verify_password(b"correct horse", ours.as_str()).unwrap();
    }
}
