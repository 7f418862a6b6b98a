// One key onward and one back, through steps, questions and scenes.
import { addShortcuts } from "../keys.js";

const DOUBLE_CLICK = 700; // milliseconds, within which a second click must not reveal an answer
const PATIENCE = 2000; // with a silent server, after which a click reveals without it

export class Clicker {
  /** When the question on show was put. */
  askedAt = 0;

  /** @param {import("./tour.js").Tour} tour @param {() => boolean} usesPhones */
  constructor(tour, usesPhones) {
    this.tour = tour;
    this.view = tour.view;
    this.usesPhones = usesPhones;
    const [advance, retreat] = [() => this.advance(), () => this.retreat()];
    addShortcuts({ PageDown: advance, ArrowRight: advance, PageUp: retreat, ArrowLeft: retreat });
    // Some clickers send these, but to a reader they scroll the page.
    document.addEventListener("keydown", (event) => {
      if (!tour.isPresenting || event.defaultPrevented || event.target instanceof HTMLSelectElement)
        return;
      if (event.key === "ArrowDown") advance();
      if (event.key === "ArrowUp") retreat();
    });
    new MutationObserver(() => {
      this.askedAt = performance.now();
    }).observe(this.view.panel, { childList: true });
  }

  /** Whether the scene has steps, or a second run, still to be seen. */
  get hasMore() {
    const { view } = this;
    if (this.tour.isOver || view.scene?.isOpen || view.scene?.kind === "draw") return false;
    return !view.isAtEnd || (view.canSwap && !view.side);
  }

  advance() {
    const { tour, view } = this;
    if (tour.isWaiting) return this.giveUpWaiting();
    if (tour.isOver) return;
    if (view.transport.playing) view.transport.stepBy(Infinity);
    else if (view.isOffScript && view.isAtEnd) this.comeBack();
    else if (view.isOffScript || (view.scene?.isOpen && !view.isAtEnd)) view.transport.stepBy(1);
    else if (view.scene?.isOpen) this.moveQuestionOn();
    else if (!this.hasMore) tour.go(tour.at + 1);
    else if (view.isAtEnd) view.swap(1);
    else if (view.scene?.lab?.plays) view.play();
    else view.transport.stepBy(1);
  }

  /** In the hall it goes to the room, and is then revealed. A student must answer it, or skip it. */
  moveQuestionOn() {
    const { tour, view } = this;
    if (!tour.isPresenting) return view.panel.querySelector("form")?.scrollIntoView();
    if (performance.now() - this.askedAt < DOUBLE_CLICK) return;
    const canAsk = this.usesPhones() && view.panel.querySelector("[data-command=ask]");
    tour.command(canAsk ? "ask" : "reveal");
  }

  giveUpWaiting() {
    const { tour, view } = this;
    const isLong = performance.now() - tour.fetcher.waitingSince > PATIENCE;
    if (isLong && tour.isPresenting && view.scene?.isOpen) tour.revealWithoutVotes();
  }

  retreat() {
    const { tour, view } = this;
    if (tour.isWaiting) return;
    if (tour.isOver) tour.go(tour.at - 1, { step: Infinity });
    else if (view.isOffScript) view.transport.stepBy(-1);
    else if (!view.isAtStart && view.scene?.lab?.plays) view.transport.jump(view.first);
    else if (!view.isAtStart) view.transport.stepBy(-1);
    else if (tour.isPresenting && tour.hall.revealed.has(tour.id)) tour.setRevealed(false);
    else if (tour.at) tour.go(tour.at - 1, { step: Infinity });
  }

  comeBack() {
    return this.tour.go(this.tour.at, { step: this.view.leftAt, isNew: false });
  }
}
