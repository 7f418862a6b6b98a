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
  if (person === visit.who) location.replace("/courses");
});

document.addEventListener("click", (event) => {
  const question = closest(event, "[data-sign-out]")?.dataset.signOut;
  const isUnsaved =
    question && keysIn(localStorage, visit.who ? `draft ${visit.who} ` : "draft ").length;
  if (isUnsaved && !confirm(question)) event.preventDefault();
});
