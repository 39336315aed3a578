import type { Host } from "../core/host.ts";
import type { Confinement } from "../core/write-scope.ts";
import { packagePath } from "../system/package.ts";

/** The command that confines one of the host's calls to a role's scope. */
export function confiningHook(host: Host, confinement: Confinement): string[] {
  return [process.execPath, packagePath("dist/hook.cjs"), host, "--confine", JSON.stringify(confinement)];
}
