import { spawn } from "node:child_process";
import { once } from "node:events";
import { print } from "./terminal.ts";

// Quit if it fits on the screen, keep colours, leave the text there afterwards, and quit on Ctrl-C.
const LESS = "-FRXK";

/** Shows a text of any length to a person at a terminal, from its top, and ends when they have done reading. */
export async function page(text: string): Promise<void> {
  const { PAGER = "less", TERM } = process.env;
  if (!PAGER.trim() || TERM === "dumb") return print(text);
  const pager = spawn(PAGER, {
    shell: true,
    stdio: ["pipe", "inherit", "inherit"],
    env: { ...process.env, LESS: `${LESS} ${process.env.LESS ?? ""}` },
  });
  // A reader may quit before the end.
  pager.stdin.on("error", () => {}).end(`${text}\n`);
  const [code] = await once(pager, "exit");
  // A pager that failed may have shown nothing.
  if (code !== 0) print(text);
}
