import { type Paint, printable, renderFindings } from "../core/render.ts";
import { describeRoute, type Route } from "../pipeline/routes.ts";
import type { Moment } from "../pipeline/views/timeline.ts";

const TONES = { good: ["green", "●"], bad: ["red", "■"], plain: ["dim", "·"] } as const;

export function renderMoment({ tone, says, findings }: Moment, paint: Paint): string {
  const [colour, mark] = TONES[tone];
  const headline = `${paint(colour, mark)} ${tone === "plain" ? printable(says) : paint("bold", printable(says))}`;
  return [headline, indented(renderFindings(findings, paint))].filter(Boolean).join("\n");
}

export function renderTable(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function indented(text: string, by = "  "): string {
  return text.replace(/^(?=.)/gm, by);
}

// Swedish is the locale that writes local time the ISO way.
export const clock = (at: string) => new Date(at).toLocaleString("sv").slice(5);

/** Which route an item takes, and how to pick another of `choices`. */
export function routeLines(route: Route, choices: readonly Route[] = []): string {
  const others = choices.map(({ name }) => name).filter((name) => name !== route.name);
  const how = `For another, use --route ${others.join(" | ")}, or set pipeline.route in routelock.json.`;
  return [`Route ${route.name}: ${describeRoute(route)}.`, ...(others.length > 0 ? [how] : [])].join("\n");
}
