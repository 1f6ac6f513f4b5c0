// Moves the previous frame's particles, spawns new ones, and compacts the survivors into another
// buffer. A particle takes one step for each tick that has passed, so the frame rate has no effect.
// include: effects/pool

// If more ticks than this have passed, each step is made longer.
const MAX_STEPS = 600u;

const SPHERE = 1u;
const RING = 2u;
const DISC = 3u;
const LINE = 4u;

struct Birth {
    path_start: vec3f,
    emitter: u32,
    path_end: vec3f,
    seed: u32,
    rotation: vec4f,
    scale: vec3f,
    ground: f32,
    line: vec3f,
    tick: u32,
    start: f32,
    stride: f32,
    power: f32,
    // The total number of particles in this birth and all earlier ones in the list.
    count: u32,
}

struct Counters {
    // The indirect draw arguments for the sprites, and then for each mesh.
    draws: array<vec4u, 64>,
    old_count: u32,
    // This and the buckets are cleared in every frame.
    count: atomic<u32>,
    // These first hold each bucket's size, and after `scan` its start. The last is the end of all
    // buckets.
    buckets: array<atomic<u32>, BUCKETS + 1u>,
}

@group(1) @binding(3) var<storage> births: array<Birth>;
@group(1) @binding(4) var<storage> old_particles: array<Particle>;
@group(1) @binding(5) var<storage, read_write> particles: array<Particle>;
@group(1) @binding(6) var<storage, read_write> sort_entries: array<SortEntry>;
// Two particle indices for each position: one sorted by bucket only, and one sorted exactly.
@group(1) @binding(7) var<storage, read_write> draw_order: array<u32>;
@group(1) @binding(8) var<storage, read_write> counters: Counters;

@compute @workgroup_size(256)
fn simulate(@builtin(global_invocation_id) id: vec3u) {
    var particle: Particle;
    var birth = 0u;
    let is_new = id.x >= pool.old_threads;
    let spawn_index = id.x - pool.old_threads;
    if select(id.x >= counters.old_count, spawn_index >= pool.new_threads, is_new) {
        return;
    }
    if is_new {
        birth = find_birth(spawn_index);
        particle.emitter = births[birth].emitter;
    } else {
        particle = old_particles[id.x];
    }
    let slot = find_emitter(particle.emitter);
    if slot == pool.emitter_count || emitters[slot].id != particle.emitter {
        return;
    }
    let emitter = emitters[slot];
    var ticks = pool.ticks_passed;
    var head_start = 0.0;
    if is_new {
        let index_in_birth = spawn_index - select(0u, births[max(birth, 1u) - 1u].count, birth > 0u);
        let tick_fraction = saturate(births[birth].start + f32(index_in_birth) * births[birth].stride);
        particle = spawn_particle(births[birth], index_in_birth, tick_fraction, emitter.system);
        ticks = pool.tick - births[birth].tick;
        head_start = 1.0 - tick_fraction;
    }
    if advance(&particle, emitter, head_start, ticks) {
        store_and_cull(particle, slot);
    }
}

fn find_birth(spawn_index: u32) -> u32 {
    var span = vec2u(0u, pool.birth_count);
    while span.x < span.y {
        let middle = (span.x + span.y) / 2u;
        span = select(vec2u(span.x, middle), vec2u(middle + 1u, span.y), births[middle].count <= spawn_index);
    }
    return span.x;
}

fn find_emitter(id: u32) -> u32 {
    var span = vec2u(0u, pool.emitter_count);
    while span.x < span.y {
        let middle = (span.x + span.y) / 2u;
        span = select(vec2u(span.x, middle), vec2u(middle + 1u, span.y), emitters[middle].id < id);
    }
    return span.x;
}

fn to_local(vector: vec3f, rotation: vec4f, scale: vec3f) -> vec3f {
    return rotate(vec4f(-rotation.xyz, rotation.w), vector) / scale;
}

// Clamps a scale so that it is safe to divide by.
fn nonzero_scale(scale: vec3f) -> vec3f {
    return max(scale, vec3f(1e-4));
}

fn spawn_particle(birth: Birth, index_in_birth: u32, tick_fraction: f32, system_index: u32) -> Particle {
    let system = &systems[system_index];
    let seed = (hash(birth.seed + index_in_birth) << 8u) | u32(round(birth.power * 250.0));
    var outwards = random_direction(seed, 10u);
    let fraction = random(seed, 12u) * 0.5 + 0.5;
    if system.shape == RING || system.shape == DISC {
        outwards = safe_normalize(vec3f(outwards.x, 0.0, outwards.y));
    }
    var offset = mix(system.start_jitter[0], system.start_jitter[1], birth.power).xyz * random3(seed, 13u);
    if system.shape >= SPHERE && system.shape <= DISC {
        offset += outwards * system.radius * select(1.0, sqrt(fraction), system.shape == DISC);
    }
    let launch = mix(system.velocity[0], system.velocity[1], birth.power).xyz
        + mix(system.velocity_jitter[0], system.velocity_jitter[1], birth.power).xyz * random3(seed, 16u)
        + outwards * system.radial_velocity;
    let along = birth.line * select(0.0, fraction, system.shape == LINE);
    let orientation = select(pack4x8snorm(birth.rotation), 0u, system.mesh != 0u);
    var particle = Particle(offset, 0.0, launch, seed, birth.emitter, orientation, max_component(birth.scale), birth.ground);
    if system.is_local != 0u {
        particle.position += to_local(along, birth.rotation, nonzero_scale(birth.scale));
    } else {
        particle.position = mix(birth.path_start, birth.path_end, tick_fraction) + along + rotate(birth.rotation, birth.scale * offset);
        particle.velocity = rotate(birth.rotation, birth.scale * launch);
    }
    return particle;
}

// Advances a particle by the fraction `head_start` of a tick, and then by `ticks` whole ticks.
// Returns false if it dies.
fn advance(particle: ptr<function, Particle>, emitter: Emitter, head_start: f32, ticks: u32) -> bool {
    let system = &systems[emitter.system];
    if particle.age + (head_start + f32(ticks)) * emitter.step >= particle_life(*particle, emitter.system) {
        return false;
    }
    let is_local = system.is_local != 0u;
    let scale = nonzero_scale(emitter.scale);
    // A local particle is integrated along the world's axes, but relative to its emitter.
    let origin = select(vec3f(0.0), emitter.position, is_local);
    if is_local {
        particle.position = rotate(emitter.rotation, scale * particle.position);
        particle.velocity = rotate(emitter.rotation, scale * particle.velocity);
    }
    let steps = min(ticks, MAX_STEPS);
    let h = emitter.step * f32(ticks) / f32(max(steps, 1u));
    for (var index = u32(head_start == 0.0); index <= steps; index++) {
        let length = select(h, head_start * emitter.step, index == 0u);
        if !integrate(particle, emitter.system, emitter.magnet - origin, particle.ground - origin.y, length) {
            return false;
        }
    }
    if is_local {
        particle.position = to_local(particle.position, emitter.rotation, scale);
        particle.velocity = to_local(particle.velocity, emitter.rotation, scale);
    }
    return true;
}

fn integrate(particle: ptr<function, Particle>, system_index: u32, magnet: vec3f, ground: f32, h: f32) -> bool {
    let system = &systems[system_index];
    let to_magnet = magnet - particle.position;
    let acceleration = safe_normalize(to_magnet) * system.magnetism - vec3f(0.0, system.gravity, 0.0)
        + system.turbulence * random3(particle.seed, 32u + 3u * u32(particle.age));
    let travel = (particle.velocity + acceleration * h / 2.0) * h;
    if system.dies_on_magnet != 0u && dot(travel, to_magnet) > 0.0 && length(to_magnet) <= length(travel) + 0.01 {
        return false;
    }
    particle.position += travel;
    particle.velocity = (particle.velocity + acceleration * h) * pow(max(1.0 - system.drag, 1e-30), h);
    particle.age += h;
    if system.bounce >= 0.0 && particle.position.y <= ground && particle.velocity.y <= 0.0 {
        particle.position.y = ground;
        particle.velocity *= vec3f(0.7, -system.bounce, 0.7) * f32(system.bounce > 0.0);
    }
    if system.mesh != 0u && particle.position.y > ground + 0.005 {
        particle.orientation = bitcast<u32>(bitcast<f32>(particle.orientation) + particle_spin(*particle, system_index) * h);
    }
    return true;
}

fn store_and_cull(particle: Particle, slot: u32) {
    let index = atomicAdd(&counters.count, 1u);
    if index >= pool.capacity {
        return;
    }
    particles[index] = particle;
    let emitter = emitters[slot];
    let system = &systems[emitter.system];
    let state = interpolate_particle(particle, emitter);
    let offset = state.position - view.eye;
    var entry = SortEntry(CULLED, 0u, length(offset), slot);
    let radius = (state.size + length(state.velocity) * system.streak) * select(0.75, 2.0, system.mesh != 0u);
    let sideways = abs(vec2f(dot(offset, view.right), dot(offset, view.up)));
    let outside = (sideways - view.tan_half_fov * dot(offset, view.forward)) * inverseSqrt(1.0 + view.tan_half_fov * view.tan_half_fov);
    if emitter.tint.a > 0.0 && all(outside < vec2f(radius)) {
        // The buckets cover twelve doublings of distance, starting at an eighth of a metre.
        let nearness = 1.0 - saturate((log2(entry.distance + 1e-6) + 3.0) / 12.0);
        let is_sorted = system.mesh == 0u && system.blend != ADDITIVE;
        entry.bucket = select(ADDITIVE_BUCKET + system.mesh, u32(nearness * f32(DEPTH_BUCKETS - 1u)), is_sorted);
        entry.rank = atomicAdd(&counters.buckets[entry.bucket], 1u);
    }
    sort_entries[index] = entry;
}
