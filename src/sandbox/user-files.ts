// What a run gets of the user's home folder. Each path is below that folder, unless a variable moves it.
import type { FileView } from "../core/file-view.ts";
import { passwordsIn, withoutUserInfo } from "../secrets/values.ts";
import type { Variables } from "./variables.ts";

/** Version managers, whose shims on PATH lead here. A run may read them. */
const TOOLCHAINS =
  ".nvm .fnm .volta .nodenv .pyenv .rbenv .rvm .rustup .goenv .gvm .asdf .tool-versions .sdkman .ghcup .opam .nix-profile";
const TOOLCHAINS_IN_DATA = "fnm mise uv/python uv/tools pnpm/global pnpm/nodejs";

/** A run has these of its own, and they last from one run to the next. */
export const CACHES = `
  .cache .npm .yarn/berry .bun/install/cache .cargo/registry .cargo/git go/pkg
  .m2/repository .gradle/caches .gradle/wrapper .nuget/packages Library/Caches`
  .trim()
  .split(/\s+/);

export function toolchainsOf(
  home: string,
  { XDG_DATA_HOME: data = `${home}/.local/share` }: Variables,
  view: FileView,
): string[] {
  const within = (folder: string, names: string) => names.split(" ").map((name) => `${folder}/${name}`);
  // One by one, so that pnpm can put beside them the version that a project names.
  const below = (folder: string) => [...view.list(folder).keys()].map((name) => `${folder}/${name}`);
  const pnpms = below(`${data}/pnpm/.tools`).flatMap(below);
  return [...within(home, TOOLCHAINS), ...within(data, TOOLCHAINS_IN_DATA), ...pnpms, "/home/linuxbrew"];
}

/** For tools whose cache may be set elsewhere in a settings file, or would else land in the work tree. */
export function cacheVariables(home: string): Variables {
  return {
    npm_config_cache: `${home}/.npm`,
    pnpm_config_store_dir: pnpmStore(home),
    GOPATH: `${home}/go`,
    GOMODCACHE: `${home}/go/pkg/mod`,
    GOCACHE: `${home}/.cache/go-build`,
    // A cache is another file system, to which no hard link reaches.
    UV_LINK_MODE: "copy",
  };
}

export const pnpmStore = (home: string): string => `${home}/.cache/pnpm-store`;

export interface RegistryFile {
  readonly from: string;
  readonly to: string;
  /** Whether it also has settings that every run needs, such as a mirror's address. */
  readonly hasSettings: boolean;
}

export function registryFilesOf(home: string, variables: Variables): RegistryFile[] {
  const { XDG_CONFIG_HOME: config = `${home}/.config`, CARGO_HOME: cargo = `${home}/.cargo` } = variables;
  const { NPM_CONFIG_USERCONFIG, npm_config_userconfig: npmrc = NPM_CONFIG_USERCONFIG ?? `${home}/.npmrc` } =
    variables;
  const { PIP_CONFIG_FILE } = variables;
  const inPlace = (hasSettings: boolean, folder: string, names: string) =>
    names.split(" ").map((name) => ({ from: `${folder}/${name}`, to: `${folder}/${name}`, hasSettings }));
  return [
    { from: npmrc, to: `${home}/.npmrc`, hasSettings: true },
    { from: `${cargo}/config.toml`, to: `${home}/.cargo/config.toml`, hasSettings: true },
    { from: `${cargo}/credentials.toml`, to: `${home}/.cargo/credentials.toml`, hasSettings: false },
    ...(PIP_CONFIG_FILE ? [{ from: PIP_CONFIG_FILE, to: `${home}/.pip/pip.conf`, hasSettings: true }] : []),
    ...inPlace(true, home, ".yarnrc .yarnrc.yml .bunfig.toml .pip/pip.conf .condarc .gemrc"),
    ...inPlace(true, config, "pip/pip.conf uv/uv.toml go/env"),
    ...inPlace(
      false,
      home,
      ".netrc .m2/settings.xml .gradle/gradle.properties .bundle/config .nuget/NuGet/NuGet.Config",
    ),
    ...inPlace(false, config, "pypoetry/auth.toml"),
  ];
}

// A line that is commented out often holds last month's token.
const CREDENTIAL_LINE = /^\s*[#;].*$|^.*(auth(?!or)|token|password|secret)\w*"?\s*[=: ].*$/gim;
const CONDA_TOKEN = /(?<=:\/\/[^/\s]+)\/t\/([^/\s]+)/g;

export function withoutCredentials(settings: string): string {
  return withoutUserInfo(settings.replace(CREDENTIAL_LINE, "").replace(CONDA_TOKEN, ""));
}

/** Of mise's settings, the versions of tools. The rest may set variables, secrets among them. */
export const miseTools = (settings: string): string =>
  /^\[tools\].*?(?=^\[(?!tools)|$(?!.))/ms.exec(settings)?.[0] ?? "";

/** The words of a settings or sign-in file that must not be shown. */
export function credentialsIn(text: string): string[] {
  const values = text.matchAll(
    /(?:auth|token|password|secret|key|access|refresh)\w*["'>]?\s*[=: >]\s*["']?([^\s"'<,]{8,})/gi,
  );
  return [
    ...Array.from(values, ([, value = ""]) => value).filter((value) => /\d/.test(value)),
    ...Array.from(text.matchAll(CONDA_TOKEN), ([, token = ""]) => token),
    ...passwordsIn(text),
  ];
}
