// Carries a guest's packets over WebTransport, as `src/session/net/quic/link.rs` does natively.

/** More datagrams than this are discarded while the game is too busy to read them. */
const MAX_WAITING_DATAGRAMS = 256;
/** The stream is not read while this many of its messages wait for the game. */
const MAX_WAITING_MESSAGES = 4;
const HANDSHAKE_MILLISECONDS = 10_000;
/** How long a closing connection may take to deliver its last messages. */
const CLOSE_MILLISECONDS = 3_000;
const LOST = "the connection was lost";

export class Link {
  /** Why the connection has ended, once it has. */
  ending;
  roundTripMilliseconds = 0;
  #transport;
  #datagramWriter;
  /** Messages can be sent before the connection opens, so they queue here. */
  #outgoing = new TransformStream();
  #messageWriter = this.#outgoing.writable.getWriter();
  #datagrams = [];
  #messages = [];
  #onMessageTaken;
  #statsTimer;

  constructor(address, path, certificateHash, maxBytes) {
    addEventListener("pagehide", () => this.#abort(), { once: true });
    this.#run(address, path, certificateHash, maxBytes).then((reason) => {
      this.ending = reason;
      this.#abort();
    });
  }

  sendDatagram(bytes) {
    this.#datagramWriter?.write(bytes).catch(() => {});
  }

  sendMessage(bytes) {
    const message = new Uint8Array(4 + bytes.length);
    new DataView(message.buffer).setUint32(0, bytes.length);
    message.set(bytes, 4);
    this.#messageWriter.write(message).catch(() => {});
  }

  nextDatagram() {
    return this.#datagrams.shift();
  }

  nextMessage() {
    this.#onMessageTaken?.();
    return this.#messages.shift();
  }

  /** The host closes the connection when it has read to the end. */
  close() {
    this.#messageWriter.close().catch(() => {});
    setTimeout(() => this.#abort(), CLOSE_MILLISECONDS);
  }

  #abort() {
    clearInterval(this.#statsTimer);
    this.#transport?.close();
    this.#transport = undefined;
  }

  /** Returns why the connection has ended. */
  async #run(address, path, value, maxBytes) {
    if (!globalThis.WebTransport) return "this browser has no WebTransport, so it cannot join a match";
    const timeout = setTimeout(() => this.#abort(), HANDSHAKE_MILLISECONDS);
    let transport, stream;
    try {
      const serverCertificateHashes = [{ algorithm: "sha-256", value }];
      transport = this.#transport = new WebTransport(`https://${address}${path}`, { serverCertificateHashes });
      transport.closed.catch(() => {});
      await transport.ready;
      stream = await transport.createBidirectionalStream();
    } catch {
      // A browser does not tell a page which of these it was.
      return `no host accepts this invite at ${address}; check that it is running, that its UDP port is open, and that the invite is its latest`;
    } finally {
      clearTimeout(timeout);
    }
    const { datagrams } = transport;
    this.#datagramWriter = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
    this.#outgoing.readable.pipeTo(stream.writable).catch(() => {});
    this.#statsTimer = setInterval(() => this.#measure(transport).catch(() => {}), 1000);
    const write = (bytes) => {
      if (this.#datagrams.length < MAX_WAITING_DATAGRAMS) this.#datagrams.push(bytes);
    };
    datagrams.readable.pipeTo(new WritableStream({ write })).catch(() => {});
    return this.#readMessages(stream.readable, maxBytes).catch(() => LOST);
  }

  async #measure(transport) {
    this.roundTripMilliseconds = Math.round((await transport.getStats()).smoothedRtt);
  }

  /** Each message follows its length, which is four bytes. */
  async #readMessages(stream, maxBytes) {
    const reader = stream.getReader();
    let unread = new Uint8Array();
    const read = async (length) => {
      const bytes = new Uint8Array(length);
      for (let filled = 0; filled < length; ) {
        // At the stream's end there is no value, and the next line throws.
        if (unread.length === 0) unread = (await reader.read()).value;
        const part = unread.subarray(0, length - filled);
        bytes.set(part, filled);
        [filled, unread] = [filled + part.length, unread.subarray(part.length)];
      }
      return bytes;
    };
    for (;;) {
      const length = new DataView((await read(4)).buffer).getUint32(0);
      if (length > maxBytes) return "a message was over the size limit";
      this.#messages.push(await read(length));
      while (this.#messages.length >= MAX_WAITING_MESSAGES) {
        await new Promise((resolve) => (this.#onMessageTaken = resolve));
      }
    }
  }
}

export function tabIdentity() {
  try {
    return (sessionStorage.quillonIdentity ??= crypto.randomUUID());
  } catch {
    return crypto.randomUUID();
  }
}
