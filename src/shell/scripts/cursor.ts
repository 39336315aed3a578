import { isListed } from "../programs/options.ts";
import type { Token } from "./tokens.ts";

/** Tokens still to be read, the next one last. */
export type TokenStack = Token[];

export const nextIs = (rest: TokenStack, texts: string, ahead = 1) =>
  rest.at(-ahead)?.is !== "string" && isListed(texts, rest.at(-ahead)?.text ?? "");

export const nameOf = (token: Token | undefined) =>
  token?.is === "name" ? token.text.replace(/^[$@]/, "") : "";
export const innerOf = (token: Token | undefined) => (token?.is === "group" ? token.tokens : []);
