// Which of the user's variables a run gets. It is an allow-list: a name that nobody thought of is withheld.
import { isSecretName, withoutUserInfo } from "../secrets/values.ts";
import type { Purpose } from "./policy.ts";

export type Variables = Readonly<Record<string, string>>;

const names = (...groups: string[]) => new RegExp(`^(${groups.join("|").replace(/\s+/g, "|")})$`, "i");

const BASICS = names(
  "PATH HOME USER LOGNAME SHELL TERM TMPDIR TZ LANG LANGUAGE LC_\\w+ LOCALE_ARCHIVE CI NO_COLOR",
  "XDG_(CONFIG|DATA|STATE)_HOME",
);
const PROXIES = names("(HTTPS?|FTP|ALL|NO)_PROXY NODE_USE_ENV_PROXY");
const CERTIFICATES = names("\\w*(SSL_CERT_(FILE|DIR)|CA_BUNDLE|CA_CERTS|CAINFO|SSL_ROOTS_FILE_PATH)");
const TOOLCHAINS = names(
  "NODE_(OPTIONS|PATH|ENV) (NVM|FNM|VOLTA|NODENV|COREPACK|YARN|BUN|DENO|PNPM|NPM_CONFIG)_.+ N_PREFIX",
  "PYTHON\\w* (PYENV|PIP|PIPENV|UV|POETRY|CONDA|MAMBA)_\\w+ VIRTUAL_ENV",
  "GO(ROOT|PATH|BIN|CACHE|MODCACHE|PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE|FLAGS|TOOLCHAIN|EXPERIMENT|OS|ARCH) CGO_\\w+",
  "(CARGO|RUSTUP|RUSTC|RUST)_\\w+ RUST(DOC)?FLAGS",
  "(JAVA|JDK|MAVEN|GRADLE|SDKMAN|ANDROID)_\\w+ DOTNET_\\w+ (GEM|BUNDLE|RBENV)_\\w+ RUBY(OPT|LIB)",
  "(ASDF|MISE|NIX)_\\w+ HOMEBREW_(PREFIX|CELLAR) PLAYWRIGHT_\\w+ CHROME_(BIN|PATH)",
  "CC CXX AR LD (C|CXX|CPP|LD|MAKE)FLAGS CPATH (LD_)?LIBRARY_PATH PKG_CONFIG_PATH CMAKE_PREFIX_PATH SDKROOT DEVELOPER_DIR",
);
// Where the user's own caches and registry settings are. A sandbox has its own.
const CACHE_PLACES = names(
  "XDG_CACHE_HOME PIP_CONFIG_FILE (NPM_CONFIG|YARN|PIP|UV|POETRY)_(CACHE|STORE)\\w* (PNPM|COREPACK|CARGO|GRADLE_USER)_HOME",
  "GO(PATH|BIN|CACHE|MODCACHE) CARGO_TARGET_DIR",
);
// What npm and its kind tell a script about the checkout that started us.
const OF_OUR_START = names(
  "NPM_CONFIG_(LOCAL_PREFIX|USER_AGENT|USERCONFIG) PNPM_(SCRIPT_SRC_DIR|PACKAGE_NAME) YARN_WRAP_OUTPUT",
);
const REGISTRY_TOKENS = names("NPM_TOKEN NPM_AUTH_TOKEN NODE_AUTH_TOKEN");
// They have the name of no secret, and hold one.
const REGISTRY_LOGINS = names("BUNDLE_\\w+__\\w+");

interface Rules {
  readonly purpose: Purpose;
  /** Those that the project lets through, and those that this agent needs. */
  readonly isPassed: (name: string) => boolean;
  readonly isConfined: boolean;
}

export function variablesFor(own: Variables, rules: Rules): Variables {
  return Object.fromEntries(
    Object.entries(own).flatMap(([name, value]) => {
      const given = passedValue(name, value, rules);
      return given === undefined ? [] : [[name, given]];
    }),
  );
}

function passedValue(
  name: string,
  value: string,
  { purpose, isPassed, isConfined }: Rules,
): string | undefined {
  if (isPassed(name) || [BASICS, PROXIES, CERTIFICATES].some((list) => list.test(name))) return value;
  if (CACHE_PLACES.test(name)) return isConfined ? undefined : value;
  if (OF_OUR_START.test(name) || !(TOOLCHAINS.test(name) || REGISTRY_TOKENS.test(name))) return undefined;
  if (purpose === "setup") return value;
  return isSecretName(name) || REGISTRY_LOGINS.test(name) ? undefined : withoutUserInfo(value);
}

/** The certificates and installations that variables point to. */
export function pathsIn(variables: Variables): string[] {
  const preloaded = variables.NODE_OPTIONS?.match(/(?<=[\s="])\/[^\s"]+/g) ?? [];
  return Object.entries(variables)
    .filter(([name]) => CERTIFICATES.test(name) || (TOOLCHAINS.test(name) && NAMES_A_TOOL.test(name)))
    .flatMap(([, value]) => value.split(":"))
    .filter((path) => path.startsWith("/"))
    .concat(preloaded);
}

const NAMES_A_TOOL = names("\\w+_(HOME|ROOT|DIR|PREFIX|PATH|BIN|CERT|CAFILE) GOROOT VIRTUAL_ENV CC CXX");
