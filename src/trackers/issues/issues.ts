export interface Label {
  readonly id: number;
  readonly name: string;
}

export interface Account {
  readonly id: number;
  readonly login: string;
}

export interface Actor extends Account {
  /** An app or a workflow, which acts for whoever sets it off. */
  readonly isApp: boolean;
}

export interface Issue {
  readonly number: number;
  readonly title: string;
  readonly text: string;
  readonly author: Actor | undefined;
  readonly isOpen: boolean;
  readonly labels: readonly Label[];
  readonly createdAt: string;
  /** Of any change, a comment or a label too. */
  readonly updatedAt: string;
}

/** How a label came onto an issue. */
export interface Labelling {
  readonly actor: Actor;
  /** The service has itself demanded the right to label, which it does not for a template's label. */
  readonly isAuthorised: boolean;
  /** Whether the title or the text may since have been changed by someone else. */
  isEditedSince(): Promise<boolean>;
}

export interface IssueComment {
  readonly id: number;
  readonly author: Account | undefined;
  readonly text: string;
  /** Both services keep whole seconds, so an edit in the second of posting does not show here. */
  readonly changedLater: boolean;
  readonly link: string;
}

export interface IssueRepository {
  readonly hasIssues: boolean;
  readonly isArchived: boolean;
  readonly mayWrite: boolean;
}

export interface Webhook {
  readonly id: number;
  readonly url: string;
  readonly isActive: boolean;
  readonly sendsJson: boolean;
  /** Those that a tracker needs and that it is not sent. */
  readonly missingEvents: readonly string[];
  /** Undefined when the service does not tell. */
  readonly lastAnswer: { readonly status: number; readonly says: string } | undefined;
}

export type LabelCalls = Pick<
  Issues,
  "labels" | "createLabel" | "labellingOf" | "mayLabel" | "addLabel" | "removeLabel"
>;

/** The calls on which Gitea and GitHub differ. None of them answers with a pull request. */
export interface Issues {
  /** What to check when deliveries do not arrive. */
  readonly deliveryAdvice: string;
  me(): Promise<Account>;
  repository(): Promise<IssueRepository>;
  webhooks(): Promise<Webhook[]>;

  /** Undefined when it is gone. Throws when our access to the issues is. */
  get(number: number): Promise<Issue | undefined>;
  /** The open issues with this label, and perhaps others. */
  openWith(label: string): Promise<Issue[]>;
  /** Open or closed, newest first. */
  openedBy(login: string): Promise<Issue[]>;
  create(title: string, text: string): Promise<Issue>;
  close(number: number, as: "done" | "cancelled"): Promise<void>;

  /** Oldest first. */
  comments(number: number): Promise<IssueComment[]>;
  comment(number: number, text: string): Promise<number>;
  editComment(id: number, text: string): Promise<void>;
  deleteComment(id: number): Promise<void>;

  /** Those of the repository itself, without an organisation's. */
  labels(): Promise<Label[]>;
  /** Safe to call from several processes at once. */
  createLabel(name: string): Promise<void>;
  /** The last time that this label was put on. Undefined when the service does not tell, or the account is gone. */
  labellingOf(issue: Issue, label: Label): Promise<Labelling | undefined>;
  mayLabel(person: Account): Promise<boolean>;
  /** Makes the label if it is missing. Answers with all of the issue's labels. */
  addLabel(number: number, name: string): Promise<readonly Label[]>;
  removeLabel(number: number, label: Label): Promise<void>;
}

export const idOf = (number: number): string => `issue-${number}`;

export function numberOf(id: string): number | undefined {
  const digits = /^issue-([1-9]\d{0,14})$/.exec(id)?.[1];
  return digits ? Number(digits) : undefined;
}
