// Where an item stands, and all that its owner can do about it.
import { type Escalation, type Item, isDeploying } from "../../pipeline/item.ts";
import { canCancel, canTell } from "../../pipeline/machine/owner.ts";
import { STAGES } from "../../pipeline/stages/stages.ts";
import { deployWarning, describeTask, positionOf, statusOf } from "../../pipeline/views/status.ts";
import { Behind, Code, Findings, Form, itemPath, Standing } from "../parts.tsx";
import { Words } from "../words.tsx";
import { activityPath } from "./activity.tsx";

interface Props {
  readonly item: Item;
  readonly behind: readonly string[] | undefined;
  readonly typed: string;
}

export function Now(props: Props) {
  const { item, behind, typed } = props;
  const { id, state, head, merged, revertedBy } = item;
  const path = itemPath(id);
  const asksForWords = state.is === "asking" || advisedRole(item) !== undefined;
  return (
    <section class="panel">
      <h2>
        Now <Standing item={item} isQueued={behind !== undefined} />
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
      {canTell(item) && !asksForWords && (
        <details id="tell" open={typed !== ""}>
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
          <Form action={`${path}/revert`}>
            <p>This prepares a commit that takes its work out. You approve that before it lands.</p>
            <button type="submit">Prepare the revert</button>
          </Form>
        </details>
      )}
      {canCancel(item) && (
        <details id="cancel">
          <summary>Cancel this item</summary>
          <Form action={`${path}/cancel`}>
            <p>{effectOfCancel(item)} It cannot be undone.</p>
            <button type="submit">Yes, cancel it</button>
          </Form>
        </details>
      )}
    </section>
  );
}

function effectOfCancel(item: Item): string {
  if (!item.merged) return "This ends its agent and drops the work that is not merged.";
  const stays = `Its merge stays on ${item.branch}.`;
  return isDeploying(item)
    ? `A deploy that is running is not stopped: the item closes after it. ${stays}`
    : stays;
}

/** The role that an escalation is stuck on, which goes on as soon as it is told something. */
function advisedRole({ state }: Item): string | undefined {
  if (state.is !== "escalated" || state.escalation.until) return undefined;
  const { resume } = state.escalation;
  return resume.kind === "agent" ? STAGES[resume.stage].role : undefined;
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
  const { item, behind } = props;
  const { id, state } = item;
  switch (state.is) {
    case "working":
      if (behind)
        return (
          <p>
            Queued
            <Behind ids={behind} />. Next: {describeTask(state.task)}.
          </p>
        );
      if (item.isCancelling && isDeploying(item)) return <Findings findings={[deployWarning(item)]} />;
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
      return <WaysOn {...props} escalation={state.escalation} />;
    case "offered":
    case "closed":
      return item.merged && statusOf(item) !== "cancelled" ? null : <p>{positionOf(item).says}</p>;
  }
}

function WaysOn(props: Props & { readonly escalation: Escalation }) {
  const { item, escalation } = props;
  const { says, until, findings, resume } = escalation;
  const role = advisedRole(item);
  return (
    <>
      <Code text={says} />
      {until && <p>It goes on by itself at {until}.</p>}
      <Findings findings={findings} />
      <Form action={`${itemPath(item.id)}/retry`} class="ways">
        <button type="submit" class="primary">
          Retry
        </button>
        {resume.kind === "intake" && !item.rules.allowRedBase && (
          <button type="submit" name="base" value="may-be-red">
            Allow a red base: this request is the fix
          </button>
        )}
        <a href={activityPath(item.id)}>Read the log</a>
      </Form>
      {role && <Tell {...props} label={`Or advise the ${role}, who then tries again`} button="Advise" />}
    </>
  );
}

function Tell({ item, typed, label, button }: Props & { readonly label: string; readonly button: string }) {
  return (
    <Form action={`${itemPath(item.id)}/tell`}>
      <Words
        id="words"
        label={label}
        question={item.state.is === "asking" ? item.state.question : undefined}
        typed={typed}
      />
      <button type="submit" class={item.state.is === "asking" ? "primary" : undefined}>
        {button}
      </button>
    </Form>
  );
}
