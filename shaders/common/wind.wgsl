// Wind animation for banners and grass.
// include: common/view

// The wind speed in metres per second at which a material reaches its full sway.
const FULL_SWAY_SPEED = 3.0;

// Returns an offset whose length is at most 1.
fn wind_offset(position: vec3f) -> vec3f {
    let speed = length(view.wind);
    let along = safe_normalize(view.wind);
    let across = cross(along, vec3f(0.0, 1.0, 0.0));
    let downwind = dot(position, along);
    let crosswind = dot(position, across);
    // Gusts travel across the level, and ripples run down hanging cloth.
    let gust = 0.5 + 0.5 * sin(view.seconds * 1.1 - downwind * 0.35 + sin(crosswind * 0.23) * 2.0);
    let ripple = sin(view.seconds * 3.7 + position.y * 2.3 - downwind * 1.7 + crosswind * 1.1);
    let flutter = sin(view.seconds * 2.6 + position.y * 1.6 + downwind * 2.1 - crosswind * 1.9);
    let sway = along * (0.15 + 0.45 * gust + 0.3 * ripple) + across * flutter * (0.2 + 0.2 * gust);
    return sway * sqrt(saturate(speed / FULL_SWAY_SPEED));
}
