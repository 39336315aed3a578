/** The author's word on a patch for which no test is to fail first. */
export type Declaration =
  { readonly is: "refactor" } | { readonly is: "untestable"; readonly reason: string };

/** Reads "refactor", or "untestable: the reason". */
export function declarationIn(text: string): Declaration | undefined {
  const [, word = "", reason = ""] = /^\W*(refactor|untestable)\w*\W*(.*)/is.exec(text) ?? [];
  if (word.toLowerCase() === "refactor") return { is: "refactor" };
  return reason.trim() ? { is: "untestable", reason: reason.trim().slice(0, 2000) } : undefined;
}

export const describeDeclaration = (declaration: Declaration): string =>
  declaration.is === "refactor" ? "refactor" : `untestable: ${declaration.reason}`;
