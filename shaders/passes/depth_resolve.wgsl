// Copies the first sample of each pixel's depth to a single-sampled texture.
// include: common/fullscreen

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;

@fragment
fn fs_main(in: FullscreenVertex) -> @builtin(frag_depth) f32 {
    return textureLoad(samples, vec2u(in.pixel.xy), 0).x;
}
