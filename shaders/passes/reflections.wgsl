// Fills one mip level of the reflection cube map with the environment, blurred by that level's
// roughness. RGB holds the outdoor light, and alpha holds the brightness of a generic room.
// include: common/clouds

const FACE_SIZE = 64.0;
const MIP_LEVELS = 5.0;

@group(1) @binding(0) var faces: texture_storage_2d_array<rgba16float, write>;

// The sky over sunlit ground. An uneven skyline between them gives metal something to reflect.
fn outdoors(direction: vec3f) -> vec3f {
    let clear = clear_sky(direction);
    let layer = cloud_layer(direction, clear, vec2f(0.0), 2);
    let sky = mix(clear, layer.rgb, layer.a * 0.7) * 1.15;
    let ground = view.ground_color * (1.0 + sunlight() * saturate(view.towards_sun.y) * 0.45);
    let skyline = noise(direction.xz * 3.5 + 20.0) * 0.26 - 0.08;
    let walls = view.ground_color * (0.6 + sunlight() * saturate(1.2 - 2.0 * sun_alignment(direction)) * 0.7);
    let land = mix(ground, walls, smoothstep(-0.3, -0.05, direction.y));
    return mix(land, sky, smoothstep(-0.02, 0.02, direction.y - skyline));
}

// A dim room with bright patches around its walls.
fn indoors(direction: vec3f) -> f32 {
    let patches = smoothstep(0.55, 0.8, noise_3d(direction * vec3f(3.2, 1.8, 3.2) + 9.0));
    let band = 1.0 - smoothstep(0.15, 0.6, abs(direction.y - 0.35));
    return 0.75 + 0.25 * direction.y + 4.5 * patches * band;
}

fn cube_direction(face: u32, point: vec2f) -> vec3f {
    let side = select(1.0, -1.0, (face & 1u) == 1u);
    switch face / 2u {
        case 0u: { return normalize(vec3f(side, -point.y, -side * point.x)); }
        case 1u: { return normalize(vec3f(point.x, side, side * point.y)); }
        default: { return normalize(vec3f(side * point.x, -point.y, side)); }
    }
}

@compute @workgroup_size(4, 4)
fn prefilter(@builtin(global_invocation_id) id: vec3u) {
    let side = f32(textureDimensions(faces).x);
    let normal = cube_direction(id.z, (vec2f(id.xy) + 0.5) / side * 2.0 - 1.0);
    let tangent = normalize(cross(normal, vec3f(0.0, 1.0, 0.0)));
    let basis = mat3x3f(tangent, cross(normal, tangent), normal);
    let roughness = log2(FACE_SIZE / side) / (MIP_LEVELS - 1.0);
    let alpha = roughness * roughness;
    let count = round(FACE_SIZE * FACE_SIZE / (side * side) * mix(1.0, 3.0, saturate(4.0 - side / 16.0)));
    var sum = vec4f(0.0);
    var weights = 0.0;
    // Samples a spiral of directions that follows the GGX distribution.
    for (var index = 0.0; index < count; index += 1.0) {
        let fraction = (index + 0.5) / count;
        let cos_theta = sqrt((1.0 - fraction) / (1.0 + (alpha * alpha - 1.0) * fraction));
        let angle = index * GOLDEN_ANGLE;
        let halfway = basis * vec3f(vec2f(cos(angle), sin(angle)) * sqrt(saturate(1.0 - cos_theta * cos_theta)), cos_theta);
        let direction = reflect(-normal, halfway);
        let weight = saturate(dot(direction, normal));
        sum += vec4f(outdoors(direction), indoors(direction)) * weight;
        weights += weight;
    }
    textureStore(faces, id.xy, id.z, min(sum / weights * view.ambient_strength, vec4f(1e4)));
}
