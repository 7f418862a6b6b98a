// Signing out leaves nothing of a person in the browser: no drafts, and no open tabs.
import { closest } from "../dom.js";
import { keysIn, visit } from "./visit.js";

const tabs = new BroadcastChannel("signed out");

/** @param {string} person */
function forget(person) {
  for (const key of keysIn(localStorage, `draft ${person} `)) localStorage.removeItem(key);
  for (const key of keysIn(sessionStorage, `typed ${person} `)) sessionStorage.removeItem(key);
}

for (const person of visit.forget?.split(",").filter(Boolean) ?? []) {
  forget(person);
  tabs.postMessage(person);
}

tabs.addEventListener("message", ({ data: person }) => {
  forget(person);
  if (person === visit.who) location.replace("/courses?left=1");
});

/** A draft on this page is saved first. @param {HTMLFormElement} form */
async function signOut(form) {
  /** @type {Promise<void>[]} */
  const saves = [];
  dispatchEvent(new CustomEvent("leaving", { detail: saves }));
  await Promise.all(saves);
  const unsaved = keysIn(localStorage, visit.who ? `draft ${visit.who} ` : "draft ");
  if (!unsaved.length || confirm(form.dataset.signOut)) form.submit();
}

document.addEventListener(
  "submit",
  (event) => {
    const form = closest(event, "[data-sign-out]");
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    signOut(form);
  },
  true,
);
