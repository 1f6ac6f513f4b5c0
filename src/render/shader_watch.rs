//! Reads the shaders again from a checkout as they change.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::shaders::{Shaders, name_of};

/// Notices changes to a folder of shaders, which it lays over the built-in ones.
pub struct Watch {
    folder: PathBuf,
    /// Each file's name, time and length when it was last read.
    stamps: BTreeSet<(String, SystemTime, u64)>,
    last: Shaders,
}

impl Watch {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, stamps: BTreeSet::new(), last: Shaders::built_in() }
    }

    /// An installed or packed program keeps its own shaders, as a checkout's may no longer fit it.
    pub fn of_checkout() -> Option<Self> {
        checkout_shaders(std::env::var_os).map(Self::new)
    }

    /// The shaders, if they have changed since the last call.
    pub fn poll(&mut self) -> Option<Shaders> {
        let stamps = self.stamps();
        if stamps == self.stamps {
            return None;
        }
        let mut shaders = Shaders::built_in();
        for (name, ..) in &stamps {
            let bytes = std::fs::read(self.folder.join(format!("{name}.wgsl"))).ok()?;
            shaders.set(name, &String::from_utf8_lossy(&bytes));
        }
        self.stamps = stamps;
        (std::mem::replace(&mut self.last, shaders.clone()) != shaders).then_some(shaders)
    }

    fn stamps(&self) -> BTreeSet<(String, SystemTime, u64)> {
        let (mut stamps, mut folders) = (BTreeSet::new(), vec![self.folder.clone()]);
        while let Some(folder) = folders.pop() {
            for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
                let (path, Ok(found)) = (entry.path(), entry.metadata()) else { continue };
                let name = path.strip_prefix(&self.folder).ok().and_then(name_of);
                if found.is_dir() {
                    folders.push(path);
                } else if let (Some(name), Ok(time)) = (name, found.modified()) {
                    stamps.insert((name, time, found.len()));
                }
            }
        }
        stamps
    }
}

/// Cargo names the package and its folder to each program that it has just built and now runs.
fn checkout_shaders(variable: impl Fn(&'static str) -> Option<OsString>) -> Option<PathBuf> {
    let is_ours = variable("CARGO_PKG_NAME")? == env!("CARGO_PKG_NAME");
    is_ours.then_some(Path::new(&variable("CARGO_MANIFEST_DIR")?).join("shaders"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_cargo_runs_from_the_checkout_follows_it() {
        let run_as = |package: &str| {
            checkout_shaders(|name| {
                Some(if name == "CARGO_PKG_NAME" { package } else { "checkout" }.into())
            })
        };
        assert_eq!(run_as("quillon"), Some(Path::new("checkout").join("shaders")));
        assert_eq!([run_as("my-game"), checkout_shaders(|_| None)], [None, None]);
    }
}
