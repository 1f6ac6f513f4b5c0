// Reads and writes .glb files, packed with meshopt or not.

import { MeshoptDecoder } from "meshoptimizer";

export const MESHOPT = "KHR_meshopt_compression";

await MeshoptDecoder.ready;

// `rest` is the file after its JSON, and `views` are the buffer views' plain bytes.
export function read(glb) {
  const textEnd = 20 + glb.readUInt32LE(12);
  // The newer extension is a superset of the older, so a file may be relabelled.
  const text = glb.toString("utf8", 20, textEnd).replaceAll("EXT_meshopt_compression", MESHOPT);
  const document = JSON.parse(text);
  const rest = glb.subarray(textEnd);
  const slice = ({ byteOffset = 0, byteLength }) =>
    rest.subarray(8 + byteOffset).subarray(0, byteLength);
  const views = (document.bufferViews ?? []).map((view) => {
    const packed = view.extensions?.[MESHOPT];
    if (!packed) return slice(view);
    const { count, byteStride, mode, filter } = packed;
    const bytes = Buffer.alloc(view.byteLength);
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, slice(packed), mode, filter);
    return bytes;
  });
  return { document, rest, views };
}

export function write(document, rest) {
  const text = Buffer.from(JSON.stringify(document));
  const padding = Buffer.alloc(-text.length & 3, " ");
  const glb = Buffer.concat([Buffer.from("glTF\x02\0\0\0........JSON"), text, padding, rest]);
  glb.writeUInt32LE(glb.length, 8);
  glb.writeUInt32LE(text.length + padding.length, 12);
  return glb;
}
