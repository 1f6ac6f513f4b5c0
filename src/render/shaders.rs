//! The WGSL of `shaders/`, which is built into the program.
//!
//! A line `// include: a b` joins those files to a module, each once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use include_dir::{Dir, include_dir};
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{self, Span};

use crate::content::Problem;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

/// Each file's text, by its path with no extension.
#[derive(Clone, PartialEq)]
pub struct Shaders(BTreeMap<String, String>);

impl Shaders {
    pub fn built_in() -> Self {
        let (mut files, mut folders) = (BTreeMap::new(), vec![&BUILT_IN]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let read = |file: &include_dir::File| {
                Some((name_of(file.path())?, file.contents_utf8()?.to_owned()))
            };
            files.extend(folder.files().filter_map(read));
        }
        Self(files)
    }

    pub fn set(&mut self, name: &str, text: &str) {
        self.0.insert(name.into(), text.into());
    }

    pub fn source(&self, module: &str) -> String {
        self.files_of(module).into_iter().map(|name| self.text(name)).collect()
    }

    /// Every file that no other includes must be a module that is valid on any GPU.
    pub fn check(&self) -> Result<(), Box<Problem>> {
        let included: BTreeSet<_> = self.0.values().flat_map(|text| includes(text)).collect();
        let mut modules = self.0.keys().filter(|name| !included.contains(name.as_str()));
        modules.try_for_each(|module| self.parse(module).map(drop))
    }

    pub fn parse(&self, module: &str) -> Result<naga::Module, Box<Problem>> {
        let source = self.source(module);
        let parsed = naga::front::wgsl::parse_str(&source).map_err(|error| {
            self.problem(module, error.labels().next().map(|(span, _)| span), error.message())
        })?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        validator.validate(&parsed).map_err(|error| {
            let first: &dyn std::error::Error = error.as_inner();
            let causes = std::iter::successors(Some(first), |cause| cause.source());
            let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            self.problem(module, error.spans().last().map(|(span, _)| *span), &message)
        })?;
        Ok(parsed)
    }

    /// `span` is in the module's joined source.
    fn problem(&self, module: &str, span: Option<Span>, message: &str) -> Problem {
        let in_file = |name| Problem::error(&format!("shaders/{name}.wgsl"), message);
        let Some(Range { mut start, end }) = span.and_then(Span::to_range) else {
            return in_file(module);
        };
        let length = end.saturating_sub(start);
        for name in self.files_of(module) {
            let text = self.text(name);
            match start.checked_sub(text.len()) {
                Some(beyond) => start = beyond,
                None => return in_file(name).at(text, start..start + length),
            }
        }
        in_file(module)
    }

    fn files_of<'a>(&'a self, module: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![module]);
        while let Some(name) = waiting.pop() {
            if found.insert(name) {
                waiting.extend(includes(self.text(name)));
            }
        }
        found
    }

    fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

fn includes(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.strip_prefix("// include:")).flat_map(str::split_whitespace)
}

pub fn name_of(path: &Path) -> Option<String> {
    let name = path.to_str()?.strip_suffix(".wgsl")?.replace('\\', "/");
    // Editors keep hidden copies beside a file.
    (!path.file_name()?.to_str()?.starts_with('.')).then_some(name)
}

/// The bytes that a struct of a built-in module takes.
#[cfg(test)]
pub fn size_in(module: &str, name: &str) -> usize {
    let module = Shaders::built_in().parse(module).unwrap();
    let (_, found) =
        module.types.iter().find(|(_, own)| own.name.as_deref() == Some(name)).unwrap();
    found.inner.size(module.to_ctx()) as usize
}

#[cfg(test)]
mod tests {
    use super::super::{lights, materials, view};
    use super::*;

    #[test]
    fn every_module_is_valid() {
        assert_eq!(Shaders::built_in().check(), Ok(()));
    }

    #[test]
    fn uniforms_are_the_same_size_in_both_languages() {
        assert_eq!(size_in("surface", "View"), size_of::<view::Uniform>());
        assert_eq!(size_in("surface", "Material"), size_of::<materials::Uniform>());
        assert_eq!(size_in("surface", "Light"), size_of::<lights::Light>());
    }
}
