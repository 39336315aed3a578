import { fieldsOf, isFields } from "../../core/json.ts";
import { countedTokens, countOf, type UsageReader } from "../relay/tokens.ts";

/** Its input includes what was cached, and its output leaves out the thoughts. */
export const geminiUsage: UsageReader = (line) => {
  const { id, tokens } = fieldsOf(line);
  if (typeof id !== "string" || !isFields(tokens)) return undefined;
  const all =
    countOf(tokens.input) + countOf(tokens.tool) + countOf(tokens.output) + countOf(tokens.thoughts);
  const cached = countOf(tokens.cached);
  return { id, tokens: countedTokens({ fresh: all - cached, cached }) };
};
