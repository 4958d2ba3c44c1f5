"use strict";
// Draws a machine: states on an ellipse, and one arrow for all the edges between two states.

const WIDTH = 820, HEIGHT = 470, BOX_HEIGHT = 28;

/** An element. Strings among its children become text, never markup. */
function make(tag, attributes = {}, ...children) {
  const drawn = ["svg", "g", "path", "rect", "text", "title"].includes(tag);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.addEventListener("click", value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const clip = (text, length) => (text.length > length ? text.slice(0, length - 1) + "…" : text);

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) (groups.get(key(item)) ?? groups.set(key(item), []).get(key(item))).push(item);
  return groups;
}

/** The order around the ellipse that keeps joined states close, by swapping while that helps. */
function ring(machine) {
  const order = [...machine.states], count = order.length;
  const pairs = [...groupBy(machine.edges, ({ slots }) => slots.from + "\0" + slots.to).values()].map(([edge]) => edge.slots);
  const length = () => pairs.reduce((sum, { from, to }) => {
    const apart = Math.abs(order.indexOf(from) - order.indexOf(to));
    return sum + Math.min(apart, count - apart);
  }, 0);
  for (let best = length(), improved = count <= 30; improved; ) {
    improved = false;
    for (let a = 1; a < count; a++) for (let b = a + 1; b < count; b++) {
      [order[a], order[b]] = [order[b], order[a]];
      if (length() < best) [best, improved] = [length(), true];
      else [order[a], order[b]] = [order[b], order[a]];
    }
  }
  return order;
}

/** Where the line from a box's centre towards a point leaves the box. */
function border(box, towards) {
  const dx = towards.x - box.x, dy = towards.y - box.y;
  const scale = 1 / Math.max(Math.abs(dx) / (box.width / 2 + 3), Math.abs(dy) / (BOX_HEIGHT / 2 + 3));
  return { x: box.x + dx * scale, y: box.y + dy * scale };
}

/** The four control points of the curve between two boxes. */
function curve(from, to) {
  if (from === to) {
    const up = from.y <= HEIGHT / 2 + 1 ? -1 : 1, y = from.y + (up * BOX_HEIGHT) / 2;
    return [[-12, 0], [-30, 34], [30, 34], [12, 2]].map(([dx, dy]) => ({ x: from.x + dx, y: y + up * dy }));
  }
  const dx = to.x - from.x, dy = to.y - from.y, bend = 24 / Math.hypot(dx, dy) + 0.02;
  const at = (share) => ({ x: from.x + dx * share + dy * bend, y: from.y + dy * share - dx * bend });
  return [border(from, at(0.33)), at(0.33), at(0.67), border(to, at(0.67))];
}

function along(points, t) {
  const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
  const sum = (axis) => points.reduce((total, point, at) => total + weights[at] * point[axis], 0);
  return { x: sum("x"), y: sum("y") };
}

/** The first place along a curve where a label covers nothing. Without one, the label is left to the tooltip. */
function labelPlace(points, width, taken) {
  const free = (place) => taken.every((box) => Math.abs(box.x - place.x) > (box.width + width) / 2 || Math.abs(box.y - place.y) > box.reach);
  const place = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78].map((t) => along(points, t)).find(free);
  if (place) taken.push({ ...place, width, reach: 13 });
  return place;
}

function drawMachine(machine, edges, picked, on) {
  const boxes = new Map((machine.ring ??= ring(machine)).map((name, at, all) => {
    const angle = (2 * Math.PI * at) / all.length - Math.PI / 2, label = clip(name, 22);
    const place = { x: WIDTH / 2 + (WIDTH / 2 - 85) * Math.cos(angle), y: HEIGHT / 2 + (HEIGHT / 2 - 62) * Math.sin(angle) };
    return [name, { ...place, label, width: 8.2 * label.length + 20, reach: 21 }];
  }));
  const taken = [...boxes.values()];
  const groups = [...groupBy(edges, ({ slots, verdict }) => [slots.from, slots.to, verdict].join("\0")).values()];
  groups.sort((a, b) => b.includes(picked) - a.includes(picked));
  const arrows = groups.map((group) => {
    const { slots, verdict } = group[0], points = curve(boxes.get(slots.from), boxes.get(slots.to));
    const events = [...new Set(group.map((edge) => edge.slots.event))], chosen = group.includes(picked);
    const label = clip(chosen ? picked.slots.event : events[0], chosen ? 30 : 16) + (events.length > 1 ? ` +${events.length - 1}` : "");
    const place = labelPlace(points, 6.2 * label.length, taken), [start, ...rest] = points, tip = points[3];
    const d = `M${start.x} ${start.y}C${rest.map((point) => `${point.x} ${point.y}`).join(" ")}`;
    const turn = (Math.atan2(tip.y - points[2].y, tip.x - points[2].x) * 180) / Math.PI;
    const lift = slots.from === slots.to && place ? Math.sign(place.y - start.y) * 8 : 0;
    const next = () => on.edge(group[(group.indexOf(picked) + 1) % group.length]);
    return make("g", { class: `arrow ${verdict === "warranted" ? "" : verdict} ${chosen ? "picked" : ""}`, onclick: next },
      make("title", {}, `${slots.from} → ${slots.to}\n${events.join("\n")}`),
      make("path", { d, class: "hit" }), make("path", { d, class: "line" }),
      make("path", { d: "M0 0l-8 -3v6z", class: "head", transform: `translate(${tip.x} ${tip.y}) rotate(${turn})` }),
      place && make("text", { x: place.x, y: place.y + lift }, label));
  });
  const states = [...boxes].map(([name, box]) => {
    const involved = picked && [picked.slots.from, picked.slots.to].includes(name);
    return make("g", { class: `state ${name === machine.initial ? "initial" : ""} ${involved ? "picked" : ""}`, onclick: () => on.state(name) },
      make("title", {}, name),
      make("rect", { x: box.x - box.width / 2, y: box.y - BOX_HEIGHT / 2, width: box.width, height: BOX_HEIGHT, rx: 8 }),
      make("text", { x: box.x, y: box.y }, box.label));
  });
  return make("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${machine.name}. The table below lists its edges.` }, arrows.reverse(), states);
}
