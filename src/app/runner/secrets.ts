import { homedir } from "node:os";
import { needsOf } from "../../agents/needs.ts";
import type { AgentSettings } from "../../config/roles.ts";
import { credentialsIn, registryFilesOf } from "../../sandbox/user-files.ts";
import { looksRandom, secretsIn } from "../../secrets/values.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { disk } from "../../system/file-view.ts";
import { keepSecret } from "../../system/masking.ts";

/** Has all that runs may be given masked from now on. It is read anew each time, since a sign-in is renewed. */
export function noteSecrets(passEnv: readonly string[], agents: readonly AgentSettings[]): void {
  const own = ownerEnvironment();
  const inFiles = (paths: readonly string[]) => paths.flatMap((path) => credentialsIn(disk.read(path) ?? ""));
  for (const [value, name] of secretsIn(own)) keepSecret(name, [value]);
  for (const name of [...passEnv, ...agents.flatMap((agent) => agent.passEnv ?? [])])
    keepSecret(name, [own[name] ?? ""].filter(looksRandom));
  keepSecret("credential", inFiles(registryFilesOf(homedir(), own).map(({ from }) => from)));
  keepSecret("sign-in", inFiles(agents.flatMap((agent) => needsOf(agent, homedir(), own, disk).signIns)));
}
