import { firstLine, shortened } from "../core/text.ts";

export function titleOf(request: string): string {
  return firstLine(request.trim()).trim();
}

const SHORT_TITLE_LENGTH = 100;

/** For a heading or a list. A request may well be one line of many pages. */
export function shortTitleOf(request: string): string {
  return shortened(titleOf(request), SHORT_TITLE_LENGTH);
}
