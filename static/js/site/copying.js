// Copy buttons.
import { closest, make } from "../dom.js";

document.addEventListener("click", (event) => {
  const button = closest(event, "[data-copy]");
  if (button) copy(button);
});

/** The clipboard API is missing over plain HTTP, as on a classroom network. @param {HTMLElement | SVGElement} source */
function copy(source) {
  const shown = source.closest(".copyable")?.querySelector("input");
  const field = make("textarea", {
    className: "unseen",
    value: shown?.value ?? source.dataset.copy,
  });
  source.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (!isCopied) return shown?.select();
  source.focus();
  source.dataset.label ??= source.textContent;
  source.textContent = source.dataset.copied ?? "";
  setTimeout(() => {
    source.textContent = source.dataset.label ?? "";
  }, 1500);
}
