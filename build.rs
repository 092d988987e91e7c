//! Rebuilds the binary when the rulesets, mods and page that it embeds change.

fn main() {
    println!("cargo::rerun-if-changed=rulesets");
    println!("cargo::rerun-if-changed=mods");
    println!("cargo::rerun-if-changed=web/dist");
}
