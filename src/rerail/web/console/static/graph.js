// Draws the graph in templates/graph.html, and works its tools and keys. The address says what it shows.
import { choose, chosen } from "./address.js";
import { element } from "./dom.js";
import { Group, number, tone } from "./group.js";
import { countStates, projectOf, Stages, STATES } from "./stages.js";
import { Viewport } from "./viewport.js";

const MOST_OPEN = 200; // with more stages in view, projects start closed
const MOST_DRAWN = 2500;
const FRAME = 34; // around a drawing, in graph.css
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const tool = (name) => document.querySelector(`[data-graph=${name}]`);

export class Graph {
  stages;
  #viewport = new Viewport(document.querySelector(".viewport"));
  #marks = new Map();
  #groups = [];
  #data;
  #planned;
  #drawn; // what the layout was made from

  constructor(onPick) {
    const chip = (state) =>
      element("button", { type: "button", className: `state ${tone(state)}`, value: state, onclick: () => this.#toggleState(state) });
    tool("states").append(...STATES.map(chip));
    tool("search").value = chosen("search")[0] ?? "";
    tool("search").oninput = ({ target }) => this.filter({ search: target.value, focus: null });
    tool("project").oninput = ({ target }) => this.filter({ project: target.value, focus: null });
    tool("unfocus").onclick = () => this.filter({ focus: null });
    if (tool("only")) {
      tool("only").checked = chosen("only").length;
      tool("only").oninput = ({ target }) => this.filter({ only: target.checked && "plan" });
    }
    tool("in").onclick = () => this.#viewport.zoomBy(1.25);
    tool("out").onclick = () => this.#viewport.zoomBy(0.8);
    tool("fit").onclick = () => this.#viewport.fit();
    const { canvas } = this.#viewport;
    canvas.onclick = ({ target }) => {
      const button = target.closest("button");
      if (button?.matches(".toggle")) this.#toggleProject(button.value, button.ariaExpanded !== "true");
      else if (button) onPick(this.stages.byName.get(button.value));
    };
    canvas.onkeydown = (event) => event.target.matches(".node") && this.#move(event);
    this.read();
  }

  /** Takes in the page's data, which a refresh may have changed. */
  read() {
    if (this.#data === tool("data").textContent) return;
    const { nodes, planned } = JSON.parse((this.#data = tool("data").textContent));
    const isNew = String(planned) !== String(this.#planned);
    const { projects } = (this.stages = new Stages(nodes));
    this.#planned = planned;
    if (tool("project").length !== projects.length + 1 || projects.some((it, place) => tool("project")[place + 1].value !== it)) {
      tool("project").replaceChildren(new Option("All projects", ""), ...projects.map((name) => new Option(name)));
    }
    this.#show(isNew);
  }

  /** Changes these keys of the address. */
  filter(values) {
    choose({ ...values, open: null, closed: null });
    tool("search").value = chosen("search")[0] ?? "";
    this.#show(true);
  }

  /** `marks` gives `{mark, note}` by name. While there are any, the other nodes fade. */
  mark(marks) {
    const isFirst = !this.#marks.size;
    this.#marks = marks;
    this.#show(false);
    const [root] = [...marks].find(([, { mark }]) => mark === "root") ?? [];
    if (isFirst && root) this.reveal(root);
  }

  reveal(name) {
    if (!this.#button(name) && this.#groups.some((it) => it.element.ariaLabel === projectOf(name))) {
      this.#toggleProject(projectOf(name), true);
    }
    if (this.#button(name)) this.#viewport.reveal(this.#button(name));
  }

  #button(name) {
    return this.#groups.find((group) => group.buttons.has(name))?.buttons.get(name);
  }

  #toggleState(state) {
    const states = chosen("state");
    this.filter({ state: states.includes(state) ? states.filter((it) => it !== state) : [...states, state] });
  }

  #toggleProject(project, isOpen) {
    const others = (key) => chosen(key).filter((it) => it !== project);
    choose({ open: [...others("open"), isOpen && project], closed: [...others("closed"), !isOpen && project] });
    this.#show(false);
  }

  #show(isNew) {
    const [[search = ""], [focus], states] = ["search", "focus", "state"].map(chosen);
    const project = chosen("project").find((it) => this.stages.projects.includes(it)) ?? "";
    const marked = tool("only")?.checked && this.#marks.size ? this.#marks.keys() : null;
    const planned = this.#planned ?? marked;
    const matching = this.stages.matching({ search, project, focus, planned: planned && new Set(planned) });
    const nodes = matching.filter(({ state }) => !states.length || states.includes(state));
    const drawn = this.#draw(nodes, isNew);
    for (const group of this.#groups) group.paint(this.stages, this.#marks);

    countStates(matching).forEach(([state, count], place) => {
      const ariaPressed = states.includes(state);
      Object.assign(tool("states").children[place], { ariaPressed, hidden: !count && !ariaPressed });
      tool("states").children[place].textContent = `${number(count)} ${state}`;
    });
    const [shown, all] = [nodes.length, this.stages.byName.size].map(number);
    const tally = `${shown === all ? all : `${shown} of ${all}`} shown${drawn.isCut ? `, ${number(MOST_DRAWN)} drawn` : ""}`;
    if (tool("tally").textContent !== tally) tool("tally").textContent = tally;
    tool("project").value = project;
    tool("unfocus").hidden = !this.stages.byName.has(focus);
    tool("unfocus").textContent = `Around ${focus} ×`;
  }

  #draw(nodes, isNew) {
    const byProject = Map.groupBy(nodes, ({ name }) => projectOf(name));
    const [open, closed] = ["open", "closed"].map(chosen);
    const startsOpen = nodes.length <= MOST_OPEN || byProject.size === 1;
    const isOpen = (project) => open.includes(project) || (startsOpen && !closed.includes(project));
    const shape = JSON.stringify([...byProject].map(([project, own]) => [isOpen(project), own.map((it) => [it.name, it.kind, it.inputs])]));
    if (shape === this.#drawn?.shape) return this.#drawn;

    const shown = new Map(nodes.map((node) => [node.name, node]));
    const { canvas, room } = this.#viewport;
    const focused = canvas.contains(document.activeElement) && document.activeElement.value;
    let left = MOST_DRAWN;
    this.#groups = [...byProject].map(([project, own]) => {
      const drawn = isOpen(project) ? own.slice(0, Math.max(left, 0)) : own;
      left -= isOpen(project) ? own.length : 0;
      return new Group(project, drawn, shown, isOpen(project), room - FRAME);
    });
    const none = element("p", { className: "empty muted" }, "No stage matches.");
    const width = Math.max(1, ...this.#groups.map((group) => group.width + FRAME));
    this.#viewport.show(nodes.length ? this.#groups.map((group) => group.element) : [none], width, isNew);
    // One stop for the Tab key in each project; the arrow keys go on from there.
    for (const { buttons } of this.#groups) buttons.values().next().value?.setAttribute("tabindex", 0);
    if (focused) canvas.querySelector(`:is(.node, .toggle)[value="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    return (this.#drawn = { shape, isCut: left < 0 });
  }

  /** To the nearest node in the arrow's direction. */
  #move(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    const from = event.target.getBoundingClientRect();
    let [nearest, least] = [event.target, Infinity];
    for (const button of this.#viewport.canvas.querySelectorAll(".node")) {
      const { x, y } = button.getBoundingClientRect();
      const ahead = (x - from.x) * right + (y - from.y) * down;
      const distance = ahead + 2 * Math.abs((x - from.x) * down + (y - from.y) * right);
      if (ahead > 0 && distance < least) [nearest, least] = [button, distance];
    }
    event.target.tabIndex = -1;
    nearest.tabIndex = 0;
    nearest.focus();
  }
}
