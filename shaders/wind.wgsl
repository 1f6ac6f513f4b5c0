// Sways banners and grass.
// include: view

// Metres a second at which a material sways as far as it may.
const FULL_WIND = 3.0;

// Of length 1 at most.
fn sway_at(position: vec3f) -> vec3f {
    let speed = length(view.wind);
    let along = unit(view.wind);
    let across = cross(along, vec3f(0.0, 1.0, 0.0));
    let downwind = dot(position, along);
    let aside = dot(position, across);
    // Gusts roll over the level, and ripples run down what hangs.
    let gust = 0.5 + 0.5 * sin(view.seconds * 1.1 - downwind * 0.35 + sin(aside * 0.23) * 2.0);
    let ripple = sin(view.seconds * 3.7 + position.y * 2.3 - downwind * 1.7 + aside * 1.1);
    let flutter = sin(view.seconds * 2.6 + position.y * 1.6 + downwind * 2.1 - aside * 1.9);
    let sway = along * (0.15 + 0.45 * gust + 0.3 * ripple) + across * flutter * (0.2 + 0.2 * gust);
    return sway * sqrt(saturate(speed / FULL_WIND));
}
