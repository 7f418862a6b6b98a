// The lab's link comes in the fragment, which outlasts a sign-in but never reaches the server.
import { readAddress } from "../address.js";
import { find } from "../dom.js";

const form = find(document, "#ask", HTMLFormElement);
form.link.value = readAddress();
form.step.value = readAddress().get("step") ?? "";
find(form, "a", HTMLAnchorElement).hash = location.hash;
