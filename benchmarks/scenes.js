// Runs inside a lesson's page, for benchmarks/lessons.py: from the press of Next to the scene's pixels.
const READING = 700; // milliseconds spent on each scene
const frame = () => new Promise(requestAnimationFrame);
const heading = () => document.querySelector(".story h2");

export const times = [];
for (const _scene of [...document.querySelectorAll("[data-part=outline] a")].slice(1)) {
  await new Promise((done) => setTimeout(done, READING));
  document.querySelector("[data-do=last]").click();
  await frame();
  const [before, began] = [heading(), performance.now()];
  document.querySelector("[data-lesson=onward]").click();
  while (heading() === before) await new Promise(setTimeout);
  const board = document.querySelector("canvas"); // of no size in a scene of text alone
  if (board.width) await createImageBitmap(board); // which waits for its pixels
  await frame();
  times.push(performance.now() - began);
}
