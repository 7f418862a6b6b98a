// The lab's link comes in the fragment, which outlasts a sign-in but never reaches the server.
import { readAddress } from "../address.js";
import { find } from "../dom.js";

const form = find(document, "#from-lab", HTMLFormElement);
form.link.value ||= readAddress();
const back = find(form, "[data-part=back]", HTMLAnchorElement);
if (form.link.value.includes("b.solver")) back.pathname = "/compare";
back.hash = form.link.value;
const link = new URLSearchParams(form.link.value);
if (form.listing && (link.has("listing") || link.has("lines"))) form.listing.checked = true;
