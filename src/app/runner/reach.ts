// Gathers from this machine what a run is to reach, for the pure policy.
import { statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join, relative, resolve } from "node:path";
import { type AgentNeeds, needsOf } from "../../agents/needs.ts";
import type { AgentSettings } from "../../config/roles.ts";
import { problem } from "../../core/problem.ts";
import { type Browsers, browsersOf } from "../../sandbox/browsers.ts";
import { liesIn, type Policy, type Purpose, policyOf } from "../../sandbox/policy.ts";
import { isInstalled, pathsNamedIn, programsAt, programsOn, withoutOutputs } from "../../sandbox/programs.ts";
import { CACHES, cacheVariables, registryFilesOf, toolchainsOf } from "../../sandbox/user-files.ts";
import { pathsIn, type Variables, variablesFor } from "../../sandbox/variables.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { disk, diskAsItIsNow } from "../../system/file-view.ts";
import { packagePath } from "../../system/package.ts";
import { realPath } from "../../system/real-path.ts";
import { confines, type Sandbox, type SandboxOwner } from "./sandbox.ts";

/** Where commands run, one after another. */
export interface Workplace {
  readonly path: string;
  /** A folder outside `path` that is removed with it. The commands' home folder is made there. */
  readonly scratch: string;
  /** What the work there stands on, such as the objects that its repository borrows. */
  readonly read?: readonly string[];
  readonly write?: readonly string[];
  readonly isReadOnly?: boolean;
}

export interface Task {
  readonly purpose: Purpose;
  /** As the owner wrote it. The files that it names can be read. */
  readonly command: readonly string[];
  readonly agent?: AgentSettings;
  readonly variables?: Variables;
}

export interface Reach {
  readonly home: string;
  readonly variables: Variables;
  readonly withheld: readonly string[];
  readonly needs: AgentNeeds | undefined;
  /** Undefined when our sandbox is not on. */
  readonly policy: Policy | undefined;
}

// People's files, and where programs keep their sockets.
const HIDDEN = "/home /root /Users /mnt /media /srv /data /var/www /tmp /var/tmp /run /var/run".split(" ");
const FOLDER_VARIABLES = [
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "XDG_STATE_HOME",
  "XDG_CACHE_HOME",
  "XDG_RUNTIME_DIR",
  "GNUPGHOME",
];
const SOCKET_VARIABLES = ["SSH_AUTH_SOCK", "DOCKER_HOST", "CONTAINER_HOST", "DBUS_SESSION_BUS_ADDRESS"];
// They are often links into /run.
const SYSTEM_FILES = ["/etc/resolv.conf", "/etc/hosts", "/etc/localtime"];

export const cachesOf = ({ caches }: Sandbox, purpose: Purpose): string =>
  join(caches, purpose === "agent" ? "agents" : "checks");
export const homeOf = ({ scratch }: Workplace): string => join(scratch, "home");

export function sealedOf({ folders, signingKey }: SandboxOwner): string[] {
  return [folders.config, folders.state, ...(signingKey ? [signingKey] : [])].map((path) => realPath(path));
}

export function reachOf(sandbox: Sandbox, workplace: Workplace, task: Task): Reach {
  const own = ownerEnvironment();
  const view = diskAsItIsNow();
  const home = realPath(homedir());
  const { purpose, agent } = task;
  const needs = agent && needsOf(agent, home, own, view);
  const passed = [...sandbox.settings.passEnv, ...(agent?.passEnv ?? [])];
  const isPassed = (name: string) => passed.includes(name) || needs?.variables.test(name) === true;
  const isConfined = confines(sandbox);
  const given = variablesFor(own, { purpose, isPassed, isConfined });
  const variables: Record<string, string> = {
    // In a home that is always new, npm would ask the registry for its own latest release at every start.
    ...(isConfined && { ...cacheVariables(home), npm_config_update_notifier: "false" }),
    ...given,
    ...(isConfined && { HOME: home }),
    ...task.variables,
  };
  variables.PATH = searchPath(variables.PATH ?? "", sandbox.root, workplace.path, purpose);
  const withheld = Object.keys(own).filter(
    (name) => !(name in variables) && !/^(_|PWD|OLDPWD|SHLVL)$/.test(name),
  );
  if (!isConfined) return { home, variables, withheld, needs, policy: undefined };

  const { sandbox: settings, wrap } = sandbox.settings;
  const isUsersWork = (path: string) =>
    liesIn(sandbox.root, realPath(path)) && !isInstalled(realPath(path), view);
  const tools = [
    ...toolchainsOf(home, own, view),
    ...pathsIn(given),
    ...programsOn(variables.PATH.split(delimiter), view),
  ];
  const named = pathsNamedIn([...wrap, ...task.command].map(withoutOutputs), home, view).filter((path) =>
    mayBeNamed(path, sandbox),
  );
  const granted = grantsOf(sandbox);
  const browsers = browsersOf(home, own, process.platform, view);
  const policy = policyOf(
    {
      hidden: [...HIDDEN, ...hiddenByVariables(own), sandbox.root, ...sandbox.hidden],
      sealed: sealedOf(sandbox),
      replaced: replacedFolders(sandbox, workplace, { home, needs, purpose, browsers }),
      lent: browsers.lent,
      furnished: [
        ...registryFilesOf(home, own).map(({ to }) => to),
        ...(needs?.folders ?? []).map(({ path }) => path),
      ].map((path) => asSeenIn(home, path)),
      read: [
        ...[...SYSTEM_FILES, ...named, ...ownInstallation()],
        ...[...tools, ...programsAt([process.execPath, ...ownInstallation(), ...named], view)].filter(
          (path) => !isUsersWork(path),
        ),
        ...(needs ? settingsToRead(needs) : []),
      ],
      granted: { read: granted.read, write: [...granted.write, ...(needs?.signIns ?? [])] },
      own: {
        read: [...(workplace.read ?? []), workplace.path],
        write: workplace.isReadOnly ? [] : [workplace.path, ...(workplace.write ?? [])],
      },
      network: purpose !== "check" || (settings !== false && settings.network),
    },
    view,
  );
  // The user's own temporary folder is hidden, and may be nowhere to be seen.
  return { home, variables: { ...variables, TMPDIR: "/tmp" }, withheld, needs, policy };
}

/** The user's home may itself be reached through a link. */
export const asSeenIn = (home: string, path: string): string =>
  liesIn(homedir(), path) ? home + path.slice(homedir().length) : path;

/**
 * npx and direnv put folders of the checkout on PATH, and what is there may be uncommitted. The work tree's take their
 * place. A virtual environment stays, and so do the packages for an agent, whose own CLI may be among them.
 */
function searchPath(path: string, root: string, tree: string, purpose: Purpose): string {
  return path
    .split(delimiter)
    .flatMap((folder) => {
      if (!liesIn(root, folder) || liesIn(packagePath("assets"), folder)) return folder;
      const isKept = isInstalled(folder, disk) && (purpose === "agent" || !folder.includes("/node_modules/"));
      return isKept ? folder : tree + folder.slice(root.length);
    })
    .join(delimiter);
}

/** Naming does not show a folder that holds the checkout, and does not open a socket. */
function mayBeNamed(path: string, { root }: Sandbox): boolean {
  const real = realPath(path);
  const holdsCheckout = liesIn(real, root);
  return (
    disk.entry(real) !== undefined && !holdsCheckout && !liesIn("/run", real) && !statSync(real).isSocket()
  );
}

function hiddenByVariables(own: Variables): string[] {
  const sockets = SOCKET_VARIABLES.flatMap(
    (name) => /^(?:unix:\/\/|unix:path=)?(\/[^,;]+)/.exec(own[name] ?? "")?.[1] ?? [],
  );
  return [tmpdir(), ...sockets, ...FOLDER_VARIABLES.flatMap((name) => own[name] ?? [])].filter((path) =>
    path.startsWith("/"),
  );
}

function replacedFolders(
  sandbox: Sandbox,
  workplace: Workplace,
  {
    home,
    needs,
    purpose,
    browsers,
  }: Pick<Reach, "home" | "needs"> & Pick<Task, "purpose"> & { browsers: Browsers },
): Map<string, string> {
  const { XDG_CONFIG_HOME } = process.env;
  // Within the home folder, the run's own is in the way already.
  const elsewhere = [
    ...(XDG_CONFIG_HOME ? [XDG_CONFIG_HOME] : []),
    ...(needs?.folders ?? []).map(({ path }) => path),
  ]
    .filter((path) => !liesIn(home, path) && !liesIn(homedir(), path))
    .map((path) => realPath(path));
  // Runs share their caches. As a mount of its own, the folder cannot be swapped for a link while another run starts.
  const caches = [...CACHES, ...(browsers.lent.size > 0 ? [relative(home, browsers.folder)] : [])];
  return new Map([
    [home, homeOf(workplace)],
    ...caches.map((name) => [join(home, name), join(cachesOf(sandbox, purpose), name)] as const),
    ...elsewhere.map(
      (path) => [path, join(workplace.scratch, "elsewhere", encodeURIComponent(path))] as const,
    ),
  ]);
}

/** The hook and the relay run beside an agent, and a simulated flow calls `routelock`. */
function ownInstallation(): string[] {
  return ["dist", "assets", "package.json", "node_modules"].map((name) => packagePath(name));
}

function settingsToRead({ folders, read }: AgentNeeds): string[] {
  const subfoldersOf = (path: string) =>
    [...disk.list(path)].flatMap(([name, is]) => (is === "file" || name.startsWith(".") ? [] : name));
  return [
    ...read,
    ...folders.flatMap(({ path, subfolders }) =>
      (subfolders.includes("*") ? subfoldersOf(path) : subfolders).map((name) => join(path, name)),
    ),
  ];
}

/** Throws a Problem for a path that would give away what the sandbox is there to keep. */
export function grantsOf(owner: SandboxOwner): { read: string[]; write: string[] } {
  const { sandbox } = owner.settings;
  function pathsOf(key: "read" | "write"): string[] {
    return (sandbox === false ? [] : sandbox[key]).flatMap((written) => {
      const [, name] = /^\$\{?(\w+)/.exec(written) ?? [];
      const start = name ? process.env[name] : homedir();
      if (!start) return [];
      const path = resolve(
        owner.root,
        written.replace(/^(~(?=\/|$)|\$\{?\w+\}?)/, () => start),
      );
      const real = realPath(path);
      const isWhole = [homedir(), owner.root, "/"].some((whole) => realPath(whole) === real);
      if (!isWhole && !sealedOf(owner).some((folder) => liesIn(folder, real))) return path;
      const what = isWhole ? "all of your home folder, checkout or disk" : "Routelock's key or store";
      throw problem(
        "config",
        `pipeline.sandbox.${key} names ${written}, and no run may see ${what}.`,
        "Name only the files or folders that a run needs.",
      );
    });
  }
  return { read: pathsOf("read"), write: pathsOf("write") };
}
