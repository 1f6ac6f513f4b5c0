//! The demo, the templates and the shaders are embedded in the program, so a new file must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=shaders");
}
