import type { NumberedEntry } from "../artifacts/entries.ts";
import type { Thread } from "../artifacts/traceability.ts";
import { printable } from "../core/render.ts";
import { Markdown } from "./markdown.tsx";
import { Badge } from "./parts.tsx";
import { Scrolling } from "./scrolling.tsx";

export function Threads({ threads }: { readonly threads: readonly Thread[] }) {
  return (
    <section class="panel">
      <h2>From requirement to test</h2>
      <Scrolling>
        <table class="threads">
          <thead>
            <tr>
              <th>Requirement</th>
              <th>Criterion</th>
              <th>Tests</th>
            </tr>
          </thead>
          <tbody>
            {threads.map(({ requirement, criterion, cases }) => (
              <tr>
                {[requirement, criterion].map(statement)}
                <td>{cases.map(outcome)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
    </section>
  );
}

/** All of it, since its second line may take back its first. */
function statement({ source }: NumberedEntry) {
  return (
    <td>
      <Markdown text={source} />
    </td>
  );
}

function outcome({ id, result, backing }: Thread["cases"][number]) {
  const passed = {
    patch: <Badge tone="good">pass</Badge>,
    "old tests": <Badge tone="waiting">pass by an old test, says the tester</Badge>,
    word: <Badge tone="waiting">pass, says the tester</Badge>,
  }[backing];
  return (
    <p>
      {printable(id)} {result === "pass" ? passed : result && <Badge tone="bad">{printable(result)}</Badge>}
    </p>
  );
}
