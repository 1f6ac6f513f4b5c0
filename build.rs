//! Makes the program rebuild when an embedded file changes, tells it which build it is, and keeps
//! MinGW's libraries out of its imports.

use std::env;
use std::path::Path;

/// The code that two machines must share, to play one fight across a network, and that a page must
/// share with its runtime.
const SHARED_SOURCE: [&str; 10] = [
    "src/math",
    "src/anim",
    "src/physics",
    "src/content",
    "src/sim",
    "src/session",
    "src/platform",
    "src/app/browser",
    "src/audio/page_output.rs",
    "web",
];

fn main() {
    // The demo, the templates and the shaders are embedded, so a new file must cause a rebuild.
    for path in ["data", "assets", "templates", "shaders"].iter().chain(&SHARED_SOURCE) {
        println!("cargo::rerun-if-changed={path}");
    }
    let hash = SHARED_SOURCE.iter().fold(0x811c_9dc5, |hash, path| hash_of(Path::new(path), hash));
    println!("cargo::rustc-env=SOURCE_HASH={hash:08x}");

    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let system = if target("FAMILY") == "wasm" { "web".into() } else { target("OS") };
    let kind = if env::var_os("CARGO_FEATURE_CLIENT").is_some() { "client" } else { "headless" };
    println!("cargo::rustc-env=BUILD_KIND={system} {} {kind}", target("ARCH"));
    // A page gets the stack that a native program has. Loading a model or a script recurses.
    if system == "web" {
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 8 << 20);
    }
    if system == "windows" && target("ENV") == "gnu" && target("ABI").is_empty() {
        link_cpp_library_statically();
    }
}

/// meshopt asks for `-lstdc++`, which means MinGW's DLL whatever flags follow. The linker finds this
/// script before that DLL's import library, and takes the static library instead.
fn link_cpp_library_statically() {
    let folder = env::var("OUT_DIR").expect("Cargo sets it");
    std::fs::write(Path::new(&folder).join("libstdc++.dll.a"), "INPUT(-l:libstdc++.a)\n")
        .expect("the build folder is writable");
    println!("cargo::rustc-link-search=native={folder}");
}

/// FNV-1a. Carriage returns are left out, because Git adds them on Windows.
fn hash_of(path: &Path, hash: u32) -> u32 {
    if let Ok(entries) = path.read_dir() {
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| {
            path.is_dir() || path.extension().is_some_and(|it| it == "rs" || it == "js")
        });
        paths.sort();
        return paths.iter().fold(hash, |hash, path| hash_of(path, hash));
    }
    let bytes = std::fs::read(path).unwrap_or_default().into_iter().filter(|&byte| byte != b'\r');
    bytes.fold(hash, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
