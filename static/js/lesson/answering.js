// Giving an answer: by a field, by choosing a cell, or by drawing.
import { closest, part, setNotice } from "../dom.js";
import { cellAt, fields, fromFields, place } from "../maze.js";
import { showCell } from "../notation.js";
import { say } from "../say.js";
import { causeOf } from "./requests.js";

/** @typedef {import("../maze.js").Maze} Maze */

const DRAG = 8; // pixels, beyond which a press has moved the view and chosen nothing

/** As webapp/tutor/lessons/drawing.py reads it. @param {Maze} maze */
const spelt = (maze) =>
  ["size", "cells", "start", "exit"].map((name) => fields(maze).get(name)).join(" ");

/** @param {string} answer */
function mazeIn(answer) {
  const [size, cells, start, exit] = answer.split(" ");
  return fromFields({ size, cells, start, exit });
}

export class Answering {
  /** @type {(answer: string) => void} */
  onAnswer = () => {};
  /** Gives the goals as a drawing meets them. @type {(answer: string, signal: AbortSignal) => Promise<{goals: string}>} */
  onDraft = async () => ({ goals: "" });
  drafting = new AbortController();

  /** @param {import("./scene-view.js").SceneView} view */
  constructor(view) {
    this.view = view;
    const { panel, stage } = view;
    panel.addEventListener("submit", (event) => {
      event.preventDefault();
      this.send();
    });
    panel.addEventListener("change", (event) => {
      if (closest(event, "[data-at-once] [type=radio]")) this.send();
    });
    let pressed = { x: 0, y: 0 };
    stage.board.canvas.addEventListener("pointerdown", (event) => {
      pressed = event;
    });
    stage.board.canvas.addEventListener("click", (event) => {
      const isStill = Math.hypot(event.x - pressed.x, event.y - pressed.y) < DRAG;
      if (isStill) this.choose(stage.board.cellUnder(event));
    });
    const jump = stage.onChoose;
    stage.onChoose = (entry, at, side) =>
      this.isChoosing
        ? this.choose(stage.replay?.entries.cell[entry] ?? -1)
        : jump(entry, at, side);
    view.onDraw = (maze) => this.drawn(maze);
  }

  get form() {
    return this.view.panel.querySelector("form");
  }

  get isChoosing() {
    return this.view.scene?.kind === "cell" && this.form !== null;
  }

  /** For the scene that has just been shown. @param {string} answer that was given, or is under way */
  begin(answer) {
    const { view, form } = this;
    this.drafting.abort();
    this.armKeys();
    if (answer && view.scene?.kind === "cell") {
      const [row, col] = answer.split(",").map(Number);
      this.mark(cellAt(view.editor.maze, row, col));
    } else if (answer && view.scene?.kind === "draw") {
      view.restore(mazeIn(answer));
      this.drawn(view.editor.maze);
    } else if (answer && form) form.answer.value = answer;
  }

  /** The editor gives up a pressed cell once. */
  armKeys() {
    this.view.editor.onPick = !this.isChoosing
      ? null
      : (cell) => {
          this.choose(cell);
          this.armKeys();
          this.form?.querySelector("button")?.focus();
        };
  }

  /** @param {number} cell */
  choose(cell) {
    if (!this.isChoosing || cell < 0) return;
    this.mark(cell);
    this.refuse("");
    if (this.form?.matches("[data-at-once]")) this.send();
  }

  /** @param {number} cell */
  mark(cell) {
    const [{ board }, { form }] = [this.view.stage, this];
    const { maze, poll } = board.scene;
    board.update({ poll: poll && { ...poll, choice: cell } });
    if (!form) return;
    form.answer.value = place(maze, cell).join();
    part(form, "chosen").textContent = say("chosen", { cell: showCell(board.scene, cell) });
  }

  /** @param {Maze} maze */
  async drawn(maze) {
    const goals = this.view.panel.querySelector("[data-part=goals]");
    if (this.view.scene?.kind !== "draw" || !this.form) return;
    this.refuse("");
    this.drafting.abort();
    this.drafting = new AbortController();
    const { signal } = this.drafting;
    if (!goals) return;
    try {
      goals.innerHTML = (await this.onDraft(spelt(maze), signal)).goals;
    } catch (error) {
      if (!signal.aborted) this.refuse(causeOf(error));
    }
  }

  send() {
    const { form, view } = this;
    this.refuse("");
    this.onAnswer(view.scene?.kind === "draw" ? spelt(view.editor.maze) : form?.answer.value);
  }

  /** @param {string} cause */
  refuse(cause) {
    const notice = this.view.panel.querySelector("[data-part=refusal]");
    if (!(notice instanceof HTMLElement)) return;
    setNotice(notice, cause);
    if (cause) notice.scrollIntoView({ block: "nearest" });
  }
}
