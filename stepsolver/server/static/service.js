// Calls to the server that this script came from, and the elements that show its replies.

const SERVER = new URL("..", import.meta.url);

/** Input that the server could not use. `detail` is its error, with a message, a hint and a position. */
export class Refusal extends Error {
  constructor(detail) {
    super(detail.message);
    this.detail = detail;
  }
}

/** The result of a tool. With `maths`, its `rendered` is HTML in which the server has escaped all text. */
export async function call(tool, args, maths = "html") {
  let result;
  try {
    const response = await fetch(new URL(maths ? `${tool}?maths=${maths}` : tool, SERVER), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(args),
    });
    result = await response.json();
  } catch {
    throw new Refusal({ message: "The server cannot be reached.", hint: "Try again in a moment." });
  }
  if (result.error) throw new Refusal(result.error);
  return result;
}

/** An element. Its children are nodes, or strings that stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const part = (id) => document.getElementById(id);

/** HTML that the server wrote. Nothing else is ever parsed as HTML. */
export function fromServer(html) {
  return element("template", { innerHTML: html }).content;
}

export function refusalView(error) {
  if (!(error instanceof Refusal)) throw error;
  const { message, hint, hint_is_for_programs, source, position, lines } = error.detail;
  return element(
    "div",
    { className: "refusal" },
    element("p", {}, element("strong", {}, message)),
    source && position && placeView([...source], ...position),
    lines?.length && element("pre", {}, lines.join("\n")),
    hint && !hint_is_for_programs && element("p", {}, hint),
  );
}

function placeView(characters, start, end) {
  const piece = (from, to) => characters.slice(from, to).join("");
  return element("pre", {}, piece(0, start), element("mark", {}, piece(start, end) || " "), piece(end));
}
