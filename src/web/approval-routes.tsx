import { type Context, Hono } from "hono";
import type { Child } from "hono/jsx";
import { openChangeWorkspace } from "../app/changes/workspace.ts";
import { type ApprovalPageView, pageOfChange, pageOfItem } from "../app/dashboard/approval-page.ts";
import { describeComments } from "../app/dashboard/comments.ts";
import { type Decision, decideChange, decideItem, viewUnapproved } from "../app/dashboard/decide.ts";
import { viewItemApproval } from "../app/pipeline/approval-view.ts";
import type { Finding } from "../core/verdict.ts";
import type { ChangeStage } from "../guard/change.ts";
import { ApprovalPage } from "./pages/approval.tsx";
import { Code, Empty, Findings, itemPath } from "./parts.tsx";
import { field, type Presenter } from "./presenter.tsx";

type Refused = readonly Finding[] | undefined;

export function approvalRoutes({ show, keyInPage, pipeline: { current, project } }: Presenter): Hono {
  async function approval(c: Context, page: ApprovalPageView, refused: Refused): Promise<Response> {
    // The browser puts comments back at their lines only while it is asked the same.
    const isSame = refused && (await field(c, "draft")) === page.code?.draft;
    const reason = refused ? await (isSame ? field(c, "reason") : reasonIn(c)) : "";
    const body = (
      <ApprovalPage page={page} action={new URL(c.req.url).pathname} formKey={keyInPage(c)} reason={reason} />
    );
    return show(c, {
      title: `Approve the ${page.question.stage} of ${page.question.id}`,
      heads: false,
      refused,
      body,
    });
  }

  /** There is no form to come back to, so a reason that was typed is shown. */
  async function nothing(c: Context, why: Child, refused: Refused): Promise<Response> {
    const reason = refused && (await reasonIn(c));
    const body = (
      <>
        {why}
        {reason && <Code text={reason} label="Your reason, which was not recorded" />}
      </>
    );
    return show(c, { title: "Nothing to approve", refused, body });
  }

  async function ofItem(c: Context, id: string, refused?: Refused): Promise<Response> {
    const pipeline = await current();
    const item = await pipeline.store.get(id);
    const view = await viewItemApproval(pipeline, item);
    if (view) return approval(c, await pageOfItem(pipeline, item, view), refused);
    const body = (
      <Empty says={`${item.id} does not wait for an approval now.`}>
        See <a href={itemPath(item.id)}>where it stands</a>.
      </Empty>
    );
    return nothing(c, body, refused);
  }

  async function ofChange(c: Context, id: string, stage: ChangeStage, refused?: Refused): Promise<Response> {
    const view = await viewUnapproved(project, openChangeWorkspace(project.root), id, stage);
    if ("documents" in view) return approval(c, pageOfChange(view), refused);
    return nothing(c, null, view.findings);
  }

  const CHANGE = "/changes/:id/:stage{(?:design|plan)}";
  return new Hono()
    .get("/items/:id/approval", (c) => ofItem(c, c.req.param("id")))
    .post("/items/:id/approval", async (c) => {
      const id = c.req.param("id");
      const { open, findings } = await decideItem(await current(), id, await decisionIn(c));
      return open ? c.redirect(itemPath(id), 303) : ofItem(c, id, findings);
    })
    .get(CHANGE, (c) => ofChange(c, c.req.param("id"), c.req.param("stage") as ChangeStage))
    .post(CHANGE, async (c) => {
      const [id, stage] = [c.req.param("id"), c.req.param("stage") as ChangeStage];
      const { open, findings } = await decideChange(await current(), id, stage, await decisionIn(c));
      if (!open) return ofChange(c, id, stage, findings);
      return show(c, {
        title: "Recorded",
        body: (
          <div class="panel">
            <Findings findings={findings} />
            <p>
              <a href="/">Back to the inbox</a>
            </p>
          </div>
        ),
      });
    });
}

/** Whatever does not say "approve" approves nothing. */
async function decisionIn(c: Context): Promise<Decision> {
  const seal = await field(c, "seal");
  return (await field(c, "decision")) === "approve"
    ? { seal, is: "approve", hasObjections: (await reasonIn(c)) !== "" }
    : { seal, is: "reject", reason: await reasonIn(c) };
}

async function reasonIn(c: Context): Promise<string> {
  const parts = [await field(c, "reason"), describeComments(await field(c, "comments"))];
  return parts.filter((part) => part.trim()).join("\n\n");
}
