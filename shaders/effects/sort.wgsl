// Puts the seen particles in drawing order, with three dispatches however many there are.
// include: effects/simulate

// A fuller bucket is left in order of arrival: its particles lie within 0.03% of one distance.
const FULLEST_SORTED = 64u;

var<workgroup> shares: array<u32, 256>;

// Turns the buckets' sizes into their starts, and writes the draws' counts.
@compute @workgroup_size(256)
fn scan(@builtin(local_invocation_index) thread: u32) {
    let first = thread * (BUCKETS / 256u);
    let end = first + BUCKETS / 256u;
    var sum = 0u;
    for (var bucket = first; bucket < end; bucket++) {
        sum += atomicLoad(&tally.buckets[bucket]);
    }
    shares[thread] = sum;
    workgroupBarrier();
    var start = 0u;
    for (var earlier = 0u; earlier < thread; earlier++) {
        start += shares[earlier];
    }
    for (var bucket = first; bucket < end; bucket++) {
        let size = atomicLoad(&tally.buckets[bucket]);
        atomicStore(&tally.buckets[bucket], start);
        start += size;
        if bucket == ADDITIVE_BUCKET {
            tally.draws[0] = vec4u(6u * start, 1u, 0u, 0u);
        } else if bucket > ADDITIVE_BUCKET {
            tally.draws[bucket - ADDITIVE_BUCKET].y = size;
        }
    }
    if end == BUCKETS {
        atomicStore(&tally.buckets[BUCKETS], start);
        tally.old_count = min(atomicLoad(&tally.count), pool.capacity);
    }
}

@compute @workgroup_size(256)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x < tally.old_count && placings[id.x].bucket != UNSEEN {
        let placing = placings[id.x];
        order[2u * (atomicLoad(&tally.buckets[placing.bucket]) + placing.rank)] = id.x;
    }
}

// Orders each bucket exactly. Ties go by seed, so that nothing flickers.
@compute @workgroup_size(256)
fn refine(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tally.old_count || placings[id.x].bucket == UNSEEN {
        return;
    }
    let placing = placings[id.x];
    let start = atomicLoad(&tally.buckets[placing.bucket]);
    let size = atomicLoad(&tally.buckets[placing.bucket + 1u]) - start;
    var rank = placing.rank;
    if placing.bucket < DEPTH_BUCKETS && size <= FULLEST_SORTED {
        let seed = particles[id.x].seed;
        rank = 0u;
        for (var place = start; place < start + size; place++) {
            let other = order[2u * place];
            let distance = placings[other].distance;
            let other_seed = particles[other].seed;
            let wins_tie = other_seed < seed || (other_seed == seed && other < id.x);
            rank += u32(distance > placing.distance || (distance == placing.distance && wins_tie));
        }
    }
    order[2u * (start + rank) + 1u] = id.x;
}
