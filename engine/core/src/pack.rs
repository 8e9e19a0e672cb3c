//! Writes postcard. Every packed message, recorded action and state hash comes through here.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// Appends a value's postcard encoding.
pub(crate) fn pack(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes = postcard::serialize_with_flavor(value, Appender(std::mem::take(bytes)))
        .expect("game types are plain data of known length");
}

struct Appender(Vec<u8>);

impl Flavor for Appender {
    type Output = Vec<u8>;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    /// Nearly every piece is a short varint, and a copy of unknown length would cost a call of `memcpy` for each.
    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [only] => self.0.push(only),
            [first, second] => self.0.extend([first, second]),
            [first, second, third] => self.0.extend([first, second, third]),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_every_length_are_appended_as_postcard_writes_them() {
        let value = ([0_u64, 127, 128, 16_384, 2_097_152, u64::MAX], ["", "a", "ab", "abc", "abcd"], true);
        let mut bytes = vec![7];
        pack(&value, &mut bytes);
        assert_eq!(bytes, [vec![7], postcard::to_allocvec(&value).unwrap()].concat());
    }
}
