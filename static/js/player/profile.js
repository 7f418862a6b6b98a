// The container's size over time, drawn behind the scrubber.

const BINS = 300;

/** An SVG path in a box one unit square. @param {import("./replay.js").Replay} replay @param {number} length of the scrubber */
export function profile({ steps: { sizeAfter }, peak: most }, length) {
  const bins = Math.min(BINS, length);
  const peaks = new Int32Array(bins);
  for (let step = 0; step < sizeAfter.length; step++) {
    const bin = Math.floor((step * bins) / length);
    if (sizeAfter[step] > peaks[bin]) peaks[bin] = sizeAfter[step];
  }
  const points = Array.from(peaks, (peak, bin) => `L${(bin + 1) / bins} ${1 - peak / most}`);
  return `M0 1${points.join("")}V1z`;
}
