//! Makes weapons and shields of random proportions, and puts them anywhere in a file.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use serde_json::json;

use crate::content::model::fixture::GltfFixture;
use crate::import::gear::WeaponClass;
use crate::math;

pub fn between(rng: &mut Rng, min: f32, max: f32) -> f32 {
    min + (max - min) * rng.f32()
}

/// An ellipse across Z: its position along Z, its radii along X and Y, and its centre along Y.
type Ring = [f32; 4];

/// A closed tube through the rings.
pub fn loft(rings: &[Ring], sides: usize) -> Vec<[Vec3; 3]> {
    let close = |[z, _, _, y]: Ring| [z, 0.0, 0.0, y];
    let rings = [&[close(rings[0])], rings, &[close(rings[rings.len() - 1])]].concat();
    let point = |[z, thick, wide, y]: Ring, side: usize| {
        let (sin, cos) = math::sin_cos(TAU * side as f32 / sides as f32);
        Vec3::new(thick * sin, y + wide * cos, z)
    };
    let quads = rings.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair, side)));
    let triangles = quads.flat_map(|(pair, side)| {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(at, to)| point(pair[at], side + to));
        [[a, b, c], [a, c, d]]
    });
    triangles.collect()
}

/// A box between two corners.
pub fn cuboid(min: [f32; 3], max: [f32; 3]) -> Vec<[Vec3; 3]> {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    let unit = loft(&[[-1.0, 1.0, 1.0, 0.0], [1.0, 1.0, 1.0, 0.0]], 4);
    let square = |Vec3 { x, y, z }| min + (max - min) * (Vec3::new(x + y, y - x, z) + 1.0) / 2.0;
    unit.into_iter().map(|corners| corners.map(square)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Design {
    Dagger,
    Sword,
    Sabre,
    Rapier,
    Machete,
    Axe,
    DoubleAxe,
    Hammer,
    Mace,
    Spear,
    Halberd,
    Staff,
}

/// It runs from its butt at the origin to Z = 1, and any single edge faces -Y.
pub struct MadeWeapon {
    pub triangles: Vec<[Vec3; 3]>,
    /// The part of Z that a hand may hold.
    pub handle: [f32; 2],
}

impl Design {
    pub const ALL: [Self; 12] = {
        use Design::*;
        [Dagger, Sword, Sabre, Rapier, Machete, Axe, DoubleAxe, Hammer, Mace, Spear, Halberd, Staff]
    };

    pub fn class(self) -> WeaponClass {
        match self {
            Self::Dagger => WeaponClass::Dagger,
            Self::Sword | Self::Sabre | Self::Rapier | Self::Machete => WeaponClass::Sword,
            Self::Axe | Self::DoubleAxe => WeaponClass::Axe,
            Self::Hammer | Self::Mace => WeaponClass::Hammer,
            Self::Spear | Self::Halberd => WeaponClass::Spear,
            Self::Staff => WeaponClass::Staff,
        }
    }

    /// How many edges it has. A round head has none.
    pub fn edges(self) -> usize {
        match self {
            Self::Sabre | Self::Machete | Self::Axe | Self::Halberd => 1,
            Self::Dagger | Self::Sword | Self::DoubleAxe | Self::Hammer | Self::Spear => 2,
            Self::Rapier | Self::Mace | Self::Staff => 0,
        }
    }

    pub fn make(self, rng: &mut Rng) -> MadeWeapon {
        let (sides, has_pommel, has_spike) = (rng.usize(5..12), rng.bool(), rng.bool());
        let mut draw = |min, max| between(rng, min, max);
        let rod = |from, to, radius| {
            loft(&[[from, radius, radius, 0.0], [to, radius, radius, 0.0]], sides)
        };
        let ball = |z: f32, radius: f32| {
            let rings = [(-1.0, 0.3), (-0.5, 0.87), (0.0, 1.0), (0.5, 0.87), (1.0, 0.3)];
            loft(&rings.map(|(at, size)| [z + at * radius, size * radius, size * radius, 0.0]), 8)
        };
        let point =
            |from, to, radius| loft(&[[from, radius, radius, 0.0], [to, 0.0, 0.0, 0.0]], sides);
        let (radius, hilt) = match self {
            Self::Dagger => (draw(0.03, 0.05), draw(0.35, 0.44)),
            Self::Sword | Self::Sabre | Self::Machete => (draw(0.014, 0.03), draw(0.14, 0.26)),
            Self::Rapier => (draw(0.012, 0.016), draw(0.12, 0.16)),
            Self::Spear | Self::Halberd => (draw(0.006, 0.01), 0.7),
            Self::Staff => (draw(0.008, 0.016), 0.7),
            _ => (draw(0.017, 0.04), 0.45),
        };
        let mut parts = vec![rod(0.0, hilt, radius)];
        if has_pommel {
            parts.push(ball(1.5 * radius, 1.5 * radius));
        }
        let guard =
            |wide: f32| cuboid([-1.3 * radius, -wide, hilt], [1.3 * radius, wide, hilt + 0.03]);
        let bit = |side: f32, [top, height, reach]: [f32; 3]| {
            let rings = [[radius, 0.0, radius], [-reach, 0.0, 0.002]];
            let wedge = cuboid([-1.0, 0.0, -1.0], [1.0, 1.0, 1.0]).into_iter();
            let shape = move |Vec3 { x, y, z }| {
                let [along, _, thick] = rings[y.round() as usize];
                Vec3::new(
                    x * thick,
                    along * side,
                    top - height / 2.0 + z * height * (0.25 + y / 4.0),
                )
            };
            wedge.map(|corners| corners.map(shape)).collect::<Vec<_>>()
        };
        match self {
            Self::Dagger | Self::Sword => {
                let wide = radius * draw(1.1, 2.6);
                let (thick, taper) = (wide / draw(2.8, 8.0), draw(0.6, 1.15));
                let near_tip = [draw(0.8, 0.95), thick * taper, wide * taper, 0.0];
                parts.push(loft(&[[hilt, thick, wide, 0.0], near_tip, [1.0, 0.0, 0.0, 0.0]], 4));
                parts.push(guard(wide * draw(1.4, 3.0)));
            }
            Self::Sabre => {
                let (wide, curve) = (radius * draw(1.0, 1.8), draw(0.04, 0.1));
                let ring = |step: u8| {
                    let along = f32::from(step) / 8.0;
                    let wide = if step == 8 { 0.0 } else { wide };
                    [hilt + (1.0 - hilt) * along, wide / 4.0, wide, curve * along * along]
                };
                parts.push(loft(&(0..=8).map(ring).collect::<Vec<_>>(), 4));
                parts.push(rod(hilt, hilt + 0.01, radius * draw(2.0, 2.8)));
            }
            Self::Rapier => {
                parts.push(loft(&[[hilt, 0.006, 0.009, 0.0], [0.95, 0.003, 0.005, 0.0]], 4));
                parts.extend([point(0.95, 1.0, 0.004), ball(hilt + 0.03, 0.045), guard(0.11)]);
            }
            Self::Machete => {
                let wide = radius * draw(1.3, 2.2);
                let rings = [(hilt, radius), (0.5, wide), (0.9, wide), (1.0, 0.0)];
                parts.push(loft(&rings.map(|(z, wide)| [z, wide / 6.0, wide, radius - wide]), 4));
            }
            Self::Axe | Self::DoubleAxe => {
                let size = [draw(0.95, 1.0), draw(0.2, 0.55), draw(0.26, 0.45)];
                parts.extend([rod(hilt, 1.0, radius), bit(1.0, size)]);
                parts.extend((self == Self::DoubleAxe).then(|| bit(-1.0, size)));
            }
            Self::Hammer => {
                let (half, top) = (draw(0.065, 0.11), if has_spike { 0.92 } else { 1.0 });
                let wide = half * draw(1.4, 2.1);
                let head = cuboid([-half, -wide, top - 2.0 * half], [half, wide, top]);
                parts.extend([rod(hilt, top, radius), head]);
                parts.extend(has_spike.then(|| point(top, 1.0, radius)));
            }
            Self::Mace => {
                let size = draw(0.08, 0.14);
                parts.extend([rod(hilt, 0.9, radius), ball(1.0 - size, size)]);
            }
            Self::Spear | Self::Halberd => {
                let (neck, wide) = (draw(0.8, 0.9), draw(0.016, 0.035));
                let rings = [(neck, radius), (neck + 0.04, wide), (1.0, 0.0)];
                parts.push(loft(&rings.map(|(z, wide)| [z, wide / 4.0, wide, 0.0]), 4));
                parts.push(rod(hilt, neck, radius));
                parts.extend((self == Self::Halberd).then(|| bit(1.0, [neck + 0.04, 0.13, 0.11])));
            }
            Self::Staff => {
                let size = draw(0.03, 0.05);
                parts.extend([rod(hilt, 0.97, radius), ball(1.0 - size, size)]);
            }
        }
        MadeWeapon { triangles: parts.concat(), handle: [0.02, hilt] }
    }
}

/// A shield about 1 tall, which faces +Z. If it `is_pointed`, its point is at -Y.
pub fn shield(rng: &mut Rng, is_pointed: bool, is_curved: bool) -> Vec<[Vec3; 3]> {
    let (wide, dome) =
        (if is_pointed { between(rng, 0.3, 0.4) } else { 0.5 }, between(rng, 0.05, 0.12));
    let rim = if is_curved { -dome } else { 0.0 };
    let ring = |z: f32, size: f32| [z, wide * size, 0.5 * size, 0.0];
    let rings = [ring(0.0, 0.1), ring(rim / 3.0, 0.6), ring(rim, 1.0), ring(rim + 0.03, 1.0)];
    let mut plate =
        loft(&[&rings[..], &[ring(rim / 3.0 + 0.03, 0.6), ring(0.03, 0.1)]].concat(), 16);
    if is_pointed {
        plate.iter_mut().flatten().for_each(|corner| corner.x *= 1.0 + 1.2 * corner.y);
    }
    let boss =
        loft(&[[0.02, 0.12, 0.12, 0.0], [0.08, 0.09, 0.09, 0.0], [0.1, 0.02, 0.02, 0.0]], 10);
    [plate, boss, cuboid([-0.025, -0.14, -0.06], [0.025, 0.14, 0.0])].concat()
}

/// Any axis, often with a tilt; any origin; and any unit.
pub fn any_placement(rng: &mut Rng) -> Affine3A {
    let quarter = |rng: &mut Rng| rng.u8(0..4) as f32 * TAU / 4.0;
    let axis = Quat::from_euler(glam::EulerRot::XYZ, quarter(rng), quarter(rng), quarter(rng));
    let vector = |rng: &mut Rng| Vec3::from([(); 3].map(|()| between(rng, -1.0, 1.0)));
    let tilt = Quat::from_scaled_axis(vector(rng) * [0.0, 0.2, 2.0][rng.usize(..3)]);
    let unit = [1.0, 1.9, 100.0, 39.37, 0.01, 1000.0][rng.usize(..6)];
    let origin = vector(rng) * unit * [0.0, 0.5, 20.0][rng.usize(..3)];
    Affine3A::from_scale_rotation_translation(Vec3::splat(unit), tilt * axis, origin)
}

pub fn moved(triangles: &[[Vec3; 3]], to: Affine3A) -> Vec<[Vec3; 3]> {
    triangles.iter().map(|corners| corners.map(|corner| to.transform_point3(corner))).collect()
}

/// A glTF file with a named node for each list of triangles.
pub fn file_of(nodes: &[(&str, Vec<[Vec3; 3]>)]) -> GltfFixture {
    let list =
        nodes.iter().enumerate().map(|(mesh, (name, _))| json!({ "name": name, "mesh": mesh }));
    let mut file = GltfFixture::new(list.collect());
    for (_, triangles) in nodes {
        file.mesh(&triangles.iter().flatten().map(|corner| corner.to_array()).collect::<Vec<_>>());
    }
    file
}
