// Draws the trails of projectiles: a hot round head, and a tail that tapers and fades.
// Each is laid out in pixels, so it is a dot when seen end on.
// include: air

// A thinner streak is widened and dimmed.
const THINNEST_RADIUS = 1.1;
// The glow reaches this far, in halves of the streak's width.
const HALO = 1.8;

struct Streak {
    @location(0) head: vec3f,
    @location(1) width: f32,
    @location(2) tail: vec3f,
    @location(3) glow: f32,
    @location(4) color: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    // Pixels from the head: towards the tail, and across.
    @location(0) at: vec2f,
    // In pixels: the length, and the radius at the head and at the tail.
    @location(1) @interpolate(flat) shape: vec3f,
    @location(2) @interpolate(flat) light: vec3f,
}

// `end`, moved towards `other` until it is in front of the camera.
fn in_front(end: vec4f, other: vec4f) -> vec4f {
    let least = view.near * 1.01;
    return select(end, mix(end, other, (least - end.w) / (other.w - end.w)), end.w < least);
}

@vertex
fn place_streak(streak: Streak, @builtin(vertex_index) vertex: u32) -> Point {
    let whole_head = view.view_projection * vec4f(streak.head, 1.0);
    let whole_tail = view.view_projection * vec4f(streak.tail, 1.0);
    if max(whole_head.w, whole_tail.w) <= view.near * 1.02 {
        return Point(vec4f(0.0, 0.0, -1.0, 1.0), vec2f(), vec3f(), vec3f());
    }
    let head = in_front(whole_head, whole_tail);
    let tail = in_front(whole_tail, whole_head);
    let half_size = view.size / 2.0;
    let start = head.xy / head.w * half_size;
    let span = tail.xy / tail.w * half_size - start;
    let reach = length(span);
    let along = select(vec2f(1.0, 0.0), span / reach, reach > 1e-3);

    let wanted = 0.5 * HALO * streak.width * half_size.y / view.spread.y / vec2f(head.w, tail.w);
    let radii = clamp(wanted, vec2f(THINNEST_RADIUS), vec2f(max(half_size.y * 0.25, THINNEST_RADIUS)));
    // One that brushes the lens would blind it.
    let shown = saturate(wanted.x / radii.x) * smoothstep(0.0, 6.0 * streak.width + 1e-4, max(head.w, tail.w));
    let light = streak.color.rgb * streak.color.a * streak.glow * shown * clearness(streak.head - view.eye);

    let corner = (0x312210u >> (4u * vertex)) & 3u;
    let is_tail = corner >= 2u;
    let at = vec2f(select(-radii.x, max(reach + radii.y * 0.3, radii.x), is_tail), select(-1.0, 1.0, (corner & 1u) == 1u) * max(radii.x, radii.y * 0.6));
    let pixel = start + along * at.x + vec2f(-along.y, along.x) * at.y;
    let depth = view.near / select(head.w, mix(head.w, tail.w, saturate(reach / radii.x)), is_tail);
    return Point(vec4f(pixel / half_size, depth, 1.0), at, vec3f(reach, radii), light);
}

@fragment
fn paint_streak(point: Point) -> @location(0) vec4f {
    let share = saturate(point.at.x / max(point.shape.x, 1e-3));
    let radius = max(mix(point.shape.y, point.shape.z * 0.3, share), THINNEST_RADIUS);
    let off_axis = vec2f(point.at.x - share * point.shape.x, point.at.y) / radius;
    let body = saturate(1.0 - dot(off_axis, off_axis));
    let head = saturate(1.0 - dot(point.at, point.at) / (point.shape.y * point.shape.y));
    let core = head * head * head * head;
    let trail = body * body * body * (1.0 - share) * (1.0 - share);
    let white = max(point.light.r, max(point.light.g, point.light.b));
    let light = point.light * max(trail * 0.7, head * head) + white * core * core * 0.45;
    return vec4f(clamp(light, vec3f(0.0), vec3f(256.0)), 0.0);
}
