// Converts HDR colour to display colour.
// include: common/atmosphere common/fullscreen

// False if the target's format does the sRGB encoding itself.
override ENCODE_SRGB: bool;
override HAS_SUNBEAMS: bool;

const MIDDLE_GREY = 0.18;

@group(1) @binding(0) var hdr_texture: texture_2d<f32>;
@group(1) @binding(1) var bloom_texture: texture_2d<f32>;
// The blue channel is the fraction of sunlight that the air scatters towards the eye.
@group(1) @binding(2) var sunbeam_texture: texture_2d<f32>;
@group(1) @binding(3) var bilinear: sampler;

// An S-curve on each channel that leaves middle grey unchanged. A little of each channel first
// leaks into the others, so that very bright colours turn white as they do on film.
fn filmic(color: vec3f) -> vec3f {
    let leaked = mix(color, vec3f(dot(color, vec3f(1.0 / 3.0))), 0.025);
    let steep = pow(max(leaked / MIDDLE_GREY, vec3f(1e-6)), vec3f(min(1.42 * view.contrast, 5.0)));
    return saturate(1.02 * steep / (steep + 1.02 / MIDDLE_GREY - 1.0));
}

fn color_grade(color: vec3f) -> vec3f {
    let grey = luminance(color);
    let tint = mix(view.shadow_tint, view.highlight_tint, grey / (grey + MIDDLE_GREY));
    return mix(vec3f(grey), color, view.saturation) * tint;
}

fn to_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

@fragment
fn fs_main(in: FullscreenVertex) -> @location(0) vec4f {
    let direct = clamp(textureLoad(hdr_texture, vec2u(in.pixel.xy), 0).rgb * view.exposure, vec3f(0.0), vec3f(1e4));
    var bloom = textureSampleLevel(bloom_texture, bilinear, in.uv, 0.0).rgb * view.bloom;
    if HAS_SUNBEAMS {
        bloom += textureSampleLevel(sunbeam_texture, bilinear, in.uv, 0.0).b * sunlight() * view.exposure;
    }
    let off_centre = in.uv - 0.5;
    let vignette = 1.0 - 2.0 * view.vignette * dot(off_centre, off_centre);
    let color = filmic(color_grade((direct + bloom) * vignette));
    if !ENCODE_SRGB {
        return vec4f(color, 1.0);
    }
    // Dithering by less than one step hides banding in the sky.
    return vec4f(to_srgb(color) + (dither(in.pixel.xy) - 0.5) / 255.0, 1.0);
}
