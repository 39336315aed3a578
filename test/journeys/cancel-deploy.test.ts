import { describe, expect, test } from "vitest";
import { approve, json, start, until } from "../support/cli.ts";
import { scriptedProject, waitFor } from "../support/project.ts";
import { read, write } from "../support/repository.ts";

async function duringADeploy({ onTestFinished }) {
  const deploy = `echo began >> "$CONTROL/deploys"; ${waitFor("go")}; echo ended >> "$CONTROL/deploys"`;
  const { root, control } = await scriptedProject({ pipeline: { route: "quick", deploy } });
  await json(root, ["run", "Ship"]);
  await approve(root, "RL-1", "delivery");
  const running = start(root, ["run", "--item", "RL-1"]);
  onTestFinished(() => void running.child.kill("SIGKILL"));
  await until(() => read(control, "deploys"));
  const timeline = async () =>
    (await json(root, ["item", "show", "RL-1"])).data.timeline.map(({ says }) => says);
  return { root, control, running, timeline };
}

describe.concurrent("item cancel", () => {
  test("warns of a running deploy, which goes on to its end", async (context) => {
    const { root, control, running, timeline } = await duringADeploy(context);
    const { exit, findings } = await json(root, ["item", "cancel", "RL-1"]);
    expect([exit, findings.at(-1)]).toMatchObject([
      0,
      { status: "warn", says: expect.stringContaining("not stopped half way") },
    ]);

    write(control, { go: "" });
    await running.ended;
    expect(read(control, "deploys")).toBe("began\nended\n");
    expect((await timeline()).slice(-3)).toEqual(["The owner cancelled it", "Deployed", "Cleaned up"]);
  });

  test("calls off a deploy that is not running, and one that was interrupted is on record", async (context) => {
    const { root, control, running, timeline } = await duringADeploy(context);
    running.child.kill("SIGINT");
    await running.ended;

    expect((await json(root, ["item", "cancel", "RL-1"])).data.item.status).toBe("cancelled");
    expect(read(control, "deploys")).toBe("began\n");
    expect((await timeline()).slice(-4)).toEqual([
      expect.stringMatching(/^The deploy was cut short after .*, and may be half done$/),
      "The owner cancelled it",
      "The deploy was called off",
      "Cleaned up",
    ]);
  });
});
