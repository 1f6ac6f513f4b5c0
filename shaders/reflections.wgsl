// Fills one level of the reflections' cube: the surroundings, blurred by that level's roughness.
// Its colour is the outdoors, and its alpha the brightness of a room.
// include: clouds

const SIDE = 64.0;
const LEVELS = 5.0;

@group(1) @binding(0) var faces: texture_storage_2d_array<rgba16float, write>;

// Sky over sunlit ground. A broken skyline between them gives metal something to show.
fn outdoors(direction: vec3f) -> vec3f {
    let clear = clear_sky(direction);
    let layer = cloud(direction, clear, vec2f(0.0), 2);
    let sky = mix(clear, layer.rgb, layer.a * 0.7) * 1.15;
    let ground = view.ground_color * (1.0 + sunlight() * saturate(view.towards_sun.y) * 0.45);
    let skyline = noise(direction.xz * 3.5 + 20.0) * 0.26 - 0.08;
    let walls = view.ground_color * (0.6 + sunlight() * saturate(1.2 - 2.0 * sunward(direction)) * 0.7);
    let land = mix(ground, walls, smoothstep(-0.3, -0.05, direction.y));
    return mix(land, sky, smoothstep(-0.02, 0.02, direction.y - skyline));
}

// A dim room with bright patches round its walls.
fn indoors(direction: vec3f) -> f32 {
    let patches = smoothstep(0.55, 0.8, solid_noise(direction * vec3f(3.2, 1.8, 3.2) + 9.0));
    let band = 1.0 - smoothstep(0.15, 0.6, abs(direction.y - 0.35));
    return 0.75 + 0.25 * direction.y + 4.5 * patches * band;
}

fn direction_of(face: u32, at: vec2f) -> vec3f {
    let side = select(1.0, -1.0, (face & 1u) == 1u);
    switch face / 2u {
        case 0u: { return normalize(vec3f(side, -at.y, -side * at.x)); }
        case 1u: { return normalize(vec3f(at.x, side, side * at.y)); }
        default: { return normalize(vec3f(side * at.x, -at.y, side)); }
    }
}

@compute @workgroup_size(4, 4)
fn prefilter(@builtin(global_invocation_id) id: vec3u) {
    let side = f32(textureDimensions(faces).x);
    let normal = direction_of(id.z, (vec2f(id.xy) + 0.5) / side * 2.0 - 1.0);
    let across = normalize(cross(normal, vec3f(0.0, 1.0, 0.0)));
    let frame = mat3x3f(across, cross(normal, across), normal);
    let roughness = log2(SIDE / side) / (LEVELS - 1.0);
    let alpha = roughness * roughness;
    let count = round(SIDE * SIDE / (side * side) * mix(1.0, 3.0, saturate(4.0 - side / 16.0)));
    var sum = vec4f(0.0);
    var weights = 0.0;
    // A spiral of directions, as dense as GGX is.
    for (var index = 0.0; index < count; index += 1.0) {
        let share = (index + 0.5) / count;
        let rise = sqrt((1.0 - share) / (1.0 + (alpha * alpha - 1.0) * share));
        let turn = index * GOLDEN_ANGLE;
        let halfway = frame * vec3f(vec2f(cos(turn), sin(turn)) * sqrt(saturate(1.0 - rise * rise)), rise);
        let direction = reflect(-normal, halfway);
        let weight = saturate(dot(direction, normal));
        sum += vec4f(outdoors(direction), indoors(direction)) * weight;
        weights += weight;
    }
    textureStore(faces, id.xy, id.z, min(sum / weights * view.ambient_strength, vec4f(1e4)));
}
