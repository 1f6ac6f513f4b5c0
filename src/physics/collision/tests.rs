use glam::{Affine3A, Quat};

use super::*;

fn quad([left, right]: [f32; 2], [near, far]: [f32; 2], heights: [f32; 2]) -> [[Vec3; 3]; 2] {
    let corners = [(left, near, 0), (left, far, 0), (right, far, 1), (right, near, 1)];
    let [a, b, c, d] = corners.map(|(x, z, side)| Vec3::new(x, heights[side], z));
    [[a, b, c], [a, c, d]]
}

/// Two floors with a pit between them, one of which is partly duplicated, plus a ramp, a table
/// and a roof.
fn test_level() -> CollisionWorld {
    let quads = [
        quad([-20.0, 0.0], [-20.0, 20.0], [0.0; 2]),
        quad([0.7, 20.0], [-20.0, 20.0], [0.0; 2]),
        quad([0.7, 1.4], [-20.0, 20.0], [0.0; 2]),
        quad([5.0, 11.0], [5.0, 9.0], [0.0, 3.0]),
        quad([-9.0, -8.0], [-9.0, -8.0], [1.0; 2]),
        quad([-20.0, -5.0], [0.0, 20.0], [3.5; 2]),
    ];
    CollisionWorld::from_triangles(quads.as_flattened())
}

const BODY: Capsule = Capsule { radius: 0.4, height: 1.8, step_height: 0.35, max_slope: 48.0 };

fn hill_height(x: f32, z: f32) -> f32 {
    1.0 + crate::math::sin(x / 5.0) * crate::math::cos(z / 4.0)
}

/// Hills of irregular triangles about `spacing` across, and a wall along x = 10.
fn hills(spacing: f32, half_width: f32) -> CollisionWorld {
    let corner = |x: i32, z: i32| {
        let mut random = fastrand::Rng::with_seed((x * 1000 + z) as u64);
        let [x, z] = [x, z].map(|index| (index as f32 + 0.4 * random.f32()) * spacing);
        Vec3::new(x, hill_height(x, z), z)
    };
    let count = (half_width / spacing) as i32;
    let squares = (-count..count).flat_map(|z| (-count..count).map(move |x| (x, z)));
    let ground = squares.flat_map(|(x, z)| {
        let [a, b, c, d] = [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)];
        [[a, b, c], [a, c, d]]
    });
    let wall = quad([10.0, 10.01], [-5.0, 5.0], [-1.0, 4.0]);
    CollisionWorld::from_triangles(&ground.chain(wall).collect::<Vec<_>>())
}

#[test]
fn the_grids_give_the_same_results_as_the_trees() {
    // The last has too many triangles for an index.
    let worlds = [
        (test_level(), 50.0),
        (hills(2.0, 20.0), 50.0),
        (hills(0.6, 12.0), 26.0),
        (hills(0.15, 3.0), 7.0),
    ];
    for (world, width) in worlds {
        let (trees, mut random) = (&world.level.instances, fastrand::Rng::with_seed(1));
        let (mut clear, mut hits) = (0, 0);
        for case in 0..6_000 {
            let mut random_within =
                |size: Vec3| (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * size;
            let from = random_within(Vec3::new(width, 6.0, width)) + Vec3::Y * 2.0;
            let offset = random_within(Vec3::splat([0.7, 3.0, 30.0][case % 3]));
            for direction in [Vec3::NEG_Y, offset.normalize()] {
                let [fast, slow] = [
                    world.cast_ray(Layers::BODIES, from, direction, offset.length()),
                    trees.cast_ray(Layers::BODIES, from, direction, offset.length()),
                ]
                .map(|hit| hit.map(|hit| hit.normal.extend(hit.distance)).unwrap_or_default());
                assert!(fast.abs_diff_eq(slow, 1e-4), "{from} {offset}");
                hits += u32::from(slow.w > 0.0);
            }
            let (axis, radius) = ([from, from + offset.clamp_length_max(2.0)], 0.3);
            let bounds = Bounds::from_points(axis).expanded(Vec3::splat(radius));
            let touches = |triangle: &[Vec3; 3]| capsule_contact(axis, radius, *triangle).is_some();
            let expected: Vec<_> =
                trees.triangles_in(Layers::ALL, bounds).filter(touches).collect();
            let mut found = Vec::new();
            world.for_each_triangle(Layers::ALL, bounds, |it| {
                found.extend(Some(it).filter(touches))
            });
            assert_eq!(found, expected);
            if world.is_clear(bounds) || world.is_sweep_clear(axis[0], axis[1], radius) {
                assert!(expected.is_empty(), "{from} {offset}");
                clear += u32::from(from.y < 3.0);
            }
        }
        assert!(clear > 1_000 && hits > 1_000, "{width}: {clear} {hits}");
    }
}

#[test]
fn a_hint_never_changes_a_bit_of_the_result() {
    let (mut random, mut hint) = (fastrand::Rng::with_seed(3), GroundHint::default());
    let worlds = [test_level(), hills(2.0, 20.0), hills(0.6, 12.0)];
    let mut answered = [0; 3];
    for walk in 0..240 {
        let mut random_within =
            |size: f32| (Vec3::new(random.f32(), 0.5, random.f32()) - 0.5) * size;
        let (start, step, world) = (random_within(24.0), random_within(0.1), &worlds[walk % 3]);
        for tick in 0..100 {
            let from = start
                + (step + Vec3::Y * 0.004) * tick as f32
                + Vec3::Y * (1.5 + (walk % 4) as f32);
            let known = hint.clone().cast_down(&world.level, from, 6.0);
            answered[walk % 3] += u32::from(known.is_some());
            let [hinted, plain] = [
                world.cast_down(from, 6.0, &mut hint),
                world.cast_ray(Layers::BODIES, from, Vec3::NEG_Y, 6.0),
            ]
            .map(|hit| hit.map(|hit| (hit.distance, hit.normal)));
            assert_eq!(hinted, plain, "{from}");
        }
    }
    assert!(answered.iter().all(|&count| count > 4_000), "{answered:?} of 8,000");
}

#[test]
fn a_body_on_a_hillside_needs_no_look_at_any_triangle() {
    let world = hills(1.0, 12.0);
    for (x, z) in (-8..7).flat_map(|x| (-8..8).map(move |z| (x as f32, z as f32))) {
        let feet = world.ground_below(Vec3::new(x, 5.0, z), 9.0).unwrap();
        assert!(world.is_clear(BODY.bounds(feet)), "{feet}");
    }
}

#[test]
fn floor_is_open_only_away_from_pits_and_obstacles() {
    let is_open = |[x, z]: [f32; 2], [to_x, to_z]: [f32; 2]| {
        let ends = [Vec3::new(x, 0.0, z), Vec3::new(to_x, 0.0, to_z)];
        test_level().is_open_ground(ends, 0.6, BODY, 1.0)
    };
    assert!(is_open([-16.0, -15.0], [-15.0, 15.0]));
    assert!(!is_open([-4.0, -15.0], [5.0, -15.0]));
    assert!(!is_open([-14.0, -8.5], [-4.0, -8.5]));
}

#[test]
fn hills_are_open_ground_unless_they_are_walled_or_too_steep() {
    let world = hills(1.0, 20.0);
    let on_ground = |x, z| world.ground_below(Vec3::new(x, 5.0, z), 9.0).unwrap();
    let (from, to) = (on_ground(-15.0, 1.0), on_ground(7.0, -1.0));
    let gap = world.open_ground_at(from, to.with_y(0.0), 0.6, BODY).unwrap();
    assert!((gap.start - hill_height(7.0, -1.0)).abs() < 0.05, "{gap:?}");
    let is_open = |ends, capsule| world.is_open_ground(ends, 0.6, capsule, 1.0);
    assert!(is_open([from, to], BODY));
    assert!(!is_open([from, on_ground(15.0, 0.0)], BODY));
    assert!(!is_open([from, to], Capsule { max_slope: 5.0, ..BODY }));
    assert!(
        !is_open([from + Vec3::Y * 2.0, to], BODY) && !is_open([from, to + Vec3::Y * 2.0], BODY)
    );

    let cliff =
        [quad([-9.0, 0.2], [-9.0, 9.0], [0.0, 0.5]), quad([0.2, 9.0], [-9.0, 9.0], [1.2, 1.7])];
    let world = CollisionWorld::from_triangles(cliff.as_flattened());
    let from = world.ground_below(Vec3::new(-4.0, 5.0, 0.0), 9.0).unwrap();
    let is_open = |x| world.open_ground_at(from, Vec3::X * x, 0.6, BODY).is_some();
    assert!(is_open(-3.0) && !is_open(4.0));
}

#[test]
fn an_instance_collides_like_a_copy_of_its_triangles() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut vector = move || Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0;
    let mut hits = 0;
    for case in 0..200 {
        let triangles: Vec<_> = (0..8).map(|_| [vector(), vector(), vector()]).collect();
        // Every tenth is flattened, as a cube is when it is scaled into a floor.
        let scale = (vector() * 3.0) * Vec3::ONE.with_y(f32::from(case % 10 != 0));
        let transform = Affine3A::from_scale_rotation_translation(
            scale,
            Quat::from_scaled_axis(vector()),
            vector(),
        );
        let instance =
            Instance::new(&Shape::from_triangles(&triangles).unwrap(), transform, Layers::ALL);
        let instanced =
            CollisionWorld::new(Arc::new(StaticCollision::new(instance.into_iter().collect())));
        let copies: Vec<_> = triangles
            .iter()
            .map(|corners| corners.map(|corner| transform.transform_point3(corner)))
            .collect();
        let worlds = [instanced, CollisionWorld::from_triangles(&copies)];
        for _ in 0..10 {
            let from = vector().normalize() * 8.0;
            let direction = (vector() - from).normalize();
            let [a, b] = worlds.each_ref().map(|world| {
                let hit = world.cast_ray(Layers::SIGHT, from, direction, 20.0);
                hit.map(|hit| hit.normal.extend(hit.distance)).unwrap_or_default()
            });
            assert!(a.abs_diff_eq(b, 0.01), "{case}: {a} {b}");
            hits += u32::from(a.w > 0.0);
            let [a, b] = worlds
                .each_ref()
                .map(|world| world.cast_sphere(Layers::CAMERA, from, 0.3, direction, 20.0));
            assert!((a - b).abs() < 0.01, "{case}: {a} {b}");
        }
    }
    assert!(hits > 300, "{hits}");
}

#[test]
fn a_query_meets_only_its_own_layers_whether_they_move_or_not() {
    let shape = Shape::from_triangles(&quad([-20.0, 20.0], [-20.0, 20.0], [1.0; 2])).unwrap();
    let barrier = Instance::new(&shape, Affine3A::IDENTITY, Layers::BODIES).unwrap();
    let fixed = CollisionWorld::new(Arc::new(StaticCollision::new(vec![barrier.clone()])));
    let mut moving = test_level();
    let (mut lift, part) = (barrier, Some(MoverPart { mover: 7, joint: 0 }));
    lift.mover = part;
    moving.set_movers(vec![lift]);
    for (world, mover) in [(fixed, None), (moving, part)] {
        let from = Vec3::new(-10.0, 1.5, -15.0);
        let hit = world.cast_ray(Layers::BODIES, from, Vec3::NEG_Y, 1.0).unwrap();
        assert_eq!((hit.distance, hit.mover), (0.5, mover));
        assert!(!world.blocks_line(Layers::ATTACKS, from, from - Vec3::Y));
    }
}
