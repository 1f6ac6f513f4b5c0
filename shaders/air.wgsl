// The clear sky, haze and fog. The backdrop, ambient light and reflections all come from these,
// so that they agree.
// include: view

// A low sun shines through more air, and colours more of the sky.
fn dusk() -> f32 {
    return 1.0 - smoothstep(0.3, 0.8, view.towards_sun.y);
}

fn sunlight() -> vec3f {
    return view.sun_color * view.sun_strength;
}

fn sunward(direction: vec3f) -> f32 {
    return saturate(dot(direction, view.towards_sun) * 0.5 + 0.5);
}

fn clear_sky(direction: vec3f) -> vec3f {
    let depth = 1.0 - saturate(direction.y);
    let low = depth * depth * depth;
    let facing = sunward(direction);
    let wide = facing * facing * facing;
    let halo = 1.0 / (1.0 + 60.0 * (1.0 - facing));
    let warmth = dusk() * wide * low * mix(1.0, depth, 0.6) * saturate(view.sun_strength);
    // The longer way through the air deepens the sun's colour along the horizon.
    let band = sunlight() * mix(vec3f(1.0), view.sun_color, 0.5) * 0.34;
    let cool = mix(view.sky_color, view.horizon_color, low);
    return mix(cool, band, warmth) + sunlight() * halo * halo * 0.12;
}

// How much of a thing at this offset from the eye shows through the fog.
fn fog_clearness(offset: vec3f, metres: f32) -> f32 {
    let start = (view.fog_height - view.eye.y) / view.fog_falloff;
    let rise = offset.y / view.fog_falloff;
    let thickest = exp2(clamp(max(start, start - rise), -60.0, 40.0));
    let span = max(abs(rise), 0.01);
    let mean = thickest * (1.0 - exp2(-span)) / (span * 0.6931472);
    return exp2(-min(view.fog_density * mean * metres, 60.0));
}

fn fog_light(direction: vec3f) -> vec3f {
    let facing = sunward(direction) * sunward(direction);
    return view.fog_color * (1.0 + sunlight() * facing * facing * facing * 0.45 * (1.0 - indoors_at(view.eye)));
}

// The same through haze and fog together, for light that only adds to what is behind it.
fn clearness(offset: vec3f) -> f32 {
    let metres = length(offset);
    return exp2(-metres * view.haze_density) * fog_clearness(offset, metres);
}

// What a surface at this offset from the eye looks like from there.
fn through_air(color: vec3f, offset: vec3f) -> vec3f {
    let direction = unit(offset);
    let metres = dot(offset, direction);
    let haze = mix(clear_sky(direction), view.indoor_color, indoors_at(view.eye + offset));
    let hazed = mix(haze, color, exp2(-metres * view.haze_density));
    return mix(fog_light(direction), hazed, fog_clearness(offset, metres));
}
