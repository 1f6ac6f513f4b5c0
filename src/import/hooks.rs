//! `[hooks]`: frames placed on the body at rest, and written along their joints' axes.

use glam::{Quat, Vec3};

use super::sheet::{Sheet, rotation, text, vector};
use super::{Body, Kit, props};
use crate::math::{Bounds, facing, rigid};

/// What the left and right hands hold by, where the game's clips do not say.
pub const GRIPS: [&str; 2] = ["grip_l", "grip_r"];

pub struct Hooks<'a> {
    body: &'a Body<'a>,
    /// Each one's name and table.
    rows: Vec<(String, String)>,
    /// Where each hand holds a hilt, which runs along +Z.
    pub grips: Option<[(usize, Vec3, Quat); 2]>,
}

impl<'a> Hooks<'a> {
    /// Gives a humanoid its grips, and the joint names that the game's weapons and effects use.
    pub fn new(body: &'a Body<'a>, kit: &Kit) -> Self {
        let mut hooks = Self { body, rows: Vec::new(), grips: None };
        let Some(parts) = &body.humanoid else { return hooks };
        let mut grips = [0, 1].map(|side| {
            let [_, elbow, hand] = parts.arms[side];
            let along = (body.at(hand) - body.at(elbow)).normalize_or(Vec3::NEG_Y);
            (hand, palm(body, side), Quat::from_rotation_arc(Vec3::NEG_Y, along))
        });
        if let Some((base, retarget)) =
            kit.base.as_ref().and_then(|base| Some((base, base.retarget(body)?)))
        {
            let (skeleton, source) = (&base.clips.skeleton, retarget.source());
            let hands = source.arms.map(|[.., hand]| hand);
            let held = [0, 1].map(|side| props::slot(&base.clips, source, side));
            let ends = [hands, source.legs.map(|[.., foot]| foot), [source.chest(), source.head()]];
            for joint in held.into_iter().flatten().chain(ends.concat()) {
                let Some((own, turn)) = retarget.counterpart(joint) else { continue };
                let (mut at, turn) = (body.at(own), body.rotation * turn);
                if let Some(side) = held.iter().position(|slot| *slot == Some(joint)) {
                    (at, grips[side].2) = (grips[side].1, turn);
                }
                hooks.supply(&skeleton.names()[joint], own, at, turn);
            }
            for joint in skeleton.ancestors(source.hips()) {
                let name = &skeleton.names()[joint];
                hooks.rows.extend(hooks.lacks(name).then(|| (name.clone(), "{}".into())));
            }
        }
        for (name, (joint, at, turn)) in GRIPS.into_iter().zip(grips) {
            hooks.supply(name, joint, at, turn);
        }
        Self { grips: Some(grips), ..hooks }
    }

    fn lacks(&self, name: &str) -> bool {
        !name.is_empty()
            && self.body.skeleton().find(name).is_none()
            && self.rows.iter().all(|(own, _)| own != name)
    }

    fn supply(&mut self, name: &str, joint: usize, at: Vec3, turn: Quat) {
        if self.lacks(name) {
            self.place(name, joint, at, Some(turn));
        }
    }

    /// A hook whose +Z runs along `direction`, which is ahead if it has no joint.
    pub fn aim(&mut self, name: &str, joint: Option<usize>, at: Vec3, direction: Vec3) {
        match joint {
            Some(joint) => self.place(name, joint, at, Some(facing(direction))),
            None => self.rows.push((name.into(), format!("{{ offset = {} }}", vector(at)))),
        }
    }

    /// `at` and `turn` are in the character's space. The first hook of a name stands.
    pub fn place(&mut self, name: &str, joint: usize, at: Vec3, turn: Option<Quat>) {
        let to_joint = rigid(&self.body.rest[joint]).inverse();
        let offset = vector(to_joint.transform_point3(at));
        let turn = turn.map(|turn| rotation(Quat::from_affine3a(&to_joint) * turn));
        let mut keys = format!("joint = {}", text(&self.body.name(joint)));
        for (key, value) in [("offset", Some(offset)), ("rotation", turn)] {
            let value = value.filter(|value| *value != vector(Vec3::ZERO));
            keys.extend(value.map(|value| format!(", {key} = {value}")));
        }
        if self.rows.iter().all(|(own, _)| own != name) {
            self.rows.push((name.into(), format!("{{ {keys} }}")));
        }
    }

    pub fn write(&self, sheet: &mut Sheet) {
        sheet.comment(
            "Where weapons, effects and volumes attach. A blade runs along its hook's +Z.",
        );
        sheet.table("hooks");
        for (name, table) in &self.rows {
            sheet.key(&toml_edit::Key::new(name).to_string(), table);
        }
    }
}

/// The middle of a closed hand.
fn palm(body: &Body, side: usize) -> Vec3 {
    let Some(parts) = &body.humanoid else { return Vec3::ZERO };
    if let Some(slot) = props::slot(body.model, parts, side) {
        return body.at(slot);
    }
    let [_, elbow, hand] = parts.arms[side];
    let (wrist, forearm) = (body.at(hand), body.at(hand) - body.at(elbow));
    let flesh =
        Bounds::around(body.flesh_from(elbow).filter(|at| (*at - wrist).dot(forearm) > 0.0));
    if flesh.is_empty() { wrist + forearm * 0.25 } else { flesh.centre() }
}
