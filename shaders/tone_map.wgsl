// Turns HDR light into what a screen shows.
// include: air screen

// False if the target encodes sRGB by itself.
override ENCODE: bool;
override BEAMS: bool;

const MIDDLE_GREY = 0.18;

@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var glow: texture_2d<f32>;
// Its blue is the share of sunlight that the air sends to the eye.
@group(1) @binding(2) var beams: texture_2d<f32>;
@group(1) @binding(3) var bilinear: sampler;

// An S-curve on each channel that leaves middle grey where it is. A little of each channel leaks
// into the others first, so that very bright colours burn to white as they do on film.
fn filmic(color: vec3f) -> vec3f {
    let leaked = mix(color, vec3f(dot(color, vec3f(1.0 / 3.0))), 0.025);
    let steep = pow(max(leaked / MIDDLE_GREY, vec3f(1e-6)), vec3f(min(1.42 * view.contrast, 5.0)));
    return saturate(1.02 * steep / (steep + 1.02 / MIDDLE_GREY - 1.0));
}

fn graded(color: vec3f) -> vec3f {
    let grey = luminance(color);
    let tint = mix(view.shadow_tint, view.highlight_tint, grey / (grey + MIDDLE_GREY));
    return mix(vec3f(grey), color, view.saturation) * tint;
}

fn to_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

@fragment
fn tone_map(point: ScreenPoint) -> @location(0) vec4f {
    let direct = clamp(textureLoad(light, vec2u(point.pixel.xy), 0).rgb * view.exposure, vec3f(0.0), vec3f(1e4));
    var bloom = textureSampleLevel(glow, bilinear, point.uv, 0.0).rgb * view.bloom;
    if BEAMS {
        bloom += textureSampleLevel(beams, bilinear, point.uv, 0.0).b * sunlight() * view.exposure;
    }
    let off_centre = point.uv - 0.5;
    let vignette = 1.0 - 2.0 * view.vignette * dot(off_centre, off_centre);
    let color = filmic(graded((direct + bloom) * vignette));
    if !ENCODE {
        return vec4f(color, 1.0);
    }
    // Less than one step of even noise hides the bands in the sky.
    return vec4f(to_srgb(color) + (dither(point.pixel.xy) - 0.5) / 255.0, 1.0);
}
