import type { Progress } from "../../app/spec/progress.ts";
import type { SpecState } from "../../app/spec/state.ts";
import { printable } from "../../core/render.ts";
import type { Finding } from "../../core/verdict.ts";
import { BOX_HEIGHT, layOut } from "../graph-layout.ts";
import { Badge, Empty, Findings } from "../parts.tsx";

type Scope = SpecState["scopes"][number] & { readonly progress: Progress };

// A larger graph is a tangle to read, and the server would answer nobody while it lays it out.
const MOST_DRAWN = { scopes: 40, arrows: 200 };
const LABEL = { letters: 28, letterWidth: 8, padding: 24 };
const TONES = { written: "good", unfinished: "waiting", missing: "waiting", unreadable: "bad" } as const;

export function Scopes({
  scopes,
  findings,
}: {
  readonly scopes: readonly Scope[];
  readonly findings: readonly Finding[];
}) {
  return (
    <>
      <Findings findings={findings} />
      {scopes.length === 0 ? (
        <Empty says="The portal lists no scopes.">
          Add one with <code>routelock spec new</code>.
        </Empty>
      ) : (
        <>
          <Graph scopes={scopes} />
          <Table scopes={scopes} />
        </>
      )}
    </>
  );
}

function Table({ scopes }: { readonly scopes: readonly Scope[] }) {
  return (
    <div class="panel">
      <section class="scope-list" tabindex={0} aria-label="All scopes">
        <table class="scopes">
          <thead>
            <tr>
              <th>Scope</th>
              <th>Depends on</th>
              <th>Spec</th>
            </tr>
          </thead>
          <tbody>
            {scopes.map(({ name, type, dependsOn, progress }) => (
              <tr>
                <td>
                  {printable(name)}
                  <p class="quiet">{printable(type)}</p>
                </td>
                <td>{printable(dependsOn.join(", "))}</td>
                <td>
                  <Badge tone={TONES[progress]}>{progress}</Badge>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {scopes.some(({ progress }) => progress !== "written") && (
        <p class="quiet">
          <code>routelock spec check</code> says what is left to do.
        </p>
      )}
    </div>
  );
}

function Graph({ scopes }: { readonly scopes: readonly Scope[] }) {
  const needs = scopes.flatMap(({ dependsOn }) => dependsOn);
  if (scopes.length > MOST_DRAWN.scopes || needs.length > MOST_DRAWN.arrows)
    return (
      <p class="quiet">
        The graph is drawn for up to {MOST_DRAWN.scopes} scopes and {MOST_DRAWN.arrows} dependencies.
      </p>
    );
  const { left, width, height, boxes, arrows } = layOut(
    scopes.map(({ name, type, dependsOn }) => ({
      name,
      type,
      width: Math.max(label(name).length, label(type).length) * LABEL.letterWidth + LABEL.padding,
      targets: scopes.flatMap((other, index) => (dependsOn.includes(other.name) ? index : [])),
    })),
  );
  return (
    <div class="panel">
      <h2 id="graph">An arrow points at a dependency</h2>
      {/* With the focus, the arrow keys scroll it. */}
      <section class="graph" tabindex={0} aria-labelledby="graph">
        <svg
          width={width}
          height={height}
          viewBox={`${left} 0 ${width} ${height}`}
          role="img"
          aria-label="The scope graph. The table below says the same."
        >
          <marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
            <polygon points="0,0 8,4 0,8" />
          </marker>
          {arrows.map((path) => (
            <path d={path} marker-end="url(#tip)" />
          ))}
          {boxes.map(({ name, type, x, y, width }) => (
            <g transform={`translate(${x} ${y - BOX_HEIGHT / 2})`}>
              <rect x={-width / 2} width={width} height={BOX_HEIGHT} rx="8" />
              <text y="21">{label(name)}</text>
              <text y="38" class="quiet">
                {label(type)}
              </text>
            </g>
          ))}
        </svg>
      </section>
    </div>
  );
}

function label(text: string): string {
  return printable(text.length > LABEL.letters ? `${text.slice(0, LABEL.letters - 1)}…` : text);
}
