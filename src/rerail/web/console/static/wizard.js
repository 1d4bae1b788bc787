// The track wizard. It only collects clicks: the plan, the ticks and the writes are the server's.
import { choose } from "./address.js";
import { element } from "./dom.js";
import { Graph } from "./graph.js";
import { patch } from "./patch.js";
import { Region } from "./requests.js";

const form = document.getElementById("wizard");
const graph = new Graph(pick);
const region = new Region(form.querySelector(".steps"));
const { roots, exclude } = JSON.parse(form.dataset.picked);

// By name, the tool that each stage was picked with.
const picked = new Map([
  ...roots.map((it) => (it.startsWith("+") ? [it.slice(1), "upstream"] : [it, "root"])),
  ...exclude.map((it) => [it, "excluded"]),
]);

function pick({ name }) {
  const tool = document.querySelector("[name=tool]:checked").value;
  if (picked.get(name) === tool) picked.delete(name);
  else picked.set(name, tool);
  update();
  keepDraft();
}

function chip([name, tool]) {
  const value = tool === "upstream" ? `+${name}` : name;
  const onclick = () => {
    picked.delete(name);
    update();
    keepDraft();
  };
  return element(
    "span",
    {},
    element("input", { type: "hidden", name: tool === "excluded" ? "exclude" : "roots", value }),
    element("button", { type: "button", className: tool, ariaLabel: `Remove ${value}`, onclick }, `${value} ×`),
  );
}

function showFieldsThatApply() {
  const { timing, data_strategy: strategy } = form.elements;
  for (const field of form.querySelectorAll("[data-timing]")) {
    field.hidden = !field.dataset.timing.split(" ").includes(timing.value);
  }
  for (const field of form.querySelectorAll("[data-area]")) {
    field.hidden = field.control.disabled = !(field.dataset.area in strategy.selectedOptions[0].dataset);
  }
}

function update() {
  document.getElementById("picked").replaceChildren(...[...picked].map(chip));
  showFieldsThatApply();
  const body = new URLSearchParams(new FormData(form));
  region.load("/wizard/preview", { method: "POST", body }, show);
}

/** In the address, from which the server fills the form in again after Back, a reload or a sign-in. */
function keepDraft() {
  const fields = new FormData(form);
  const names = ["root", "roots", "exclude", ...[...form.elements].map((it) => it.name)];
  choose(Object.fromEntries(names.map((name) => [name, fields.getAll(name)])));
}

function show(preview) {
  for (const part of preview.querySelectorAll("[data-preview]")) {
    patch(form.querySelector(`[data-preview=${part.dataset.preview}]`), part);
  }
  const marks = new Map();
  for (const { dataset, lastChild } of form.querySelectorAll("[data-stage]")) {
    marks.set(dataset.stage, { mark: dataset.mark, note: lastChild.textContent });
  }
  for (const [name, tool] of picked) {
    marks.set(name, { ...marks.get(name), mark: tool === "excluded" ? tool : "root" });
  }
  graph.mark(marks);
}

form.addEventListener("input", ({ target }) => {
  if (target.name !== "name") update();
  keepDraft();
});
update();
