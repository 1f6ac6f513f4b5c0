//! Finds the runtime, which is Quillon built for the system that a game is packed for.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use crate::content::files::read_limited;
use crate::session::launch::BUILD_MARKER;

/// Names the only folder in which to look for runtimes. `scripts/runtime` reads it too.
const FOLDER_VARIABLE: &str = "QUILLON_RUNTIMES";
const MARKER_START: &str = "<Quillon build: ";
const MAX_MARKER_BYTES: usize = 128;
const MAX_RUNTIME_BYTES: u64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Target {
    /// The system that this program runs on, unless it has a variant of its own.
    #[value(skip)]
    Native,
    Windows,
    Web,
}

impl Target {
    pub const DEFAULT: Self = if cfg!(windows) { Self::Windows } else { Self::Native };

    /// Its name in a build's marker, on the command line, and as a folder of runtimes.
    fn system(self) -> &'static str {
        match self {
            Self::Native => OS,
            Self::Windows => "windows",
            Self::Web => "web",
        }
    }

    fn runtime_file(self) -> &'static str {
        match self {
            Self::Native => "quillon",
            Self::Windows => "quillon.exe",
            Self::Web => "quillon.wasm",
        }
    }

    fn how_to_get_runtime(self) -> String {
        let (system, Build { version, .. }) = (self.system(), Build::own());
        match self {
            Self::Native => "leave out --runtime to pack this program".into(),
            _ => format!(
                "run `scripts/runtime {system}` in the source that this program was built from, \
                 or download quillon-runtime-{system} from release {version} and name its {} with --runtime",
                self.runtime_file()
            ),
        }
    }
}

pub struct Runtime {
    pub path: PathBuf,
    /// Such as "windows on x86_64".
    pub platform: String,
}

impl Runtime {
    /// Uses the named file, this program, or an installed runtime, in that order.
    pub fn find(target: Target, named: Option<PathBuf>) -> Result<Self, String> {
        if let Some(path) = named {
            return Self::open(target, path);
        }
        if target == Target::DEFAULT {
            let path = std::env::current_exe()
                .map_err(|error| format!("cannot find this program, to copy it: {error}"))?;
            return Ok(Self { path, platform: Build::own().platform() });
        }
        let file = |folder: PathBuf| folder.join(target.system()).join(target.runtime_file());
        Self::first_usable(target, &Vec::from_iter(runtime_folders().into_iter().map(file)))
    }

    fn first_usable(target: Target, places: &[PathBuf]) -> Result<Self, String> {
        let mut refusal = None;
        for path in places.iter().filter(|path| path.exists()) {
            match Self::open(target, path.clone()) {
                Ok(runtime) => return Ok(runtime),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        Err(refusal.unwrap_or_else(|| {
            let places = places.iter().map(|path| format!("\n  not found: {}", path.display()));
            let (system, remedy) = (target.system(), target.how_to_get_runtime());
            format!("there is no runtime for {system}; {remedy}{}", String::from_iter(places))
        }))
    }

    fn open(target: Target, path: PathBuf) -> Result<Self, String> {
        let checked = read(&path).and_then(|bytes| {
            check(target, &bytes).map_err(|reason| format!("`{}` {reason}", path.display()))
        });
        match checked {
            Ok(platform) => Ok(Self { path, platform }),
            Err(error) => Err(format!("{error}; {}", target.how_to_get_runtime())),
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    read_limited(path, MAX_RUNTIME_BYTES)
        .map_err(|error| format!("cannot read the runtime `{}`: {error}", path.display()))
}

fn runtime_folders() -> Vec<PathBuf> {
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()) {
        return vec![folder.into()];
    }
    let beside_program = std::env::current_exe().ok().map(|path| path.with_file_name("runtimes"));
    let at_home = std::env::home_dir().map(|home| home.join(".quillon").join("runtimes"));
    beside_program.into_iter().chain(at_home).collect()
}

/// Returns the runtime's platform, or why it cannot be used.
fn check(target: Target, runtime: &[u8]) -> Result<String, String> {
    let (own, wanted) = (Build::own(), target.system());
    let build = Build::find(runtime).ok_or("is not a Quillon runtime")?;
    if build.system != wanted {
        return Err(format!("is a runtime for {}, but the --target is {wanted}", build.system));
    }
    if !build.has_window {
        return Err("was built without a window (--no-default-features)".into());
    }
    // Any other build might read the game's files differently from the one that checks them here.
    if (build.version, build.source_hash) != (own.version, own.source_hash) {
        return Err(format!(
            "is of Quillon {} (build {}), but this is {} (build {})",
            build.version, build.source_hash, own.version, own.source_hash
        ));
    }
    Ok(build.platform())
}

/// What a [`BUILD_MARKER`] says.
struct Build<'a> {
    version: &'a str,
    source_hash: &'a str,
    system: &'a str,
    processor: &'a str,
    has_window: bool,
}

impl<'a> Build<'a> {
    fn own() -> Self {
        Self::find(BUILD_MARKER.as_bytes()).expect("every build's marker is well formed")
    }

    /// A program also holds [`MARKER_START`] by itself, so every match is tried.
    fn find(program: &'a [u8]) -> Option<Self> {
        let starts = program.iter().enumerate().filter(|(_, byte)| **byte == b'<');
        starts
            .filter_map(|(start, _)| program[start..].strip_prefix(MARKER_START.as_bytes()))
            .find_map(Self::parse)
    }

    fn parse(rest: &'a [u8]) -> Option<Self> {
        let end = rest.iter().take(MAX_MARKER_BYTES).position(|&byte| byte == b'>')?;
        match Vec::from_iter(str::from_utf8(&rest[..end]).ok()?.split(' '))[..] {
            [version, source_hash, system, processor, kind @ ("client" | "headless")] => {
                Some(Self { version, source_hash, system, processor, has_window: kind == "client" })
            }
            _ => None,
        }
    }

    fn platform(&self) -> String {
        format!("{} on {}", self.system, self.processor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file that holds a marker, after text that only starts like one.
    fn runtime(version: &str, source_hash: &str, kind: &str) -> Vec<u8> {
        format!("MZ\0{MARKER_START}{MARKER_START}{version} {source_hash} {kind}>\0").into()
    }

    #[test]
    fn only_a_runtime_of_the_same_source_and_the_right_kind_is_accepted() {
        let Build { version, source_hash, .. } = Build::own();
        let check = |bytes: Vec<u8>| check(Target::Windows, &bytes).unwrap_or_else(|error| error);
        let cases = [
            (runtime(version, source_hash, "windows x86_64 client"), "windows on x86_64"),
            (runtime("0.0.1", source_hash, "windows x86_64 client"), "is of Quillon 0.0.1 "),
            (runtime(version, "other", "windows x86_64 client"), "(build other), but this is"),
            (runtime(version, source_hash, "web wasm32 client"), "is a runtime for web, but"),
            (runtime(version, source_hash, "windows x86_64 headless"), "without a window"),
            (MARKER_START.into(), "is not a Quillon runtime"),
            (Vec::new(), "is not a Quillon runtime"),
        ];
        for (bytes, expected) in cases {
            let outcome = check(bytes);
            assert!(outcome.contains(expected), "{outcome}");
        }
    }

    #[test]
    fn an_old_runtime_does_not_hide_a_usable_one() {
        let (folder, own) = (tempfile::tempdir().unwrap(), Build::own());
        let places = ["missing", "old", "new"].map(|name| folder.path().join(name));
        for (path, version) in places[1..].iter().zip(["0.0.1", own.version]) {
            std::fs::write(path, runtime(version, own.source_hash, "windows x86_64 client"))
                .unwrap();
        }
        let find = |count| Runtime::first_usable(Target::Windows, &places[..count]);
        assert!(find(1).err().unwrap().starts_with("there is no runtime for windows"));
        assert!(find(2).err().unwrap().contains("old` is of Quillon 0.0.1"));
        assert_eq!(find(3).unwrap().path, places[2]);
    }
}
