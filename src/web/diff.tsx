import { printable } from "../core/render.ts";

export function Diff({ text }: { readonly text: string }) {
  const lines = printable(text).trimEnd().split("\n");
  const namesFiles = (at: number) =>
    ["--- ", "+++ ", "@@ "].every((start, below) => lines[at + below]?.startsWith(start));
  function kindOf(line: string, at: number): string | undefined {
    if (/^(diff |@@)/.test(line)) return "hunk";
    if (namesFiles(at) || namesFiles(at - 1)) return "quiet";
    return { "+": "added", "-": "removed" }[line.charAt(0)];
  }
  return (
    <pre class="diff">
      {lines.map((line, at) => (
        <span class={kindOf(line, at)}>{`${line}\n`}</span>
      ))}
    </pre>
  );
}
