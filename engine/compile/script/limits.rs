//! The limits of the sandbox, and a Rhai engine that keeps to them. docs/hooks.md lists them.

use rhai::{Engine, OptimizationLevel, Token};

pub const MAX_OPERATIONS: u64 = 1_000_000;
pub const MAX_MEMORY: u64 = 64 << 20;
pub const MAX_TEXT_BYTES: usize = 65_536;
pub const MAX_ITEMS: usize = 10_000;
pub const MAX_DATA_DEPTH: usize = 32;
pub const MAX_CALL_DEPTH: usize = 48;
pub const MAX_HOOK_DEPTH: usize = 8;
pub const MAX_VARIABLES: usize = 256;
const MAX_CODE_DEPTH: usize = 128;
const MAX_FUNCTIONS: usize = 256;

/// Rhai's ways to load code, to make code from text, and to write to the terminal.
pub const BARRED_WORDS: [&str; 7] = ["import", "export", "eval", "Fn", "print", "debug", "sleep"];

/// What `this` is called inside Rhai, which has its own use for the word.
pub const THIS: &str = "this_thing";

/// An engine with the limits that Rhai keeps itself, and no functions at all. Making one is cheap.
pub fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_max_string_size(MAX_TEXT_BYTES)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_CODE_DEPTH, MAX_CODE_DEPTH)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(MAX_FUNCTIONS)
        .set_fail_on_invalid_map_property(true);
    for word in ["eval", "Fn", "print", "debug"] {
        engine.disable_symbol(word);
    }
    #[expect(deprecated, reason = "Rhai marks its unstable calls this way, and its version is pinned")]
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if word.as_str() == "this" => Token::Identifier(Box::new(THIS.into())),
        token => token,
    });
    engine
}
