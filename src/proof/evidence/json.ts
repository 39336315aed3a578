import type * as z from "zod";
import { type Fact, present, unreadable } from "../../core/fact.ts";
import { jsonIn } from "../../core/json.ts";

/** `format` completes "it is not …". */
export function readJson<T>(text: string, schema: z.ZodType<T>, format: string): Fact<T> {
  if (text.trim() === "") return unreadable("it is empty");
  const json = jsonIn(text);
  if (json === undefined) return unreadable("it is not JSON, or is cut short");
  const { success, data, error } = schema.safeParse(json);
  if (success) return present(data);
  const [issue] = error.issues;
  return unreadable(
    `it is not ${format} (${[issue?.path.join("."), issue?.message].filter(Boolean).join(": ")})`,
  );
}
