// Copies a view's finished image to its part of the output, at that part's size.
// include: common/fullscreen

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

@fragment
fn fs_main(in: FullscreenVertex) -> @location(0) vec4f {
    return textureSampleLevel(image, bilinear, in.uv, 0.0);
}
