// Runs inside the lab's page, for benchmarks/page.py.
const { lab } = await import(document.querySelector('script[src$="/lab.js"]').src);
const { transport, stage } = lab;
const frame = () => new Promise(requestAnimationFrame);
const p95 = (times) => times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)];

async function frameTimes() {
  const times = [];
  for (let then = await frame(); times.length < 150;) {
    const now = await frame();
    times.push(now - then);
    then = now;
  }
  return p95(times);
}

const idle = await frameTimes();
const speeds = [...transport.speeds.options].map((option) => Number(option.value));
transport.chooseSpeed(speeds.findLastIndex((speed) => speed <= 100000));
transport.loop = [0, transport.length];
transport.toggle();
const playing = await frameTimes();

const seeks = [];
for (const fraction of [0, 1, 0.5, 0.1, 0.9, 0.3, 0.7, 0, 0.99, 0.01, 0.6, 0.59]) {
  await frame();
  const began = performance.now();
  transport.jump(Math.round(fraction * transport.length));
  await Promise.resolve(); // the board draws in a microtask
  await createImageBitmap(stage.board.canvas); // and this waits for its pixels
  seeks.push(performance.now() - began);
}
export const figures = { idle, playing, speed: transport.speed, seek: Math.max(...seeks) };
