//! Writes `[hooks]`. Each hook is placed on the body at rest, and written relative to its joint.

use glam::{Quat, Vec3};

use super::defaults::{as_f32, items};
use super::{GameDefaults, MeasuredBody, held_items, max_by};
use crate::import::toml_writer::{TomlWriter, quoted, rotation, vector};
use crate::math::{Bounds, look_rotation, without_scale};

/// The names of the left and right grip hooks, for when the game's clips do not name them.
pub const GRIPS: [&str; 2] = ["grip_l", "grip_r"];
/// A hook within this many metres of a body's centre line is on it.
const CENTRE_TOLERANCE: f32 = 0.02;

/// Where a hand holds a hilt, in character space. The hilt runs along +Z.
#[derive(Clone, Copy)]
pub struct Grip {
    pub joint: usize,
    pub position: Vec3,
    pub orientation: Quat,
}

pub struct HookTable<'a> {
    body: &'a MeasuredBody<'a>,
    /// Each hook's name and its inline TOML table.
    rows: Vec<(String, String)>,
    /// The left and right grips of a humanoid.
    pub grips: Option<[Grip; 2]>,
}

impl<'a> HookTable<'a> {
    /// Gives a humanoid its grips, and hooks for the joint names that the game's weapons and
    /// effects use.
    pub fn new(body: &'a MeasuredBody<'a>, defaults: &GameDefaults) -> Self {
        let mut hooks = Self { body, rows: Vec::new(), grips: None };
        let Some(humanoid) = &body.humanoid else { return hooks };
        let mut grips = [0, 1].map(|side| {
            let [_, elbow, hand] = humanoid.arms[side];
            let along = (body.position(hand) - body.position(elbow)).normalize_or(Vec3::NEG_Y);
            let orientation = Quat::from_rotation_arc(Vec3::NEG_Y, along);
            Grip { joint: hand, position: palm(body, side), orientation }
        });
        if let Some((base, retarget)) =
            defaults.base.as_ref().and_then(|base| Some((base, base.retarget(body)?)))
        {
            let (skeleton, source) = (&base.clips.skeleton, retarget.source());
            let hands = source.arms.map(|[.., hand]| hand);
            let held = [0, 1].map(|side| held_items::hand_socket(&base.clips, source, side));
            let ends = [hands, source.legs.map(|[.., foot]| foot), [source.chest(), source.head()]];
            for joint in held.into_iter().flatten().chain(ends.concat()) {
                let Some((target_joint, orientation)) = retarget.counterpart(joint) else {
                    continue;
                };
                let (mut position, orientation) =
                    (body.position(target_joint), body.rotation * orientation);
                if let Some(side) = held.iter().position(|socket| *socket == Some(joint)) {
                    (position, grips[side].orientation) = (grips[side].position, orientation);
                }
                hooks.add_if_missing(&skeleton.names()[joint], target_joint, position, orientation);
            }
            for joint in skeleton.ancestors(source.hips()) {
                let name = &skeleton.names()[joint];
                hooks.rows.extend(hooks.is_name_free(name).then(|| (name.clone(), "{}".into())));
            }
        }
        for (name, Grip { joint, position, orientation }) in GRIPS.into_iter().zip(grips) {
            hooks.add_if_missing(name, joint, position, orientation);
        }
        Self { grips: Some(grips), ..hooks }
    }

    /// Puts each of the base character's other hooks, such as where it is held, on the nearest point
    /// of the same part of this body. One on the centre line stays on it. Call it last.
    pub fn add_inherited(&mut self, defaults: &GameDefaults) -> Option<()> {
        let (base, body) = (defaults.base.as_ref()?, self.body);
        let (skeleton, retarget) = (&base.clips.skeleton, base.retarget(body)?);
        let (source, bind) = (retarget.source(), skeleton.bind_matrices());
        let source_hips = Vec3::from(bind[source.hips()].translation);
        let centre = body.position(body.humanoid.as_ref()?.hips()).x;
        for (name, keys) in base.data.get("hooks")?.as_table()? {
            let joint = keys.get("joint").and_then(|joint| skeleton.find(joint.as_str()?));
            let Some(source_joint) = joint else { continue };
            let Some((joint, orientation)) = retarget.counterpart(source_joint) else { continue };
            let mut offset = items(keys.get("offset")).filter_map(as_f32);
            let offset = Vec3::from_array([(); 3].map(|()| offset.next().unwrap_or(0.0)));
            let wanted = body.position(joint) + body.rotation * orientation * offset;
            let surface = max_by(&body.joint_vertices[joint], |vertex| -vertex.distance(wanted));
            let mut position = surface.copied().unwrap_or(wanted);
            // A coarse mesh may have no vertex near its centre line.
            let original = without_scale(&bind[source_joint]).transform_point3(offset);
            if (source.upright * (original - source_hips)).x.abs() < CENTRE_TOLERANCE {
                position.x = centre;
            }
            self.add(name, joint, position, None);
        }
        Some(())
    }

    fn is_name_free(&self, name: &str) -> bool {
        !name.is_empty()
            && self.body.skeleton().find(name).is_none()
            && self.rows.iter().all(|(existing, _)| existing != name)
    }

    fn add_if_missing(&mut self, name: &str, joint: usize, position: Vec3, orientation: Quat) {
        if self.is_name_free(name) {
            self.add(name, joint, position, Some(orientation));
        }
    }

    /// Adds a hook whose +Z runs along `direction`. A hook without a joint always points forward.
    pub fn add_pointing(
        &mut self,
        name: &str,
        joint: Option<usize>,
        position: Vec3,
        direction: Vec3,
    ) {
        match joint {
            Some(joint) => self.add(name, joint, position, Some(look_rotation(direction))),
            None => self.rows.push((name.into(), format!("{{ offset = {} }}", vector(position)))),
        }
    }

    /// `position` and `orientation` are in character space. If a name is added twice, the first
    /// hook is kept.
    pub fn add(&mut self, name: &str, joint: usize, position: Vec3, orientation: Option<Quat>) {
        let to_joint = without_scale(&self.body.rest[joint]).inverse();
        let offset = vector(to_joint.transform_point3(position));
        let orientation =
            orientation.map(|orientation| rotation(Quat::from_affine3a(&to_joint) * orientation));
        let mut keys = format!("joint = {}", quoted(&self.body.joint_name(joint)));
        for (key, value) in [("offset", Some(offset)), ("rotation", orientation)] {
            let value = value.filter(|value| *value != vector(Vec3::ZERO));
            keys.extend(value.map(|value| format!(", {key} = {value}")));
        }
        if self.rows.iter().all(|(existing, _)| existing != name) {
            self.rows.push((name.into(), format!("{{ {keys} }}")));
        }
    }

    pub fn write(&self, writer: &mut TomlWriter) {
        writer.comment(
            "Where weapons, effects and volumes attach. A blade runs along its hook's +Z.",
        );
        writer.table("hooks");
        for (name, table) in &self.rows {
            writer.key(&toml_edit::Key::new(name).to_string(), table);
        }
    }
}

/// The middle of a closed hand.
fn palm(body: &MeasuredBody, side: usize) -> Vec3 {
    let Some(humanoid) = &body.humanoid else { return Vec3::ZERO };
    if let Some(socket) = held_items::hand_socket(body.model, humanoid, side) {
        return body.position(socket);
    }
    let [_, elbow, hand] = humanoid.arms[side];
    let (wrist, forearm) = (body.position(hand), body.position(hand) - body.position(elbow));
    let hand_bounds = Bounds::from_points(
        body.subtree_vertices(elbow).filter(|position| (*position - wrist).dot(forearm) > 0.0),
    );
    if hand_bounds.is_empty() { wrist + forearm * 0.25 } else { hand_bounds.centre() }
}
