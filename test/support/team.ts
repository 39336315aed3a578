// A team at work: the built `serve` and `worker`, a scripted agent, and people who use the forge.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { start, until } from "./cli.ts";
import { fakeGithub } from "./github.ts";
import { pullRoutes } from "./github-pulls.ts";
import { scriptedProject } from "./project.ts";
import { newFolder, write } from "./repository.ts";

// Not the synchronous one: a fake forge in this process has to answer it.
export const gitAsync = async (cwd, ...args) =>
  (await promisify(execFile)("git", args, { cwd })).stdout.trim();

/** Starts `routelock serve` or `routelock worker`, and waits until it is up. `log()` gives its JSON lines so far. */
export async function launch(root, args, env) {
  const process = start(root, args, env);
  const log = () =>
    process
      .progress()
      .split("\n")
      .slice(0, -1)
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line));
  const up = await until(() => {
    if (process.child.exitCode !== null) throw new Error(`${args[0]} exited:\n${process.progress()}`);
    return log().find(({ msg }) => msg === "listening" || msg === "working");
  });
  const end = (signal) => {
    process.child.kill(signal);
    return process.ended;
  };
  return {
    ...process,
    log,
    url: `http://127.0.0.1:${up.port}`,
    kill: () => end("SIGKILL"),
    stop: () => end("SIGTERM"),
  };
}

/** The commits whose checks Routelock has asked the fake GitHub for, in that order. */
export const commitsPolled = ({ requests }) =>
  requests.flatMap(({ path }) => /commits\/([0-9a-f]{40})\/check-runs/.exec(path)?.[1] ?? []);

/** A place for a team's repository, on the fake GitHub. */
export async function githubSite({ onTestFinished }) {
  const github = await fakeGithub(pullRoutes);
  onTestFinished(() => void github.stop());
  return {
    github,
    forge: { kind: "github", url: github.url, repo: "owner/app" },
    tokens: { bot: github.users["claude-bot"].token, reviewer: github.users.reviewer.token },
    gitUrl: github.gitUrl(),
    api: (method, below, body, as = "owner") => github.as(as, method, below, body),
    label: async (name) => name,
  };
}

/** The same, on a real Gitea. */
export async function giteaSite(gitea) {
  const { hosted, gitUrl, api } = await gitea.newRepository({ isPrivate: true });
  return {
    forge: { kind: "gitea", url: hosted.url, repo: `owner/${hosted.repo}` },
    tokens: gitea.tokens,
    gitUrl: gitUrl(),
    api,
    label: async (name) =>
      (
        (await api("GET", "/labels")).find((label) => label.name === name) ??
        (await api("POST", "/labels", { name, color: "#336699" }))
      ).id,
  };
}

/** `setUp` is that of `scriptedProject`, with `env` for every process. A test that fails prints their logs. */
export async function team({ onTestFinished, onTestFailed }, site, { env: more, pipeline, ...setUp } = {}) {
  const { forge, api } = site;
  const settings = { owners: ["owner"], forge, tracker: { kind: forge.kind }, pollSeconds: 1, ...pipeline };
  const project = await scriptedProject({ ...setUp, pipeline: settings });
  await gitAsync(project.root, "push", "--force", site.gitUrl, "main");
  const env = {
    ROUTELOCK_FORGE_TOKEN: site.tokens.bot,
    ROUTELOCK_REVIEWER_TOKEN: site.tokens.reviewer,
    ROUTELOCK_WEBHOOK_SECRET: site.github?.secret ?? "made-up-webhook-secret",
    ...more,
  };

  const launched = [];
  onTestFinished(() => Promise.all(launched.map(({ kill }) => kill())));
  onTestFailed(() => process.stderr.write(launched.map(({ progress }) => progress()).join("\n")));
  async function run(args, own) {
    launched.push(await launch(project.root, args, { ...env, ...own }));
    return launched.at(-1);
  }

  return {
    ...project,
    ...site,
    env,
    serve: (...args) => run(["serve", "--port", "0", ...args]),
    /** As on another machine: with a clone of its own, and no signing key. */
    worker: (own = {}, ...args) =>
      run(["worker", ...args], {
        XDG_STATE_HOME: newFolder("state"),
        XDG_CONFIG_HOME: newFolder("config"),
        ...own,
      }),

    async file(title = "Add double(n)", labels = []) {
      const issue = {
        title,
        body: "Callers need it.",
        labels: await Promise.all(["routelock", ...labels].map(site.label)),
      };
      return issueAt(api, (await api("POST", "/issues", issue)).number);
    },

    /** A person's commit on a branch of the forge. */
    async push(branch, files) {
      const folder = join(newFolder("person"), "app");
      await gitAsync(project.root, "clone", "--quiet", "--branch", branch, site.gitUrl, folder);
      write(folder, files);
      await gitAsync(folder, "add", "--all");
      await gitAsync(folder, "commit", "--message", "By hand");
      await gitAsync(folder, "push");
    },

    /** A fresh checkout of what has landed. */
    async landed() {
      const folder = newFolder("landed");
      await gitAsync(folder, "clone", "--quiet", "--branch", "main", site.gitUrl, ".");
      return folder;
    },
  };
}

/** `awaiting:owner` alone may be left from the question before. */
function labelsWith(question) {
  if (question.includes(":retry:")) return ["escalation:human-needed"];
  if (question.includes("The analysis is ready")) return ["stage:analysis", "awaiting:owner"];
  return [!question.includes("sensitive paths") ? "stage:release" : "stage:testing", "awaiting:owner"];
}

function issueAt(api, number) {
  const [route, id] = [`/issues/${number}`, `issue-${number}`];
  const labels = async () => (await api("GET", route)).labels.map(({ name }) => name).sort();
  const comments = () => api("GET", `${route}/comments`);
  const say = (body, as) => api("POST", `${route}/comments`, { body }, as);
  const questions = async () =>
    (await comments()).filter(({ body }) => /^Comment `:\w+:` on a line of its own/m.test(body));
  const labelled = (...names) =>
    until(async () => (await labels()).filter((name) => names.includes(name)).length === names.length);
  let answered = 0;

  /** Waits for a question that has not been answered yet, and gives its text. */
  async function asked() {
    const { body } = await until(async () => (await questions())[answered]);
    await labelled(...labelsWith(body));
    return body;
  }
  return {
    id,
    route,
    labels,
    comments,
    questions,
    labelled,
    say,
    asked,
    async answer(text) {
      const question = await asked();
      answered += 1;
      await say(text);
      return question;
    },
    pull: () =>
      until(async () =>
        (await api("GET", "/pulls?state=all")).find(({ title }) => title.startsWith(`${id}:`)),
      ),
    /** Waits until the item is merged and deployed, and asks for its delivery. */
    merged: () => labelled("stage:release", "awaiting:owner"),
    closed: () => until(async () => (await api("GET", route)).state === "closed"),
  };
}
