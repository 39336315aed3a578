import { resolve } from "node:path";
import { clearGate } from "../../app/clear/clear.ts";
import type { Mode } from "../../clear/facts.ts";
import { renderClear } from "../../clear/render.ts";
import type { Report } from "../report.ts";
import { paintFor } from "../terminal.ts";

interface Options {
  readonly mode: Mode;
  readonly project?: string;
  readonly vault?: string;
}

export async function clear({ mode, project = ".", vault }: Options): Promise<Report> {
  const { verdict, data } = await clearGate({ cwd: resolve(project), mode, vault: vault && resolve(vault) });
  return { verdict, data, text: renderClear(verdict, paintFor(process.stdout)) };
}
