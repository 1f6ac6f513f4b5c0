// What the passes that move particles and those that draw them both know.
// Times are in frames of 1/30 s.
// include: view

// Each seen particle goes in a bucket, and the buckets in this order are the order of drawing:
// those to be sorted, by distance, farthest first; then all additive ones; then each mesh's.
const DEPTH_BUCKETS = 32704u;
const ADDITIVE_BUCKET = DEPTH_BUCKETS;
const BUCKETS = 32768u;
const UNSEEN = 0xffffffffu;

const ADDITIVE = 1u;
const PREMULTIPLIED = 2u;

struct Pool {
    tick: u32,
    // Since the particles were last moved.
    ticks_passed: u32,
    // How far the picture lies from the tick before to this one.
    alpha: f32,
    capacity: u32,
    // The first threads move old particles, and the rest make new ones.
    old_threads: u32,
    new_threads: u32,
    emitter_count: u32,
    birth_count: u32,
}

// It mirrors src/render/effects/system.rs. A pair holds a value at no power and at full power.
struct System {
    start_jitter: array<vec4f, 2>,
    velocity: array<vec4f, 2>,
    velocity_jitter: array<vec4f, 2>,
    // Colour, and the share of life.
    colors: array<vec4f, 8>,
    turbulence: vec3f,
    color_count: u32,
    // Columns, rows, and cells a frame.
    flipbook: vec3f,
    sprite: u32,
    start_size: vec2f,
    // Negative keeps the starting size.
    end_size: vec2f,
    alpha: vec2f,
    size_jitter: f32,
    radius: f32,
    radial_velocity: f32,
    gravity: f32,
    drag: f32,
    magnetism: f32,
    // Negative never bounces.
    bounce: f32,
    fade_in_by: f32,
    fade_out_start: f32,
    life: f32,
    life_jitter: f32,
    spin: f32,
    spin_jitter: f32,
    roll_jitter: f32,
    streak: f32,
    soft_edge: f32,
    shape: u32,
    facing: u32,
    blend: u32,
    is_local: u32,
    dies_on_magnet: u32,
    // From 1; 0 is a sprite.
    mesh: u32,
}

struct Emitter {
    position: vec3f,
    id: u32,
    rotation: vec4f,
    scale: vec3f,
    system: u32,
    magnet: vec3f,
    // Frames a tick.
    step: f32,
    tint: vec4f,
}

// A local particle's position and velocity are in its emitter's space.
struct Particle {
    position: vec3f,
    age: f32,
    velocity: vec3f,
    // The low byte is the effect's power, from 0 to 250.
    seed: u32,
    emitter: u32,
    // The emitter's rotation at birth, packed; for a mesh, the bits of the angle it has tumbled.
    turn: u32,
    scale: f32,
    ground: f32,
}

struct Placing {
    bucket: u32,
    // Its place in the bucket, by order of arrival.
    rank: u32,
    distance: f32,
    // Its emitter's index in this picture.
    emitter: u32,
}

// A particle as the picture shows it, in the world.
struct Sight {
    position: vec3f,
    velocity: vec3f,
    age: f32,
    // Of its life, from 0 to 1.
    share: f32,
    size: f32,
}

@group(1) @binding(0) var<uniform> pool: Pool;
@group(1) @binding(1) var<storage> systems: array<System>;
@group(1) @binding(2) var<storage> emitters: array<Emitter>;

fn hash(input: u32) -> u32 {
    let state = input * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// From -1 to 1. Each use of a seed has a salt of its own.
fn wobble(seed: u32, salt: u32) -> f32 {
    return f32(hash(seed ^ (salt * 0x9e3779b9u)) >> 8u) / 8388608.0 - 1.0;
}

// It uses three salts.
fn wobble3(seed: u32, salt: u32) -> vec3f {
    return vec3f(wobble(seed, salt), wobble(seed, salt + 1u), wobble(seed, salt + 2u));
}

// It uses two salts.
fn any_direction(seed: u32, salt: u32) -> vec3f {
    let height = wobble(seed, salt);
    let angle = wobble(seed, salt + 1u) * 3.1415927;
    return vec3f(vec2f(cos(angle), sin(angle)) * sqrt(max(1.0 - height * height, 0.0)), height);
}

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn largest(vector: vec3f) -> f32 {
    return max(vector.x, max(vector.y, vector.z));
}

fn by_power(pair: vec2f, particle: Particle) -> f32 {
    return mix(pair.x, pair.y, f32(particle.seed & 255u) / 250.0);
}

fn life_of(particle: Particle, kind: u32) -> f32 {
    return systems[kind].life * (1.0 + systems[kind].life_jitter * wobble(particle.seed, 1u));
}

fn spin_of(particle: Particle, kind: u32) -> f32 {
    return systems[kind].spin + systems[kind].spin_jitter * wobble(particle.seed, 2u);
}

fn sight_of(particle: Particle, emitter: Emitter) -> Sight {
    let system = &systems[emitter.system];
    let behind = min(particle.age, emitter.step * (1.0 - pool.alpha));
    var sight = Sight(particle.position - particle.velocity * behind, particle.velocity, particle.age - behind, 0.0, particle.scale);
    if system.is_local != 0u {
        sight.position = emitter.position + rotate(emitter.rotation, emitter.scale * sight.position);
        sight.velocity = rotate(emitter.rotation, emitter.scale * sight.velocity);
        sight.size = largest(emitter.scale);
    }
    sight.share = sight.age / life_of(particle, emitter.system);
    let start = max(by_power(system.start_size, particle) + system.size_jitter * wobble(particle.seed, 3u), 0.0);
    let end = select(by_power(system.end_size, particle), start, system.end_size.x < 0.0);
    sight.size *= mix(start, end, sight.share);
    return sight;
}
