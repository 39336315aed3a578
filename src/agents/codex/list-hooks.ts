import * as z from "zod";
import { fieldsOf, jsonIn, jsonLine } from "../../core/json.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { manifest } from "../../system/package.ts";
import { supervise } from "../../system/process.ts";

const ASKING_MS = 20_000;

const hook = z.object({
  key: z.string(),
  eventName: z.string(),
  command: z.string().nullish(),
  enabled: z.boolean(),
  currentHash: z.string(),
  trustStatus: z.string(),
});
const answer = z.object({
  data: z.tuple([z.object({ hooks: z.array(hook), warnings: z.array(z.string()) })]),
});

export type ListedHook = z.output<typeof hook>;

export interface Listing {
  readonly hooks: readonly ListedHook[];
  readonly warnings: readonly string[];
  readonly distrustsProject: boolean;
}

/** Undefined when Codex gives no usable answer. */
export async function listHooks(root: string, env = ownerEnvironment()): Promise<Listing | undefined> {
  const requests = [
    {
      id: "hello",
      method: "initialize",
      params: { clientInfo: { name: "routelock", version: manifest().version } },
    },
    { method: "initialized" },
    { id: "hooks", method: "hooks/list", params: { cwds: [root] } },
  ];
  const answered = new AbortController();
  const deadline = setTimeout(() => answered.abort(), ASKING_MS);
  let distrustsProject = false;
  let listing: Listing | undefined;
  await supervise(["codex", "app-server"], {
    cwd: root,
    env,
    signal: answered.signal,
    // The server exits when its input closes, so that stays open until it has answered.
    onStart: (stdin) => stdin.write(requests.map(jsonLine).join("")),
    onLine(line, stream) {
      const { id, result, params } = fieldsOf(stream === "stdout" && jsonIn(line));
      distrustsProject ||= /until the project is trusted/.test(String(fieldsOf(params).summary));
      if (id !== "hooks") return;
      const listed = answer.safeParse(result).data?.data[0];
      listing = listed && { ...listed, distrustsProject };
      answered.abort();
    },
  }).finally(() => clearTimeout(deadline));
  return listing;
}
