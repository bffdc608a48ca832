//! Every action on Python.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symgraft_fuzz::operations::check("a.py", data));
