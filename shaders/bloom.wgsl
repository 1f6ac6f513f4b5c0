// Spreads bright light: down a chain of ever smaller pictures, then back up it.
// include: view screen

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

// The mean of four filtered samples, each this many texels away on a diagonal.
fn blurred(uv: vec2f, texels: f32) -> vec3f {
    let reach = texels / vec2f(textureDimensions(source));
    let other = vec2f(reach.x, -reach.y);
    let sum = textureSampleLevel(source, bilinear, uv + reach, 0.0)
        + textureSampleLevel(source, bilinear, uv - reach, 0.0)
        + textureSampleLevel(source, bilinear, uv + other, 0.0)
        + textureSampleLevel(source, bilinear, uv - other, 0.0);
    return sum.rgb * 0.25;
}

@fragment
fn gather(point: ScreenPoint) -> @location(0) vec4f {
    let color = clamp(blurred(point.uv, 0.75) * view.exposure, vec3f(0.0), vec3f(12.0));
    let peak = max(color.r, max(color.g, color.b));
    // What is dimmer than white hardly blooms, so the picture stays crisp.
    return vec4f(color * peak * peak / (peak * peak + 3.0), 1.0);
}

@fragment
fn shrink(point: ScreenPoint) -> @location(0) vec4f {
    return vec4f(blurred(point.uv, 0.85), 1.0);
}

// Blended over the next larger picture. The alpha is how far the glow reaches.
@fragment
fn spread(point: ScreenPoint) -> @location(0) vec4f {
    return vec4f(blurred(point.uv, 0.6), 0.66);
}
