//! Tests of what is measured, on made weapons and shields, and of what is written.

mod files;
mod smithy;

use fastrand::Rng;
use glam::{Affine3A, Vec3};

use super::shield_shape::ShieldShape;
use super::surface::Surface;
use super::weapon_shape::WeaponShape;
use super::{GearOptions, Placement, WeaponClass, kind_by_shape};
use crate::import::AssetKind;
use smithy::{Design, any_placement, cuboid, loft, moved};

/// From the space in which an item was made to that of the hook which holds it.
fn held(placement: Placement, in_file: Affine3A) -> Affine3A {
    let Placement { translation, rotation, scale } = placement;
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, translation) * in_file
}

fn direction(transform: Affine3A, axis: Vec3) -> Vec3 {
    transform.transform_vector3(axis).normalize()
}

#[test]
fn any_weapon_is_held_by_its_handle_with_its_tip_ahead_and_its_edge_leading() {
    let mut failures = Vec::new();
    for (design, seed) in Design::ALL.into_iter().flat_map(|it| (0..25).map(move |seed| (it, seed)))
    {
        let mut rng = Rng::with_seed(seed * 100 + design as u64);
        let (made, in_file) = (design.make(&mut rng), any_placement(&mut rng));
        let surface = Surface::new(moved(&made.triangles, in_file)).unwrap();
        let shape = WeaponShape::measure(&surface, None, &GearOptions::default());
        let held = held(shape.placement, in_file);
        let (hand, edge) = (held.inverse().translation, direction(held, Vec3::NEG_Y));
        let ends = made.triangles.iter().flatten().map(|corner| held.transform_point3(*corner).z);
        let reach = ends.fold(0.0, crate::math::FloatOps::at_least);
        let checks = [
            ("class", shape.class == design.class()),
            (
                "axis",
                direction(held, Vec3::Z).z > if design == Design::Sabre { 0.99 } else { 0.998 },
            ),
            ("grip", (made.handle[0]..made.handle[1]).contains(&hand.z)),
            ("centring", hand.truncate().length() < 0.012),
            ("edge", [true, edge.y < -0.98, edge.y.abs() > 0.98][design.edges()]),
            ("size", shape.class.traits().lengths.contains(&shape.length)),
            ("tip", (shape.tip.z - reach).abs() < 0.01),
        ];
        let failed = checks.into_iter().filter(|(_, is_right)| !is_right);
        failures.extend(
            failed.map(|(what, _)| format!("{design:?} {seed}: {what}, {:?}", shape.class)),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn any_shield_is_held_from_behind_with_its_point_down() {
    for seed in 0..60 {
        let (mut rng, is_pointed) = (Rng::with_seed(seed), seed % 2 == 0);
        let (made, in_file) =
            (smithy::shield(&mut rng, is_pointed, seed % 4 < 2), any_placement(&mut rng));
        let surface = Surface::new(moved(&made, in_file)).unwrap();
        let shape = ShieldShape::measure(&surface, &GearOptions::default());
        let held = held(shape.placement, in_file);
        assert!(direction(held, Vec3::Z).z > 0.99, "{seed}: {:?}", shape.face_clue);
        assert!(!is_pointed || direction(held, Vec3::Y).y > 0.99, "{seed}");
        let hand = held.inverse().translation;
        assert!(
            hand.truncate().length() < 0.12 && (-0.25..0.0).contains(&hand.z),
            "{seed}: {hand}"
        );
        assert!((0.35..=1.3).contains(&shape.size.y), "{seed}");
    }
}

#[test]
fn each_option_overrules_its_guess() {
    let made = Design::Axe.make(&mut Rng::with_seed(1));
    let surface = Surface::new(made.triangles).unwrap();
    let measure = |class, options| {
        held(WeaponShape::measure(&surface, class, &options).placement, Affine3A::IDENTITY)
    };
    let plain = GearOptions::default;
    assert!(direction(measure(None, GearOptions { flip: true, ..plain() }), Vec3::Z).z < -0.99);
    let backwards = GearOptions { axis: Some(Vec3::NEG_Z), ..plain() };
    assert!(direction(measure(None, backwards), Vec3::Z).z < -0.999);
    assert!(
        direction(measure(None, GearOptions { roll: Some(90.0), ..plain() }), Vec3::NEG_Y).x > 0.99
    );
    let sized = measure(None, GearOptions { length: Some(3.0), grip: Some(0.25), ..plain() });
    assert!(sized.transform_point3(Vec3::Z).abs_diff_eq(Vec3::Z * 2.25, 0.03));
    assert!(
        (measure(Some(WeaponClass::Spear), plain()).matrix3.z_axis.length() - 2.1).abs() < 0.02
    );
}

#[test]
fn a_nameless_model_is_known_by_its_shape() {
    let kind_of = |triangles| kind_by_shape(&Surface::new(triangles).unwrap());
    let mut rng = Rng::with_seed(7);
    for design in Design::ALL {
        assert_eq!(kind_of(design.make(&mut rng).triangles), AssetKind::Weapon, "{design:?}");
    }
    assert_eq!(kind_of(smithy::shield(&mut rng, false, true)), AssetKind::Shield);
    let pole = loft(&[[0.0, 0.1, 0.1, 0.0], [2.5, 0.1, 0.1, 0.0]], 8);
    for piece in [cuboid([0.0; 3], [1.0; 3]), cuboid([0.0; 3], [2.0, 0.1, 2.0]), pole] {
        assert_eq!(kind_of(piece), AssetKind::Piece);
    }
}

#[test]
fn any_heap_of_triangles_is_measured_or_refused() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let values = [0.0, 0.0, 1.0, -1.0, 0.5, 1e-30, 1e-6, 1e9, 3e38, f32::NAN];
        let (count, limit) = (rng.usize(0..6), rng.usize(3..=values.len()));
        let mut corner = || Vec3::from([(); 3].map(|()| values[rng.usize(..limit)]));
        let triangles = (0..count).map(|_| [(); 3].map(|()| corner())).collect();
        let Some(surface) = Surface::new(triangles) else { continue };
        let options =
            GearOptions { axis: (seed % 3 == 0).then_some(Vec3::X), ..Default::default() };
        let weapon = WeaponShape::measure(&surface, None, &options);
        let shield = ShieldShape::measure(&surface, &options);
        for Placement { rotation, .. } in [weapon.placement, shield.placement] {
            assert!(rotation.is_normalized(), "{seed}");
        }
    }
}
