// Downloads data that `quillon pack` has compressed and cut into files.

const FAILED = "The game could not be downloaded. Check your connection, and reload the page.";

class BadUpload extends Error {}

export async function download({ files, bytes: expected }, onProgress) {
  let received = 0;
  const { writable, readable } = new DecompressionStream("deflate");
  const fetchAll = async () => {
    for (const name of files) {
      const response = await fetch(new URL(name, import.meta.url));
      if (!response.ok) throw new BadUpload(`${name} is not there (status ${response.status})`);
      const counter = new TransformStream({
        transform(chunk, output) {
          received += chunk.length;
          onProgress(chunk.length);
          output.enqueue(chunk);
        },
      });
      await response.body.pipeThrough(counter).pipeTo(writable, { preventClose: true });
    }
    if (received < expected) throw new BadUpload(`${files.join(" or ")} is incomplete`);
    await writable.close();
  };
  try {
    const [bytes] = await Promise.all([new Response(readable).arrayBuffer(), fetchAll()]);
    return new Uint8Array(bytes);
  } catch (error) {
    const advice = error instanceof BadUpload ? "The game's host lacks part of it. Its author should upload it again." : FAILED;
    throw new Error(`${advice}\n\n${error.message}`);
  }
}
