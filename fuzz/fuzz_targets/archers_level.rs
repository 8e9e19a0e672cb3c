#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| fuelpit_fuzz::archers_level(input));
