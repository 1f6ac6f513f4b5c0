// Sorts the visible particles into drawing order, in three dispatches for any number of particles.
// include: effects/simulate

// A larger bucket stays in order of arrival. Its particles' distances differ by no more than 0.03%.
const MAX_SORTED_BUCKET_SIZE = 64u;

var<workgroup> thread_sums: array<u32, 256>;

// A prefix sum that turns the buckets' sizes into their starts. It also writes the indirect draw
// counts.
@compute @workgroup_size(256)
fn scan(@builtin(local_invocation_index) thread: u32) {
    let first = thread * (BUCKETS / 256u);
    let end = first + BUCKETS / 256u;
    var sum = 0u;
    for (var bucket = first; bucket < end; bucket++) {
        sum += atomicLoad(&counters.buckets[bucket]);
    }
    thread_sums[thread] = sum;
    workgroupBarrier();
    var start = 0u;
    for (var earlier = 0u; earlier < thread; earlier++) {
        start += thread_sums[earlier];
    }
    for (var bucket = first; bucket < end; bucket++) {
        let size = atomicLoad(&counters.buckets[bucket]);
        atomicStore(&counters.buckets[bucket], start);
        start += size;
        if bucket == ADDITIVE_BUCKET {
            counters.draws[0] = vec4u(6u * start, 1u, 0u, 0u);
        } else if bucket > ADDITIVE_BUCKET {
            counters.draws[bucket - ADDITIVE_BUCKET].y = size;
        }
    }
    if end == BUCKETS {
        atomicStore(&counters.buckets[BUCKETS], start);
        counters.old_count = min(atomicLoad(&counters.count), pool.capacity);
    }
}

@compute @workgroup_size(256)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x < counters.old_count && sort_entries[id.x].bucket != CULLED {
        let entry = sort_entries[id.x];
        draw_order[2u * (atomicLoad(&counters.buckets[entry.bucket]) + entry.rank)] = id.x;
    }
}

// Sorts each bucket exactly. Ties are broken by seed, so that nothing flickers.
@compute @workgroup_size(256)
fn refine(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= counters.old_count || sort_entries[id.x].bucket == CULLED {
        return;
    }
    let entry = sort_entries[id.x];
    let start = atomicLoad(&counters.buckets[entry.bucket]);
    let size = atomicLoad(&counters.buckets[entry.bucket + 1u]) - start;
    var rank = entry.rank;
    if entry.bucket < DEPTH_BUCKETS && size <= MAX_SORTED_BUCKET_SIZE {
        let seed = particles[id.x].seed;
        rank = 0u;
        for (var position = start; position < start + size; position++) {
            let other = draw_order[2u * position];
            let distance = sort_entries[other].distance;
            let other_seed = particles[other].seed;
            let wins_tie = other_seed < seed || (other_seed == seed && other < id.x);
            rank += u32(distance > entry.distance || (distance == entry.distance && wins_tie));
        }
    }
    draw_order[2u * (start + rank) + 1u] = id.x;
}
