// The least work that a pass can do. Metal writes no timestamp for a pass that does none.

@group(0) @binding(0) var<storage, read_write> count: u32;

@compute @workgroup_size(1)
fn tick() {
    count += 1u;
}
