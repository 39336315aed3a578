// The repository behind the fake in github.ts: a real bare one, served by `git http-backend`.
// Git is started as Routelock starts it, since a fork of a test's large process would cost more than git does.
import { git as gitIn } from "../../src/system/git.ts";
import { launch } from "../../src/system/launcher.ts";
import { git, newFolder, write } from "./repository.ts";

const UPDATE_HOOK = `#!/bin/sh
case "$1" in
  refs/pull/*) echo "deny updating a hidden ref" >&2; exit 1;;
  "$PROTECTED_REF") echo "error: GH006: Protected branch update failed for $1." >&2; exit 1;;
  refs/heads/routelock/*) [ -z "$ITEMS_RULED" ] || { echo "error: GH013: Repository rule violations found for $1." >&2; exit 1; };;
esac
if [ -n "$LACKS_WORKFLOW" ]; then
  file=$(git log --format= --name-only "$3" --not --branches -- .github/workflows | head -n 1)
  [ -z "$file" ] || { echo "refusing to allow a Personal Access Token to create or update workflow \\\`$file\\\` without \\\`workflow\\\` scope" >&2; exit 1; }
fi
`;

/** `afterPush` is awaited before the push is answered. */
export function gitRoutes(github, afterPush) {
  const folder = newFolder("github");
  git(folder, "init", "--bare", "--template=");
  write(folder, { "hooks/update": UPDATE_HOOK });
  for (const setting of ["receive.autoGC=false", "core.fsync=none", "uploadpack.allowAnySHA1InWant=true"])
    git(folder, "config", ...setting.split("="));

  Object.assign(github, {
    gitFolder: folder,
    /** With that user's token in it, for a person's own git. */
    gitUrl: (login = "owner") =>
      github.link(".git").replace("//", `//${login}:${github.users[login].token}@`),
    git: async (...args) => (await gitIn(folder, ["--git-dir=.", ...args])).trim(),
  });

  github.site.all("/owner/app.git/*", async (c) => {
    const [scheme, credentials = ""] = c.req.header("authorization")?.split(" ") ?? [];
    const token = scheme === "Basic" && Buffer.from(credentials, "base64").toString().split(":")[1];
    const user = Object.values(github.users).find((each) => each.token === token);
    if (!user)
      return c.text("Invalid username or token.", 401, { "www-authenticate": 'Basic realm="GitHub"' });
    if (!github.may(user, "read")) return c.text("Repository not found.", 404);
    const isPush = c.req.url.endsWith("git-receive-pack");
    if (isPush && !github.may(user, "write")) return c.text("Write access to repository not granted.", 403);

    const answer = await backend(c.req, {
      PATH_TRANSLATED: folder + c.req.path.slice("/owner/app.git".length),
      REMOTE_USER: user.login,
      ...rulesFor(github, user),
    });
    if (isPush && c.req.method === "POST") await afterPush(user);
    return answer;
  });
}

/** What the update hook is to refuse. */
function rulesFor(github, user) {
  const isGuarded = github.protection && !github.may(user, "admin");
  return {
    LACKS_WORKFLOW: user.scopes?.includes("workflow") === false ? "yes" : "",
    ITEMS_RULED: isGuarded && github.protection.onItems.includes("creation") ? "yes" : "",
    PROTECTED_REF: isGuarded ? `refs/heads/${github.repository.default_branch}` : "",
  };
}

const httpBackend = async (env, stdin = "") => (await launch(["git", "http-backend"], { env, stdin })).stdout;

let greeting = null;

/** In protocol 2 a fetch begins with git's abilities, which are the same every time. */
function greet(env) {
  greeting ??= httpBackend(env);
  return greeting;
}

async function backend(request, settings) {
  const body = Buffer.from(await request.arrayBuffer());
  const env = {
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: request.header("git-protocol") ?? "",
    HTTP_CONTENT_ENCODING: request.header("content-encoding") ?? "",
    REQUEST_METHOD: request.method,
    QUERY_STRING: new URL(request.url).search.slice(1),
    CONTENT_TYPE: request.header("content-type") ?? "",
    ...settings,
  };
  const isGreeting = env.QUERY_STRING === "service=git-upload-pack" && env.GIT_PROTOCOL === "version=2";
  const output = await (isGreeting ? greet(env) : httpBackend(env, body));
  const end = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, end).toString().split("\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
  return new Response(output.subarray(end + 4), { status: Number.parseInt(Status, 10), headers });
}
