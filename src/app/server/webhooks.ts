import { createHmac, timingSafeEqual } from "node:crypto";
import type { PipelineConfig } from "../../config/schema.ts";
import { forgeSettings, trackerSettings } from "../../config/services.ts";
import type { Header, WebhookFormat } from "../../core/webhook.ts";
import type { Store } from "../../store/store.ts";
import { giteaWebhook } from "../../trackers/gitea/webhook.ts";
import { githubWebhook } from "../../trackers/github/webhook.ts";
import { planeWebhook } from "../../trackers/plane/webhook.ts";

export type Receipt = "stored" | "repeat" | "ignored" | WebhookRefusal;
export type WebhookRefusal = "no-secret" | "bad-signature" | "malformed" | "unknown-service";

/** Verifies a delivery and stores its sync requests. Once this answers "stored", the event cannot be lost. */
export type Receiver = (service: string, body: Uint8Array, header: Header) => Promise<Receipt>;

export function webhookReceiver(store: Store, config: PipelineConfig, secret: string | undefined): Receiver {
  const formats = formatsOf(config);
  return async (service, body, header) => {
    const format = formats.get(service);
    if (!format) return "unknown-service";
    if (!secret) return "no-secret";
    if (!isSigned(body, format.signature(header) ?? "", secret)) return "bad-signature";
    const delivery = format.read(new TextDecoder().decode(body), header);
    if (!delivery) return "malformed";
    if (delivery.subjects.length === 0) return "ignored";
    return (await store.requestSync(delivery.subjects, `${service} ${delivery.key}`)) ? "stored" : "repeat";
  };
}

function isSigned(body: Uint8Array, signature: string, secret: string): boolean {
  const expected = createHmac("sha256", secret).update(body).digest();
  return /^[0-9a-f]{64}$/i.test(signature) && timingSafeEqual(Buffer.from(signature, "hex"), expected);
}

function formatsOf(config: PipelineConfig): Map<string, WebhookFormat> {
  const [forge, tracker] = [forgeSettings(config), trackerSettings(config)];
  const watched = (kind: "gitea" | "github") => ({
    ...(tracker?.kind === kind && { issues: tracker }),
    ...(forge?.kind === kind && { pulls: forge }),
  });
  return new Map([
    ["gitea", giteaWebhook(watched("gitea"))],
    ["github", githubWebhook(watched("github"))],
    ...(tracker?.kind === "plane" ? [["plane", planeWebhook] as const] : []),
  ]);
}
