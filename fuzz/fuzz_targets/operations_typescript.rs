//! Every action on TypeScript.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symgraft_fuzz::operations::check("a.ts", data));
