//! Finds the mistakes in edited shaders, each with its file and line.

use std::collections::BTreeSet;
use std::ops::Range;

use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{self, Span};

use super::shaders::{ShaderSources, includes};
use crate::content::Problem;

impl ShaderSources {
    /// The files that no other file includes.
    pub fn modules(&self) -> impl Iterator<Item = &str> {
        let included: BTreeSet<_> = self.0.values().flat_map(|text| includes(text)).collect();
        self.0.keys().map(String::as_str).filter(move |name| !included.contains(name))
    }

    /// Checks that every module is valid on any GPU.
    pub fn validate(&self) -> Result<(), Box<Problem>> {
        self.modules().try_for_each(|module| self.parse(module).map(drop))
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

    /// Maps `span`, which is in the module's concatenated source, back to a file and a line.
    fn problem(&self, module: &str, span: Option<Span>, message: &str) -> Problem {
        let in_file = |name| Problem::error(&format!("shaders/{name}.wgsl"), message);
        let Some(Range { mut start, end }) = span.and_then(Span::to_range) else {
            return in_file(module);
        };
        let length = end.saturating_sub(start);
        for name in self.included_files(module) {
            let text = self.text(name);
            match start.checked_sub(text.len()) {
                Some(remaining) => start = remaining,
                None => return in_file(name).at(text, start..start + length),
            }
        }
        in_file(module)
    }
}
