// The real npm, against a registry of the test's own.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { ROOT } from "./support/manual.ts";

async function check(advised) {
  const advisory = {
    id: 1,
    title: "It leaks",
    severity: "high",
    vulnerable_versions: "*",
    url: "https://example.test/1",
  };
  const registry = createServer((request, response) => {
    const answers = advised && request.url.endsWith("/advisories/bulk");
    response.writeHead(answers ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(answers ? { [advised]: [advisory] } : {}));
  }).listen(0, "127.0.0.1");
  await once(registry, "listening");
  const env = { ...process.env, npm_config_registry: `http://127.0.0.1:${registry.address().port}` };
  return new Promise((resolve) =>
    execFile(process.execPath, ["scripts/advisories.mjs"], { cwd: ROOT, env }, (error, out) =>
      registry.close(() => resolve([error?.code ?? 0, out])),
    ),
  );
}

test.each([
  ["for a bundled package fails CI", "commander", 1, /^commander: It leaks/],
  ["for a tool that users do not get passes", "publint", 0, /users get: 0\./],
  ["that the registry does not give is said to be unchecked", undefined, 0, /NOT checked/],
])("an advisory %s", async (_, advised, exit, says) => {
  expect(await check(advised)).toEqual([exit, expect.stringMatching(says)]);
});
