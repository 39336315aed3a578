import type { ForgeSettings } from "../../config/services.ts";
import { problem } from "../../core/problem.ts";
import { type CommitStatus, type Pull, type PullDraft, type Pulls, worstByName } from "../../core/pulls.ts";
import { isRefusal } from "../access.ts";
import { type Accounts, BOT_VARIABLE, type Calls, REVIEWER_VARIABLE, type Tokens } from "./calls.ts";
import { examine } from "./examine.ts";
import { merge } from "./merge.ts";
import { SAME_ACCOUNT } from "./obstacles.ts";
import { remarksOn } from "./remarks.ts";

// GitHub's limits, which are the tighter ones.
const LONGEST_STATUS = 140;
const LONGEST_TITLE = 255;
const LONGEST_TEXT = 65_000;

/** What pull requests on Gitea and on GitHub have in common, which is all but the calls. */
export function hostedPulls(
  settings: ForgeSettings,
  tokens: Tokens,
  callsAs: (token: string, variable: string) => Calls,
): Pulls {
  const bot = callsAs(tokens.bot, BOT_VARIABLE);
  const reviewer = tokens.reviewer ? callsAs(tokens.reviewer, REVIEWER_VARIABLE) : undefined;
  const accounts: Accounts = { bot, reviewer };
  const home = `${settings.url}/${settings.owner}/${settings.repo}`;
  const credentials = Buffer.from(`x-access-token:${tokens.bot.trim()}`).toString("base64");

  return {
    remote: { url: `${home}.git`, authorization: `Basic ${credentials}` },
    fileLink: (commit, path) => `${home}/${bot.filePrefix}/${commit}/${encodedPath(path)}`,
    defaultBranch: async () => (await bot.repository()).defaultBranch,
    open: (draft) => open(bot, draft),
    get: bot.get,
    remarks: (pull) => remarksOn(accounts, pull),
    merge: (pull, head, message) => merge(bot, pull, head, message, settings.merge),
    examine: (how) => examine(settings, accounts, how?.signsCommits ?? false),

    async statuses(commit) {
      const all = (await Promise.all([bot.statuses(commit), bot.checkRuns(commit)])).flat();
      return [...worstByName(all).values()];
    },

    async setStatuses(commit, statuses) {
      const present = new Set((await bot.statuses(commit)).map(contentOf));
      for (const status of statuses) {
        const fitting = { ...status, says: clipped(status.says, LONGEST_STATUS).trim() };
        if (!present.has(contentOf(fitting))) await bot.addStatus(commit, fitting);
      }
    },

    async review(pull, commit, verdict, text) {
      if (!reviewer) return false;
      const login = await reviewer.login();
      if (login === (await bot.login())) throw problem("reviewer", SAME_ACCOUNT.says, SAME_ACCOUNT.fix);
      const last = (await bot.reviews(pull)).findLast(
        (review) => review.author === login && (review.verdict || review.isDismissed),
      );
      const stands =
        last?.verdict === verdict && last.commit === commit && !last.isDismissed && !last.isStale;
      // Neither service takes a request for changes that says nothing.
      const words = clipped(text.trim() || `Verdict: ${verdict}.`, LONGEST_TEXT);
      if (!stands) await reviewer.addReview(pull, commit, verdict, words);
      return true;
    },

    async close(pull) {
      if ((await bot.get(pull))?.state === "open") await bot.close(pull);
    },
  };
}

async function open(bot: Calls, draft: PullDraft): Promise<Pull> {
  const known = await settle(bot, draft);
  if (known) return known;
  const fitting = { title: clipped(draft.title, LONGEST_TITLE), text: clipped(draft.text, LONGEST_TEXT) };
  try {
    const made = await bot.create({ ...draft, ...fitting });
    return (await settle(bot, draft)) ?? made;
  } catch (error) {
    const rival = isRefusal(error, 409, 422) && (await settle(bot, draft));
    if (rival) return rival;
    throw error;
  }
}

/** The branch's one pull request. Gitea lets two through that arrive together; the later one is closed. */
async function settle(bot: Calls, draft: PullDraft): Promise<Pull | undefined> {
  const all = (await bot.pullsOf(draft)).toSorted((one, other) => one.number - other.number);
  const [first, ...twins] = all.filter(({ state }) => state === "open");
  for (const { number } of twins) await bot.close(number);
  return first ?? all.find(({ state }) => state === "merged") ?? all[0];
}

const contentOf = ({ name, state, says, link }: CommitStatus) => JSON.stringify([name, state, says, link]);

function clipped(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1).replace(/\p{Surrogate}$/u, "")}…` : text;
}

// A bracket would end a Markdown link.
function encodedPath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
}
