const RATE = 16_000; // all that a transcriber uses; a minute is under 2 MB

export async function toWav(frames, rate) {
  // Decoding is the one way to the browser's good resampler.
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(encode(frames, rate));
  return new Blob([encode([sound.getChannelData(0)], RATE)], { type: "audio/wav" });
}

function encode(frames, rate) {
  const size = 2 * frames.reduce((sum, frame) => sum + frame.length, 0);
  const file = new DataView(new ArrayBuffer(44 + size));
  const tag = (letters) => new DataView(new TextEncoder().encode(letters).buffer).getUint32(0, true);
  const pair = (first, second) => first | (second << 16);
  const format = [pair(1, 1), rate, rate * 2, pair(2, 16)]; // plain samples, one channel, 16 bits
  const header = [tag("RIFF"), 36 + size, tag("WAVE"), tag("fmt "), 16, ...format, tag("data"), size];
  header.forEach((value, index) => file.setUint32(index * 4, value, true));
  let position = 44;
  for (const frame of frames) {
    for (const sample of frame) {
      file.setInt16(position, Math.max(-1, Math.min(1, sample)) * 0x7fff, true);
      position += 2;
    }
  }
  return file.buffer;
}
