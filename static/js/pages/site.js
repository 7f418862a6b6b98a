// What every page does.
import "htmx.org";
import "../site/copying.js";
import "../site/forms.js";
import "../site/network.js";
import "../site/offers.js";
import "../site/overlays.js";
import { closest } from "../dom.js";

document.addEventListener("click", (event) => {
  const question = closest(event, "[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (closest(event, '[data-do="print"]')) print();
});

document.querySelector("#language")?.addEventListener("change", (event) => {
  const { value } = /** @type {HTMLSelectElement} */ (event.target);
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain HTTP
  document.cookie = `language=${value}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});

// The menu's link to the lab goes back to what this tab last had there. The logo starts afresh.
const toLab = document.querySelector('.site nav a[href="/"]');
const noteLab = () =>
  document.querySelector(".lab:not([hidden])") && sessionStorage.setItem("lab", location.href);
addEventListener("pagehide", noteLab);
toLab?.addEventListener("click", () => {
  noteLab();
  toLab.setAttribute("href", sessionStorage.getItem("lab") ?? "/");
});

const zones = document.querySelector("[data-guess-zone]");
if (zones instanceof HTMLSelectElement) {
  zones.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zones.value ||= "UTC";
}
