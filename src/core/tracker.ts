import type { Priority } from "./priority.ts";
import type { Finding } from "./verdict.ts";

export interface Comment {
  readonly id: string;
  /** Every name of the account that really made it, such as its login, its address and its id. The first is for people. */
  readonly actor: readonly string[];
  /** Markdown, in which what its author quoted or set as code still is so. */
  readonly text: string;
  readonly isEdited: boolean;
  readonly link: string;
}

export interface Ticket {
  /** Also its work item's id, and safe in a path and a branch name. */
  readonly id: string;
  readonly title: string;
  readonly text: string;
  readonly priority: Priority;
  readonly labels: readonly string[];
  readonly isOpen: boolean;
  /** Marked as work for Routelock, by someone who is allowed to label. */
  readonly isRequest: boolean;
  /** All of them, in the order in which the tracker took them. */
  readonly comments: readonly Comment[];
}

export interface StageMark {
  readonly name: string;
  readonly state: "waiting" | "active" | "done";
}

/** All that a ticket shows of its work item. */
export interface Display {
  /** Markdown, for the one comment that is kept up to date. */
  readonly status: string;
  /** Sub-items, or where there are none a checklist below the status. What people change there is put back. */
  readonly stages: readonly StageMark[];
  /** Made if they are missing. Of the ticket's other labels, those that `isOurs` go and the rest stay. */
  readonly labels: readonly string[];
  isOurs(label: string): boolean;
}

export interface Draft {
  /** A second draft with this key makes no second ticket. */
  readonly key: string;
  readonly kind: "bug" | "task";
  readonly title: string;
  readonly text: string;
  readonly priority: Priority;
  /** The ticket that it is linked to. */
  readonly about?: string | undefined;
}

/**
 * Where a team asks for work and follows it. Every method is safe to repeat, also from another process. It throws an
 * Outage when the service gave no usable answer, and a Problem when it refused.
 */
export interface Tracker {
  /** Whether the id can be one of this tracker's. Items begun under another have other ids. */
  owns(id: string): boolean;
  link(id: string): string;
  /** Makes the label that starts work, if it is missing. */
  prepare(): Promise<void>;
  /** The ids of the open tickets that are marked as work for Routelock. One whose mark does not count may be told why. */
  requests(): Promise<string[]>;
  /** The id for a webhook's own reference to a ticket. Undefined for one that is not ours to read. */
  resolve(reference: string): Promise<string | undefined>;
  /** Undefined only when the service says that the ticket is gone, and not when our access to it is. */
  read(id: string): Promise<Ticket | undefined>;
  /** Writes only what differs. The labels come last. */
  show(id: string, display: Display): Promise<void>;
  /** Posts a comment, unless an unedited one of ours has this key. Answers with the comment's id. */
  say(id: string, key: string, text: string): Promise<string>;
  /** Opens a ticket that is not marked as a request. Answers with its id. */
  file(draft: Draft): Promise<string>;
  close(id: string, as: "done" | "cancelled"): Promise<void>;
  /** For `doctor`: the token, its rights, and whether webhooks are set up. It reports and does not throw. */
  examine(): Promise<Finding[]>;
}
