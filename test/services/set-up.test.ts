// The usual mistakes in setting a server up, on the fake GitHub.
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { CLI, json } from "../support/cli.ts";
import { read, write } from "../support/repository.ts";
import { githubSite, team } from "../support/team.ts";
import { terminal } from "../support/terminal.ts";

const setUp = async (context, settings) => team(context, await githubSite(context), settings);

function editCheckout(root, settings) {
  const { pipeline } = JSON.parse(read(root, "routelock.json"));
  write(root, { "routelock.json": JSON.stringify({ pipeline: { ...pipeline, ...settings } }) });
}

/** What `serve` says as it refuses to start. */
async function refusalOf(root, env, port = "0") {
  const { exit, findings } = await json(root, ["serve", "--port", port], env);
  expect(exit).toBe(2);
  return findings.map(({ says, fix }) => `${says} ${fix}`).join("\n");
}

test("a token that would fail halfway keeps the server from starting, and is named", async (context) => {
  const { root, env, github } = await setUp(context);
  for (const [tokens, words] of [
    [{ ROUTELOCK_FORGE_TOKEN: "" }, /ROUTELOCK_FORGE_TOKEN is not set.*\/settings\/tokens/],
    [{ ROUTELOCK_FORGE_TOKEN: "wrong" }, /401.*Set ROUTELOCK_FORGE_TOKEN/],
    [{ ROUTELOCK_FORGE_TOKEN: github.users.outsider.token }, /outsider may not write/],
    [{ ROUTELOCK_REVIEWER_TOKEN: "wrong" }, /401.*Set ROUTELOCK_REVIEWER_TOKEN/],
    [{ ROUTELOCK_TRACKER_TOKEN: "wrong" }, /401.*Set ROUTELOCK_TRACKER_TOKEN/],
  ])
    expect(await refusalOf(root, { ...env, ...tokens })).toMatch(words);

  github.fail(/^GET .*\/issues$/, { status: 403 });
  expect(await refusalOf(root, env)).toContain("Give ROUTELOCK_FORGE_TOKEN and its account");
});

test("a setting that is only in the checkout, and a url with the repository in it, are pointed out", async (context) => {
  const { root, env, forge } = await setUp(context, { pipeline: { owners: [] } });
  editCheckout(root, { owners: ["owner"] });
  expect(await refusalOf(root, env)).toMatch(
    /differs from this checkout in pipeline\.owners\.[\s\S]*owners is empty/,
  );

  editCheckout(root, { forge: { ...forge, url: `${forge.url}/owner/app` } });
  expect(await refusalOf(root, env)).toContain("leave owner/app out of url");
});

test("a tracker that never answers keeps the server neither from listening nor from stopping", async (context) => {
  const silent = createServer((socket) => socket.on("error", () => {}).resume())
    .listen(0, "127.0.0.1")
    .unref();
  await once(silent, "listening");
  const tracker = { kind: "github", url: `http://127.0.0.1:${silent.address().port}` };
  const env = { ROUTELOCK_TRACKER_TOKEN: "made-up" };
  const server = await (await setUp(context, { pipeline: { tracker }, env })).serve();

  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  const { exit, err } = await server.stop();
  expect([exit, err]).toEqual([0, expect.stringContaining("The tracker did not answer within")]);
});

test("a label that cannot be made is a warning, and the server starts", async (context) => {
  const { github, serve } = await setUp(context);
  github.fail(/^POST .*labels$/, { status: 403 });
  const server = await serve();

  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect((await server.stop()).err).toContain("The label that starts work could not be made");
});

test("a terminal is told in sentences what is missing and what happens, and a second server why it cannot start", async (context) => {
  const { root, env, file, github } = await setUp(context, { env: { ROUTELOCK_WEBHOOK_SECRET: "" } });
  const { shows, screen, press } = terminal(root, [process.execPath, CLI, "serve", "--port", "0"], env);
  await shows(/To start work, give an issue the label "routelock"/);
  expect(github.labels).toMatchObject([{ name: "routelock" }]);
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)/.exec(screen());
  await file();
  await shows(/issue-1 {2}An owner is asked: http\S+\/issues\/1/);

  expect((await github.deliver(`${url}/webhooks/github`, github.deliveries[0])).status).toBe(401);
  await shows(/takes no webhooks, since ROUTELOCK_WEBHOOK_SECRET is not set/);
  expect(await refusalOf(root, env, port)).toContain(`Port ${port} of 127.0.0.1 is in use`);
  expect(screen()).not.toContain('"level"');
  press("C-c");
  await shows(/\[exit 0\]/);
});
