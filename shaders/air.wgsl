// The clear sky as a function of direction. The backdrop, haze, ambient light and reflections all
// come from it, so that they agree.

// A low sun shines through more air, and colours more of the sky.
fn dusk() -> f32 {
    return 1.0 - smoothstep(0.3, 0.8, view.towards_sun.y);
}

fn sunlight() -> vec3f {
    return view.sun_color * view.sun_strength;
}

fn clear_sky(direction: vec3f) -> vec3f {
    let depth = 1.0 - saturate(direction.y);
    let low = depth * depth * depth;
    let sunward = saturate(dot(direction, view.towards_sun) * 0.5 + 0.5);
    let wide = sunward * sunward * sunward;
    let halo = pow(max(sunward, 1e-4), 40.0);
    let warmth = dusk() * wide * low * mix(1.0, depth, 0.6);
    // The longer way through the air deepens the sun's colour along the horizon.
    let band = sunlight() * mix(vec3f(1.0), view.sun_color, 0.5) * 0.34;
    let cool = mix(view.sky_color, view.horizon_color, low);
    return mix(cool, band, warmth) + sunlight() * halo * 0.07;
}

// Sky and ground as a surface of this roughness reflects them. At 1, this is diffuse light.
fn surroundings(direction: vec3f, roughness: f32) -> vec3f {
    let blur = roughness * roughness;
    let height = mix(saturate(direction.y), 0.3 + 0.2 * direction.y, blur);
    let sky = clear_sky(vec3f(direction.x, height, direction.z));
    let edge = 0.05 + 1.2 * blur;
    return mix(view.ground_color, sky, smoothstep(-edge, edge, direction.y)) * view.ambient_strength;
}
