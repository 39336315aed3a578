import type { Finding } from "./verdict.ts";

export interface Pull {
  readonly number: number;
  readonly link: string;
  readonly branch: string;
  /** Its head commit. Once it is merged, the one that was merged. */
  readonly head: string;
  readonly state: "open" | "closed" | "merged";
  /** Once it is merged: the commit that it became on the base. */
  readonly mergedAs: string | undefined;
}

export interface PullDraft {
  readonly branch: string;
  readonly base: string;
  readonly title: string;
  readonly text: string;
}

export interface CommitStatus {
  readonly name: string;
  readonly state: "pending" | "success" | "failure";
  readonly says: string;
  readonly link?: string | undefined;
}

const FROM_BEST = ["success", "pending", "failure"];

/** Checks that share a name must all pass. */
export function worstByName(statuses: readonly CommitStatus[]): Map<string, CommitStatus> {
  const ranked = statuses.toSorted(
    (one, other) => FROM_BEST.indexOf(one.state) - FROM_BEST.indexOf(other.state),
  );
  return new Map(ranked.map((status) => [status.name, status]));
}

/** What a person with the right to write said on a pull request. Never our own two accounts' words. */
export interface Remark {
  readonly id: string;
  readonly author: string;
  /** A review that asks for changes, and that was neither dismissed nor followed by its author's approval. */
  readonly requestsChanges: boolean;
  /** For a review, with its inline comments, each under its file and line. */
  readonly text: string;
}

export interface MergeMessage {
  readonly title: string;
  /** Asks for one commit with this text, where the repository allows that. */
  readonly squashedText?: string;
}

export type MergeAnswer =
  | { readonly is: "merged"; readonly commit: string }
  /** The pull request's head is another commit, or the base has moved past what protection allows. */
  | { readonly is: "moved" }
  /** The forge has not made up its mind, or sees a conflict. Git can tell which. */
  | { readonly is: "checking" }
  | { readonly is: "unapproved" | "refused"; readonly why: string };

/**
 * A forge's pull requests. Every method is safe to repeat, also from another process. It throws an Outage
 * when the service gave no usable answer, and a Problem when it refused.
 */
export interface Pulls {
  /** The URL holds no secret. `authorization` is the value of that header, for git over HTTP. */
  readonly remote: { readonly url: string; readonly authorization: string };
  fileLink(commit: string, path: string): string;
  defaultBranch(): Promise<string>;
  /** The one pull request of this branch, in whatever state; made if there is none. */
  open(draft: PullDraft): Promise<Pull>;
  get(number: number): Promise<Pull | undefined>;
  /** One for each name on exactly this commit, check runs included: the worst of those that still stand. */
  statuses(commit: string): Promise<CommitStatus[]>;
  /** Writes only those that differ. */
  setStatuses(commit: string, statuses: readonly CommitStatus[]): Promise<void>;
  /** From the second account, unless such a review of this commit stands. False when there is no second account. */
  review(
    pull: number,
    commit: string,
    verdict: "approve" | "request-changes",
    text: string,
  ): Promise<boolean>;
  /** Oldest first. */
  remarks(pull: number): Promise<Remark[]>;
  /** Only while its head is `head`. One that is already merged answers "merged". */
  merge(pull: number, head: string, message: MergeMessage): Promise<MergeAnswer>;
  close(pull: number): Promise<void>;
  /** For `doctor`: the tokens, the second account and the base's protection. It reports and does not throw. */
  examine(bot?: { readonly signsCommits: boolean }): Promise<Finding[]>;
}
