// Draws the graph in templates/graph.html, and works its search, filter, focus and keys.
import { element } from "./dom.js";
import { layOut } from "./layout.js";
import { Viewport } from "./viewport.js";

const MOST_DRAWN = 2500;
const NEIGHBOURHOOD_DEPTH = 3;
const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const tool = (name) => document.querySelector(`[data-graph=${name}]`);

export function stateOf(node) {
  if (["failed", "running"].includes(node.last_status)) return node.last_status;
  if (node.stale) return "stale";
  return node.last_run_at || node.rows !== undefined ? "fresh" : "not built";
}

export class Graph {
  nodes = new Map(JSON.parse(tool("nodes").textContent).map((node) => [node.name, node]));
  #readers = new Map([...this.nodes.keys()].map((name) => [name, []]));
  #viewport = new Viewport(document.querySelector(".viewport"));
  #focus = new URLSearchParams(location.search).get("focus");
  #marks = new Map();
  #buttons;
  #layout;

  constructor(onPick) {
    for (const { name, inputs } of this.nodes.values()) {
      for (const input of inputs) this.#readers.get(input)?.push(name);
    }
    const projects = new Set([...this.nodes.values()].map((node) => node.project));
    tool("project").append(...[...projects].sort().map((name) => new Option(name)));
    tool("project").oninput = tool("search").oninput = tool("unfocus").onclick = () => this.focus();
    tool("in").onclick = () => this.#viewport.zoomBy(1.25);
    tool("out").onclick = () => this.#viewport.zoomBy(0.8);
    tool("fit").onclick = () => this.#viewport.fit();
    const { canvas } = this.#viewport;
    canvas.onclick = ({ target }) => {
      const button = target.closest(".node");
      if (button) onPick(this.nodes.get(button.value));
    };
    canvas.onkeydown = (event) => this.#move(event);
    this.#draw();
  }

  /** Show only what is near this stage; with no name, whatever the filters leave. */
  focus(name = null) {
    this.#focus = name;
    this.#draw();
  }

  /** `marks` gives `{mark, note}` by name. While there are any, the other nodes fade. */
  mark(marks) {
    this.#marks = marks;
    for (const [name, button] of this.#buttons) {
      const { mark, note } = marks.get(name) ?? { mark: marks.size ? "outside" : "" };
      button.dataset.mark = mark;
      button.title = note ? `${name}: ${note}` : name;
      button.lastChild.textContent = note ?? summary(this.nodes.get(name));
    }
    const isLit = (name) => !["outside", "excluded", ""].includes(this.#buttons.get(name).dataset.mark);
    for (const { from, to, line } of this.#layout.edges) {
      line.classList.toggle("lit", isLit(from) && isLit(to));
    }
  }

  readers(name) {
    return this.#readers.get(name) ?? [];
  }

  #chosen() {
    if (this.nodes.has(this.#focus)) {
      const upstream = reach(this.#focus, (name) => this.nodes.get(name)?.inputs ?? []);
      const downstream = reach(this.#focus, (name) => this.readers(name));
      return [...this.nodes.values()].filter(({ name }) => upstream.has(name) || downstream.has(name));
    }
    const [text, project] = [tool("search").value.trim().toLowerCase(), tool("project").value];
    return [...this.nodes.values()].filter(
      (node) => node.name.toLowerCase().includes(text) && (!project || node.project === project),
    );
  }

  #draw() {
    const nodes = this.#chosen().slice(0, MOST_DRAWN);
    const { boxes, edges, width, height } = (this.#layout = layOut(nodes));
    const lines = document.createElementNS(SVG, "svg");
    lines.ariaHidden = "true";
    for (const edge of edges) {
      edge.line = lines.appendChild(document.createElementNS(SVG, "path"));
      edge.line.setAttribute("d", edge.path);
    }
    this.#buttons = new Map(nodes.map((node) => [node.name, nodeButton(node, boxes.get(node.name))]));
    // One stop for the Tab key; the arrow keys go on from there.
    if (nodes.length) this.#buttons.get(nodes[0].name).tabIndex = 0;
    this.mark(this.#marks);
    this.#viewport.show([lines, ...this.#buttons.values()], width, height);
    const first = this.#buttons.get(this.#focus) ?? this.#buttons.get(nodes[0]?.name);
    first?.scrollIntoView({ block: "nearest", inline: "nearest" });

    const [shown, all] = [nodes.length, this.nodes.size].map((it) => it.toLocaleString("en"));
    tool("tally").textContent = `${shown === all ? all : `${shown} of ${all}`} shown`;
    tool("unfocus").hidden = !this.nodes.has(this.#focus);
    tool("unfocus").textContent = `Around ${this.#focus} ×`;
  }

  /** To the nearest node in the arrow's direction. */
  #move(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    const from = this.#layout.boxes.get(event.target.value);
    let [nearest, least] = [event.target, Infinity];
    for (const [name, { x, y }] of this.#layout.boxes) {
      const ahead = (x - from.x) * right + (y - from.y) * down;
      const distance = ahead + 2 * Math.abs((x - from.x) * down + (y - from.y) * right);
      if (ahead > 0 && distance < least) [nearest, least] = [this.#buttons.get(name), distance];
    }
    event.target.tabIndex = -1;
    nearest.tabIndex = 0;
    nearest.focus();
  }
}

function reach(start, neighbours) {
  const depths = new Map([[start, 0]]);
  for (const [name, depth] of depths) {
    for (const next of depth < NEIGHBOURHOOD_DEPTH ? neighbours(name) : []) {
      if (!depths.has(next)) depths.set(next, depth + 1);
    }
  }
  return depths;
}

function summary({ rows, stale }) {
  return stale ?? (rows === undefined ? "" : `${rows.toLocaleString("en")} row${rows === 1 ? "" : "s"}`);
}

function nodeButton(node, { x, y }) {
  const state = stateOf(node);
  const button = element(
    "button",
    { type: "button", className: "node", value: node.name, tabIndex: -1 },
    element("span", { className: `kind ${node.kind}` }, node.kind),
    element("span", { className: `state ${state.replace(" ", "_")}` }, state),
    element("strong", {}, element("span", {}, `${node.project}.`), node.name.slice(node.project.length + 1)),
    element("small"),
  );
  Object.assign(button.style, { left: `${x}px`, top: `${y}px` });
  return button;
}
