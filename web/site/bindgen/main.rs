//! Takes a `.wasm` file and a folder, and writes `engine.js` and `engine_bg.wasm` there.

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let [input, folder] = [1, 2].map(|at| std::env::args_os().nth(at).context("give a .wasm file and a folder"));
    let mut generator = wasm_bindgen_cli_support::Bindgen::new();
    generator.remove_name_section(true).remove_producers_section(true);
    generator.input_path(input?).out_name("engine").web(true)?.omit_default_module_path(true).generate(folder?)
}
