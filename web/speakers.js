// Plays the samples that the game mixes on each frame, end to end. `src/audio/page_output.rs` calls this.

/** Sound is queued two frames ahead, within these seconds. More is heard late, and less leaves gaps. */
const [LEAST_AHEAD, MOST_AHEAD] = [0.05, 0.4];
/** After a gap, sound starts again this many seconds from now. */
const RESTART_DELAY = 0.01;

let context;
/** Where the queued sound ends, in sample frames. */
let end = 0;
let lastTime = 0;
let frameSeconds = 0;

/** A browser starts sound only during a click or a key, and may stop it again at any time. */
export function prepareSpeakers() {
  const start = () => (context ??= new AudioContext()).resume().catch(console.warn);
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, start, true);
}

export const sampleRate = () => (context?.state === "running" ? context.sampleRate : undefined);

export function framesWanted() {
  const { currentTime: now, sampleRate: rate } = context;
  // It rises at once after a slow frame, and falls slowly.
  frameSeconds = Math.max(Math.min(now - lastTime, MOST_AHEAD / 2), frameSeconds * 0.95);
  lastTime = now;
  if (end < now * rate) end = Math.ceil((now + RESTART_DELAY) * rate);
  return Math.max(0, Math.ceil((now + Math.max(LEAST_AHEAD, 2 * frameSeconds)) * rate) - end);
}

export function queue(samples) {
  const length = samples.length / 2;
  if (length === 0) return;
  const buffer = context.createBuffer(2, length, context.sampleRate);
  for (const channel of [0, 1]) {
    const data = buffer.getChannelData(channel);
    for (let index = 0; index < length; index++) data[index] = samples[2 * index + channel];
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(end / context.sampleRate);
  end += length;
}
