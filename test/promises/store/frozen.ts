// What every later release must do with the stores that freeze.mjs has kept, on either database. It uses the command
// line alone, so that nothing here needs to change when the code does.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { approve, json } from "../../support/cli.ts";
import { git, newFolder, read } from "../../support/repository.ts";

export const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

/** Of the six items. Those of 0.1.0 had none, and were given the one that keeps their order. */
export const routesIn = (frozen) =>
  JSON.parse(read(frozen, "shown.json")).map(({ item }) => item.route ?? "staged");

export const frozenFolder = (release, kind) => join(import.meta.dirname, release, kind);

export function checkOut(frozen) {
  const root = join(newFolder(), "app");
  git(frozen, "clone", "repository.bundle", root);
  return root;
}

/** A release may reword what it says of the past, but not lose or reorder it. */
function withoutWording({ item, timeline, logs }) {
  return {
    item: { ...item, escalation: item.escalation && { cause: item.escalation.cause } },
    timeline: timeline.map(({ at, type, findings }) => ({ at, type, findings })),
    logs,
  };
}

export const shownIn = (frozen) => JSON.parse(read(frozen, "shown.json")).map(withoutWording);

export async function expectWhole(root, frozen, env = {}) {
  const shown = shownIn(frozen);
  const { items } = (await json(root, ["item", "list"], env)).data;
  expect(items).toMatchObject(shown.map(({ item }) => item));
  expect(items.map(({ status, waitingFor }) => waitingFor ?? status)).toEqual([
    "delivered",
    "delivery",
    "escalated",
    "analysis",
    "working",
    "cancelled",
  ]);
  // At once, so that one command opens the store for the others.
  const today = await Promise.all(shown.map(({ item }) => json(root, ["item", "show", item.id], env)));
  expect(today.map(({ data }) => data)).toMatchObject(shown);
}

export async function expectItemsToGoOn(root, frozen, env = {}) {
  // The key of the frozen approvals is gone. This adds a new one beside its line in allowed_signers.
  await json(root, ["init", "--yes"], env);
  const { items } = (await json(root, ["item", "list"], env)).data;
  expect(items.map(({ route }) => route)).toEqual(routesIn(frozen));
  const goOn = async (id) => (await json(root, ["run", "--item", id], env)).data.item;
  // Their checks start no test runner, so what they changed is for the owner to accept on any route.
  async function expectToLand(id) {
    const { route, waitingFor } = await goOn(id);
    expect(waitingFor).toBe(route === "staged" ? "merge" : "delivery");
    await approve(root, id, waitingFor, env);
    expect(await goOn(id)).toMatchObject(
      route === "staged" ? { waitingFor: "delivery" } : { status: "delivered" },
    );
  }

  await approve(root, "RL-2", "delivery", env);
  expect((await goOn("RL-2")).status).toBe("delivered");

  // Its landing verifies the signature of an analysis approval from before the freeze.
  await json(root, ["item", "reject", "RL-3", "Delete the file red"], env);
  await expectToLand("RL-3");

  await approve(root, "RL-4", "analysis", env);
  await expectToLand("RL-4");
  expect(readdirSync(join(root, "src"))).toEqual(["RL-1.txt", "RL-2.txt", "RL-3.txt", "RL-4.txt"]);

  // Its analyst was in the queue, and gets the reason of the rejection.
  expect(await goOn("RL-5")).toMatchObject({ waitingFor: "analysis" });
  const { exhibits } = (await json(root, ["approve", "RL-5", "analysis"], env)).data;
  expect(exhibits.map(({ text }) => text).join()).toContain("Callers need it.");

  expect((await json(root, ["run", "One more"], env)).data.item.id).toBe("RL-7");
}

const COMMANDS = [
  ["item", "list"],
  ["run", "One more"],
  ["run", "--item", "RL-5"],
  ["approve", "RL-4", "analysis"],
  ["item", "cancel", "RL-4"],
  ["serve", "--port", "0"],
];

export async function expectRefusalsAsNewer(root, env = {}, moreCommands = []) {
  for (const args of [...COMMANDS, ...moreCommands]) {
    expect(await json(root, args, env), args.join(" ")).toMatchObject({
      exit: 2,
      findings: [{ says: expect.stringMatching(/newer Routelock.*version 999/), fix: "Upgrade Routelock." }],
    });
  }
}
