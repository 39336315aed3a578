import { viewItemApproval } from "../../src/app/pipeline/approval-view.ts";
import { drive } from "../../src/app/pipeline/drive.ts";
import { openItem } from "../../src/app/pipeline/open-item.ts";
import * as owner from "../../src/app/pipeline/owner.ts";
import { withPipeline } from "../../src/app/pipeline/pipeline.ts";
import { renderFindings } from "../../src/core/render.ts";
import { routeNamed } from "../../src/pipeline/routes.ts";
import { standingOf, summaryOf } from "../../src/pipeline/views/status.ts";
import { scriptedProject } from "./project.ts";

/** Plays an owner on the real pipeline, in this process, with the one item RL-1. */
export async function scenario(setUp, play) {
  const scripted = await scriptedProject(setUp);
  setUp.prepare?.(scripted.root);
  await withPipeline(scripted.project, async (pipeline) => {
    const request = {
      text: setUp.request ?? "Add double(n)",
      priority: "medium",
      branch: "main",
      route: routeNamed(pipeline.config),
      allowRedBase: false,
    };
    const { id } = await openItem(pipeline, request);
    const item = () => pipeline.store.get(id);
    const view = async () => viewItemApproval(pipeline, await item());

    async function go() {
      const rested = await drive(pipeline, id, {
        signal: new AbortController().signal,
        patient: false,
        onProgress() {},
      });
      return { ...summaryOf(rested), told: renderFindings(standingOf(rested).findings) };
    }
    const andGo =
      (act) =>
      async (...args) => {
        await act(pipeline, await item(), ...args);
        return go();
      };
    const approve = async () => andGo(owner.approve)(await view());

    await play({
      ...scripted,
      pipeline,
      item,
      view,
      go,
      approve,
      reject: andGo(owner.reject),
      say: andGo(owner.say),
      retry: andGo(owner.retry),
      resume: (allowRedBase) => andGo(owner.resume)({ retry: false, allowRedBase }),
      pastAnalysis: () => go().then(approve),
    });
  });
}
