// Marks a block-out shape with a grid of one metre and outlines its faces, so that its size and
// form can be read with no texture. See src/content/assets/model/block_out.rs.

override BLOCK_OUT: bool;

// Converts a vertex's distances to the four edges of its face into metres.
fn block_out_uvs(uvs: vec4f, normal: vec3f, rows: mat3x4f) -> vec4f {
    let size = sqrt(rows[0].xyz * rows[0].xyz + rows[1].xyz * rows[1].xyz + rows[2].xyz * rows[2].xyz);
    let face = select(select(size.xy, size.zy, abs(normal.x) > 0.5), size.xz, abs(normal.y) > 0.5);
    return uvs * face.xyxy;
}

// The fraction of a pixel that a line covers. A line that is thinner than a pixel fades, and so
// does not shimmer.
fn line_coverage(offset: vec2f, half_width: f32, pixel: vec2f) -> f32 {
    let covered = min(offset + pixel / 2.0, vec2f(half_width)) - max(offset - pixel / 2.0, vec2f(-half_width));
    let coverage = saturate(covered / pixel);
    return max(coverage.x, coverage.y);
}

// A multiplier for the base colour.
fn block_out_shade(uvs: vec4f) -> f32 {
    let pixel = max(fwidth(uvs.xy), vec2f(1e-5));
    let to_line = abs(fract(uvs.xy + 0.5) - 0.5);
    let squares = clamp((abs(fract(uvs.xy / 2.0 + 0.25) - 0.5) - 0.25) * 4.0 / pixel, vec2f(-1.0), vec2f(1.0));
    let nearness = saturate(1.5 - 2.0 * max(pixel.x, pixel.y));
    let grid = 0.07 * squares.x * squares.y - 0.3 * line_coverage(to_line, 0.01, pixel);
    let edge = line_coverage(min(uvs.xy, uvs.zw), 0.025, pixel);
    return mix(0.93 + grid * nearness, 0.45, edge);
}
