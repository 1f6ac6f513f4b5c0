// The backdrop: clear sky, the sun's disc and one layer of cloud.

override CLOUD_OCTAVES: i32;

fn lattice(cell: vec2i) -> f32 {
    var bits = bitcast<u32>(cell.x) * 0x9e3779b1u ^ bitcast<u32>(cell.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32(bits >> 8u) / 16777216.0;
}

fn noise(at: vec2f) -> f32 {
    let cell = vec2i(floor(at));
    let inside = fract(at);
    let eased = inside * inside * (3.0 - 2.0 * inside);
    let near = mix(lattice(cell), lattice(cell + vec2i(1, 0)), eased.x);
    let far = mix(lattice(cell + vec2i(0, 1)), lattice(cell + vec2i(1, 1)), eased.x);
    return mix(near, far, eased.y);
}

fn billows(start: vec2f, octaves: i32) -> f32 {
    var at = start;
    var share = 0.55;
    var sum = 0.5;
    for (var octave = 0; octave < octaves; octave++) {
        sum += (noise(at) - 0.5) * share;
        at = mat2x2f(1.7, 1.2, -1.2, 1.7) * at + 7.3;
        share *= 0.55;
    }
    return sum;
}

// Colour, and how much it hides.
fn cloud(direction: vec3f, behind: vec3f) -> vec4f {
    let stretch = vec2f(1.1, 2.2);
    let at = direction.xz / (max(direction.y, 0.0) + 0.14) * stretch + 11.0;
    let density = billows(at, CLOUD_OCTAVES);
    let thickness = density - mix(0.85, 0.2, view.clouds);
    // The side that thins out towards the sun is the side that is lit.
    let sunward = billows(at + view.towards_sun.xz * stretch * 0.22, CLOUD_OCTAVES - 2);
    let lit = saturate(0.45 + (density - sunward) * 3.0 - thickness * 1.6);
    let facing = saturate(dot(direction, view.towards_sun) * 0.5 + 0.5);
    let shade = mix(behind, view.horizon_color, 0.5) * 0.75;
    let tint = mix(vec3f(1.0), view.sun_color, dusk() * 0.6);
    let color = shade + sunlight() * tint * lit * (0.16 + 0.3 * facing * facing * facing);
    let cover = smoothstep(0.0, 0.15, thickness) * smoothstep(0.01, 0.16, direction.y);
    return vec4f(color, cover * saturate(view.clouds * 10.0) * 0.92);
}

@fragment
fn sky(point: ScreenPoint) -> @location(0) vec4f {
    let across = (point.uv * 2.0 - 1.0) * view.spread;
    let direction = normalize(view.forward + view.right * across.x - view.up * across.y);
    let off_sun = distance(direction, view.towards_sun);
    let disc = (1.0 - smoothstep(0.016, 0.022, off_sun)) * 12.0 + 0.5 * exp2(-off_sun * 22.0);
    let clear = clear_sky(direction);
    let layer = cloud(direction, clear);
    let sun = sunlight() * disc * smoothstep(-0.02, 0.02, direction.y);
    return vec4f(min(mix(clear + sun, layer.rgb, layer.a), vec3f(64.0)), 1.0);
}
