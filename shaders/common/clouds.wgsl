// A single cloud layer, lit from the side that faces the sun.
// include: common/atmosphere common/noise

fn fractal_noise(start: vec2f, octaves: i32) -> f32 {
    var point = start;
    var amplitude = 0.55;
    var sum = 0.5;
    for (var octave = 0; octave < octaves; octave++) {
        sum += (noise(point) - 0.5) * amplitude;
        point = mat2x2f(1.7, 1.2, -1.2, 1.7) * point + 7.3;
        amplitude *= 0.52;
    }
    return sum;
}

// Returns the cloud's colour, and its opacity in alpha.
fn cloud_layer(direction: vec3f, behind: vec3f, drift: vec2f, octaves: i32) -> vec4f {
    let stretch = vec2f(1.1, 1.8);
    let point = (direction.xz / (max(direction.y, 0.0) + 0.16) - drift) * stretch + 11.0;
    let density = fractal_noise(point, octaves);
    let thickness = density - mix(0.85, 0.2, view.clouds);
    // The side of a cloud that thins towards the sun is the lit side.
    let sunward_density = fractal_noise(point + view.towards_sun.xz * stretch * 0.2, octaves - 2);
    let lit = saturate(0.45 + (density - sunward_density) * 3.2 - thickness * 1.8);
    let facing = sun_alignment(direction);
    let shade = mix(behind, mix(view.horizon_color, view.sky_color, 0.4), 0.6) * 0.72;
    let tint = mix(vec3f(1.0), view.sun_color, dusk_factor() * 0.6);
    let color = shade + sunlight() * tint * lit * lit * (0.2 + 0.42 * facing * facing * facing);
    let cover = smoothstep(0.0, 0.13, thickness) * smoothstep(0.01, 0.14, direction.y);
    return vec4f(color, cover * saturate(view.clouds * 10.0) * 0.94);
}
