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

#[test]
fn clearance_grid_results_match_the_mesh() {
    let (test_level, mut random, mut fast_path_count) =
        (test_level(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..30_000 {
        let mut random_within =
            |size: Vec3| (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * size;
        let (from, offset) = (
            random_within(Vec3::new(50.0, 6.0, 50.0)) + Vec3::Y * 2.0,
            random_within(Vec3::splat(3.0)),
        );
        for direction in [Vec3::NEG_Y, offset.normalize()] {
            let [fast, slow] = [
                test_level.cast_ray(Layers::BODIES, from, direction, offset.length()),
                test_level.cast_ray_on_meshes(Layers::BODIES, from, direction, offset.length()),
            ]
            .map(|hit| hit.map(|hit| hit.normal.extend(hit.distance)));
            assert!(
                fast.unwrap_or_default().abs_diff_eq(slow.unwrap_or_default(), 1e-4),
                "{from} {offset}"
            );
        }
        let bounds = Bounds::from_points([from, from + offset]).expanded(Vec3::splat(0.4));
        if test_level.is_clear(bounds) {
            let mut triangles = test_level.level.instances.triangles_in(Layers::ALL, bounds);
            assert!(triangles.all(|triangle| capsule_contact([from, from + offset], 0.4, triangle).is_none()));
            fast_path_count += u32::from(from.y < 3.0);
        }
    }
    assert!(fast_path_count > 5000, "{fast_path_count}");
}

#[test]
fn floor_is_open_only_away_from_pits_and_obstacles() {
    let is_open = |[x, z]: [f32; 2], [to_x, to_z]: [f32; 2]| {
        test_level().is_open_floor(Vec3::new(x, 0.0, z), Vec3::new(to_x, 0.0, to_z), 0.6, 1.8)
    };
    assert!(is_open([-16.0, -15.0], [-15.0, 15.0]));
    assert!(!is_open([-4.0, -15.0], [5.0, -15.0]));
    assert!(!is_open([-14.0, -8.5], [-4.0, -8.5]));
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
