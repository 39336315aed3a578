import type { CommitStatus, Pull, PullDraft } from "../../core/pulls.ts";
import type { Refusal } from "../access.ts";

export const BOT_VARIABLE = "ROUTELOCK_FORGE_TOKEN";
export const REVIEWER_VARIABLE = "ROUTELOCK_REVIEWER_TOKEN";

export interface Tokens {
  readonly bot: string;
  readonly reviewer: string | undefined;
}

export type ReviewVerdict = "approve" | "request-changes";

export interface Post {
  readonly id: number;
  /** A login. Undefined for an account that is gone. */
  readonly author: string | undefined;
  readonly text: string;
  readonly time: string;
}

export interface Review extends Post {
  /** Undefined for one that only comments. */
  readonly verdict: ReviewVerdict | undefined;
  readonly commit: string | undefined;
  readonly isDismissed: boolean;
  readonly isStale: boolean;
  /** The forge itself says that its author's reviews count. */
  readonly isOfficial?: boolean;
}

export interface InlineComment {
  readonly review: number;
  readonly path: string;
  readonly line: number | undefined;
  readonly text: string;
}

export type MergeHindrance = "moved" | "checking" | "unapproved" | "checks" | "refused";

export interface Obstacle {
  readonly says: string;
  readonly fix: string;
}

/** What holds for the bot on a branch. Undefined is what its token may not see. */
export interface Protection {
  readonly isProtected: boolean;
  readonly botMayPush: boolean | undefined;
  readonly approvals: number | undefined;
  readonly staleApprovalsCount: boolean | undefined;
  readonly checks: readonly string[];
  /** Each would stop every merge. */
  readonly obstacles: readonly Obstacle[];
  /** Each stops a merge unless someone or something other than Routelock meets it. */
  readonly conditions: readonly Obstacle[];
}

/** What a branch's protection will find in Routelock's pull requests. */
export interface Contributor {
  /** The login of the second account. */
  readonly reviewer: string | undefined;
  readonly signsCommits: boolean;
}

export interface ForgeRepository {
  readonly defaultBranch: string;
  /** Of the account that asked. */
  readonly mayWrite: boolean;
  readonly isArchived: boolean;
  readonly takesPulls: boolean;
  readonly allows: { readonly merge: boolean; readonly squash: boolean };
}

export type MergeMethod = "merge" | "squash";

/** One account's calls to Gitea or GitHub, in our words. They translate and decide nothing. */
export interface Calls {
  /** What follows the repository's URL in a link to a file, before the commit. */
  readonly filePrefix: string;
  login(): Promise<string>;
  repository(): Promise<ForgeRepository>;
  mayWrite(login: string): Promise<boolean>;
  protection(branch: string, contributor: Contributor): Promise<Protection>;
  /** What this token cannot see or do, although we may need to. */
  tokenGaps(branch: string): Promise<Obstacle[]>;

  /** Never those from a fork's branch of the same name. */
  pullsOf(draft: PullDraft): Promise<Pull[]>;
  create(draft: PullDraft): Promise<Pull>;
  get(pull: number): Promise<Pull | undefined>;
  close(pull: number): Promise<void>;
  /** Answers with the new commit of the base, if the service names it. */
  merge(
    pull: number,
    head: string,
    how: { method: MergeMethod; title: string; text: string },
  ): Promise<string | undefined>;
  /** Undefined for a refusal that is about our access, and not about this merge. */
  hindrance(pull: number, refusal: Refusal): Promise<MergeHindrance | undefined>;

  /** Those that no later one has replaced. Several may share a name. */
  statuses(commit: string): Promise<CommitStatus[]>;
  /** Likewise. */
  checkRuns(commit: string): Promise<CommitStatus[]>;
  addStatus(commit: string, status: CommitStatus): Promise<void>;

  /** Those that were submitted, oldest first. */
  reviews(pull: number): Promise<Review[]>;
  addReview(pull: number, commit: string, verdict: ReviewVerdict, text: string): Promise<void>;
  /** At least those of these reviews. */
  inlineComments(pull: number, reviews: readonly number[]): Promise<InlineComment[]>;
  comments(pull: number): Promise<Post[]>;
}

export interface Accounts {
  readonly bot: Calls;
  readonly reviewer: Calls | undefined;
}
