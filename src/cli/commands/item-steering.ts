import * as owner from "../../app/pipeline/owner.ts";
import type { Pipeline } from "../../app/pipeline/pipeline.ts";
import { problem } from "../../core/problem.ts";
import type { Item } from "../../pipeline/item.ts";
import { reportAnswer, withItem } from "../answered.ts";
import type { Report } from "../report.ts";

export async function reject(id: string, reason: string | undefined): Promise<Report> {
  if (!reason?.trim())
    throw problem(
      "usage",
      "A rejection needs a reason, for the role to act on.",
      `routelock item reject ${id} "<reason>"`,
    );
  return steer(id, (pipeline, item) => owner.reject(pipeline, item, reason));
}

export const tell = (id: string, words: string) =>
  steer(id, (pipeline, item) => owner.say(pipeline, item, words));
export const retry = (id: string) => steer(id, owner.retry);
export const cancel = (id: string) => steer(id, owner.cancel);

const steer = (id: string, act: (pipeline: Pipeline, item: Item) => Promise<owner.Answered>) =>
  withItem(id, async (pipeline, item) => reportAnswer(await act(pipeline, item)));
