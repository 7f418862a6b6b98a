// The share dialog. Its links are written here, so that they are right whatever the server does.
import { address } from "../address.js";
import { find, part } from "../dom.js";

/** @type {import("./views.js").View[]} */
const SHARED_VIEWS = ["tree", "distances", "show", "lines", "storage", "capacity"];

/** @param {import("./player.js").Player} player */
export function setUpShare(player) {
  const dialog = find(document, "#share", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const code = find(dialog, "#qr", HTMLElement);
  const waiting = code.innerHTML;
  const { transport } = player;

  const query = () => {
    const step = form.at.value === "step" ? transport.step : 0;
    return player.query(player.link, player.views.params(SHARED_VIEWS), step);
  };

  /** @param {string} name @param {string} text */
  const show = (name, text) => {
    const field = part(form, name);
    find(field, "input", HTMLInputElement).value = text;
    field.hidden = !text;
  };

  function write() {
    const reply = code.querySelector("[data-origin]");
    const { origin = location.origin, stored } = reply instanceof HTMLElement ? reply.dataset : {};
    /** @param {string} long */
    const shorten = (long) => (stored ? long.replace(/\bmaze=[^&]+/, `stored=${stored}`) : long);
    show("link", origin + address(location.pathname, shorten(query())));
    show("long", stored ? origin + address(location.pathname, query()) : "");
    if (!form.loop) return;
    const source = origin + address("/embed", shorten(embedQuery()));
    const frame = `title="Mazetrace" width="720" height="480" loading="lazy"`;
    show("embed", `<iframe src="${source.replaceAll("&", "&amp;")}" ${frame}></iframe>`);
  }

  function embedQuery() {
    const [first, last] = [form.first.valueAsNumber, form.last.valueAsNumber];
    const isRange = form.first.validity.valid && form.last.validity.valid && first < last;
    part(form, "range").hidden = isRange || !form.loop.checked;
    return form.loop.checked && isRange ? `${query()}&loop=${first}-${last}` : query();
  }

  /** The last code goes at once: it is of another link. */
  function askForCode() {
    code.innerHTML = waiting;
    form.link.value = query();
    write();
    form.dispatchEvent(new Event("asked"));
  }

  function startOver() {
    if (form.loop) {
      form.loop.checked = false;
      [form.first.value, form.last.value] = [0, transport.length];
    }
    askForCode();
  }

  // A run that was still on its way can arrive while the dialog is open.
  player.onLink = () => dialog.open && startOver();
  dialog.addEventListener("opened", () => {
    transport.jump(transport.position);
    startOver();
    find(part(form, "link"), "button", HTMLButtonElement).focus();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (target === form.first || target === form.last) form.loop.checked = true;
    if (target instanceof HTMLInputElement && target.name === "at") askForCode();
    else write();
  });
  form.addEventListener("htmx:after:swap", write);
  for (const type of ["failed", "htmx:error", "htmx:response:error"]) {
    form.addEventListener(type, () => {
      code.innerHTML = waiting;
      find(code, "p", HTMLElement).textContent = code.dataset.failed ?? "";
    });
  }
}
