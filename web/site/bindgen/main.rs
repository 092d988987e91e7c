//! Takes a `.wasm` file and a folder, and writes `engine.js` and the compressed `engine.bin` there.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;

/// The smallest that needs no more than 8 MB to unpack. It is a quarter smaller than gzip's best.
const LEVEL: i32 = 19;

fn main() -> anyhow::Result<()> {
    let [input, folder] = [1, 2].map(|at| std::env::args_os().nth(at).context("give a .wasm file and a folder"));
    let folder = PathBuf::from(folder?);
    let mut generator = wasm_bindgen_cli_support::Bindgen::new();
    generator.remove_name_section(true).remove_producers_section(true);
    generator.input_path(input?).out_name("engine").web(true)?.omit_default_module_path(true).generate(&folder)?;
    let packed = zstd::bulk::compress(&fs::read(folder.join("engine_bg.wasm"))?, LEVEL)?;
    Ok(fs::write(folder.join("engine.bin"), packed)?)
}
