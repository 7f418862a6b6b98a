// A zlib stream of uncompressed blocks (RFC 1950 and 1951). CompressionStream needs Safari 16.4,
// and a library that really compresses would add 4.5 KB to a first visit.

const BLOCK = 65535;
const SIGNATURE = [0x78, 0x01];

/** @param {Uint8Array} data */
export function wrap(data) {
  const blocks = Math.ceil(data.length / BLOCK);
  const stream = new Uint8Array(2 + 5 * blocks + data.length + 4);
  const view = new DataView(stream.buffer);
  stream.set(SIGNATURE);
  for (let block = 0, at = 2; block < blocks; block++, at += 5 + BLOCK) {
    const part = data.subarray(block * BLOCK, (block + 1) * BLOCK);
    stream[at] = Number(block === blocks - 1);
    view.setUint16(at + 1, part.length, true);
    view.setUint16(at + 3, ~part.length, true);
    stream.set(part, at + 5);
  }
  view.setUint32(stream.length - 4, adler32(data));
  return stream;
}

/** Only what `wrap` made: any other stream gives nothing. @param {Uint8Array} stream */
export function unwrap(stream) {
  const data = stream.subarray(2, -4).filter((_, at) => at % (5 + BLOCK) >= 5);
  const again = wrap(data);
  return again.length === stream.length && again.every((byte, at) => byte === stream[at])
    ? data
    : undefined;
}

/** @param {Uint8Array} data */
function adler32(data) {
  let [low, high] = [1, 0];
  for (const byte of data) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}
