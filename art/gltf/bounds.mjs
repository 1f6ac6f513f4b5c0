// gltfpack rounds float positions a little past the bounds that it declares, which is invalid glTF.
// This measures them again.

import { readFileSync, writeFileSync } from "node:fs";
import { read, write } from "./glb.mjs";

const FLOAT = 5126;

const path = process.argv[2];
const { document, rest, views } = read(readFileSync(path));
for (const accessor of document.accessors ?? []) {
  const { min, max, componentType, bufferView, byteOffset = 0, count } = accessor;
  if (!min || componentType !== FLOAT) continue;
  const stride = document.bufferViews[bufferView].byteStride ?? 4 * min.length;
  for (const axis of min.keys()) {
    const at = (_, row) => views[bufferView].readFloatLE(byteOffset + row * stride + 4 * axis);
    const sorted = Float32Array.from({ length: count }, at).sort();
    // Nine digits name a 32-bit float exactly.
    [min[axis], max[axis]] = [sorted[0], sorted.at(-1)].map((end) => Number(end.toPrecision(9)));
  }
}
writeFileSync(path, write(document, rest));
