// The lab's link comes in the fragment, which outlasts a sign-in but never reaches the server.
import { readAddress } from "../address.js";
import { find } from "../dom.js";

const form = find(document, "#ask", HTMLFormElement);
form.link.value = readAddress();
for (const name of ["step", "present"]) form[name].value = readAddress().get(name) ?? "";
find(form, "a", HTMLAnchorElement).hash = location.hash;
