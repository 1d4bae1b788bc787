// One project in the graph: its heading, and while it is open its stages and their edges.
import { element } from "./dom.js";
import { layOut } from "./layout.js";
import { countStates, projectOf } from "./stages.js";

const SVG = "http://www.w3.org/2000/svg";
const PADDING = 25; // of a node in graph.css, with its borders
const DIMMED = ["outside", "excluded", ""];

const briefly = new Intl.NumberFormat("en", { notation: "compact" });
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
ruler.font = `600 13px ${getComputedStyle(document.body).fontFamily}`;

export const tone = (state) => state.replace(" ", "_");
export const number = (count) => count.toLocaleString("en");

export class Group {
  width = 0;
  buttons = new Map(); // of its own stages, by name
  #visitors = new Map(); // likewise, of their inputs in other projects
  #edges = [];
  #tallies = element("span", { className: "tallies" });
  #names;

  /** `shown` has the names of all that the view shows, in any project. */
  constructor(project, nodes, shown, isOpen, room) {
    this.#names = nodes.map(({ name }) => name);
    const toggle = element("button", { type: "button", className: "toggle", value: project, ariaExpanded: isOpen }, project);
    const heading = element("header", {}, element("div", {}, toggle, this.#tallies));
    this.element = element("section", { className: "group", ariaLabel: project }, heading);
    if (isOpen) this.element.append(this.#draw(project, nodes, shown, room));
  }

  /** States and marks change without a new layout. */
  paint(stages, marks) {
    const counts = countStates(this.#names.map((name) => stages.byName.get(name))).filter(([, count]) => count);
    this.#tallies.replaceChildren(
      ...counts.map(([state, count]) => element("span", { className: `state ${tone(state)}` }, `${number(count)} ${state}`)),
    );
    const markOf = (name) => marks.get(name)?.mark ?? (marks.size ? "outside" : "");
    for (const [name, button] of [...this.buttons, ...this.#visitors]) {
      const [node, note] = [stages.byName.get(name), marks.get(name)?.note];
      const [, summary, state] = button.children;
      const stands = node.state ?? ""; // the wizard's nodes have no state
      Object.assign(button.dataset, { mark: markOf(name), state: stands });
      button.title = [name, note ?? node.error ?? node.warnings?.[0] ?? node.stale].filter(Boolean).join(": ");
      write(summary, note ?? (node.rows === undefined ? sizeless(node) : `${briefly.format(node.rows)} row${node.rows === 1 ? "" : "s"}`));
      write(state, stands);
      state.className = stands && `state ${tone(stands)}`;
    }
    for (const { from, to, line } of this.#edges) {
      line.classList.toggle("lit", !DIMMED.includes(markOf(from)) && !DIMMED.includes(markOf(to)));
    }
  }

  #draw(project, nodes, shown, room) {
    const isVisitor = (name) => projectOf(name) !== project;
    const label = (name) => (isVisitor(name) ? name : name.slice(project.length + 1));
    const visitors = new Set(nodes.flatMap(({ inputs }) => inputs).filter((name) => isVisitor(name) && shown.has(name)));
    const all = [...nodes, ...[...visitors].map((name) => ({ ...shown.get(name), inputs: [] }))];
    const sized = all.map((node) => ({ ...node, width: Math.ceil(ruler.measureText(label(node.name)).width) + PADDING }));
    const { boxes, edges, width, height } = layOut(sized, room);
    const lines = document.createElementNS(SVG, "svg");
    lines.ariaHidden = "true";
    for (const edge of edges) {
      edge.line = lines.appendChild(document.createElementNS(SVG, "path"));
      edge.line.setAttribute("d", edge.path);
    }
    const drawing = element("div", { className: "drawing" }, lines);
    for (const { name, kind } of all) {
      const button = element(
        "button",
        { type: "button", className: `${isVisitor(name) ? "visitor" : "node"} ${kind}`, value: name, tabIndex: -1 },
        element("strong", {}, label(name)),
        element("small"),
        element("span"),
      );
      const box = boxes.get(name);
      Object.assign(button.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` });
      (isVisitor(name) ? this.#visitors : this.buttons).set(name, drawing.appendChild(button));
    }
    Object.assign(drawing.style, { width: `${width}px`, height: `${height}px` });
    [this.width, this.#edges] = [width, edges];
    return drawing;
  }
}

const sizeless = ({ table, kind }) => (table === "virtual" ? table : kind);

function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
