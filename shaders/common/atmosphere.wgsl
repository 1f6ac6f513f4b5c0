// The clear sky, haze and fog. The sky pass, ambient light and reflections all use these functions,
// so that they agree.
// include: common/view

// A low sun shines through more air, so it colours more of the sky.
fn dusk_factor() -> f32 {
    return 1.0 - smoothstep(0.3, 0.8, view.towards_sun.y);
}

fn sunlight() -> vec3f {
    return view.sun_color * view.sun_strength;
}

fn sun_alignment(direction: vec3f) -> f32 {
    return saturate(dot(direction, view.towards_sun) * 0.5 + 0.5);
}

fn clear_sky(direction: vec3f) -> vec3f {
    let depth = 1.0 - saturate(direction.y);
    let horizon_weight = depth * depth * depth;
    let facing = sun_alignment(direction);
    let sun_weight = facing * facing * facing;
    let halo = 1.0 / (1.0 + 60.0 * (1.0 - facing));
    let warmth = dusk_factor() * sun_weight * horizon_weight * mix(1.0, depth, 0.6) * saturate(view.sun_strength);
    // The longer path through the air deepens the sun's colour along the horizon.
    let band = sunlight() * mix(vec3f(1.0), view.sun_color, 0.5) * 0.34;
    let cool = mix(view.sky_color, view.horizon_color, horizon_weight);
    return mix(cool, band, warmth) + sunlight() * halo * halo * 0.12;
}

// Returns the fraction of light from this offset from the eye that passes through the height fog.
fn fog_transmittance(offset: vec3f, dist: f32) -> f32 {
    let start = (view.fog_height - view.eye.y) / view.fog_falloff;
    let rise = offset.y / view.fog_falloff;
    let max_density = exp2(clamp(max(start, start - rise), -60.0, 40.0));
    let span = max(abs(rise), 0.01);
    let mean = max_density * (1.0 - exp2(-span)) / (span * 0.6931472);
    return exp2(-min(view.fog_density * mean * dist, 60.0));
}

fn fog_light(direction: vec3f) -> vec3f {
    let facing = sun_alignment(direction) * sun_alignment(direction);
    return view.fog_color * (1.0 + sunlight() * facing * facing * facing * 0.45 * (1.0 - indoor_factor(view.eye)));
}

// Returns the transmittance of haze and fog together, for additive light.
fn transmittance(offset: vec3f) -> f32 {
    let dist = length(offset);
    return exp2(-dist * view.haze_density) * fog_transmittance(offset, dist);
}

// Applies haze and fog to the colour of a surface at this offset from the eye.
fn apply_atmosphere(color: vec3f, offset: vec3f) -> vec3f {
    let direction = safe_normalize(offset);
    let dist = dot(offset, direction);
    let haze = mix(clear_sky(direction), view.indoor_color, indoor_factor(view.eye + offset));
    let hazed = mix(haze, color, exp2(-dist * view.haze_density));
    return mix(fog_light(direction), hazed, fog_transmittance(offset, dist));
}
