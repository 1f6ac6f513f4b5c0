// Validates each .glb as it is and then unpacked, since the validator cannot see into meshopt data.

import { readFileSync } from "node:fs";
import { relative } from "node:path";
import validator from "gltf-validator";
import { MESHOPT, read } from "./glb.mjs";

const SEVERITIES = ["error", "warning"];

// The same model as .gltf text, with each buffer view plain and in a buffer of its own.
function unpacked(glb) {
  const { document, views } = read(glb);
  document.buffers = document.bufferViews?.map((view, index) => {
    const bytes = views[index];
    Object.assign(view, { buffer: index, byteOffset: 0, extensions: undefined });
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    return { byteLength: bytes.length, uri };
  });
  for (const list of ["extensionsUsed", "extensionsRequired"]) {
    const others = document[list]?.filter((name) => name !== MESHOPT);
    document[list] = others?.length ? others : undefined;
  }
  return Buffer.from(JSON.stringify(document));
}

// The first of each kind, errors before warnings.
async function problems(path) {
  const found = new Map();
  try {
    const glb = readFileSync(path);
    for (const bytes of [glb, unpacked(glb)]) {
      const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
      for (const { severity, code, pointer, message } of issues.messages) {
        if (!(severity in SEVERITIES) || found.has(code)) continue;
        found.set(code, `${SEVERITIES[severity]}: ${pointer}: ${message}`);
      }
    }
  } catch (error) {
    found.set("", `error: it is not a readable .glb file (${error.message ?? error})`);
  }
  return [...found.values()].sort();
}

for (const path of process.argv.slice(2)) {
  const found = await problems(path);
  const isValid = !found.some((problem) => problem.startsWith("error"));
  console.log(`${relative(".", path)}: ${isValid ? "valid" : "not valid"}`);
  for (const problem of found) console.log(`  ${problem}`);
  if (!isValid) process.exitCode = 1;
}
