import { join } from "node:path";

/** Routelock's per-user folders: `config` holds the default key, `state` the stores, clones and the guard's log. */
export interface UserFolders {
  readonly config: string;
  readonly state: string;
}

// Not imported, because loading the module would cost every call of the hook.
export const homeFolder = (): string => process.env.HOME ?? process.getBuiltinModule("node:os").homedir();

export function userFolders({ XDG_CONFIG_HOME, XDG_STATE_HOME } = process.env): UserFolders {
  return {
    config: join(XDG_CONFIG_HOME || join(homeFolder(), ".config"), "routelock"),
    state: join(XDG_STATE_HOME || join(homeFolder(), ".local/state"), "routelock"),
  };
}
