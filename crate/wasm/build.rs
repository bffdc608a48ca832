//! Has the linker export what a grammar's side module imports: a table that can grow, and tree-sitter's small libc.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32" {
        return Ok(());
    }
    println!("cargo::rustc-link-arg=--export-table\ncargo::rustc-link-arg=--growable-table");
    let names = Path::new(&env::var("DEP_TREE_SITTER_INCLUDE")?).join("../src/wasm-stdlib/imports.txt");
    for name in fs::read_to_string(names)?.lines() {
        println!("cargo::rustc-link-arg=--export={}", name.trim_matches(['"', ',']));
    }
    Ok(())
}
