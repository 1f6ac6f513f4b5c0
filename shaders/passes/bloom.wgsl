// Bloom: blurs bright light down a chain of ever smaller textures, and back up it.
// include: common/view common/fullscreen

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

// Returns the mean of four bilinear samples, each this many texels away along a diagonal.
fn box_blur(uv: vec2f, texels: f32) -> vec3f {
    let offset = texels / vec2f(textureDimensions(source));
    let mirrored = vec2f(offset.x, -offset.y);
    let sum = textureSampleLevel(source, bilinear, uv + offset, 0.0)
        + textureSampleLevel(source, bilinear, uv - offset, 0.0)
        + textureSampleLevel(source, bilinear, uv + mirrored, 0.0)
        + textureSampleLevel(source, bilinear, uv - mirrored, 0.0);
    return sum.rgb * 0.25;
}

@fragment
fn fs_threshold(in: FullscreenVertex) -> @location(0) vec4f {
    let color = clamp(box_blur(in.uv, 0.75) * view.exposure, vec3f(0.0), vec3f(12.0));
    let peak = max(color.r, max(color.g, color.b));
    // Colours dimmer than white hardly bloom, so the image stays sharp.
    return vec4f(color * peak * peak / (peak * peak + 3.0), 1.0);
}

@fragment
fn fs_downsample(in: FullscreenVertex) -> @location(0) vec4f {
    return vec4f(box_blur(in.uv, 0.85), 1.0);
}

// The result is blended over the next larger texture. Its alpha sets how far the glow spreads.
@fragment
fn fs_upsample(in: FullscreenVertex) -> @location(0) vec4f {
    return vec4f(box_blur(in.uv, 0.6), 0.66);
}
