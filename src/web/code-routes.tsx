import { type Context, Hono } from "hono";
import { groupsOf } from "../app/dashboard/patch.ts";
import { codeOf } from "../app/pipeline/facts.ts";
import { diffText } from "../system/clone/read.ts";
import { maskCode } from "../system/masking.ts";
import { Patch } from "./diff/patch.tsx";
import { itemPath } from "./parts.tsx";
import type { Presenter } from "./presenter.tsx";

export function codeRoutes({ show, pipeline }: Presenter): Hono {
  const { store } = pipeline;

  async function diffPage(c: Context, given: string): Promise<Response> {
    const today = await pipeline.current();
    const item = await store.get(given);
    const code = await codeOf(today, item);
    const diff = code && maskCode(await diffText(today.clone, code));
    const groups = code && diff && (await groupsOf(today.clone, { diff, from: code.from }));
    const body = (
      <>
        <p>
          <a href={itemPath(item.id)}>Back to the item</a>
        </p>
        {groups ? <Patch groups={groups} /> : <p class="quiet">It has no code to show.</p>}
      </>
    );
    return show(c, { title: `The code of ${item.id}`, body });
  }

  return new Hono()
    .get("/items/:id/diff", (c) => diffPage(c, c.req.param("id")))
    .get("/items/:id/pictures/:digest{[0-9a-f]{64}}", async (c) => {
      const base64 = await store.picture(c.req.param("id"), c.req.param("digest"));
      return base64
        ? c.body(Buffer.from(base64, "base64"), 200, { "Content-Type": "image/png" })
        : c.notFound();
    });
}
