// Draws the sky: its gradient, stars, the sun's disc and clouds, all behind the fog.
// include: common/fullscreen common/clouds

override FULL_SHADING: bool;

// The distance to the sky, for fog.
const SKY_METRES = 3000.0;
// The altitude of the clouds, which sets how fast they appear to drift.
const CLOUD_METRES = 250.0;

fn starlight(direction: vec3f) -> f32 {
    let point = direction.xz / (1.0 + abs(direction.y)) * 110.0;
    let cell = vec2i(floor(point));
    let star_position = vec2f(hash_cell(cell + 71), hash_cell(cell - 113)) * 0.6 + 0.2;
    let pixel = 150.0 * view.tan_half_fov.y / view.size.y;
    let radius = max(0.09, pixel);
    let spot = saturate(1.0 - distance(fract(point), star_position) / radius) * 0.09 / radius;
    let size = saturate(hash_cell(cell) * 6.0 - 5.0);
    return spot * size * size * size * 2.0 * smoothstep(0.03, 0.4, direction.y);
}

@fragment
fn fs_main(in: FullscreenVertex) -> @location(0) vec4f {
    let view_offset = (in.uv * 2.0 - 1.0) * view.tan_half_fov;
    let direction = normalize(view.forward + view.right * view_offset.x - view.up * view_offset.y);
    let off_sun = distance(direction, view.towards_sun);
    let disc = (1.0 - smoothstep(0.016, 0.022, off_sun)) * 12.0 + 0.5 * exp2(-off_sun * 22.0);
    let clear = clear_sky(direction);
    let layer = cloud_layer(direction, clear, view.wind.xz * view.seconds / CLOUD_METRES, select(3, 6, FULL_SHADING));
    let sun = sunlight() * disc * smoothstep(-0.02, 0.02, direction.y);
    let color = mix(clear + sun + starlight(direction) * view.stars, layer.rgb, layer.a);
    let fogged = mix(fog_light(direction), color, fog_transmittance(direction * SKY_METRES, SKY_METRES));
    return vec4f(min(fogged, vec3f(64.0)), 1.0);
}
