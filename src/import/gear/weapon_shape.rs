//! Finds how to hold a weapon: its grip, its axis, its edge and its size.

use glam::{Quat, Vec3};

use super::anatomy::{Haft, Hilt, head_heaviness, largest, median};
use super::class::WeaponClass;
use super::profile::{Profile, SECTIONS, Section};
use super::surface::{Surface, area, centroid, widest_across};
use super::{GearOptions, Placement, metres_per_unit};
use crate::math::FloatOps;

/// Metres from the middle of a fist to a guard that it rests against.
const HALF_FIST: f32 = 0.07;
/// Metres from the butt of a one-handed haft to the fist. It leaves room for the other hand.
const BUTT_TO_FIST: f32 = 0.2;

/// Distances are in metres, in the space of the hook that holds it: the grip is at the origin, the
/// tip is towards +Z, and the edge faces -Y, which leads in a swing.
pub struct WeaponShape {
    pub class: WeaponClass,
    pub placement: Placement,
    pub length: f32,
    /// As a fraction of the length, from the butt.
    pub grip: f32,
    /// Where its hitbox starts along Z.
    pub blade_start: f32,
    pub tip: Vec3,
    /// The radius of its hitbox.
    pub radius: f32,
    /// Whether it has a hilt, or a head on a slender haft.
    pub is_convincing: bool,
    /// Whether its two ends are too much alike to tell which is held.
    pub is_symmetric: bool,
}

impl WeaponShape {
    /// `class` is known if the user or the file's name gives it.
    pub fn measure(surface: &Surface, class: Option<WeaponClass>, options: &GearOptions) -> Self {
        let may_be_hilted = class.is_none_or(WeaponClass::is_hilted);
        let find_hilt = |it: &Profile| Hilt::find(it).filter(|_| may_be_hilted);
        let forward = Profile::along_shaft(surface, options.axis);
        let backward = forward.reversed(surface);
        let heaviness = head_heaviness(&forward.sections);
        let is_forward = match (find_hilt(&forward), find_hilt(&backward)) {
            _ if options.axis.is_some() => true,
            (Some(first), Some(second)) => first.is_rounder_than(&second),
            (None, None) => {
                // Between like ends, the one nearer the origin is held, or else the lower one.
                let axis = forward.frame.z_axis;
                let origin = (surface.file_origin() - forward.start).dot(axis) / forward.length;
                heaviness + 0.02 * (0.5 - origin).clamp(-0.5, 0.5) + 0.002 * axis.y >= 0.0
            }
            (first, _) => first.is_some(),
        };
        let profile = if is_forward != options.flip { forward } else { backward };

        let (hilt, haft) = (find_hilt(&profile), Haft::find(&profile));
        let file_length = profile.length * surface.unit;
        let class = class.unwrap_or_else(|| match &hilt {
            Some(hilt) => hilt.class(),
            None => haft.class(&profile),
        });
        let traits = class.traits();
        let length = options.length.unwrap_or_else(|| {
            metres_per_unit(file_length, &traits.lengths)
                .map_or(traits.usual_length, |metres| metres * file_length)
        });
        let fraction = |section: usize| section as f32 / SECTIONS as f32;
        let grip = options.grip.unwrap_or(match (&hilt, class) {
            (Some(Hilt { handle, .. }), _) => (fraction(handle.end) - HALF_FIST / length)
                .at_least(fraction(handle.start + handle.end) / 2.0),
            (None, WeaponClass::Spear) => 0.33,
            (None, WeaponClass::Staff) => 0.36,
            (None, _) => (BUTT_TO_FIST / length).at_most(0.2),
        });

        let head = hilt.as_ref().map_or(haft.head.min(SECTIONS - 4), |hilt| hilt.blade);
        let profile = facing_its_edge(surface, &profile, head, hilt.is_some());
        let roll = Quat::from_rotation_z(options.roll.unwrap_or_default().to_radians());
        let scale = length / profile.length;
        let placement = Placement::new(
            surface.in_file(profile.centre_at(grip)),
            roll * Quat::from_mat3(&profile.frame).inverse(),
            scale / surface.unit,
        );
        let reach = (1.0 - grip) * length;
        let head_radius = largest(&profile.sections[head..], Section::width) * scale / 2.0;
        let (blade_start, radius, tip) = match hilt {
            Some(_) => {
                let tip = placement.apply(surface.in_file(profile.centre_at(1.0)));
                let off_axis = tip.truncate().length();
                let radius = head_radius.at_least(off_axis).clamp(0.05, 0.14);
                ((fraction(head) - grip) * length, radius, tip)
            }
            // The haft strikes too, so that a foe who stands close is not missed.
            None => (0.2 * reach, (0.7 * head_radius).clamp(0.07, 0.18), Vec3::Z * reach),
        };
        Self {
            class,
            placement,
            length,
            grip,
            blade_start: blade_start.at_least(0.0).at_most(reach / 2.0),
            tip,
            radius: if class == WeaponClass::Dagger { radius.at_least(0.1) } else { radius },
            is_convincing: hilt.is_some()
                || (haft.width < 0.09 && haft.head < SECTIONS && heaviness.abs() > 0.04),
            is_symmetric: hilt.is_none() && heaviness.abs() < 0.02 && options.axis.is_none(),
        }
    }
}

/// Turns a profile about its axis until the edge of the sections from `head` on faces -Y.
fn facing_its_edge(surface: &Surface, profile: &Profile, head: usize, is_blade: bool) -> Profile {
    let (start, axis) = (profile.start, profile.frame.z_axis);
    let head_start = profile.length * head as f32 / SECTIONS as f32;
    let is_head = |point: Vec3| (point - start).dot(axis) >= head_start;
    let wide = widest_across(surface.second_moment(start, is_head), axis);
    let turned = Profile::cut(surface, start, axis, wide);

    // A curved blade cuts with its convex side, and a head with the side that has more metal.
    let blade = &turned.sections[head..];
    let offset = |index: usize| blade[index].centre().y;
    let bulge = offset(blade.len() / 2) - (offset(1) + offset(blade.len() - 1)) / 2.0;
    let side = if is_blade && bulge.abs() > 0.12 * median(blade, Section::width) {
        bulge
    } else {
        let handle = turned.centre_at(0.1);
        let head = surface.triangles.iter().filter(|corners| is_head(centroid(corners)));
        head.map(|corners| area(corners) * (centroid(corners) - handle).dot(wide)).sum()
    };
    if side > 0.0 { Profile::cut(surface, start, axis, -wide) } else { turned }
}
