// The stages that the server has given the graph, and which of them a view shows. Pure.

export const STATES = ["running", "failed", "held", "warned", "stale", "fresh", "not built"];
const NEIGHBOURHOOD_DEPTH = 3;

export const projectOf = (name) => name.slice(0, name.indexOf("."));

export class Stages {
  #readers = new Map();

  constructor(nodes) {
    this.byName = new Map(nodes.map((node) => [node.name, node]));
    for (const { name } of nodes) this.#readers.set(name, []);
    for (const { name, inputs } of nodes) {
      for (const input of inputs) this.#readers.get(input)?.push(name);
    }
    this.projects = [...new Set(nodes.map(({ name }) => projectOf(name)))].sort();
  }

  inputs = (name) => this.byName.get(name)?.inputs ?? [];
  readers = (name) => this.#readers.get(name) ?? [];

  /** In any state. `planned` names stages, and the stores that they write come with them. */
  matching({ search, project, focus, planned }) {
    const words = search.toLowerCase().split(/\s+/);
    const near = this.byName.has(focus) && new Set([...reach(focus, this.inputs), ...reach(focus, this.readers)]);
    const isPlanned = ({ name, kind, inputs }) =>
      planned.has(name) || (kind === "store" && inputs.some((writer) => planned.has(writer)));
    return [...this.byName.values()].filter(
      (node) =>
        words.every((word) => node.name.toLowerCase().includes(word)) &&
        (!project || projectOf(node.name) === project) &&
        (!near || near.has(node.name)) &&
        (!planned || isPlanned(node)),
    );
  }
}

/** Pairs of a state and how many of these are in it. */
export function countStates(nodes) {
  const byState = Map.groupBy(nodes, (node) => node.state);
  return STATES.map((state) => [state, byState.get(state)?.length ?? 0]);
}

function reach(start, neighbours) {
  const depths = new Map([[start, 0]]);
  for (const [name, depth] of depths) {
    for (const next of depth < NEIGHBOURHOOD_DEPTH ? neighbours(name) : []) {
      if (!depths.has(next)) depths.set(next, depth + 1);
    }
  }
  return depths.keys();
}
