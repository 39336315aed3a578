import type { ApprovalPageView } from "../../app/dashboard/approval-page.ts";
import { sealOf } from "../../app/dashboard/decide.ts";
import type { NumberedEntry } from "../../artifacts/entries.ts";
import { printable } from "../../core/render.ts";
import { firstLine } from "../../core/text.ts";
import { Exhibits } from "../exhibits.tsx";
import { Badge, Form, Links } from "../parts.tsx";

interface Props {
  readonly page: ApprovalPageView;
  readonly action: string;
  readonly formKey: string;
  /** What the owner had typed, if their last try was refused. */
  readonly reason: string;
}

/** The decision comes last, below what it is about. */
export function ApprovalPage({ page, action, formKey, reason }: Props) {
  const { question, title, stakes, links, threads, exhibits } = page;
  return (
    <>
      <p class="quiet">
        Approve the {question.stage} of {question.id}
        <Links links={links} />
      </p>
      <h1>{printable(title)}</h1>
      <p>{stakes}</p>
      {threads.length > 0 && <Threads threads={threads} />}
      <Exhibits exhibits={exhibits} />
      <section class="panel decision">
        <h2>Your decision</h2>
        <Form action={action} formKey={formKey}>
          <input type="hidden" name="seal" value={sealOf(question)} />
          <p>
            You sign for exactly this content, <code>{question.sha256.slice(0, 12)}</code>.
          </p>
          <button type="submit" name="decision" value="approve" class="primary">
            Approve the {question.stage}
          </button>
        </Form>
        <Form action={action} formKey={formKey}>
          <input type="hidden" name="seal" value={sealOf(question)} />
          <label for="reason">Or say what is wrong</label>
          <textarea id="reason" name="reason" rows={3} required>
            {reason}
          </textarea>
          <button type="submit" name="decision" value="reject">
            Reject
          </button>
        </Form>
      </section>
    </>
  );
}

function Threads({ threads }: Pick<ApprovalPageView, "threads">) {
  const cell = ({ text }: NumberedEntry) => printable(firstLine(text));
  return (
    <section class="panel">
      <h2>From requirement to test</h2>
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
              <td>{cell(requirement)}</td>
              <td>{cell(criterion)}</td>
              <td>
                {cases.map(({ id, result }) => (
                  <p>
                    {printable(id)}{" "}
                    {result && <Badge tone={result === "pass" ? "good" : "bad"}>{printable(result)}</Badge>}
                  </p>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
