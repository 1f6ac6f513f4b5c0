//! Bodies of several plans, in metres, standing along +Y and facing +Z, with left along +X.

use glam::{Quat, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Species {
    Person,
    Dog,
    Raptor,
    Spider,
    Bird,
    Dragon,
    Fish,
    Slime,
    Snake,
    /// A person made of six rigid blocks.
    Doll,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Idle,
    Travel,
    Attack,
    Flinch,
    Death,
}

#[derive(Clone)]
pub struct Bone {
    /// What it is, which a naming scheme turns into a name.
    pub part: String,
    /// 1 on the left, -1 on the right, and otherwise 0.
    pub side: f32,
    /// The bone that it moves with.
    pub follows: Option<usize>,
    /// Its parent in the file, which differs for an IK target.
    pub parent: Option<usize>,
    pub position: Vec3,
    pub tip: Vec3,
    /// Half the thickness of its mesh. It has none if this is 0.
    pub radius: f32,
    /// Added to its name.
    pub suffix: &'static str,
}

pub struct Body {
    pub species: Species,
    pub bones: Vec<Bone>,
}

pub const PERSON_PARTS: &str =
    "hips spine chest neck head collar arm forearm hand thigh shin foot toe";
const ROOT: usize = 0;
pub const HIPS: usize = 1;

impl Body {
    /// `stretch` varies the proportions.
    pub fn new(species: Species, stretch: Vec3) -> Self {
        let mut body = Self { species, bones: Vec::new() };
        body.chain(None, "root", 0.0, 0.0, &[[0.0; 3]; 2]);
        match species {
            Species::Person => body.person(),
            Species::Dog | Species::Dragon | Species::Raptor | Species::Bird => body.beast(),
            Species::Spider => {
                body.chain(
                    Some(ROOT),
                    "hips head",
                    0.0,
                    0.18,
                    &[[0.0, 0.5, -0.5], [0.0, 0.5, 0.35], [0.0, 0.55, 0.65]],
                );
                for (pair, z) in [0.3, 0.1, -0.1, -0.3].into_iter().enumerate() {
                    let parts = format!("thigh{pair} shin{pair} foot{pair}");
                    let points = [
                        [0.2, 0.5, z],
                        [0.55, 0.8, 2.0 * z],
                        [0.85, 0.4, 2.7 * z],
                        [0.95, 0.02, 3.0 * z],
                    ];
                    body.pair(HIPS, &parts, 0.03, &points);
                }
            }
            Species::Fish => {
                body.chain(
                    Some(ROOT),
                    "hips head",
                    0.0,
                    0.2,
                    &[[0.0, 0.0, -0.2], [0.0, 0.0, 0.4], [0.0, 0.0, 0.8]],
                );
                body.chain(
                    Some(HIPS),
                    "tail tail2",
                    0.0,
                    0.08,
                    &[[0.0, 0.0, -0.25], [0.0, 0.0, -0.6], [0.0, 0.0, -1.0]],
                );
                body.pair(HIPS, "fin", 0.03, &[[0.2, -0.1, 0.3], [0.45, -0.3, 0.1]]);
            }
            Species::Slime => {
                body.chain(
                    Some(ROOT),
                    "hips head",
                    0.0,
                    0.5,
                    &[[0.0; 3], [0.0, 0.2, 0.0], [0.0, 0.9, 0.0]],
                );
            }
            Species::Snake => {
                let front = [
                    [0.0, 0.08, -0.2],
                    [0.0, 0.08, 0.2],
                    [0.0, 0.1, 0.5],
                    [0.0, 0.45, 0.6],
                    [0.0, 0.45, 0.9],
                ];
                body.chain(Some(ROOT), "hips spine neck head", 0.0, 0.08, &front);
                let back =
                    [[0.0, 0.05, -0.25], [0.2, 0.05, -0.6], [-0.1, 0.05, -1.0], [0.1, 0.05, -1.4]];
                body.chain(Some(HIPS), "tail tail2 tail3", 0.0, 0.05, &back);
            }
            Species::Doll => {
                body.chain(
                    Some(ROOT),
                    "hips head",
                    0.0,
                    0.22,
                    &[[0.0, 0.6, 0.0], [0.0, 1.2, 0.0], [0.0, 1.7, 0.0]],
                );
                body.pair(HIPS, "arm", 0.08, &[[0.32, 1.15, 0.0], [0.4, 0.55, 0.0]]);
                body.pair(ROOT, "thigh", 0.09, &[[0.12, 0.6, 0.0], [0.12, 0.0, 0.0]]);
            }
        }
        for bone in &mut body.bones {
            (bone.position, bone.tip) = (bone.position * stretch, bone.tip * stretch);
        }
        body
    }

    fn person(&mut self) {
        let spine = [0.98, 1.1, 1.3, 1.5, 1.58, 1.8].map(|y| [0.0, y, 0.0]);
        self.chain(Some(ROOT), "hips spine chest neck head", 0.0, 0.11, &spine);
        let arm = [0.05, 0.2, 0.48, 0.75, 0.87].map(|x| [x, 1.45, 0.0]);
        self.pair(HIPS + 2, "collar arm forearm hand", 0.045, &arm);
        let leg = [
            [0.1, 0.93, 0.0],
            [0.1, 0.52, 0.01],
            [0.1, 0.09, 0.0],
            [0.1, 0.05, 0.13],
            [0.1, 0.05, 0.2],
        ];
        self.pair(HIPS, "thigh shin foot toe", 0.05, &leg);
    }

    fn beast(&mut self) {
        let trunk = [
            [0.0, 0.75, -0.35],
            [0.0, 0.75, 0.0],
            [0.0, 0.75, 0.25],
            [0.0, 0.8, 0.5],
            [0.0, 0.95, 0.7],
            [0.0, 0.92, 1.0],
        ];
        self.chain(Some(ROOT), "hips spine chest neck head", 0.0, 0.13, &trunk);
        let tail = [[0.0, 0.75, -0.42], [0.0, 0.68, -0.7], [0.0, 0.6, -0.95], [0.0, 0.55, -1.15]];
        self.chain(Some(HIPS), "tail tail2 tail3", 0.0, 0.04, &tail);
        let leg = |z: f32| {
            [
                [0.14, 0.7, z],
                [0.14, 0.4, z + 0.05],
                [0.14, 0.1, z],
                [0.14, 0.04, z + 0.07],
                [0.14, 0.04, z + 0.14],
            ]
        };
        self.pair(HIPS, "thigh shin foot toe", 0.04, &leg(-0.3));
        match self.species {
            Species::Dog | Species::Dragon => {
                self.pair(HIPS + 2, "arm forearm hand paw", 0.04, &leg(0.38))
            }
            Species::Raptor => {
                let arm =
                    [[0.16, 0.75, 0.38], [0.18, 0.6, 0.4], [0.18, 0.55, 0.52], [0.18, 0.5, 0.6]];
                self.pair(HIPS + 2, "arm forearm hand", 0.03, &arm);
            }
            _ => {}
        }
        if matches!(self.species, Species::Bird | Species::Dragon) {
            let wing = [0.15, 0.6, 1.1, 1.5].map(|x| [x, 0.88, 0.28]);
            self.pair(HIPS + 2, "wing wing2 wing3", 0.07, &wing);
        }
    }

    fn chain(
        &mut self,
        mut parent: Option<usize>,
        parts: &str,
        side: f32,
        radius: f32,
        points: &[[f32; 3]],
    ) {
        let mirror = Vec3::new(if side < 0.0 { -1.0 } else { 1.0 }, 1.0, 1.0);
        for (part, ends) in parts.split(' ').zip(points.windows(2)) {
            let [position, tip] = [ends[0], ends[1]].map(|point| Vec3::from(point) * mirror);
            let part = part.into();
            self.bones.push(Bone {
                part,
                side,
                follows: parent,
                parent,
                position,
                tip,
                radius,
                suffix: "",
            });
            parent = Some(self.bones.len() - 1);
        }
    }

    fn pair(&mut self, parent: usize, parts: &str, radius: f32, points: &[[f32; 3]]) {
        for side in [1.0, -1.0] {
            self.chain(Some(parent), parts, side, radius, points);
        }
    }

    fn all(&self, parts: &str) -> Vec<(usize, Bone)> {
        let is_listed = |(_, bone): &(usize, Bone)| {
            bone.suffix.is_empty() && parts.split(' ').any(|part| part == bone.part)
        };
        self.bones.iter().cloned().enumerate().filter(is_listed).collect()
    }

    /// Adds skinned joints beside the limbs, as constraints would drive, and bare IK controls.
    pub fn add_helpers(&mut self) {
        for (index, bone) in self.all("arm forearm hand thigh shin") {
            let (follows, middle) = (Some(index), bone.position.midpoint(bone.tip));
            self.bones.push(Bone { follows, suffix: ".aim", tip: middle, ..bone.clone() });
            self.bones.push(Bone {
                follows,
                parent: follows,
                suffix: "_twist_01",
                position: middle,
                ..bone
            });
        }
        for (index, bone) in self.all("hand foot") {
            let control = Bone {
                follows: Some(index),
                parent: Some(ROOT),
                radius: 0.0,
                suffix: "_ik",
                ..bone
            };
            let position = control.position + Vec3::new(0.0, 0.4, 2.5);
            self.bones.extend([control.clone(), Bone { position, suffix: "_pole", ..control }]);
        }
    }

    /// Parents the feet to the root, and leaves a marker where each shin ends.
    pub fn detach_feet(&mut self) {
        let feet = if self.species == Species::Dog { "foot hand" } else { "foot" };
        for (index, foot) in self.all(feet) {
            let part = self.bones[foot.parent.unwrap()].part.clone();
            self.bones.push(Bone { part, radius: 0.0, suffix: "_end", ..foot });
            self.bones[index].parent = Some(ROOT);
        }
    }

    /// How a bone turns about its position, and how it moves, at a fraction of a clip.
    pub fn motion(&self, index: usize, action: Action, time: f32) -> (Quat, Vec3) {
        let Bone { part, side, suffix, position, .. } = &self.bones[index];
        let wave = glam::Vec2::from_angle(time * std::f32::consts::TAU);
        let part = part.trim_end_matches(char::is_numeric);
        let is_leg = part == "thigh"
            || part == "arm" && matches!(self.species, Species::Dog | Species::Dragon);
        let still = (Quat::IDENTITY, Vec3::ZERO);
        match action {
            _ if !suffix.is_empty() => still,
            Action::Idle | Action::Travel if part == "wing" => {
                (Quat::from_rotation_z(0.25 * side * wave.y), Vec3::ZERO)
            }
            Action::Idle if part == "head" => {
                (Quat::from_rotation_x(0.05 * wave.y), Vec3::Y * 0.02 * wave.y)
            }
            Action::Travel if is_leg => {
                // The foot swings back along the ground, and comes forward in the air.
                let wave = wave * side * if position.z > 0.2 { -1.0 } else { 1.0 };
                (Quat::from_rotation_x(0.4 * wave.y), Vec3::Y * 0.06 * (wave.x.abs() - wave.x))
            }
            Action::Travel if part == "tail" => (Quat::from_rotation_y(0.2 * wave.y), Vec3::ZERO),
            Action::Attack => {
                let thrust = match time {
                    ..0.35 => -0.3 * time / 0.35,
                    ..0.5 => -0.3 + 1.3 * (time - 0.35) / 0.15,
                    _ => 2.0 * (1.0 - time),
                };
                match part {
                    "hips" => (Quat::IDENTITY, Vec3::Z * 0.35 * thrust),
                    "neck" => (Quat::from_rotation_x(0.3 * thrust), Vec3::ZERO),
                    "arm" if self.species == Species::Doll => {
                        (Quat::from_rotation_x(-1.5 * thrust), Vec3::ZERO)
                    }
                    _ => still,
                }
            }
            Action::Flinch if part == "hips" => (Quat::IDENTITY, Vec3::Z * 0.05 * (wave.x - 1.0)),
            Action::Death if part == "root" => {
                (Quat::from_rotation_z(1.5 * time), Vec3::Y * 0.15 * time)
            }
            _ => still,
        }
    }
}
