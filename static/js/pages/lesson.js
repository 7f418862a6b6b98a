// A lesson: alone, as homework, or in the hall.
import { closest, find, part } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { Clicker } from "../lesson/clicker.js";
import { channelName, openChannel } from "../lesson/notes-link.js";
import { Tour } from "../lesson/tour.js";
import { say } from "../say.js";

const tour = new Tour();
const { view, root } = tour;
const phones = /** @type {HTMLInputElement | null} */ (root.querySelector("[name=phones]"));
const clicker = new Clicker(tour, () => Boolean(phones?.checked));
const notes = root.querySelector("[data-lesson=notes]") && openChannel(channelName());
let wasPresenting = false;

function toggleScript() {
  if (view.isOffScript) clicker.comeBack();
  else if (view.scene?.lab && !view.scene.isOpen && !view.isDrawable) view.leaveScript();
}

/** With a question open it skips. Steps that have not been seen are played first. */
function goOn() {
  if (!clicker.hasMore || view.isOffScript || view.transport.playing) tour.go(tour.at + 1);
  else if (view.isAtEnd) view.swap(1);
  else view.play();
}

/** @param {boolean} isOn */
function usePhones(isOn) {
  if (phones) phones.checked = isOn;
  sessionStorage.setItem("phones", isOn ? "on" : "");
}

/** @type {Record<string, (source: HTMLElement | SVGElement) => void>} */
const commands = {
  onward: goOn,
  earlier: () => tour.go(tour.at - 1),
  script: toggleScript,
  poll: () => tour.go(tour.outline.ids.indexOf(tour.hall.openAt)),
  retry: () => tour.tryAgain(),
  again: () => tour.startAgain(),
  "full-screen": () => view.player.views.present(true),
  notes: ({ dataset }) =>
    window.open(`${dataset.address}#${channelName()}`, "notes", "popup,width=980,height=700"),
};

root.addEventListener("click", (event) => {
  const [control, link] = [closest(event, "[data-lesson]"), closest(event, "a[data-id]")];
  const command = closest(event, "[data-command]")?.dataset.command;
  if (control && (event.detail < 2 || control.dataset.lesson !== "onward")) {
    commands[control.dataset.lesson ?? ""](control);
  }
  if (command && event.detail < 2) tour.command(command);
  if (command === "ask") usePhones(true);
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    tour.go(tour.outline.ids.indexOf(link.dataset.id ?? ""));
  }
});

function showOnward() {
  const onward = find(root, "[data-lesson=onward]", HTMLButtonElement);
  const isUnanswered = view.scene?.isOpen && !view.scene.answer;
  const isUnseen = clicker.hasMore && !view.transport.playing && !view.isOffScript;
  const isLast = tour.at === tour.outline.ids.length - 1;
  const name = isUnanswered ? "skip" : isUnseen ? "watch" : isLast ? "finish" : "next";
  const isSwap = isUnseen && view.isAtEnd;
  onward.textContent = isSwap ? say("swap", { name: view.sideName(1) }) : say(name);
  onward.classList.toggle("primary", !isUnanswered);
  find(root, "[data-lesson=earlier]", HTMLButtonElement).disabled = !tour.at;
  const isElsewhere = tour.isPresenting && tour.hall.openAt && tour.hall.openAt !== tour.id;
  find(root, "[data-lesson=poll]", HTMLElement).hidden = !isElsewhere;
}

function tellNotes() {
  const position = view.scene?.lab && !tour.isOver ? part(root, "position").textContent : "";
  const votes = root.querySelector("#votes")?.textContent ?? "";
  notes?.postMessage({ at: tour.at, position, votes });
}

tour.onChange = () => {
  if (tour.isPresenting !== wasPresenting) {
    wasPresenting = tour.isPresenting;
    tour.changeWay();
  }
  showOnward();
  tellNotes();
};

notes?.addEventListener("message", ({ data }) => {
  if (data === "advance") clicker.advance();
  else if (data === "retreat") clicker.retreat();
  else tellNotes();
});
document.addEventListener("htmx:after:swap", tellNotes);

document.querySelector("#share")?.addEventListener("opened", () => {
  const link = document.querySelector("#share [data-part=scene] input");
  if (!(link instanceof HTMLInputElement)) return;
  link.value = `${link.defaultValue}?scene=${Math.min(tour.at + 1, tour.outline.ids.length)}`;
});

if (phones) {
  phones.checked = Boolean(sessionStorage.getItem("phones"));
  phones.addEventListener("change", () => usePhones(phones.checked));
}
document.addEventListener("fullscreenchange", () => {
  const offer = root.querySelector("[data-lesson=full-screen]");
  offer?.toggleAttribute("hidden", Boolean(document.fullscreenElement));
});
addShortcuts({ e: toggleScript });
addEventListener("popstate", () => tour.openAddress());
wasPresenting = view.player.views.canPresent && /\bpresent=1/.test(location.search);
tour.openAddress().then(() => view.fetchViews());
