// The Scope Graph, read by Mermaid's own parser, so that we see the arrows that people see drawn.
import {
  type FlowModel,
  type FlowStatementNode,
  parseFlowchart,
} from "@mermaid-js/diagram-flowchart/language";
import type { CodeBlock } from "../markdown/fences.ts";

const MAX_EDGES = 20_000;
const MAX_NODES = 10_000;

export interface GraphNode {
  readonly id: string;
  /** The first line of its label, else its id. */
  readonly label: string;
  readonly line: number;
}

export type Named = Pick<GraphNode, "id" | "label">;

export interface Edge {
  readonly from: string;
  readonly to: string;
  readonly line: number;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  /** Between the ids of `nodes`. An arrow at a subgraph stands for one at each of its members. */
  readonly edges: readonly Edge[];
  readonly groups: readonly string[];
  readonly unread: readonly { readonly line: number; readonly why: string }[];
}

export function isFlowchart({ language, lines }: CodeBlock): boolean {
  return language === "mermaid" && lines.some((line) => /^\s*(graph|flowchart)\b/i.test(line));
}

/** Words such as `end` and `graph-api` are not ids to Mermaid. */
export function isNodeId(word: string): boolean {
  const { model, diagnostics } = parseFlowchart(`graph TD\n${word} --> ${word}\n`);
  return diagnostics.length === 0 && model.edges[0]?.start === word;
}

/** `scopeOf` gives the listed scope that a node or a subgraph is named for. */
export function readGraph(block: CodeBlock, scopeOf: (named: Named) => string | undefined): Graph {
  const lines = block.lines.map(withSlipsFixed);
  const { model, ast, diagnostics } = parseFlowchart(lines.join("\n"), {
    maxEdges: MAX_EDGES,
    maxNodes: MAX_NODES,
  });
  const lineAt = lineFinder(lines, block.number + 1);
  const places = placesIn(ast.children);
  const membersOf = memberFinder(model);

  const groups = new Map(model.subgraphs.map(({ id, title }) => [id, firstLine(title)]));
  const nodes = model.vertices.flatMap(({ id, text, ast }) => {
    // A `style` line alone makes a vertex that no statement draws.
    const place = places.get(ast);
    return place && !groups.has(id) ? { id, label: firstLine(text), line: lineAt(place.start) } : [];
  });
  const scopes = new Map(nodes.map((node) => [node.id, scopeOf(node)]));

  function groupFault(id: string, members: readonly string[]): string | undefined {
    const label = groups.get(id);
    if (label === undefined) return undefined;
    const scope = scopeOf({ id, label });
    if (scope && !members.some((member) => scopes.get(member) === scope))
      return `${scope} names both a scope and a subgraph, so the arrow may mean either. Rename the subgraph.`;
    return members.length === 0 ? `The subgraph ${id} has no members for the arrow to stand for.` : undefined;
  }

  const unread = diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ range, code, message }) => ({
      line: lineAt(range.start),
      why: code.endsWith("_LIMIT") ? TOO_LARGE : message,
    }));
  const edges: Edge[] = [];
  for (const edge of model.edges.filter(({ stroke }) => stroke !== "invisible")) {
    const { start = 0, end = start } = places.get(edge.ast) ?? {};
    const line = lineAt(start);
    const [from, to] = [membersOf(edge.start), membersOf(edge.end)];
    if (edges.length + from.length * to.length > MAX_EDGES) {
      unread.push({ line, why: TOO_LARGE });
      break;
    }
    const why =
      edgeFault(edge, lineAt(end) > line) ?? groupFault(edge.start, from) ?? groupFault(edge.end, to);
    if (why) unread.push({ line, why });
    else for (const one of from) for (const other of to) edges.push({ from: one, to: other, line });
  }

  const firstOnLine = new Map(unread.toReversed().map((fault) => [fault.line, fault]));
  return {
    nodes,
    edges,
    groups: [...groups.keys()],
    unread: [...firstOnLine.values()].sort((a, b) => a.line - b.line),
  };
}

const TOO_LARGE = `The graph is over the limit of ${MAX_NODES} nodes, ${MAX_EDGES} arrows or Mermaid's depth of subgraphs.`;

function firstLine(label: string): string {
  return label.split(/<br\s*\/?>|\\n|\n/i, 1)[0] ?? "";
}

/** Slips that Mermaid refuses, and whose meaning is plain: the header's letter case, and a comment after a statement. */
function withSlipsFixed(line: string): string {
  return line
    .replace(
      /^\s*(graph|flowchart)(\s+(?:td|tb|bt|lr|rl))?(?=\s*(;|%%|$))/i,
      (_, keyword: string, direction = "") => keyword.toLowerCase() + direction.toUpperCase(),
    )
    .replace(/^(\s*[^\s%"](?:[^%"]|"[^"]*")*)%%.*/, "$1");
}

function edgeFault({ type, text }: FlowModel["edges"][number], spansLines: boolean): string | undefined {
  // An arrow that was left open, as in `a -- b`, takes the statements below it for its label.
  if (spansLines && text.includes("\n")) return "An arrow begins here and does not end on its line.";
  if (type === "arrow_open") return "A line with no arrowhead does not say which scope depends on which.";
  if (type.startsWith("double_")) return "An arrow with two heads makes each scope depend on the other.";
  if (type !== "arrow_point")
    return "A line that ends in a cross or a circle does not say that one scope depends on another.";
  return undefined;
}

/** Where each node and each arrow is written, by its id in the syntax tree. */
function placesIn(statements: readonly FlowStatementNode[]): Map<string, { start: number; end: number }> {
  const places = new Map<string, { start: number; end: number }>();
  const pending = [...statements];
  for (let statement = pending.pop(); statement; statement = pending.pop()) {
    if (statement.type === "Subgraph") for (const child of statement.children) pending.push(child);
    if (statement.type !== "Chain") continue;
    for (const part of statement.children)
      places.set(part.id, part.type === "Edge" ? part.linkRange : part.range);
  }
  return places;
}

function memberFinder({ subgraphs }: FlowModel): (id: string) => string[] {
  const groups = new Map(subgraphs.map(({ id, nodes }) => [id, nodes]));
  return (id) => {
    const within = new Set([id]);
    for (const one of within) for (const member of groups.get(one) ?? []) within.add(member);
    return [...within].filter((one) => !groups.has(one));
  };
}

function lineFinder(lines: readonly string[], first: number): (offset: number) => number {
  const numbers = lines.flatMap((line, index) => Array<number>(line.length + 1).fill(first + index));
  return (offset) => numbers[offset] ?? first - 1;
}
