import type { ForgeSettings } from "../../config/services.ts";
import { Problem } from "../../core/problem.ts";
import { counted } from "../../core/render.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { DELIVERY_GATE } from "../../pipeline/stages/stages.ts";
import { statusNameOf } from "../../pipeline/views/display.ts";
import {
  type Accounts,
  BOT_VARIABLE,
  type Calls,
  type ForgeRepository,
  type Obstacle,
  type Protection,
} from "./calls.ts";
import { SAME_ACCOUNT } from "./obstacles.ts";

const AFTER_THE_MERGE = statusNameOf(DELIVERY_GATE);

export async function examine(
  settings: ForgeSettings,
  accounts: Accounts,
  signsCommits: boolean,
): Promise<Finding[]> {
  const { bot, reviewer } = accounts;
  const name = `${settings.owner}/${settings.repo}`;
  const ofBot = await reported("forge-token", () => accessOf("forge-token", bot, name));
  if (ofBot.some(blocks)) return ofBot;

  const ofReviewer = await reported("reviewer", () => secondAccount(accounts, name));
  const ofProtection = await reported("protection", async () => {
    const repository = await bot.repository();
    const login = ofReviewer.some(blocks) ? undefined : await reviewer?.login();
    const protection = await bot.protection(repository.defaultBranch, { reviewer: login, signsCommits });
    const { block, warn } = findingsOf("protection", repository.defaultBranch);
    const obstacles = [
      ...repositoryObstacles(repository, settings),
      ...protectionObstacles(protection, reviewer !== undefined),
    ];
    return [
      ...obstacles.map(({ says, fix }) => block(says, fix)),
      ...protection.conditions.map(({ says, fix }) => warn(says, fix)),
      ...gapsOf(protection, repository),
    ];
  });
  const ofToken = await reported("forge-token", async () => {
    const gaps = await bot.tokenGaps((await bot.repository()).defaultBranch);
    return gaps.map(({ says, fix }) => findingsOf("forge-token").warn(says, fix));
  });
  return [...ofBot, ...ofToken, ...ofReviewer, ...ofProtection];
}

async function reported(check: string, look: () => Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await look();
  } catch (error) {
    if (error instanceof Problem) return error.findings.map((finding) => ({ ...finding, check }));
    throw error;
  }
}

async function accessOf(check: string, account: Calls, name: string): Promise<Finding[]> {
  const { pass, block } = findingsOf(check);
  const login = await account.login();
  return (await account.repository()).mayWrite
    ? [pass(`${login} may write to ${name}.`)]
    : [block(`${login} may not write to ${name}.`, `Give ${login} write access to it.`)];
}

async function secondAccount({ bot, reviewer }: Accounts, name: string): Promise<Finding[]> {
  const { warn, block } = findingsOf("reviewer");
  if (!reviewer)
    return [warn("There is no second account, so verdicts are not posted as reviews.", SAME_ACCOUNT.fix)];
  if ((await reviewer.login()) === (await bot.login())) return [block(SAME_ACCOUNT.says, SAME_ACCOUNT.fix)];
  // Only a writer's approval counts.
  return accessOf("reviewer", reviewer, name);
}

function* repositoryObstacles(repository: ForgeRepository, { merge }: ForgeSettings): Iterable<Obstacle> {
  if (repository.isArchived) yield { says: "The repository is archived.", fix: "Unarchive it." };
  if (!repository.takesPulls) yield { says: "Pull requests are turned off.", fix: "Turn them on." };
  else if (!repository.allows[merge])
    yield {
      says: `The repository does not allow the merge method "${merge}".`,
      fix: "Allow it, or change pipeline.forge.merge.",
    };
}

function* protectionObstacles(protection: Protection, hasReviewer: boolean): Iterable<Obstacle> {
  const { approvals = 0, checks, obstacles } = protection;
  yield* obstacles;
  if (approvals > (hasReviewer ? 1 : 0))
    yield {
      says: `A merge needs ${counted(approvals, "approval")}, and Routelock can give ${hasReviewer ? "one" : "none"}.`,
      fix: approvals > 1 ? "Require one approval." : SAME_ACCOUNT.fix,
    };
  if (checks.includes(AFTER_THE_MERGE))
    yield {
      says: `A merge needs the status ${AFTER_THE_MERGE}, which on the route staged comes after the merge.`,
      fix: "Take it off the required checks.",
    };
}

function* gapsOf(protection: Protection, { defaultBranch }: ForgeRepository): Iterable<Finding> {
  const { pass, skip, warn } = findingsOf("protection", defaultBranch);
  const { isProtected, botMayPush, approvals, staleApprovalsCount } = protection;
  if (!isProtected) {
    yield warn("It is not protected.", "Protect it: allow no pushes, and require one fresh approval.");
    return;
  }
  yield botMayPush
    ? warn(`The account of ${BOT_VARIABLE} may push to it.`, "Let it take changes only by pull request.")
    : pass("It is protected.");
  if (approvals === 0) yield warn("A merge needs no approval.", "Require one.");
  else if (staleApprovalsCount)
    yield warn(
      "An approval of an earlier commit still counts.",
      "Have the protection dismiss stale approvals, and on Gitea also ignore them.",
    );
  else if (staleApprovalsCount === undefined)
    yield skip("Only an admin can see the rest of its rule, such as whether stale approvals count.");
}
