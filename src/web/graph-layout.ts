// Where the boxes and arrows of a graph go. Dagre gives each box its place, and each arrow a lane between the boxes.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";

export const BOX_HEIGHT = 48;
const SPACING = { ranksep: 56, nodesep: 32, edgesep: 24, marginx: 24, marginy: 4 };
const CORNER = 10;

interface Node {
  readonly width: number;
  /** The indexes of the nodes that it points at. */
  readonly targets: readonly number[];
}

/** By its centre. */
type Box = Point & { readonly width: number };

interface Drawing<Each> {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly (Each & Box)[];
  /** As SVG paths. */
  readonly arrows: readonly string[];
}

/** A node stands above those that it points at, except where an arrow closes a cycle. */
export function layOut<Each extends Node>(nodes: readonly Each[]): Drawing<Each> {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({ ...SPACING });
  for (const [index, { width }] of nodes.entries()) graph.setNode(`${index}`, { width, height: BOX_HEIGHT });
  for (const [from, { targets }] of nodes.entries())
    for (const to of targets) if (to !== from) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);

  function boxAt(index: number): Box {
    const { x = 0, y = 0, width } = graph.node(`${index}`);
    return { x, y, width };
  }
  const arrows = nodes.flatMap(({ targets }, from) =>
    targets.map((to) =>
      to === from
        ? loop(boxAt(from))
        : arrow(boxAt(from), boxAt(to), graph.edge(`${from}`, `${to}`).points?.slice(1, -1) ?? []),
    ),
  );
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, boxes: nodes.map((node, index) => ({ ...node, ...boxAt(index) })), arrows };
}

/**
 * The points of a lane lie in turn between two rows and within one. An arrow crosses a row straight and bends only
 * between rows, where there is no box. Dagre's own ends leave a box by its side, and can graze the next one.
 */
function arrow(from: Box, to: Box, lane: readonly Point[]): string {
  const half = (Math.sign(to.y - from.y) * BOX_HEIGHT) / 2;
  const bend = (a: Point, b: Point) => `C${a.x} ${(a.y + b.y) / 2} ${b.x} ${(a.y + b.y) / 2} ${b.x} ${b.y}`;
  let at = { x: port(from, lane[0] ?? to), y: from.y + half };
  let path = `M${at.x} ${at.y}`;
  for (const { x, y } of lane.filter((_, index) => index % 2 === 1)) {
    path += `${bend(at, { x, y: y - half })}V${y + half}`;
    at = { x, y: y + half };
  }
  return path + bend(at, { x: port(to, lane.at(-1) ?? from), y: to.y - half });
}

/** Arrows meet a box's edge side by side, each towards where it leads. */
function port({ x, width }: Box, towards: Point): number {
  return Math.round(x + (width / 2 - CORNER) * Math.tanh((towards.x - x) / width));
}

function loop({ x, y, width }: Box): string {
  return `M${x + width / 2} ${y - CORNER}c28 -12 28 32 0 ${2 * CORNER}`;
}
