// Copies one sample of each pixel's depth to a plain texture.
// include: screen

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;

@fragment
fn resolve(point: ScreenPoint) -> @builtin(frag_depth) f32 {
    return textureLoad(samples, vec2u(point.pixel.xy), 0).x;
}
