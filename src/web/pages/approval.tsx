import type { ApprovalPageView } from "../../app/dashboard/approval-page.ts";
import { sealOf } from "../../app/dashboard/decide.ts";
import { printable } from "../../core/render.ts";
import type { Finding } from "../../core/verdict.ts";
import type { Delivery } from "../../pipeline/views/exhibits.ts";
import { Patch } from "../diff/patch.tsx";
import { Exhibits } from "../exhibits.tsx";
import { Findings, Form, Links } from "../parts.tsx";
import { Threads } from "../threads.tsx";

interface Props {
  readonly page: ApprovalPageView;
  readonly action: string;
  readonly formKey: string;
  /** What the owner had typed, if their last try was refused. */
  readonly reason: string;
}

/** It starts with what is left to judge. The decision comes last, below what it is about. */
export function ApprovalPage(props: Props) {
  const { question, title, stakes, links, secondLook, threads, exhibits, code } = props.page;
  return (
    <>
      <p class="quiet">
        Approve the {question.stage} of {question.id}
        <Links links={links} />
      </p>
      <h1>{printable(title)}</h1>
      <p>{stakes}</p>
      {code && <Proof delivery={code.delivery} />}
      <Exhibits exhibits={secondLook} />
      {threads.length > 0 && <Threads threads={threads} />}
      <Exhibits exhibits={exhibits} />
      {code && <Patch groups={code.groups} takesComments />}
      <Decision {...props} />
    </>
  );
}

function Proof({ delivery }: { readonly delivery: Delivery }) {
  const { destination, beside, doubts, stray, proved } = delivery;
  const part = (title: string, findings: readonly Finding[], style = "panel") =>
    findings.length > 0 && (
      <section class={style}>
        <h2>{title}</h2>
        <Findings findings={findings} />
      </section>
    );
  return (
    <>
      <p class="quiet">
        {printable(destination)}
        {beside && `, with ${beside}`} · <a href="#code">Go to the code</a>
      </p>
      {part("For you to decide", doubts, "notice")}
      {part("Not part of it", stray, "notice")}
      {part("What was proved", proved)}
    </>
  );
}

function Decision({ page: { question, code }, action, formKey, reason }: Props) {
  const asked = (
    <>
      <input type="hidden" name="seal" value={sealOf(question)} />
      {code && <input type="hidden" name="draft" value={code.draft} />}
    </>
  );
  return (
    <section class="panel decision" data-draft={code?.draft}>
      <h2>Your decision</h2>
      <Form action={action} formKey={formKey}>
        {asked}
        <p>
          You sign for exactly this content, <code>{question.sha256.slice(0, 12)}</code>.
        </p>
        <button type="submit" name="decision" value="approve" class="primary">
          Approve the {question.stage}
        </button>
      </Form>
      <Form action={action} formKey={formKey}>
        {asked}
        <label for="reason">Or say what is wrong</label>
        <textarea id="reason" name="reason" rows={3} required={!code}>
          {reason}
        </textarea>
        <button type="submit" name="decision" value="reject">
          Reject
        </button>{" "}
        {code && <output class="quiet" />}
      </Form>
    </section>
  );
}
