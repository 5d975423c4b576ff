// <stepsolver-tutor formula="slope" givens="r=0.790; Sy=6.809; Sx=4.284" places="3"></stepsolver-tutor>

import { call, element, fromServer, refusalView } from "./service.js";

const ROUNDING = ["places", "sig", "fractions", "carry", "mode", "final"];
const [PLACE, OPERATION, LINE] = [1, 2, 3];
// A semicolon inside square brackets belongs to a column, and a comma parts givens only before the next name.
const BETWEEN_GIVENS = /(?:[;\n]|,(?=\s*\p{L}[^\s=,;()]*\s*=))(?![^[]*\])/u;

const LAYOUT = `
  <link rel="stylesheet" href="${new URL("tutor.css", import.meta.url)}">
  <div class="problem"></div>
  <div class="log" role="log" aria-label="Conversation with the tutor" tabindex="0"></div>
  <form>
    <label for="line">Your next line</label>
    <div class="row">
      <input id="line" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="send">
      <button class="primary">Send</button>
    </div>
    <div class="row">
      <button type="button" name="hint">Hint</button>
      <button type="button" name="show">Show the next line</button>
      <button type="button" name="restart" class="quiet">Start again</button>
    </div>
  </form>`;

/** One student's attempt at one problem. The server keeps nothing, so each turn sends all the lines. */
class Attempt {
  lines = [];
  level = PLACE;
  /** The number of the line that must be written again, if one must. */
  rewrite = null;

  constructor(problem) {
    this.problem = problem;
  }

  write(line) {
    const kept = this.rewrite ? this.lines.slice(0, this.rewrite - 1) : this.lines;
    return this.#ask([...kept, line], PLACE);
  }

  ask(level) {
    return this.#ask(this.lines, level);
  }

  async #ask(lines, level) {
    const hint = await call("hint", { ...this.problem, work: lines.join("\n"), level });
    Object.assign(this, { lines, level, rewrite: hint.line });
    return hint;
  }
}

class Tutor extends HTMLElement {
  static observedAttributes = ["formula", "givens", "unknown", ...ROUNDING];

  #attempt;
  #turns = Promise.resolve();
  #startsSoon = false;

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).innerHTML = LAYOUT;
    const { line, hint, show, restart } = this.#part("form").elements;
    this.#part("form").onsubmit = (event) => {
      event.preventDefault();
      const text = line.value.trim();
      line.value = "";
      if (text) this.#turn((attempt) => attempt.write(text), text);
    };
    hint.onclick = () => this.#turn((attempt) => attempt.ask(OPERATION));
    show.onclick = () => this.#turn((attempt) => attempt.ask(LINE));
    restart.onclick = () => this.#start();
  }

  attributeChangedCallback(name, before, after) {
    if (before === after || this.#startsSoon) return;
    // Attributes arrive one by one, and make one problem.
    this.#startsSoon = true;
    queueMicrotask(() => {
      this.#startsSoon = false;
      this.#start();
    });
  }

  #start() {
    const problem = this.#problem();
    this.#attempt = new Attempt(problem);
    this.#part(".problem").replaceChildren();
    this.#part(".log").replaceChildren();
    this.#part("form").hidden = false;
    this.#turn(async (attempt) => {
      const described = await call("describe", problem, null).catch((error) => {
        // No line can answer a problem that is refused. One that never arrived can be started again.
        if (attempt === this.#attempt) this.#part("form").hidden = Boolean(error.detail?.code);
        throw error;
      });
      if (attempt === this.#attempt) this.#setOut(described, problem.unknown);
      return attempt.ask(PLACE);
    });
  }

  #problem() {
    const pairs = (this.getAttribute("givens") ?? "").split(BETWEEN_GIVENS).filter((pair) => pair.trim());
    const settings = ROUNDING.filter((name) => this.hasAttribute(name));
    return {
      formula: this.getAttribute("formula") ?? "",
      givens: Object.fromEntries(pairs.map((pair) => pair.match(/([^=]*)=?(.*)/s).slice(1).map((s) => s.trim()))),
      unknown: this.getAttribute("unknown") || null,
      rounding: Object.fromEntries(settings.map((name) => [name, this.getAttribute(name) || true])),
    };
  }

  #setOut({ title, maths, givens }, unknown) {
    const heading = [title || "Your problem", unknown && `solve for ${unknown}`].filter(Boolean).join(": ");
    this.#part(".problem").append(
      element("p", { className: "title" }, heading),
      element("div", { className: "statement", tabIndex: 0 }, fromServer(maths)),
      element("ul", {}, ...givens.map((given) => element("li", {}, fromServer(given)))),
    );
  }

  /** Turns are taken in order. A reply to an attempt that has since been given up is dropped. */
  #turn(step, written) {
    const attempt = this.#attempt;
    const say = (className, speaker, ...content) => {
      if (attempt !== this.#attempt) return;
      const log = this.#part(".log");
      log.append(element("div", { className }, element("span", { className: "unseen" }, `${speaker}: `), ...content));
      log.scrollTop = log.scrollHeight;
    };
    this.#turns = this.#turns.then(async () => {
      if (written) {
        const number = element("span", { className: "number" }, `Line ${attempt.rewrite ?? attempt.lines.length + 1} `);
        say("student", "You", number, element("code", {}, written));
      }
      try {
        const hint = await step(attempt);
        say(`tutor ${hint.status}`, "Tutor", fromServer(hint.rendered));
        if (attempt === this.#attempt) this.#prompt(hint);
      } catch (error) {
        say("tutor refused", "Tutor", refusalView(error));
      }
    });
  }

  #prompt(hint) {
    const asked = hint.line ? `Write line ${hint.line} again` : "Your next line";
    this.#part("label").textContent = hint.next_line ? `${asked}: send this one, or change it` : asked;
    if (hint.next_line) Object.assign(this.#part("input"), { value: hint.next_line }).focus();
    this.dispatchEvent(new CustomEvent("stepsolver-hint", { detail: hint, bubbles: true }));
  }

  #part(selector) {
    return this.shadowRoot.querySelector(selector);
  }
}

if (!customElements.get("stepsolver-tutor")) customElements.define("stepsolver-tutor", Tutor);
