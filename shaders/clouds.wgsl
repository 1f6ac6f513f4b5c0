// One layer of cloud, lit from the sun's side.
// include: air noise

fn billows(start: vec2f, octaves: i32) -> f32 {
    var at = start;
    var share = 0.55;
    var sum = 0.5;
    for (var octave = 0; octave < octaves; octave++) {
        sum += (noise(at) - 0.5) * share;
        at = mat2x2f(1.7, 1.2, -1.2, 1.7) * at + 7.3;
        share *= 0.52;
    }
    return sum;
}

// Colour, and how much it hides.
fn cloud(direction: vec3f, behind: vec3f, drift: vec2f, octaves: i32) -> vec4f {
    let stretch = vec2f(1.1, 1.8);
    let at = (direction.xz / (max(direction.y, 0.0) + 0.16) - drift) * stretch + 11.0;
    let density = billows(at, octaves);
    let thickness = density - mix(0.85, 0.2, view.clouds);
    // The side that thins out towards the sun is the side that is lit.
    let beyond = billows(at + view.towards_sun.xz * stretch * 0.2, octaves - 2);
    let lit = saturate(0.45 + (density - beyond) * 3.2 - thickness * 1.8);
    let facing = sunward(direction);
    let shade = mix(behind, mix(view.horizon_color, view.sky_color, 0.4), 0.6) * 0.72;
    let tint = mix(vec3f(1.0), view.sun_color, dusk() * 0.6);
    let color = shade + sunlight() * tint * lit * lit * (0.2 + 0.42 * facing * facing * facing);
    let cover = smoothstep(0.0, 0.13, thickness) * smoothstep(0.01, 0.14, direction.y);
    return vec4f(color, cover * saturate(view.clouds * 10.0) * 0.94);
}
