//! Writes a body as a glTF file, in the ways that different tools would.

use base64::Engine;
use glam::{Affine3A, Mat4, Quat, Vec3};
use serde_json::{Value, json};

use super::bodies::{Action, Body, Bone, HIPS, PERSON_PARTS, Species};

/// Names for [`PERSON_PARTS`]. `SIDE` is `Left` or `Right`, `%` is `L` or `R`, and `&` is `l` or `r`.
pub const PERSON_NAMINGS: [&str; 8] = [
    "mixamorig:Hips,mixamorig:Spine,mixamorig:Spine2,mixamorig:Neck,mixamorig:Head,mixamorig:SIDEShoulder,mixamorig:SIDEArm,mixamorig:SIDEForeArm,mixamorig:SIDEHand,mixamorig:SIDEUpLeg,mixamorig:SIDELeg,mixamorig:SIDEFoot,mixamorig:SIDEToeBase",
    "pelvis,spine_01,spine_03,neck_01,head,clavicle_&,upperarm_&,lowerarm_&,hand_&,thigh_&,calf_&,foot_&,ball_&",
    "DEF-spine,DEF-spine.001,DEF-spine.003,DEF-spine.004,DEF-spine.006,DEF-shoulder.%,DEF-upper_arm.%,DEF-forearm.%,DEF-hand.%,DEF-thigh.%,DEF-shin.%,DEF-foot.%,DEF-toe.%",
    "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head,Bip01 % Clavicle,Bip01 % UpperArm,Bip01 % Forearm,Bip01 % Hand,Bip01 % Thigh,Bip01 % Calf,Bip01 % Foot,Bip01 % Toe0",
    "J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_Neck,J_Bip_C_Head,J_Bip_%_Shoulder,J_Bip_%_UpperArm,J_Bip_%_LowerArm,J_Bip_%_Hand,J_Bip_%_UpperLeg,J_Bip_%_LowerLeg,J_Bip_%_Foot,J_Bip_%_ToeBase",
    "CC_Base_Hip,CC_Base_Waist,CC_Base_Spine02,CC_Base_NeckTwist01,CC_Base_Head,CC_Base_%_Clavicle,CC_Base_%_Upperarm,CC_Base_%_Forearm,CC_Base_%_Hand,CC_Base_%_Thigh,CC_Base_%_Calf,CC_Base_%_Foot,CC_Base_%_ToeBase",
    "Body,Abdomen,Torso,Neck,Head,Shoulder.%,UpperArm.%,LowerArm.%,Fist.%,UpperLeg.%,LowerLeg.%,Foot.%,Toe.%",
    "hip,abdomenLower,chestUpper,neckLower,head,&Collar,&ShldrBend,&ForearmBend,&Hand,&ThighBend,&Shin,&Foot,&Toe",
];
const KEYS: usize = 20;

pub struct Export {
    /// One of [`PERSON_NAMINGS`], or `None` to number the joints.
    pub naming: Option<&'static str>,
    /// From the body's space to the file's.
    pub rotation: Quat,
    pub units: f32,
    /// In radians. Each joint's axes are turned this much further than the one before.
    pub twist: f32,
    /// Whether the nodes are left in a frame of the walk, and not in the bind pose.
    pub is_posed: bool,
    /// Moves the nodes' rest pose, but not the clips.
    pub rest_offset: Vec3,
    pub has_mesh: bool,
    pub clips: Vec<(String, Action)>,
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn add(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let (view, offset) = (self.views.len(), self.bytes.len());
        self.views.push(json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() }));
        self.accessors.push(json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }));
        self.bytes.extend(bytes);
        view
    }

    fn floats<const N: usize>(&mut self, rows: impl IntoIterator<Item = [f32; N]>) -> usize {
        let bytes: Vec<u8> = rows.into_iter().flatten().flat_map(f32::to_le_bytes).collect();
        let shape = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.add(&bytes, 5126, &shape, bytes.len() / (4 * N))
    }
}

impl Export {
    /// Mixamo's names, in metres, with no clips.
    pub fn plain() -> Self {
        Self {
            naming: Some(PERSON_NAMINGS[0]),
            rotation: Quat::IDENTITY,
            units: 1.0,
            twist: 0.0,
            is_posed: false,
            rest_offset: Vec3::ZERO,
            has_mesh: true,
            clips: Vec::new(),
        }
    }

    pub fn name(&self, body: &Body, index: usize) -> String {
        let Bone { part, side, suffix, .. } = &body.bones[index];
        let Some(naming) = self.naming else { return format!("Bone.{index:03}") };
        let known = PERSON_PARTS.split(' ').zip(naming.split(',')).find(|(it, _)| it == part);
        let other = if *side == 0.0 { part.clone() } else { format!("{part}.%") };
        let [word, letter, small] =
            if *side > 0.0 { ["Left", "L", "l"] } else { ["Right", "R", "r"] };
        let name = known.map_or(other.as_str(), |(_, name)| name);
        format!("{}{suffix}", name.replace("SIDE", word).replace('%', letter).replace('&', small))
    }

    fn to_file(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.units),
            self.rotation,
            Vec3::ZERO,
        )
    }

    /// Each joint's transform in the file's space, in a frame of a clip or else in the bind pose.
    fn world(&self, body: &Body, frame: Option<(Action, f32)>) -> Vec<Affine3A> {
        let mut moved: Vec<Affine3A> = Vec::new();
        for (index, bone) in body.bones.iter().enumerate() {
            let (turn, shift) =
                frame.map(|(action, time)| body.motion(index, action, time)).unwrap_or_default();
            let own = Affine3A::from_rotation_translation(turn, bone.position + shift)
                * Affine3A::from_translation(-bone.position);
            moved.push(bone.follows.map_or(own, |above| moved[above] * own));
        }
        let joint = |(index, bone): (usize, &Bone)| {
            let axes = Quat::from_scaled_axis(Vec3::new(1.0, 2.0, 3.0) * self.twist * index as f32);
            self.to_file() * moved[index] * Affine3A::from_rotation_translation(axes, bone.position)
        };
        body.bones.iter().enumerate().map(joint).collect()
    }

    pub fn gltf(&self, body: &Body) -> String {
        let (mut buffer, bones) = (Buffer::default(), &body.bones);
        let local = |world: &[Affine3A], index: usize| {
            let parent = bones[index].parent.map_or(Affine3A::IDENTITY, |parent| world[parent]);
            (parent.inverse() * world[index]).to_scale_rotation_translation()
        };
        let bound = self.world(body, None);
        let mut rest = self.world(body, self.is_posed.then_some((Action::Travel, 0.25)));
        let offset = Affine3A::from_translation(self.to_file().transform_vector3(self.rest_offset));
        rest[HIPS..].iter_mut().for_each(|joint| *joint = offset * *joint);
        let node = |index: usize| {
            let (scale, rotation, translation) = local(&rest, index);
            // Helpers come first, to catch a search that takes the first match.
            let mut children: Vec<_> =
                (0..bones.len()).filter(|&it| bones[it].parent == Some(index)).collect();
            children.sort_by_key(|&child| bones[child].suffix.is_empty());
            json!({ "name": self.name(body, index), "children": children, "scale": scale, "rotation": rotation, "translation": translation })
        };
        let mut nodes: Vec<Value> = (0..bones.len()).map(node).collect();

        let (mut meshes, mut skins) = (Vec::new(), Vec::new());
        let boxes = || {
            let fleshed = bones.iter().enumerate().filter(|(_, bone)| bone.radius > 0.0);
            fleshed.map(|(index, bone)| {
                (index, cuboid(bone).map(|it| self.to_file().transform_point3(it)))
            })
        };
        if self.has_mesh && body.species == Species::Doll {
            for (index, corners) in boxes() {
                let positions = buffer.floats(
                    corners.map(|it| bound[index].inverse().transform_point3(it).to_array()),
                );
                nodes[index]["mesh"] = meshes.len().into();
                meshes.push(json!({ "primitives": [{ "attributes": { "POSITION": positions } }] }));
            }
        } else if self.has_mesh {
            let joints: Vec<u8> =
                boxes().flat_map(|(index, _)| [[index as u8, 0, 0, 0]; 36]).flatten().collect();
            let attributes = json!({
                "POSITION": buffer.floats(boxes().flat_map(|(_, corners)| corners).map(Into::<[f32; 3]>::into)),
                "JOINTS_0": buffer.add(&joints, 5121, "VEC4", joints.len() / 4),
                "WEIGHTS_0": buffer.floats(joints.chunks(4).map(|_| [1.0, 0.0, 0.0, 0.0])),
            });
            meshes.push(json!({ "primitives": [{ "attributes": attributes }] }));
            let inverses =
                buffer.floats(bound.iter().map(|it| Mat4::from(it.inverse()).to_cols_array()));
            skins.push(json!({ "joints": Vec::from_iter(0..bones.len()), "inverseBindMatrices": inverses }));
            nodes.push(json!({ "name": "Skin", "mesh": 0, "skin": 0 }));
        }

        let mut animations = Vec::new();
        for (name, action) in &self.clips {
            let seconds = if *action == Action::Travel { 0.6 } else { 1.0 };
            let fractions = || (0..=KEYS).map(|key| key as f32 / KEYS as f32);
            let frames: Vec<_> =
                fractions().map(|time| self.world(body, Some((*action, time)))).collect();
            let input = buffer.floats(fractions().map(|time| [time * seconds]));
            let (mut samplers, mut channels) = (Vec::new(), Vec::new());
            for index in 0..bones.len() {
                let keys = || frames.iter().map(|frame| local(frame, index));
                let rotations = buffer.floats(keys().map(|key| key.1.to_array()));
                let translations = buffer.floats(keys().map(|key| key.2.to_array()));
                for (path, output) in [("rotation", rotations), ("translation", translations)] {
                    channels.push(json!({ "sampler": samplers.len(), "target": { "node": index, "path": path } }));
                    samplers.push(json!({ "input": input, "output": output }));
                }
            }
            animations.push(json!({ "name": name, "samplers": samplers, "channels": channels }));
        }
        let data = base64::engine::general_purpose::STANDARD.encode(&buffer.bytes);
        let uri = format!("data:application/octet-stream;base64,{data}");
        let file = json!({
            "asset": { "version": "2.0" }, "nodes": nodes, "meshes": meshes, "skins": skins,
            "animations": animations, "accessors": buffer.accessors, "bufferViews": buffer.views,
            "buffers": [{ "byteLength": buffer.bytes.len(), "uri": uri }],
        });
        file.to_string()
    }
}

/// The triangles of a box around a bone.
fn cuboid(Bone { position, tip, radius, .. }: &Bone) -> [Vec3; 36] {
    let along = (tip - position).normalize();
    let across = Vec3::Y.cross(along).try_normalize().unwrap_or(Vec3::X);
    let corner = |bits: usize| {
        let sign = |bit: usize| if bits & bit == 0 { -radius } else { *radius };
        (if bits & 4 == 0 { position } else { tip })
            + across * sign(1)
            + along.cross(across) * sign(2)
    };
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    std::array::from_fn(|index| corner(faces[index / 6][[0, 1, 2, 0, 2, 3][index % 6]]))
}
