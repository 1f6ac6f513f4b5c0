//! Reads a model, and chooses the nodes of it to import.

use std::path::{Path, PathBuf};

use glam::Vec3;

use super::glb::EditableGlb;
use super::surface::Surface;
use crate::anim::retarget::{Humanoid, NameWords};
use crate::content::{Files, Model, unknown_name};
use crate::import::{GltfFile, ImportReport, max_by};
use crate::math::Bounds;

/// What comes with a weapon, but is not held with it.
const ACCESSORY_TERMS: &str = "scabbard sheath sheathe saya holster collision collider ucx";
/// Separate objects are looked for among at most this many meshes.
const MAX_GROUPED_PARTS: usize = 200;
/// An animated weapon has fewer joints than this, and a creature more.
const MIN_CREATURE_JOINTS: usize = 10;
/// How many nodes a report names.
const MAX_NAMED: usize = 8;

pub struct SourceModel {
    pub model: Model,
    glb: EditableGlb,
    /// For each joint, whether its mesh is imported.
    is_shown: Vec<bool>,
    /// The node that was chosen, if the file holds more than one thing.
    pub node: Option<String>,
    pub files_read: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub licence: Vec<String>,
}

impl SourceModel {
    pub fn read(file: &Path, allowed_folders: &[PathBuf]) -> Result<Self, String> {
        // The model is edited before it is added, so it is not compared with the game's own.
        let read = GltfFile::read(file, "source", &Files::Demo, allowed_folders)?;
        let bytes = read.file.map(|file| file.bytes).unwrap_or_default();
        let glb =
            EditableGlb::parse(&bytes).map_err(|error| format!("`{}`: {error}", file.display()))?;
        let mut warnings = read.warnings;
        let of_model = read.model.warnings.iter();
        warnings.extend(of_model.map(|warning| format!("`{}`: {warning}", file.display())));
        let is_shown = vec![true; read.model.skeleton.len()];
        Ok(Self {
            model: read.model,
            glb,
            is_shown,
            node: None,
            files_read: read.files_read,
            warnings,
            licence: read.notes.licence,
        })
    }

    /// Whether it has the skeleton of a person or a creature.
    pub fn is_character(&self) -> bool {
        let skeleton = &self.model.skeleton;
        (self.is_rigged() && skeleton.len() >= MIN_CREATURE_JOINTS)
            || Humanoid::find(skeleton).is_some()
    }

    pub fn is_rigged(&self) -> bool {
        !self.model.skins.is_empty() || !self.model.clips.is_empty()
    }

    pub fn surface(&self) -> Result<Surface, String> {
        Surface::of(&self.model, &self.is_shown)
    }

    /// The bounds of what is imported, at rest.
    pub fn bounds(&self) -> Result<Bounds, String> {
        if Surface::is_too_large(&self.model, &self.is_shown) {
            let parts = self.model.parts.iter().filter(|part| self.is_shown[part.joint]);
            let boxes = parts.map(|part| part.loose_bounds(self.model.skeleton.rest_matrices()));
            return Ok(boxes.fold(Bounds::EMPTY, Bounds::union));
        }
        let surface = self.surface()?;
        Ok(Bounds::from_points(surface.corners().map(|corner| surface.in_file(corner))))
    }

    /// The file, without whatever was not chosen.
    pub fn into_glb(self) -> Result<EditableGlb, String> {
        match self.is_shown.contains(&false) {
            true => self.glb.keep_only(&self.model, &self.is_shown),
            false => Ok(self.glb),
        }
    }

    /// Chooses one node and its children.
    pub fn choose_node(&mut self, name: &str) -> Result<(), String> {
        let skeleton = &self.model.skeleton;
        let meshes = self.model.parts.iter().map(|part| &skeleton.names()[part.joint]);
        let joint = skeleton.find(name).ok_or_else(|| unknown_name("node", name, meshes))?;
        self.is_shown.fill(false);
        self.is_shown[skeleton.subtree(joint)].fill(true);
        self.node = Some(skeleton.names()[joint].clone());
        Ok(())
    }

    /// Chooses one item from a character, or from several that lie side by side. `is_wanted` knows
    /// the names of such items, and `noun` is what to call one.
    pub fn choose_item(
        &mut self,
        noun: &str,
        is_wanted: impl Fn(&NameWords) -> bool,
        report: &mut ImportReport,
    ) -> Result<(), String> {
        let skeleton = self.model.skeleton.clone();
        let words = |joint: usize| NameWords::of(&skeleton.names()[joint]);
        let mut joints: Vec<usize> = self.model.parts.iter().map(|part| part.joint).collect();
        joints.dedup();
        let is_accessory = |joint: &usize| words(*joint).has(ACCESSORY_TERMS);
        if !joints.iter().all(is_accessory) {
            let accessories: Vec<usize> = joints.extract_if(.., |it| is_accessory(it)).collect();
            accessories.iter().for_each(|&joint| self.is_shown[joint] = false);
            if !accessories.is_empty() {
                report.note_guess(format!("it leaves out {}", self.quoted_names(&accessories)));
            }
        }
        let is_character = Humanoid::find(&skeleton).is_some();
        let mut items = match is_character {
            true => joints.iter().map(|&joint| skeleton.subtree(joint).collect()).collect(),
            false => self.separate_objects(),
        };
        let is_named = |item: &Vec<usize>| item.first().is_some_and(|&it| is_wanted(&words(it)));
        if is_character || items.iter().any(is_named) {
            items.retain(is_named);
        } else if items.len() < 2 {
            return Ok(());
        }
        let is_main = |item: &&Vec<usize>| !words(item[0]).has("offhand");
        let Some(chosen) = items.iter().find(is_main).or(items.first()) else {
            let choices = self.quoted_names(&joints);
            return Err(format!(
                "it is a character, and none of its meshes is named like a {noun}; choose one of {choices} with --node"
            ));
        };
        self.is_shown.fill(false);
        chosen.iter().for_each(|&joint| self.is_shown[joint] = true);
        let name = self.node.insert(skeleton.names()[chosen[0]].clone()).clone();
        let others: Vec<usize> =
            items.iter().map(|it| it[0]).filter(|it| *it != chosen[0]).collect();
        report.note_guess(match self.quoted_names(&others) {
            _ if others.is_empty() => format!("the {noun} is the node `{name}`"),
            others => format!("the {noun} is the node `{name}`; --node can choose {others}"),
        });
        Ok(())
    }

    /// The joints of each group of meshes that touch, if there are several large groups.
    fn separate_objects(&self) -> Vec<Vec<usize>> {
        let parts = self.model.parts.iter().filter(|part| self.is_shown[part.joint]);
        if parts.clone().count() > MAX_GROUPED_PARTS {
            return Vec::new();
        }
        let mut groups: Vec<(Bounds, Vec<usize>)> = Vec::new();
        for part in parts {
            let bounds = part.loose_bounds(self.model.skeleton.rest_matrices());
            let near = bounds.expanded(Vec3::splat(0.02 * bounds.size().length()));
            let mut merged = (bounds, vec![part.joint]);
            for (other, joints) in groups.extract_if(.., |(other, _)| other.intersects(&near)) {
                merged = (merged.0.union(other), [joints, merged.1].concat());
            }
            groups.push(merged);
        }
        let size = |(bounds, _): &(Bounds, Vec<usize>)| bounds.size().length();
        let largest = max_by(groups.iter().map(size), |size| *size).unwrap_or_default();
        groups.retain(|group| size(group) > 0.35 * largest);
        let is_one_object = groups.len() < 2;
        groups.into_iter().filter(|_| !is_one_object).map(|(_, joints)| joints).collect()
    }

    fn quoted_names(&self, joints: &[usize]) -> String {
        let names = joints.iter().take(MAX_NAMED).map(|&it| &self.model.skeleton.names()[it]);
        let names = names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        match joints.len().saturating_sub(MAX_NAMED) {
            0 => names,
            more => format!("{names} and {more} more"),
        }
    }
}
