//! Rebuilds the binary when the rulesets and mods that it embeds change.

fn main() {
    println!("cargo::rerun-if-changed=rulesets");
    println!("cargo::rerun-if-changed=mods");
}
