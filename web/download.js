// Downloads data that `quillon pack` has compressed and cut into files.

const FAILED = "The game could not be downloaded. Check your connection, and reload the page.";

export async function download({ files }, onProgress) {
  const { writable, readable } = new DecompressionStream("deflate");
  const fetchAll = async () => {
    for (const name of files) {
      const response = await fetch(new URL(name, import.meta.url));
      if (!response.ok) throw new Error(`${name}: status ${response.status}`);
      const counter = new TransformStream({
        transform(chunk, output) {
          onProgress(chunk.length);
          output.enqueue(chunk);
        },
      });
      await response.body.pipeThrough(counter).pipeTo(writable, { preventClose: true });
    }
    await writable.close();
  };
  try {
    const [bytes] = await Promise.all([new Response(readable).arrayBuffer(), fetchAll()]);
    return new Uint8Array(bytes);
  } catch (error) {
    throw new Error(`${FAILED}\n\n${error.message}`);
  }
}
