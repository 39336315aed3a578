import type { Readable } from "node:stream";

/** Room for an agent's line of JSON that holds a picture. */
const LONGEST_LINE = 16_000_000;

/** Ends when the stream closes. A line past the limit loses its middle, so that no output can fill the memory. */
export function readLines(
  stream: Readable,
  onLine: (line: string) => void,
  longest = LONGEST_LINE,
): Promise<void> {
  let [line, endedInReturn] = ["", false];
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const [first = "", ...later] = chunk
      .slice(endedInReturn && chunk.startsWith("\n") ? 1 : 0)
      .split(/\r\n?|\n/);
    endedInReturn = chunk.endsWith("\r");
    line += first;
    if (line.length > longest) line = `${line.slice(0, longest / 4)} […] ${line.slice(-longest / 4)}`;
    for (const next of later) {
      onLine(line);
      line = next;
    }
  });
  return new Promise((resolve) =>
    stream.on("close", () => {
      if (line) onLine(line);
      resolve();
    }),
  );
}
