import { type Problem, problem } from "../../core/problem.ts";
import { BOT_VARIABLE, type Obstacle, REVIEWER_VARIABLE } from "./calls.ts";

export const SAME_ACCOUNT: Obstacle = {
  says: `${REVIEWER_VARIABLE} is of the same account as ${BOT_VARIABLE}, and an author cannot review their own pull request.`,
  fix: `Set ${REVIEWER_VARIABLE} to a token of a second account.`,
};

export const MAY_NOT_MERGE: Obstacle = {
  says: `The account of ${BOT_VARIABLE} may not merge into it.`,
  fix: "Add that account to those who may.",
};

export const UNSIGNED: Obstacle = {
  says: "It takes only signed commits, and Routelock's are not signed.",
  fix: "Set pipeline.bot.sign, with a key and a pipeline.bot.email that the forge knows as one account's. Or drop that rule.",
};

export function noBranch(branch: string): Problem {
  return problem("protection", `The repository has no branch ${branch}.`, "Push a first commit to it.");
}
