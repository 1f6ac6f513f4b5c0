// The backdrop: clear sky, stars, the sun's disc and cloud, all behind the fog.
// include: screen clouds

override FINE: bool;

// How far the sky is, for fog.
const SKY_METRES = 3000.0;
// The height of the clouds, for their drift.
const CLOUD_METRES = 250.0;

fn starlight(direction: vec3f) -> f32 {
    let at = direction.xz / (1.0 + abs(direction.y)) * 110.0;
    let cell = vec2i(floor(at));
    let place = vec2f(lattice(cell + 71), lattice(cell - 113)) * 0.6 + 0.2;
    let pixel = 150.0 * view.spread.y / view.size.y;
    let radius = max(0.09, pixel);
    let spot = saturate(1.0 - distance(fract(at), place) / radius) * 0.09 / radius;
    let size = saturate(lattice(cell) * 6.0 - 5.0);
    return spot * size * size * size * 2.0 * smoothstep(0.03, 0.4, direction.y);
}

@fragment
fn sky(point: ScreenPoint) -> @location(0) vec4f {
    let across = (point.uv * 2.0 - 1.0) * view.spread;
    let direction = normalize(view.forward + view.right * across.x - view.up * across.y);
    let off_sun = distance(direction, view.towards_sun);
    let disc = (1.0 - smoothstep(0.016, 0.022, off_sun)) * 12.0 + 0.5 * exp2(-off_sun * 22.0);
    let clear = clear_sky(direction);
    let layer = cloud(direction, clear, view.wind.xz * view.seconds / CLOUD_METRES, select(3, 6, FINE));
    let sun = sunlight() * disc * smoothstep(-0.02, 0.02, direction.y);
    let color = mix(clear + sun + starlight(direction) * view.stars, layer.rgb, layer.a);
    let fogged = mix(fog_light(direction), color, fog_clearness(direction * SKY_METRES, SKY_METRES));
    return vec4f(min(fogged, vec3f(64.0)), 1.0);
}
