// Draws projectile trails, each with a bright round head and a tail that tapers and fades. A trail
// is laid out in screen space, so it is a dot when seen end on.
// include: common/atmosphere

// A thinner streak is widened and dimmed.
const MIN_RADIUS_PIXELS = 1.1;
// The radius of the glow, as a multiple of half the streak's width.
const GLOW_RADIUS = 1.8;

struct Streak {
    @location(0) head: vec3f,
    @location(1) width: f32,
    @location(2) tail: vec3f,
    @location(3) glow: f32,
    @location(4) color: vec4f,
}

struct VertexOutput {
    @builtin(position) clip: vec4f,
    // The offset from the head in pixels: towards the tail, and sideways.
    @location(0) offset: vec2f,
    // In pixels: the length, and the radius at the head and at the tail.
    @location(1) @interpolate(flat) shape: vec3f,
    @location(2) @interpolate(flat) light: vec3f,
}

// Moves `end` towards `other` until it is in front of the camera.
fn clip_to_near_plane(end: vec4f, other: vec4f) -> vec4f {
    let min_w = view.near * 1.01;
    return select(end, mix(end, other, (min_w - end.w) / (other.w - end.w)), end.w < min_w);
}

@vertex
fn vs_main(streak: Streak, @builtin(vertex_index) vertex: u32) -> VertexOutput {
    let unclipped_head = view.view_projection * vec4f(streak.head, 1.0);
    let unclipped_tail = view.view_projection * vec4f(streak.tail, 1.0);
    if max(unclipped_head.w, unclipped_tail.w) <= view.near * 1.02 {
        return VertexOutput(vec4f(0.0, 0.0, -1.0, 1.0), vec2f(), vec3f(), vec3f());
    }
    let head = clip_to_near_plane(unclipped_head, unclipped_tail);
    let tail = clip_to_near_plane(unclipped_tail, unclipped_head);
    let half_size = view.size / 2.0;
    let start = head.xy / head.w * half_size;
    let span = tail.xy / tail.w * half_size - start;
    let length_pixels = length(span);
    let along = select(vec2f(1.0, 0.0), span / length_pixels, length_pixels > 1e-3);

    let true_radii = 0.5 * GLOW_RADIUS * streak.width * half_size.y / view.tan_half_fov.y / vec2f(head.w, tail.w);
    let radii = clamp(true_radii, vec2f(MIN_RADIUS_PIXELS), vec2f(max(half_size.y * 0.25, MIN_RADIUS_PIXELS)));
    // A streak that passes very close to the camera fades, so that it does not fill the view.
    let intensity = saturate(true_radii.x / radii.x) * smoothstep(0.0, 6.0 * streak.width + 1e-4, max(head.w, tail.w));
    let light = reduce_flash(streak.color.rgb * streak.color.a * streak.glow, 1.0) * intensity * transmittance(streak.head - view.eye);

    let corner = (0x312210u >> (4u * vertex)) & 3u;
    let is_tail = corner >= 2u;
    let offset = vec2f(select(-radii.x, max(length_pixels + radii.y * 0.3, radii.x), is_tail), select(-1.0, 1.0, (corner & 1u) == 1u) * max(radii.x, radii.y * 0.6));
    let pixel = start + along * offset.x + vec2f(-along.y, along.x) * offset.y;
    let depth = view.near / select(head.w, mix(head.w, tail.w, saturate(length_pixels / radii.x)), is_tail);
    return VertexOutput(vec4f(pixel / half_size, depth, 1.0), offset, vec3f(length_pixels, radii), light);
}

@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4f {
    let fraction = saturate(in.offset.x / max(in.shape.x, 1e-3));
    let radius = max(mix(in.shape.y, in.shape.z * 0.3, fraction), MIN_RADIUS_PIXELS);
    let off_axis = vec2f(in.offset.x - fraction * in.shape.x, in.offset.y) / radius;
    let body = saturate(1.0 - dot(off_axis, off_axis));
    let head = saturate(1.0 - dot(in.offset, in.offset) / (in.shape.y * in.shape.y));
    let core = head * head * head * head;
    let trail = body * body * body * (1.0 - fraction) * (1.0 - fraction);
    let white = max(in.light.r, max(in.light.g, in.light.b));
    let light = in.light * max(trail * 0.7, head * head) + white * core * core * 0.45;
    return vec4f(clamp(light, vec3f(0.0), vec3f(256.0)), 0.0);
}
