// The code that sprites and meshes share: the sorted particles, their colours, and the sprite
// array.
// include: effects/pool

@group(1) @binding(3) var<storage> particles: array<Particle>;
@group(1) @binding(4) var<storage> sort_entries: array<SortEntry>;
@group(1) @binding(5) var<storage> draw_order: array<u32>;
@group(1) @binding(6) var sprites: texture_2d_array<f32>;
@group(1) @binding(7) var trilinear: sampler;

fn particle_color(particle: Particle, emitter: Emitter, fraction: f32) -> vec4f {
    let system = &systems[emitter.system];
    var color = system.colors[0].rgb;
    for (var stop = 1u; stop < system.color_count; stop++) {
        let before = system.colors[stop - 1u].w;
        color = mix(color, system.colors[stop].rgb, saturate((fraction - before) / max(system.colors[stop].w - before, 1e-6)));
    }
    let age = fraction * system.life;
    let fade_in = select(1.0, age / system.fade_in_by, system.fade_in_by > 0.0);
    let fade_out = (system.life - age) / max(system.life - system.fade_out_start, 1e-6);
    return vec4f(color, by_power(system.alpha, particle) * saturate(min(fade_in, fade_out))) * emitter.tint;
}

// The low 16 bits of `sprite` are the layer, and the high 16 bits are the first mip level that the
// image fills. `footprint` is how much `uv` changes from one pixel to the next.
fn sample_sprite(sprite: u32, uv: vec2f, footprint: f32) -> vec4f {
    let level = max(log2(footprint * f32(textureDimensions(sprites).x) + 1e-6), f32(sprite >> 16u));
    return textureSampleLevel(sprites, trilinear, uv, sprite & 0xffffu, level);
}

// Converts every blend mode to premultiplied alpha, so that they can all share one draw call.
fn premultiply(texel: vec4f, color: vec4f, blend: u32) -> vec4f {
    let coverage = texel.a * color.a;
    // Additive layers pile up, so each may be only a little bright.
    let tint = reduce_flash(color.rgb, select(1.0, 0.25, blend == ADDITIVE));
    let light = min(texel.rgb * tint, vec3f(1e4)) * select(coverage, color.a, blend == PREMULTIPLIED);
    return vec4f(light, select(coverage, 0.0, blend == ADDITIVE));
}
