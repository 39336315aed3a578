import { withPlainSpaces } from "../core/text.ts";
import type { CodeBlock } from "../markdown/fences.ts";
import { plain } from "../markdown/plain.ts";
import type { Table } from "../markdown/tables.ts";
import { type Edge, type Graph, isFlowchart, type Named, readGraph } from "./graph.ts";
import { atPortal } from "./layout.ts";
import { isInSpan, type Page, readPage } from "./page.ts";
import { type LineFault, readScopes, type Scope, scopeTables } from "./scope-table.ts";
import { caseless } from "./words.ts";

export interface Portal {
  readonly page: Page;
  readonly tables: readonly Table[];
  readonly scopes: readonly Scope[];
  readonly graphs: readonly (Graph & {
    readonly block: CodeBlock;
    readonly ids: ReadonlyMap<string, string>;
  })[];
  /** The lines of the flowcharts that could each be the Scope Graph. None of them is read. */
  readonly rivals: readonly number[];
  /** The graph's nodes by the scope that each stands for, listed or not, with the line that first draws it. */
  readonly drawn: ReadonlyMap<string, number>;
  /** Between names of scopes. */
  readonly edges: readonly Edge[];
  readonly faults: readonly LineFault[];
}

/** `folders` are those in `specs/`. A name that differs from one only in letter case means that one. */
export function readPortal(saved: string, folders: readonly string[] = []): Portal {
  const text = withPlainSpaces(saved).replaceAll("&nbsp;", " ");
  const page = readPage(text);
  const listings = scopeTables(page);
  const { scopes, faults } = readScopes(listings, folders);
  const nameOf = caseless(scopes.map(({ name }) => name));

  const drawn = new Map<string, number>();
  const { blocks, rivals } = scopeGraphs(page);
  const read = blocks.map((block) => {
    const graph = readGraph(block, (named) => scopeOf(named, nameOf));
    const names = new Map(
      graph.nodes.map((node) => [node.id, scopeOf(node, nameOf) ?? (plain(node.label) || node.id)]),
    );
    for (const { id, line } of graph.nodes.toReversed()) drawn.set(names.get(id) ?? id, line);
    const edges = graph.edges.map(({ from, to, line }) => ({
      from: names.get(from) ?? from,
      to: names.get(to) ?? to,
      line,
    }));
    return { graph: { ...graph, block, ids: new Map([...names].map(([id, name]) => [name, id])) }, edges };
  });
  const graphs = read.map(({ graph }) => graph);
  const written = text.split("\n");
  for (const { line, why } of graphs.flatMap(({ unread }) => unread)) {
    const fix = "Write each dependency as `a --> b`, which says that a depends on b.";
    const says = `Cannot read this line of the graph. ${why}`;
    faults.push({
      line,
      finding: atPortal("graph", line).unknown(says, fix, written[line - 1]?.trim()),
    });
  }
  return {
    page,
    tables: listings,
    scopes,
    graphs,
    rivals,
    drawn,
    edges: read.flatMap(({ edges }) => edges),
    faults,
  };
}

function scopeGraphs({ blocks, sections }: Page): { blocks: CodeBlock[]; rivals: number[] } {
  const inSection = blocks.filter(
    ({ language, number }) => language === "mermaid" && isInSpan(sections.get("SCOPE_GRAPH"), number),
  );
  if (inSection.length > 0) return { blocks: inSection, rivals: [] };
  const flowcharts = blocks.filter(isFlowchart);
  return flowcharts.length > 1
    ? { blocks: [], rivals: flowcharts.map(({ number }) => number) }
    : { blocks: flowcharts, rivals: [] };
}

/**
 * A label outranks an id, as it is what people see: `A[infra-base]`. But `app[The web app]` is app.
 * A name may have an emoji or a remark, as in `A[db (storage)]`; `A[db client]` is something else.
 */
function scopeOf({ id, label }: Named, nameOf: (written: string) => string | undefined): string | undefined {
  const shown = plain(label);
  const [head = ""] = shown.replace(/\p{Extended_Pictographic}\uFE0F?/gu, "").split(/[(:·—–]| - /, 1);
  const hyphenated = (text: string) => nameOf(text.replace(/[_ ]/g, "-"));
  return nameOf(shown) ?? nameOf(id) ?? hyphenated(shown) ?? hyphenated(id) ?? nameOf(head.trim());
}
