// The definitions that particle simulation and drawing share. Times are in effect frames of 1/30 s.
// include: common/view

// Each visible particle goes into a bucket, and buckets are drawn in order. First come the
// depth-sorted buckets, back to front, then one for all additive particles, and then one for each
// mesh.
const DEPTH_BUCKETS = 32704u;
const ADDITIVE_BUCKET = DEPTH_BUCKETS;
const BUCKETS = 32768u;
const CULLED = 0xffffffffu;

const ADDITIVE = 1u;
const PREMULTIPLIED = 2u;

struct Pool {
    tick: u32,
    // The ticks since the particles were last simulated.
    ticks_passed: u32,
    // The interpolation fraction from the previous tick to this one.
    alpha: f32,
    capacity: u32,
    // The first threads move existing particles, and the rest spawn new ones.
    old_threads: u32,
    new_threads: u32,
    emitter_count: u32,
    birth_count: u32,
}

// Mirrors src/render/effects/system_params.rs. A pair holds the values at zero power and at full
// power.
struct SystemParams {
    start_jitter: array<vec4f, 2>,
    velocity: array<vec4f, 2>,
    velocity_jitter: array<vec4f, 2>,
    // Each holds a colour, and in w the fraction of the lifetime at which it applies.
    colors: array<vec4f, 8>,
    turbulence: vec3f,
    color_count: u32,
    // Columns, rows, and cells per frame.
    flipbook: vec3f,
    sprite: u32,
    start_size: vec2f,
    // A negative value keeps the starting size.
    end_size: vec2f,
    alpha: vec2f,
    size_jitter: f32,
    radius: f32,
    radial_velocity: f32,
    gravity: f32,
    drag: f32,
    magnetism: f32,
    // A negative value disables bouncing.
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
    // The mesh slot, counting from 1, or 0 for sprites.
    mesh: u32,
}

struct Emitter {
    position: vec3f,
    id: u32,
    rotation: vec4f,
    scale: vec3f,
    system: u32,
    magnet: vec3f,
    // Effect frames per tick.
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
    // The emitter's packed rotation at birth. For a mesh particle, the bits of its accumulated spin
    // angle.
    orientation: u32,
    scale: f32,
    ground: f32,
}

struct SortEntry {
    bucket: u32,
    // Its index within the bucket, in order of arrival.
    rank: u32,
    distance: f32,
    // Its emitter's index in this frame's `emitters`.
    emitter: u32,
}

// A particle's state in world space, interpolated to the time of the rendered frame.
struct ParticleView {
    position: vec3f,
    velocity: vec3f,
    age: f32,
    // The fraction of its lifetime that has passed, from 0 to 1.
    fraction: f32,
    size: f32,
}

@group(1) @binding(0) var<uniform> pool: Pool;
@group(1) @binding(1) var<storage> systems: array<SystemParams>;
@group(1) @binding(2) var<storage> emitters: array<Emitter>;

fn hash(input: u32) -> u32 {
    let state = input * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// Returns a value from -1 to 1. Each use of a seed must pass a different salt.
fn random(seed: u32, salt: u32) -> f32 {
    return f32(hash(seed ^ (salt * 0x9e3779b9u)) >> 8u) / 8388608.0 - 1.0;
}

// Uses three consecutive salts.
fn random3(seed: u32, salt: u32) -> vec3f {
    return vec3f(random(seed, salt), random(seed, salt + 1u), random(seed, salt + 2u));
}

// Uses two consecutive salts.
fn random_direction(seed: u32, salt: u32) -> vec3f {
    let height = random(seed, salt);
    let angle = random(seed, salt + 1u) * 3.1415927;
    return vec3f(vec2f(cos(angle), sin(angle)) * sqrt(max(1.0 - height * height, 0.0)), height);
}

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn max_component(vector: vec3f) -> f32 {
    return max(vector.x, max(vector.y, vector.z));
}

fn by_power(pair: vec2f, particle: Particle) -> f32 {
    return mix(pair.x, pair.y, f32(particle.seed & 255u) / 250.0);
}

fn particle_life(particle: Particle, system_index: u32) -> f32 {
    return systems[system_index].life * (1.0 + systems[system_index].life_jitter * random(particle.seed, 1u));
}

fn particle_spin(particle: Particle, system_index: u32) -> f32 {
    return systems[system_index].spin + systems[system_index].spin_jitter * random(particle.seed, 2u);
}

fn interpolate_particle(particle: Particle, emitter: Emitter) -> ParticleView {
    let system = &systems[emitter.system];
    let rewind = min(particle.age, emitter.step * (1.0 - pool.alpha));
    var state = ParticleView(particle.position - particle.velocity * rewind, particle.velocity, particle.age - rewind, 0.0, particle.scale);
    if system.is_local != 0u {
        state.position = emitter.position + rotate(emitter.rotation, emitter.scale * state.position);
        state.velocity = rotate(emitter.rotation, emitter.scale * state.velocity);
        state.size = max_component(emitter.scale);
    }
    state.fraction = state.age / particle_life(particle, emitter.system);
    let start = max(by_power(system.start_size, particle) + system.size_jitter * random(particle.seed, 3u), 0.0);
    let end = select(by_power(system.end_size, particle), start, system.end_size.x < 0.0);
    state.size *= mix(start, end, state.fraction);
    return state;
}
