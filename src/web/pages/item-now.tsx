// Where an item stands, and all that its owner can do about it.
import type { Item } from "../../pipeline/item.ts";
import { canTell } from "../../pipeline/machine/owner.ts";
import { STAGES } from "../../pipeline/stages/stages.ts";
import { describeTask, positionOf } from "../../pipeline/views/status.ts";
import { Code, Findings, Form, itemPath, Standing } from "../parts.tsx";

interface Props {
  readonly item: Item;
  readonly formKey: string;
  readonly typed: string;
}

export function Now(props: Props) {
  const { item, formKey } = props;
  const { id, state, head, merged, revertedBy } = item;
  const path = itemPath(id);
  return (
    <section class="panel">
      <h2>
        Now <Standing item={item} />
      </h2>
      <Landed item={item} />
      <State {...props} />
      {head && (
        <p>
          <a href={`${path}/diff`}>See the code</a>
          {state.is !== "closed" && !merged && (
            <span class="quiet">
              {" "}
              · to change it yourself: <code>routelock item checkout {id}</code>
            </span>
          )}
        </p>
      )}
      {state.is !== "asking" && (canTell(item) || props.typed) && (
        <details id="tell" open={props.typed !== ""}>
          <summary>Tell it something</summary>
          <Tell
            {...props}
            label={merged ? "This opens a follow-up" : "This joins the request"}
            button="Tell"
          />
        </details>
      )}
      {merged && !revertedBy && (
        <details id="revert">
          <summary>Revert this item</summary>
          <Form action={`${path}/revert`} formKey={formKey}>
            <p>This prepares a commit that takes its work out. You approve that before it lands.</p>
            <button type="submit">Prepare the revert</button>
          </Form>
        </details>
      )}
      {state.is !== "closed" && (
        <details id="cancel">
          <summary>Cancel this item</summary>
          <Form action={`${path}/cancel`} formKey={formKey}>
            <p>This ends its agent and drops the work that is not merged. It cannot be undone.</p>
            <button type="submit">Yes, cancel it</button>
          </Form>
        </details>
      )}
    </section>
  );
}

function Landed({ item: { merged, followUp, revertedBy } }: Pick<Props, "item">) {
  const after = (id: string | null, does: string) =>
    id && (
      <>
        {" "}
        <a href={itemPath(id)}>{id}</a> {does}.
      </>
    );
  if (!merged) return null;
  return (
    <p>
      Merged as <code>{merged.slice(0, 10)}</code>.{after(followUp, "follows it up")}
      {after(revertedBy, "has taken it out")}
    </p>
  );
}

function State(props: Props) {
  const { item, formKey } = props;
  const { id, state } = item;
  switch (state.is) {
    case "working":
      return <p>At work: {describeTask(state.task)}.</p>;
    case "waiting":
      return (
        <p>
          <a class="button primary" href={`${itemPath(id)}/approval`}>
            Read and decide on the {state.stage}
          </a>
        </p>
      );
    case "asking":
      return (
        <>
          <Code text={state.question} label={`The ${STAGES[state.stage].role} asks`} />
          <Tell {...props} label="Your answer" button="Answer" />
        </>
      );
    case "escalated":
      return (
        <>
          <Code text={state.escalation.says} />
          {state.escalation.until && <p>It goes on by itself at {state.escalation.until}.</p>}
          <Findings findings={state.escalation.findings} />
          <Form action={`${itemPath(id)}/retry`} formKey={formKey}>
            <button type="submit" class="primary">
              Retry
            </button>
          </Form>
        </>
      );
    case "offered":
    case "closed":
      return item.merged ? null : <p>{positionOf(item).says}</p>;
  }
}

function Tell({
  item,
  formKey,
  typed,
  label,
  button,
}: Props & { readonly label: string; readonly button: string }) {
  return (
    <Form action={`${itemPath(item.id)}/tell`} formKey={formKey}>
      <label for="words">{label}</label>
      <textarea id="words" name="words" rows={3} required>
        {typed}
      </textarea>
      <button type="submit" class={item.state.is === "asking" ? "primary" : undefined}>
        {button}
      </button>
    </Form>
  );
}
