// Moves last picture's particles, makes the new ones, and packs the survivors into a fresh buffer.
// A particle takes one step for each tick that it has missed, so frame rate changes nothing.
// include: effects/pool

// After a longer gap the steps are made longer.
const MOST_STEPS = 600u;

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
    // Of this birth and all before it in the list.
    count: u32,
}

struct Tally {
    // The arguments of the sprites' draw, then of each mesh's.
    draws: array<vec4u, 64>,
    old_count: u32,
    // This and the buckets are cleared for each picture.
    count: atomic<u32>,
    // First how many each bucket holds, then where each starts; last, where they all end.
    buckets: array<atomic<u32>, BUCKETS + 1u>,
}

@group(1) @binding(3) var<storage> births: array<Birth>;
@group(1) @binding(4) var<storage> old_particles: array<Particle>;
@group(1) @binding(5) var<storage, read_write> particles: array<Particle>;
@group(1) @binding(6) var<storage, read_write> placings: array<Placing>;
// Two particles' indices at each place: by bucket alone, then exactly in order.
@group(1) @binding(7) var<storage, read_write> order: array<u32>;
@group(1) @binding(8) var<storage, read_write> tally: Tally;

@compute @workgroup_size(256)
fn simulate(@builtin(global_invocation_id) id: vec3u) {
    var particle: Particle;
    var birth = 0u;
    let is_new = id.x >= pool.old_threads;
    let nth = id.x - pool.old_threads;
    if select(id.x >= tally.old_count, nth >= pool.new_threads, is_new) {
        return;
    }
    if is_new {
        birth = birth_of(nth);
        particle.emitter = births[birth].emitter;
    } else {
        particle = old_particles[id.x];
    }
    let slot = slot_of(particle.emitter);
    if slot == pool.emitter_count || emitters[slot].id != particle.emitter {
        return;
    }
    let emitter = emitters[slot];
    var ticks = pool.ticks_passed;
    var head_start = 0.0;
    if is_new {
        let within = nth - select(0u, births[max(birth, 1u) - 1u].count, birth > 0u);
        let moment = saturate(births[birth].start + f32(within) * births[birth].stride);
        particle = born(births[birth], within, moment, emitter.system);
        ticks = pool.tick - births[birth].tick;
        head_start = 1.0 - moment;
    }
    if advance(&particle, emitter, head_start, ticks) {
        keep(particle, slot);
    }
}

fn birth_of(nth: u32) -> u32 {
    var span = vec2u(0u, pool.birth_count);
    while span.x < span.y {
        let middle = (span.x + span.y) / 2u;
        span = select(vec2u(span.x, middle), vec2u(middle + 1u, span.y), births[middle].count <= nth);
    }
    return span.x;
}

fn slot_of(id: u32) -> u32 {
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

// A scale that can be divided by.
fn usable(scale: vec3f) -> vec3f {
    return max(scale, vec3f(1e-4));
}

fn born(birth: Birth, within: u32, moment: f32, kind: u32) -> Particle {
    let system = &systems[kind];
    let seed = (hash(birth.seed + within) << 8u) | u32(round(birth.power * 250.0));
    var outwards = any_direction(seed, 10u);
    let share = wobble(seed, 12u) * 0.5 + 0.5;
    if system.shape == RING || system.shape == DISC {
        outwards = unit(vec3f(outwards.x, 0.0, outwards.y));
    }
    var offset = mix(system.start_jitter[0], system.start_jitter[1], birth.power).xyz * wobble3(seed, 13u);
    if system.shape >= SPHERE && system.shape <= DISC {
        offset += outwards * system.radius * select(1.0, sqrt(share), system.shape == DISC);
    }
    let launch = mix(system.velocity[0], system.velocity[1], birth.power).xyz
        + mix(system.velocity_jitter[0], system.velocity_jitter[1], birth.power).xyz * wobble3(seed, 16u)
        + outwards * system.radial_velocity;
    let along = birth.line * select(0.0, share, system.shape == LINE);
    let turn = select(pack4x8snorm(birth.rotation), 0u, system.mesh != 0u);
    var particle = Particle(offset, 0.0, launch, seed, birth.emitter, turn, largest(birth.scale), birth.ground);
    if system.is_local != 0u {
        particle.position += to_local(along, birth.rotation, usable(birth.scale));
    } else {
        particle.position = mix(birth.path_start, birth.path_end, moment) + along + rotate(birth.rotation, birth.scale * offset);
        particle.velocity = rotate(birth.rotation, birth.scale * launch);
    }
    return particle;
}

// Moves it by `head_start` of a tick and then `ticks` more. False if it ends.
fn advance(particle: ptr<function, Particle>, emitter: Emitter, head_start: f32, ticks: u32) -> bool {
    let system = &systems[emitter.system];
    if particle.age + (head_start + f32(ticks)) * emitter.step >= life_of(*particle, emitter.system) {
        return false;
    }
    let is_local = system.is_local != 0u;
    let scale = usable(emitter.scale);
    // Local particles are stepped along the world's axes, but about their emitter.
    let origin = select(vec3f(0.0), emitter.position, is_local);
    if is_local {
        particle.position = rotate(emitter.rotation, scale * particle.position);
        particle.velocity = rotate(emitter.rotation, scale * particle.velocity);
    }
    let steps = min(ticks, MOST_STEPS);
    let h = emitter.step * f32(ticks) / f32(max(steps, 1u));
    for (var index = u32(head_start == 0.0); index <= steps; index++) {
        let length = select(h, head_start * emitter.step, index == 0u);
        if !take_step(particle, emitter.system, emitter.magnet - origin, particle.ground - origin.y, length) {
            return false;
        }
    }
    if is_local {
        particle.position = to_local(particle.position, emitter.rotation, scale);
        particle.velocity = to_local(particle.velocity, emitter.rotation, scale);
    }
    return true;
}

fn take_step(particle: ptr<function, Particle>, kind: u32, magnet: vec3f, ground: f32, h: f32) -> bool {
    let system = &systems[kind];
    let gap = magnet - particle.position;
    let acceleration = unit(gap) * system.magnetism - vec3f(0.0, system.gravity, 0.0)
        + system.turbulence * wobble3(particle.seed, 32u + 3u * u32(particle.age));
    let travel = (particle.velocity + acceleration * h / 2.0) * h;
    if system.dies_on_magnet != 0u && dot(travel, gap) > 0.0 && length(gap) <= length(travel) + 0.01 {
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
        particle.turn = bitcast<u32>(bitcast<f32>(particle.turn) + spin_of(*particle, kind) * h);
    }
    return true;
}

fn keep(particle: Particle, slot: u32) {
    let index = atomicAdd(&tally.count, 1u);
    if index >= pool.capacity {
        return;
    }
    particles[index] = particle;
    let emitter = emitters[slot];
    let system = &systems[emitter.system];
    let sight = sight_of(particle, emitter);
    let offset = sight.position - view.eye;
    var placing = Placing(UNSEEN, 0u, length(offset), slot);
    let reach = (sight.size + length(sight.velocity) * system.streak) * select(0.75, 2.0, system.mesh != 0u);
    let sideways = abs(vec2f(dot(offset, view.right), dot(offset, view.up)));
    let outside = (sideways - view.spread * dot(offset, view.forward)) * inverseSqrt(1.0 + view.spread * view.spread);
    if emitter.tint.a > 0.0 && all(outside < vec2f(reach)) {
        // Twelve doublings of distance, from an eighth of a metre.
        let nearness = 1.0 - saturate((log2(placing.distance + 1e-6) + 3.0) / 12.0);
        let is_sorted = system.mesh == 0u && system.blend != ADDITIVE;
        placing.bucket = select(ADDITIVE_BUCKET + system.mesh, u32(nearness * f32(DEPTH_BUCKETS - 1u)), is_sorted);
        placing.rank = atomicAdd(&tally.buckets[placing.bucket], 1u);
    }
    placings[index] = placing;
}
