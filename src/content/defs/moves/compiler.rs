//! The context in which one moveset's moves are compiled.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::Move;
use super::aim::AimData;
use super::tracer::Tracer;
use crate::content::context::LoadContext;
use crate::content::damage::Rehit;
use crate::content::data::Name;
use crate::content::defs::rig::{Clips, Rig};
use crate::content::{Id, Skill, Table, unknown_name};

/// Everything that the moves of one character, holding one weapon, can refer to.
pub struct MoveCompiler<'a, 'b> {
    pub context: &'a mut LoadContext<'b>,
    pub skills: &'a Table<Arc<Skill>>,
    pub rig: &'a Rig,
    pub clips: &'a mut Clips,
    pub moves: BTreeSet<&'a str>,
    /// The moves that the character has with any weapon. A chain or a cancel skips those that the
    /// held weapon lacks.
    pub all_moves: &'a BTreeSet<&'a str>,
    pub groups: BTreeSet<&'a str>,
    pub main_tracer: Option<Tracer>,
    pub tracers: Vec<(&'a str, Tracer)>,
    pub rehit: Rehit,
    pub aim: AimData,
    pub fps: f32,
    pub scale: f32,
}

impl MoveCompiler<'_, '_> {
    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.context.loader.error(span, message);
    }

    /// Reports an error at whichever of the move's `keys` causes it.
    pub fn error_at_keys(&mut self, name: &Name, keys: &[&str], message: impl Into<String>) {
        self.error(self.context.loader.locate(name.span(), keys), message);
    }

    pub(super) fn tracer(&mut self, name: &Name) -> Option<Tracer> {
        let known: Vec<&str> = self.tracers.iter().map(|(name, _)| *name).collect();
        let index = self.context.loader.index_of("tracer", name, &known)?;
        Some(self.tracers[index].1.clone())
    }

    /// Skills are shared between characters, so this checks that this character has the moves and
    /// hooks that the skill needs.
    pub(super) fn skill(&mut self, name: &Name) -> Option<Arc<Skill>> {
        let id = self.context.loader.resolve_in_folder("skills", "skill", name)?;
        let skill = self.skills.get(id)?.clone();
        for section in &skill.sections {
            if let Some(action) = section.action {
                let action = self.context.loader.names.text(action);
                if !self.moves.contains(action) {
                    let unknown = unknown_name("move", action, &self.moves);
                    self.error(
                        name.span(),
                        format!("this skill has a section that plays {unknown}"),
                    );
                }
            }
            let composer = &section.composer;
            let anchor = if composer.reverse { &composer.fly_end } else { &composer.fly_start };
            if let Some(hook) =
                anchor.hook.as_ref().filter(|_| anchor.find(&self.rig.hierarchy).is_none())
            {
                let fix = "fix the name, or say which `hanger` it is on";
                let message = format!("this skill needs a hook `{hook}` on its caster; {fix}");
                self.context.loader.warn(name.span(), message);
            }
        }
        Some(skill)
    }

    pub(super) fn find_move(&mut self, name: &Name) -> Option<Id<Move>> {
        self.context.loader.resolve_in_set("move", name, &self.moves)
    }
}
