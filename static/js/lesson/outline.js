// A lesson's list of scenes, with how each question went, and the summary at its end.
import { find, part } from "../dom.js";
import { say } from "../say.js";

export class Outline {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.links = [...part(root, "outline").querySelectorAll("a")];
    this.ids = this.links.map((link) => link.dataset.id ?? "");
    this.asking = this.ids.filter((_, at) => "asks" in this.links[at].dataset);
  }

  /** @param {number} at which may be one past the last @param {(id: string) => string | undefined} outcomeOf */
  show(at, outcomeOf) {
    const { root, links, ids } = this;
    const count = ids.length;
    part(root, "place").textContent = say("scene", { number: Math.min(at + 1, count), count });
    const dashes = part(root, "dashes").children;
    const outcomes = links.map((link, place) => {
      const outcome = "asks" in link.dataset ? outcomeOf(ids[place]) || "open" : "";
      for (const each of [link, dashes[place]]) each.className = outcome;
      dashes[place].classList.toggle("here", place === at);
      link.ariaCurrent = place === at ? "step" : null;
      find(link, "small", HTMLElement).textContent = outcome && say(`outcome.${outcome}`);
      return outcome;
    });
    if (at === count) this.summarise(outcomes.filter(Boolean));
  }

  /** @param {string[]} outcomes of the questions */
  summarise(outcomes) {
    /** @param {string} outcome */
    const times = (outcome) => outcomes.filter((each) => each === outcome).length;
    const [count, right] = [outcomes.length, times("right")];
    const words = [
      count && say("tried", { answered: count - times("open"), count }),
      right + times("wrong") && say("were-right", { right }),
    ];
    part(this.root, "score").textContent = words.filter(Boolean).join(" ");
    const questions = this.links.filter((link) => "asks" in link.dataset);
    part(this.root, "review").replaceChildren(...questions.map((link) => link.cloneNode(true)));
  }
}
