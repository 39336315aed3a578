import { raw } from "hono/html";
import {
  amount,
  type ComparedMeasure,
  type ComparedScreenshot,
  describeScreenshot,
  type Evidence,
  growthOf,
  hasEvidence,
  type Picture,
} from "../core/evidence.ts";
import { printable } from "../core/render.ts";
import type { Finding } from "../core/verdict.ts";
import { POLICY, STYLE } from "./frame.tsx";
import { Badge, Findings } from "./parts.tsx";
import { Scrolling } from "./scrolling.tsx";

interface Props {
  readonly evidence: Evidence;
  /** Undefined for one that is no longer kept. */
  sourceOf(picture: Picture): string | undefined;
}

export function EvidenceView({ evidence: { screenshots, measures }, sourceOf }: Props) {
  return (
    <div class="evidence">
      {screenshots.map((screenshot) => (
        <Screenshot screenshot={screenshot} sourceOf={sourceOf} />
      ))}
      {measures.length > 0 && (
        <Scrolling>
          <Measures measures={measures} />
        </Scrolling>
      )}
    </div>
  );
}

function Screenshot({
  screenshot,
  sourceOf,
}: Pick<Props, "sourceOf"> & { readonly screenshot: ComparedScreenshot }) {
  const { before, after, difference } = screenshot;
  const file = printable(screenshot.file);
  function figure([caption, picture]: [string, Picture | undefined]) {
    if (!picture) return null;
    const source = sourceOf(picture);
    return (
      <figure>
        <figcaption class="quiet">{caption}</figcaption>
        {source ? (
          <img
            src={source}
            width={picture.width}
            height={picture.height}
            alt={`${caption}: ${file}`}
            loading="lazy"
          />
        ) : (
          <p>This picture is no longer kept.</p>
        )}
      </figure>
    );
  }
  return (
    <>
      <h3>
        {file} <span class="quiet">{describeScreenshot(screenshot)}</span>
      </h3>
      <div class="shots">
        <label class="quiet">
          <input type="checkbox" />
          Show large
        </label>
        {Object.entries({ Before: before, After: after, "Difference, in red": difference?.picture }).map(
          figure,
        )}
      </div>
    </>
  );
}

function Measures({ measures }: { readonly measures: readonly ComparedMeasure[] }) {
  const worstFirst = measures.toSorted((one, other) => Number(other.isWorse) - Number(one.isWorse));
  return (
    <table>
      <thead>
        <tr>
          <th>Measure</th>
          <th>Before</th>
          <th>After</th>
          <th>Change</th>
        </tr>
      </thead>
      <tbody>
        {worstFirst.map((measure) => {
          const { name, unit, before, after, isWorse } = measure;
          return (
            <tr>
              <td>{printable(name)}</td>
              <td>{before !== undefined && printable(amount(before, unit))}</td>
              <td>{printable(amount(after, unit))}</td>
              <td>{isWorse ? <Badge tone="bad">{growthOf(measure)}, worse</Badge> : growthOf(measure)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

interface ReportProps extends Props {
  readonly title: string;
  readonly findings: readonly Finding[];
}

/** A page that stands alone: it runs no script and loads nothing, so each picture's source must be a data address. */
export function evidenceReport({ title, findings, ...shown }: ReportProps): string {
  const policy = `default-src 'none'; img-src data:; style-src ${POLICY.styleSrc}`;
  return String(
    <>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content={policy} />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{`${printable(title)} · Routelock`}</title>
          <style>{raw(STYLE)}</style>
        </head>
        <body>
          <main>
            <h1>{printable(title)}</h1>
            <section class="panel">
              <h2>What the proof found</h2>
              <Findings findings={findings} />
            </section>
            {hasEvidence(shown.evidence) && (
              <section class="panel">
                <h2>Screenshots and measures</h2>
                <EvidenceView {...shown} />
              </section>
            )}
          </main>
        </body>
      </html>
    </>,
  );
}
