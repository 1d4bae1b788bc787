// A layered layout: data flows from left to right. Pure.

export const HEIGHT = 46;
const LEAST_WIDTH = 148;
const COLUMN_GAP = 28;
const GAP = 10;
const MARGIN = 16;
const SWEEPS = 4;
// A longer edge gets no lane of its own, which keeps the work linear in the number of edges.
const LONGEST_LANE = 8;

/** Gives each node's box, each edge's SVG path, and the size of it all.
 *
 * A column is as wide as its widest node. Nodes without an edge fill rows of `room` at the foot.
 */
export function layOut(nodes, room = 0) {
  const boxes = new Map(nodes.map(({ name, width = 0 }) => [name, newBox(HEIGHT, 0, Math.max(width, LEAST_WIDTH))]));
  const edges = nodes.flatMap(({ name, inputs }) =>
    inputs.filter((input) => boxes.has(input)).map((input) => ({ from: input, to: name })),
  );
  for (const { from, to } of edges) link(boxes.get(from), boxes.get(to));
  const { linked = [], alone = [] } = Object.groupBy(boxes.values(), (box) =>
    box.before.size || box.after.size ? "linked" : "alone",
  );
  assignLayers(linked);
  const routes = edges.map(({ from, to }) => route(boxes.get(from), boxes.get(to)));

  let [width, top] = [0, MARGIN];
  for (const part of connectedParts(linked)) {
    let left = MARGIN;
    const layers = arrange(part);
    const shift = top - part.reduce((least, box) => Math.min(least, box.y), Infinity);
    for (const layer of layers) {
      const widest = widestOf(layer);
      for (const box of layer) {
        Object.assign(box, { x: left, y: box.y + shift, width: widest });
        top = Math.max(top, box.y + box.height + MARGIN);
      }
      width = Math.max(width, left + widest + MARGIN);
      left += widest + COLUMN_GAP;
    }
  }
  const cell = widestOf(alone);
  const across = Math.max(Math.floor((Math.max(width, room) - 2 * MARGIN + GAP) / (cell + GAP)), 1);
  alone.forEach((box, place) => {
    const [row, column] = [Math.floor(place / across), place % across];
    Object.assign(box, { x: MARGIN + column * (cell + GAP), y: top + row * (HEIGHT + GAP), width: cell });
    width = Math.max(width, box.x + cell + MARGIN);
  });
  edges.forEach((edge, index) => (edge.path = curve(routes[index])));
  return { boxes, edges, width, height: alone.length ? alone.at(-1).y + HEIGHT + MARGIN : top };
}

const newBox = (height, layer, width = 0) => ({ height, layer, width, y: 0, before: new Set(), after: new Set() });
const middle = (box) => box.y + box.height / 2;
const widestOf = (boxes) => boxes.reduce((most, box) => Math.max(most, box.width), 0);

function link(from, to) {
  from.after.add(to);
  to.before.add(from);
}

/** Each goes right of all its inputs; one with none goes just left of its first reader. */
function assignLayers(boxes) {
  const waiting = new Map(boxes.map((box) => [box, box.before.size]));
  const ready = boxes.filter((box) => !box.before.size);
  for (const box of ready) {
    for (const next of box.after) {
      next.layer = Math.max(next.layer, box.layer + 1);
      waiting.set(next, waiting.get(next) - 1);
      if (!waiting.get(next)) ready.push(next);
    }
  }
  for (const box of boxes.filter((it) => !it.before.size && it.after.size)) {
    box.layer = [...box.after].reduce((least, next) => Math.min(least, next.layer), Infinity) - 1;
  }
}

/** The boxes that an edge passes: a flat one in each layer between keeps it clear of nodes. */
function route(from, to) {
  if (to.layer - from.layer > LONGEST_LANE) return [from, to];
  from.after.delete(to);
  to.before.delete(from);
  const passed = [from];
  for (let layer = from.layer + 1; layer < to.layer; layer++) passed.push(newBox(0, layer));
  passed.push(to);
  passed.slice(1).forEach((box, index) => link(passed[index], box));
  return passed;
}

function* connectedParts(boxes) {
  const seen = new Set();
  for (const start of boxes) {
    if (seen.has(start)) continue;
    const part = new Set([start]);
    for (const box of part) {
      seen.add(box);
      for (const next of [...box.before, ...box.after]) part.add(next);
    }
    yield [...part];
  }
}

/** Sweep to and fro, pulling each box level with its neighbours, which untangles the edges.
 * Gives the layers. */
function arrange(part) {
  const byLayer = [];
  for (const box of part) (byLayer[box.layer] ??= []).push(box);
  const layers = byLayer.filter(Boolean);
  for (const layer of layers) settle(layer, "before");
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const layer of layers.toReversed()) settle(layer, "after");
    for (const layer of layers) settle(layer, "before");
  }
  // The fullest layer has no room to move, so the others spread out to meet it.
  const fullest = layers.reduce((most, layer, place) => (layer.length > layers[most].length ? place : most), 0);
  for (const layer of layers.slice(0, fullest).toReversed()) settle(layer, "after");
  return layers;
}

/** Boxes that would overlap form a stack, centred on where its members want to be. */
function settle(layer, side) {
  for (const box of layer) {
    const pulls = [...box[side]].map(middle);
    if (pulls.length) box.y = pulls.reduce((a, b) => a + b) / pulls.length - box.height / 2;
  }
  layer.sort((a, b) => middle(a) - middle(b));
  const stacks = [];
  for (const box of layer) {
    let stack = { top: box.y, height: box.height + GAP, size: 1 };
    while (stacks.length && stacks.at(-1).top + stacks.at(-1).height > stack.top) {
      const above = stacks.pop();
      const size = above.size + stack.size;
      const top = (above.top * above.size + (stack.top - above.height) * stack.size) / size;
      stack = { top, height: above.height + stack.height, size };
    }
    stacks.push(stack);
  }
  let next = 0;
  for (let { top, size } of stacks) {
    for (const box of layer.slice(next, (next += size))) {
      box.y = top;
      top += box.height + GAP;
    }
  }
}

function curve([first, ...rest]) {
  let [x, y] = [first.x + first.width, middle(first)];
  let path = `M${x} ${y}`;
  for (const box of rest) {
    const bend = (x + box.x) / 2;
    path += `C${bend} ${y} ${bend} ${middle(box)} ${box.x} ${middle(box)}`;
    [x, y] = [box.x + box.width, middle(box)];
    if (box !== rest.at(-1)) path += `H${x}`;
  }
  return `${path}m-5 -3l5 3l-5 3`;
}
