// Shrinks a packed .glb further, and changes no value in it. Animation tracks that are alike share
// one accessor, and vertices and keys are encoded again with version 1 of meshopt's codec.

import { readFileSync, writeFileSync } from "node:fs";
import { MeshoptDecoder, MeshoptEncoder } from "meshoptimizer";
import { MESHOPT, read, write } from "./glb.mjs";

const [LEVEL, VERSION] = [3, 1];

await MeshoptEncoder.ready;

const path = process.argv[2];
const { document, rest } = read(readFileSync(path));
const { accessors, bufferViews, buffers } = document;
const samplers = (document.animations ?? []).flatMap((animation) => animation.samplers);

// Keeps the first of each set of equal tracks in a view, and returns the view's new bytes.
function withoutRepeats(view, bytes, stride) {
  const firsts = new Map();
  const kept = [];
  let length = 0;
  for (const [index, accessor] of accessors.entries()) {
    if (accessor.bufferView !== view) continue;
    const track = bytes.subarray(accessor.byteOffset ?? 0).subarray(0, accessor.count * stride);
    const key = track.toString("latin1");
    if (!firsts.has(key)) {
      firsts.set(key, index);
      kept.push(track);
      accessor.byteOffset = length;
      length += track.length;
    }
    originals[index] = firsts.get(key);
  }
  return Buffer.concat(kept);
}

// For each accessor, the one that stands for it.
const originals = [...accessors.keys()];
const keys = new Set(samplers.flatMap(({ input, output }) => [input, output]));
const holdsOnlyKeys = (view) =>
  accessors.every((accessor, index) => accessor.bufferView !== view || keys.has(index));

const chunks = [];
for (const buffer of buffers) buffer.byteLength = 0;
function place(range) {
  range.byteOffset = buffers[range.buffer].byteLength;
  buffers[range.buffer].byteLength += (range.byteLength + 3) & ~3;
}

for (const [index, view] of bufferViews.entries()) {
  const stored = view.extensions?.[MESHOPT] ?? view;
  let bytes = rest.subarray(8 + (stored.byteOffset ?? 0)).subarray(0, stored.byteLength);
  if (stored.mode === "ATTRIBUTES") {
    // The filter stays applied, so nothing is rounded a second time.
    let plain = Buffer.alloc(view.byteLength);
    const stride = stored.byteStride;
    MeshoptDecoder.decodeVertexBuffer(plain, stored.count, stride, bytes);
    if (holdsOnlyKeys(index)) plain = withoutRepeats(index, plain, stride);
    [view.byteLength, stored.count] = [plain.length, plain.length / stride];
    bytes = MeshoptEncoder.encodeVertexBufferLevel(plain, stored.count, stride, LEVEL, VERSION);
    stored.byteLength = bytes.length;
  }
  new Set([view, stored]).forEach(place);
  chunks.push(bytes, Buffer.alloc(-bytes.length & 3));
}

const survivors = originals.filter((original, index) => original === index);
const renumber = (owner, names = Object.keys(owner)) => {
  for (const name of names.filter((name) => name in owner)) {
    owner[name] = survivors.indexOf(originals[owner[name]]);
  }
};
document.accessors = survivors.map((index) => accessors[index]);
for (const sampler of samplers) renumber(sampler, ["input", "output"]);
for (const skin of document.skins ?? []) renumber(skin, ["inverseBindMatrices"]);
for (const primitive of (document.meshes ?? []).flatMap((mesh) => mesh.primitives)) {
  renumber(primitive, ["indices"]);
  for (const attributes of [primitive.attributes, ...(primitive.targets ?? [])]) renumber(attributes);
}
for (const accessor of document.accessors) accessor.byteOffset ||= undefined;

const binary = Buffer.concat([Buffer.from("....BIN\0"), ...chunks]);
binary.writeUInt32LE(binary.length - 8);
writeFileSync(path, write(document, binary));
