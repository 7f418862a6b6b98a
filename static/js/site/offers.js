// A form that chooses a solver shows just the presets and the fields that suit it.

/** @param {HTMLSelectElement} presets */
function offer(presets) {
  const { form } = presets;
  /** With any solver allowed, there is no list. @type {string[] | undefined} */
  const offers = JSON.parse(presets.dataset.offers ?? "")[form?.solver.value];
  /** @param {string} name */
  const suits = (name) => !offers || offers.includes(name);
  for (const field of [presets, ...(form?.querySelectorAll("[data-offer]") ?? [])]) {
    if (field instanceof HTMLSelectElement && field.dataset.offer !== "") {
      offerValues(field, suits);
    } else {
      field.closest("label")?.toggleAttribute("hidden", !suits(field.getAttribute("name") ?? ""));
    }
  }
}

/** The one that is chosen stays, since it still counts. @param {HTMLSelectElement} select @param {(value: string) => boolean} suits */
function offerValues(select, suits) {
  for (const option of select.options) {
    // Safari shows hidden options, but does respect disabled ones.
    option.hidden = Boolean(option.value) && !option.selected && !suits(option.value);
    option.disabled = option.hidden;
  }
}

function offerAll() {
  for (const presets of document.querySelectorAll("select[data-offers]")) {
    offer(/** @type {HTMLSelectElement} */ (presets));
  }
}

for (const type of ["change", "shown", "htmx:after:swap"])
  document.addEventListener(type, offerAll);
addEventListener("pageshow", offerAll);
offerAll();
