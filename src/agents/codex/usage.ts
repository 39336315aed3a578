import { fieldsOf } from "../../core/json.ts";
import { countedTokens, countOf, type UsageReader } from "../relay/tokens.ts";

/** Its input includes what was cached, and its output the reasoning. */
export const codexUsage: UsageReader = (line) => {
  const { type, payload } = fieldsOf(line);
  if (type !== "token_usage_record") return undefined;
  const { response_id, usage, thread_token_usage } = fieldsOf(payload);
  const { input_tokens, cached_input_tokens, output_tokens } = fieldsOf(usage);
  const cached = countOf(cached_input_tokens);
  return {
    // A provider need not give each response an id of its own.
    id: JSON.stringify([response_id, thread_token_usage]),
    tokens: countedTokens({ fresh: countOf(input_tokens) - cached + countOf(output_tokens), cached }),
  };
};
