// The pipeline page: a click on a stage lights its neighbours and describes it.
import { localTime } from "./dom.js";
import { Graph, stateOf } from "./graph.js";

const inspector = document.getElementById("inspector");
const graph = new Graph(select);

function select(node) {
  const facts = {
    name: node.name,
    kind: node.kind,
    state: stateOf(node),
    rows: node.rows?.toLocaleString("en"),
    "last run": node.last_run_at && localTime(node.last_run_at),
    stale: node.stale,
    "being written by": node.reserved_by && `#${node.reserved_by}`,
    inputs: node.inputs.join(", "),
  };
  for (const field of inspector.querySelectorAll("[data-shows]")) {
    field.textContent = facts[field.dataset.shows] ?? "";
  }
  const name = encodeURIComponent(node.name);
  document.getElementById("open").href = `/stages/${name}`;
  document.getElementById("start-track").href = `/wizard?root=${name}`;
  document.getElementById("focus").onclick = () => graph.focus(node.name);
  inspector.hidden = false;

  const near = [...node.inputs, ...graph.readers(node.name)].map((it) => [it, { mark: "near" }]);
  graph.mark(new Map([...near, [node.name, { mark: "root" }]]));
  document.activeElement.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function deselect() {
  inspector.hidden = true;
  graph.mark(new Map());
}

document.getElementById("deselect").onclick = deselect;
document.addEventListener("keydown", ({ key }) => key === "Escape" && deselect());
