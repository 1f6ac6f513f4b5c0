//! Hot reloading of shaders from a source checkout.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::shaders::ShaderSources;
use crate::content::watch::FolderWatcher;

/// Reloads a folder of shaders when its files change. They override the built-in shaders.
pub struct ShaderReloader {
    folder: PathBuf,
    watcher: FolderWatcher,
    /// Starts as true, because the files may have changed since the program was built.
    needs_load: bool,
    last_loaded: ShaderSources,
}

impl ShaderReloader {
    /// Logs a warning and returns `None` if the folder cannot be watched.
    pub fn new(folder: PathBuf) -> Option<Self> {
        let watcher = FolderWatcher::new([folder.clone()])
            .inspect_err(|error| {
                tracing::warn!("cannot watch `{}` for changes: {error}", folder.display())
            })
            .ok()?;
        Some(Self { folder, watcher, needs_load: true, last_loaded: ShaderSources::built_in() })
    }

    /// Returns `None` in an installed or packed program, which a checkout's shaders may no longer fit.
    pub fn for_checkout() -> Option<Self> {
        checkout_shaders(std::env::var_os).and_then(Self::new)
    }

    /// Returns the shaders if they have changed since the last call.
    pub fn poll(&mut self) -> Option<ShaderSources> {
        self.needs_load |= self.watcher.has_changed();
        if !self.needs_load {
            return None;
        }
        let shaders = ShaderSources::load(&self.folder)?;
        self.needs_load = false;
        (std::mem::replace(&mut self.last_loaded, shaders.clone()) != shaders).then_some(shaders)
    }
}

/// Returns the checkout's shader folder if Cargo started this program. Cargo passes the package's
/// name and folder to the programs that it builds and runs.
fn checkout_shaders(env_var: impl Fn(&'static str) -> Option<OsString>) -> Option<PathBuf> {
    let is_this_package = env_var("CARGO_PKG_NAME")? == env!("CARGO_PKG_NAME");
    is_this_package.then_some(Path::new(&env_var("CARGO_MANIFEST_DIR")?).join("shaders"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shaders_reload_only_when_cargo_runs_the_program_from_its_checkout() {
        let run_as = |package: &str| {
            checkout_shaders(|name| {
                Some(if name == "CARGO_PKG_NAME" { package } else { "checkout" }.into())
            })
        };
        assert_eq!(run_as("quillon"), Some(Path::new("checkout").join("shaders")));
        assert_eq!([run_as("my-game"), checkout_shaders(|_| None)], [None, None]);
    }
}
