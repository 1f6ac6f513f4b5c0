//! The demo is embedded in the program, so a file added to it must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=assets");
}
