//! One call of a WASI function: its arguments, the bot's memory, and the bill.

use wasmtime::{Caller, Result, Trap, Val};

use crate::imports::{Host, charge, memory, span};

#[derive(Clone, Copy)]
pub(super) enum Errno {
    BadDescriptor = 8,
    BadAddress = 21,
    Invalid = 28,
    IsFolder = 31,
    TooManyOpen = 33,
    NameTooLong = 37,
    NotFound = 44,
    NotImplemented = 52,
    NotFolder = 54,
    ReadOnly = 69,
    CannotSeek = 70,
}

pub(super) enum Stop {
    Refused(Errno),
    OutOfFuel,
}

impl From<Errno> for Stop {
    fn from(errno: Errno) -> Self {
        Self::Refused(errno)
    }
}

pub(super) struct Call<'a> {
    pub(super) host: &'a mut Host,
    pub(super) memory: Memory<'a>,
    arguments: &'a [Val],
}

/// Every byte that is lent out is paid for first.
pub(super) struct Memory<'a> {
    bytes: &'a mut [u8],
    pub(super) fuel_left: u64,
}

impl Call<'_> {
    /// Returns the error number, which is 0 for success.
    pub(super) fn run(caller: &mut Caller<Host>, arguments: &[Val], handler: super::Handler) -> Result<i32> {
        let fuel_left = charge(caller, 0)?;
        let (bytes, host) = memory(caller);
        let mut call = Call { host, memory: Memory { bytes, fuel_left }, arguments };
        let (outcome, fuel_left) = (handler(&mut call), call.memory.fuel_left);
        caller.set_fuel(fuel_left)?;
        match outcome {
            Ok(()) => Ok(0),
            Err(Stop::Refused(errno)) => Ok(errno as i32),
            Err(Stop::OutOfFuel) => Err(Trap::OutOfFuel.into()),
        }
    }

    /// The first arguments. Read one that is an `i64` with `wide`.
    pub(super) fn arguments<const N: usize>(&self) -> [u32; N] {
        std::array::from_fn(|index| self.arguments[index].i32().unwrap_or_default() as u32)
    }

    pub(super) fn wide(&self, index: usize) -> u64 {
        self.arguments[index].unwrap_i64() as u64
    }
}

impl Memory<'_> {
    pub(super) fn pay(&mut self, fuel: usize) -> Result<(), Stop> {
        self.fuel_left = self.fuel_left.saturating_sub(fuel as u64);
        if self.fuel_left == 0 { Err(Stop::OutOfFuel) } else { Ok(()) }
    }

    pub(super) fn span(&mut self, ptr: u32, len: usize) -> Result<&mut [u8], Stop> {
        span(self.bytes, ptr, len).ok_or(Errno::BadAddress)?;
        self.pay(len)?;
        Ok(&mut self.bytes[ptr as usize..][..len])
    }

    pub(super) fn put(&mut self, ptr: u32, bytes: &[u8]) -> Result<(), Stop> {
        self.span(ptr, bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    pub(super) fn put_size(&mut self, ptr: u32, size: usize) -> Result<(), Stop> {
        self.put(ptr, &(size as u32).to_le_bytes())
    }

    /// WASI's records align their fields to 8 bytes, so a small field and its padding read as one word.
    pub(super) fn put_words(&mut self, ptr: u32, words: &[u64]) -> Result<(), Stop> {
        let fields = self.span(ptr, 8 * words.len())?.as_chunks_mut().0;
        fields.iter_mut().zip(words).for_each(|(field, word)| *field = word.to_le_bytes());
        Ok(())
    }

    /// Reads `count` records of `N` words.
    pub(super) fn records<const N: usize>(&mut self, ptr: u32, count: u32) -> Result<Vec<[u64; N]>, Stop> {
        const MOST_RECORDS: u32 = 1024;
        if count > MOST_RECORDS {
            return Err(Errno::Invalid.into());
        }
        let words = self.span(ptr, 8 * N * count as usize)?.as_chunks().0;
        Ok(words.as_chunks().0.iter().map(|record: &[_; N]| record.map(u64::from_le_bytes)).collect())
    }
}
