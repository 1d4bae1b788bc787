// The graph's page: a click on a stage lights its neighbours and describes it.
import { choose, chosen } from "./address.js";
import { element, localTime } from "./dom.js";
import { Graph, tool } from "./graph.js";
import { number, tone } from "./group.js";
import { refresh } from "./live.js";
import { patch } from "./patch.js";

const inspector = document.getElementById("inspector");
const graph = tool("data") && new Graph(({ name }) => select(name));

function select(name) {
  choose({ selected: name });
  describe();
  if (name) graph.reveal(name);
}

function describe() {
  const { stages } = graph;
  const node = stages.byName.get(chosen("selected")[0]);
  inspector.hidden = !node;
  if (!node) return graph.mark(new Map());
  const facts = factsOf(node, stages.readers(node.name));
  for (const field of inspector.querySelectorAll("[data-shows]")) {
    const fresh = field.cloneNode();
    fresh.append(...[facts[field.dataset.shows]].flat().filter(Boolean));
    patch(field, fresh);
  }
  const name = encodeURIComponent(node.name);
  document.getElementById("open").href = `/stages/${name}`;
  document.getElementById("start-track")?.setAttribute("href", `/wizard?only=plan&root=${name}`);
  const near = [...node.inputs, ...stages.readers(node.name)].map((it) => [it, { mark: "near" }]);
  graph.mark(new Map([...near, [node.name, { mark: "root" }]]));
}

function factsOf(node, readers) {
  const execution = (id) => id && element("a", { href: `/executions/${id}` }, `#${id}`);
  const stage = (name) => element("a", { href: `/stages/${encodeURIComponent(name)}` }, name);
  return {
    name: node.name,
    description: node.description,
    error: node.error,
    warnings: node.warnings?.join("\n"),
    state: element("span", { className: `badge ${tone(node.state)}` }, node.state),
    kind: [node.kind, node.table].filter(Boolean).join(", "),
    rows: node.rows !== undefined && number(node.rows),
    "last run": node.at && [execution(node.execution), ` ${localTime(node.at)}`],
    stale: node.stale,
    "being written by": execution(node.writer),
    "held by": execution(node.holder),
    upstream: node.inputs.map(stage),
    downstream: readers.map(stage),
  };
}

document.addEventListener("refreshed", () => {
  if (Boolean(graph) !== Boolean(tool("data"))) return location.reload();
  graph?.read();
  if (graph) describe();
});

if (graph) {
  document.getElementById("deselect").onclick = () => select(null);
  document.getElementById("focus").onclick = () => {
    graph.filter({ focus: chosen("selected"), search: null, project: null, state: null });
    graph.reveal(chosen("selected")[0]);
  };
  document.addEventListener("keydown", ({ key }) => key === "Escape" && select(null));
  tool("track").oninput = ({ target }) => {
    choose({ track: target.value, open: null, closed: null });
    refresh();
  };
  describe();
}
