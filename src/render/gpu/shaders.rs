//! The WGSL sources of `shaders/`, which are embedded in the program.
//!
//! A line `// include: a b` adds those files to a module. No file is added twice.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use include_dir::{Dir, include_dir};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

/// The text of each file, keyed by its path without the extension.
#[derive(Clone, PartialEq)]
pub struct ShaderSources(pub(super) BTreeMap<String, String>);

impl ShaderSources {
    pub fn built_in() -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), vec![&BUILT_IN]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let read = |file: &include_dir::File| {
                Some((shader_name(file.path())?, file.contents_utf8()?.to_owned()))
            };
            files.extend(folder.files().filter_map(read));
        }
        Self(files)
    }

    /// Returns the built-in shaders, overridden by the files in `folder`, or `None` if one of those
    /// cannot be read.
    pub fn load(folder: &Path) -> Option<Self> {
        let (mut shaders, mut pending) = (Self::built_in(), vec![folder.to_owned()]);
        while let Some(subfolder) = pending.pop() {
            for entry in std::fs::read_dir(subfolder).into_iter().flatten().flatten() {
                let path = entry.path();
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    pending.push(path);
                } else if let Some(name) = path.strip_prefix(folder).ok().and_then(shader_name) {
                    let bytes = std::fs::read(path).ok()?;
                    shaders.0.insert(name, crate::content::files::TextFile::decode(&bytes).text);
                }
            }
        }
        Some(shaders)
    }

    /// Returns a module's text, concatenated with that of every file that it includes.
    pub fn source(&self, module: &str) -> String {
        self.included_files(module).into_iter().map(|name| self.text(name)).collect()
    }

    /// Returns the module's own file, and every file that it includes directly or indirectly.
    pub(super) fn included_files<'a>(&'a self, module: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![module]);
        while let Some(name) = pending.pop() {
            if found.insert(name) {
                pending.extend(includes(self.text(name)));
            }
        }
        found
    }

    pub(super) fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

pub(super) fn includes(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.strip_prefix("// include:")).flat_map(str::split_whitespace)
}

fn shader_name(path: &Path) -> Option<String> {
    let name = path.to_str()?.strip_suffix(".wgsl")?.replace('\\', "/");
    // Editors keep hidden copies beside a file, so hidden files are skipped.
    (!path.file_name()?.to_str()?.starts_with('.')).then_some(name)
}

/// Returns the size in bytes of a struct in a built-in module.
#[cfg(test)]
pub fn struct_size(module: &str, name: &str) -> usize {
    let module = ShaderSources::built_in().parse(module).unwrap();
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    found.inner.size(module.to_ctx()) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::resources::{lights, materials, view};

    #[test]
    fn every_module_is_valid() {
        assert_eq!(ShaderSources::built_in().validate(), Ok(()));
    }

    #[test]
    fn uniforms_are_the_same_size_in_both_languages() {
        let size = |name| struct_size("passes/surfaces", name);
        assert_eq!(size("View"), size_of::<view::ViewUniform>());
        assert_eq!(size("Material"), size_of::<materials::MaterialUniform>());
        assert_eq!(size("Light"), size_of::<lights::GpuLight>());
    }
}
