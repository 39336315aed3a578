/** What a webhook says may have changed. It is only a sync request: the truth is read from the service. */
export type Subject =
  | { readonly is: "item"; readonly id: string }
  /** In the tracker's own terms, which `Tracker.resolve` reads. */
  | { readonly is: "ticket"; readonly reference: string }
  | { readonly is: "pull"; readonly number: number };

export interface Delivery {
  /** The same for each repeat of one event. */
  readonly key: string;
  /** None for an event that is about nothing of ours. */
  readonly subjects: readonly Subject[];
}

export type Header = (name: string) => string | undefined;

export interface WebhookFormat {
  /** The hex HMAC-SHA256 of the raw body, as the sender gives it. */
  signature(header: Header): string | undefined;
  /** For a body whose signature holds. Undefined when it is not the service's JSON. Never throws. */
  read(body: string, header: Header): Delivery | undefined;
}
