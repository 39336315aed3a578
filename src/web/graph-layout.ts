// Where the boxes and arrows of a graph go. Dagre gives each box its place, and each arrow a lane between the boxes.
import { Graph, layout } from "@dagrejs/dagre";

export const BOX_HEIGHT = 48;
const SPACING = { ranksep: 56, nodesep: 32, edgesep: 24, marginy: 4 };
const MARGIN = 24;
const CORNER = 10;

interface Node {
  readonly width: number;
  /** The indexes of the nodes that it points at. */
  readonly targets: readonly number[];
}

// Dagre's own types do not resolve under Node's rules for imports.
interface Point {
  readonly x: number;
  readonly y: number;
}

/** By its centre. */
type Box = Point & { readonly width: number };

interface Drawing<Each> {
  readonly left: number;
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly (Each & Box)[];
  /** As SVG paths. */
  readonly arrows: readonly string[];
}

/** A node stands above those that it points at, except where an arrow closes a cycle. */
export function layOut<Each extends Node>(nodes: readonly Each[]): Drawing<Each> {
  const graph = new Graph().setGraph({ ...SPACING });
  for (const [index, { width }] of nodes.entries()) graph.setNode(`${index}`, { width, height: BOX_HEIGHT });
  for (const [from, { targets }] of nodes.entries())
    for (const to of targets) if (to !== from) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);

  const boxAt = (index: number): Box => graph.node(`${index}`);
  const laneOf = (from: number, to: number): Point[] =>
    from === to ? [] : graph.edge(`${from}`, `${to}`).points.slice(1, -1);
  const links = nodes.flatMap(({ targets }, from) =>
    targets.map((to) => ({ from: boxAt(from), to: boxAt(to), lane: laneOf(from, to) })),
  );
  const arrows = links.map(({ from, to, lane }) => (from === to ? loop(from) : arrow(from, to, lane)));
  const boxes = nodes.map((node, index) => ({ ...node, ...boxAt(index) }));
  // Dagre's own width leaves out the lanes that pass outside all boxes.
  const across = [
    ...boxes.flatMap(({ x, width }) => [x - width / 2, x + width / 2]),
    ...links.flatMap(({ lane }) => lane.map(({ x }) => x)),
  ];
  const [left, right] = [Math.min(...across) - MARGIN, Math.max(...across) + MARGIN];
  return { left, width: right - left, height: graph.graph().height, boxes, arrows };
}

/**
 * The points of a lane lie in turn between two rows and within one. An arrow crosses a row straight and bends only
 * between rows, where there is no box. Dagre's own ends leave a box by its side, and can graze the next one.
 */
function arrow(from: Box, to: Box, lane: readonly Point[]): string {
  const half = (Math.sign(to.y - from.y) * BOX_HEIGHT) / 2;
  const bend = (a: Point, b: Point) => `C${a.x} ${(a.y + b.y) / 2} ${b.x} ${(a.y + b.y) / 2} ${b.x} ${b.y}`;
  let at = { x: port(from, [...lane, to]), y: from.y + half };
  let path = `M${at.x} ${at.y}`;
  for (const { x, y } of lane.filter((_, index) => index % 2 === 1)) {
    path += `${bend(at, { x, y: y - half })}V${y + half}`;
    at = { x, y: y + half };
  }
  return path + bend(at, { x: port(to, [from, ...lane].reverse()), y: to.y - half });
}

/** Arrows meet a box's edge side by side, each towards the next two points on its way. */
function port({ x, width }: Box, [near, far]: readonly Point[]): number {
  const aside = ((near?.x ?? x) + (far?.x ?? x)) / 2 - x;
  return Math.round(x + (width / 2 - CORNER) * Math.tanh(aside / width));
}

function loop({ x, y, width }: Box): string {
  return `M${x + width / 2} ${y - CORNER}c28 -12 28 32 0 ${2 * CORNER}`;
}
