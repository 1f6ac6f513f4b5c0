//! Makes the program rebuild when an embedded file changes, and gives it a hash of its source.

use std::path::Path;

/// The code that two machines must share, to play one fight across a network.
const SHARED_SOURCE: [&str; 6] =
    ["src/math", "src/anim", "src/physics", "src/content", "src/sim", "src/session"];

fn main() {
    // The demo, the templates and the shaders are embedded, so a new file must cause a rebuild.
    for path in ["data", "assets", "templates", "shaders"].iter().chain(&SHARED_SOURCE) {
        println!("cargo::rerun-if-changed={path}");
    }
    let hash = SHARED_SOURCE.iter().fold(0x811c_9dc5, |hash, path| hash_of(Path::new(path), hash));
    println!("cargo::rustc-env=SOURCE_HASH={hash:08x}");
}

/// FNV-1a. Carriage returns are left out, because Git adds them on Windows.
fn hash_of(path: &Path, hash: u32) -> u32 {
    if let Ok(entries) = path.read_dir() {
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.is_dir() || path.extension().is_some_and(|it| it == "rs"));
        paths.sort();
        return paths.iter().fold(hash, |hash, path| hash_of(path, hash));
    }
    let bytes = std::fs::read(path).unwrap_or_default().into_iter().filter(|&byte| byte != b'\r');
    bytes.fold(hash, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
