#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = houserule_fuzz::loader(bytes));
