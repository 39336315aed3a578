import { fork } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { launch } from "../../src/system/launcher.ts";
import { packagePath } from "../../src/system/package.ts";
import { until } from "../support/cli.ts";

const ballast = Buffer.alloc(150 * 2 ** 20, 1);
const options = { env: { PATH: process.env.PATH }, detached: true };
const shell = (line, more = {}) => launch(["sh", "-c", line], { ...options, ...more });
const starter = async () => Number((await shell("echo $PPID")).stdout);
const launcher = () => until(() => starter().then((pid) => pid !== process.pid && pid));

test("a large process starts its tools from a small one, which passes on all that goes in and comes out", async () => {
  await launcher();
  const stdin = "é\0\n".repeat(ballast.length / 1024);
  const [copied, failed] = await Promise.all([
    shell("cat", { stdin }),
    shell("printf '\\377'; echo \"$WORD\" >&2; exit 3", { env: { ...options.env, WORD: "it's" } }),
  ]);
  expect(copied.stdout.toString()).toBe(stdin);
  expect(failed).toEqual({ code: 3, stdout: Buffer.of(255), stderr: "it's" });
});

test("a tool that is not installed is named", async () => {
  await launcher();
  await expect(launch(["no-such-tool"], options)).rejects.toThrow(/Cannot start no-such-tool/);
});

test("the launcher outlasts a request to stop; if it is killed, its tool has no answer and later ones still run", async () => {
  const pid = await launcher();
  process.kill(pid, "SIGTERM");
  expect(await starter()).toBe(pid);

  await expect(shell(`kill -KILL ${pid}`)).rejects.toThrow(/was killed/);
  expect(await starter()).toBe(process.pid);
});

test("the launcher ends once its parent has gone", async () => {
  const own = fork(packagePath("dist", "launcher.js"), { execArgv: [], serialization: "advanced" });
  await once(own, "message");
  own.disconnect();
  expect(await once(own, "exit")).toEqual([0, null]);
});
