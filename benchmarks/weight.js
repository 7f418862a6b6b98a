// Runs inside the lab's page, for benchmarks/page.py: from a move of the weight to its picture.
const { lab } = await import(document.querySelector('script[src$="/lab.js"]').src);
const frame = () => new Promise(requestAnimationFrame);
while (!document.querySelector("#weight")) await frame();
const slider = document.querySelector("#weight");

// Each weight is new, so no reply comes from the server's cache.
export const times = [];
for (let tenths = 11; tenths <= 50; tenths++) {
  await frame();
  const began = performance.now();
  slider.value = tenths / 10;
  slider.dispatchEvent(new Event("input"));
  while (lab.stage.replay?.run.options.weight !== slider.value) await new Promise(setTimeout);
  await createImageBitmap(lab.stage.board.canvas); // which waits for its pixels
  times.push(performance.now() - began);
}
