//! Finds the starts, goals and pickups that cannot be reached, and says why. It builds navmeshes,
//! so only `check` and the debugger run it.

mod ladders;
mod obstacle;
mod patrols;
mod region;
mod survey;
mod targets;

use glam::Vec3;

use crate::content::data::SourceMap;
use crate::content::{Content, Level, Problem};
#[cfg(feature = "client")]
pub use region::Region;
use targets::Subject;

/// Something in a level that cannot be reached.
#[cfg_attr(not(feature = "client"), expect(dead_code, reason = "only the debugger draws places"))]
pub struct Finding {
    subject: Subject,
    /// What it is, such as "the pickup `key` of step 2".
    pub name: String,
    pub position: Vec3,
    /// Where the body is stopped on its way there.
    pub stopped_at: Vec3,
    pub reason: String,
    remedy: String,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { name, reason, remedy, .. } = self;
        let verdict = match self.subject {
            Subject::Player => "leads nowhere",
            _ => "cannot be reached",
        };
        write!(formatter, "{name} {verdict}: {reason}; {remedy}")
    }
}

/// Everything in a level that cannot be reached. It stops early once `is_wanted` is false.
pub fn survey(content: &Content, level: &Level, is_wanted: &dyn Fn() -> bool) -> Vec<Finding> {
    let mut findings = survey::survey(content, level, is_wanted);
    findings.extend(patrols::survey(content, level, is_wanted));
    findings
}

pub fn unreachable_places(content: &Content, sources: &SourceMap) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (id, level) in content.levels.iter() {
        let name = content.name(id);
        let Some(document) = sources.outline.document(&format!("levels/{name}")) else { continue };
        problems.extend(ladders::useless_ladders(content, level, sources));
        for finding in survey(content, level, &|| true) {
            let span = finding.subject.locate(document, level.step_count);
            let mut problem = sources.warning(span, finding.to_string());
            if problem.file != format!("data/levels/{name}.toml") {
                problem.users.push(format!("level `{name}`"));
            }
            problems.push(problem);
        }
    }
    problems
}

/// A length as it would be typed, to the nearest centimetre.
fn number(value: f32) -> f32 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// A point as it would be typed, to the nearest tenth of a metre.
fn coordinates(point: Vec3) -> String {
    let Vec3 { x, y, z } = (point * 10.0).round() / 10.0 + 0.0;
    format!("[{x}, {y}, {z}]")
}
