import { expect, test } from "vitest";
import { read } from "../support/repository.ts";
import { scenario } from "../support/scenario.ts";

const RECORD = 'tree=$1; shift; test "$tree" = "--tree=$PWD" && echo "$*" >> "$CONTROL/wrapped" && exec "$@"';

test("wrap goes before agents, setup and checks, with the work tree's path, and not before deploy", {
  tags: ["bwrap"],
}, () => {
  const pipeline = {
    wrap: ["sh", "-c", RECORD, "wrapper", "--tree={{tree}}"],
    setup: "echo setting up",
    checks: ["echo checking"],
    deploy: 'echo deployed > "$CONTROL/deployed"',
  };
  return scenario({ pipeline }, async ({ control, pastAnalysis, approve, roles }) => {
    await pastAnalysis();
    expect(await approve()).toMatchObject({ status: "delivered" });

    const wrapped = read(control, "wrapped").trim().split("\n");
    expect(wrapped.filter((line) => line.includes("agent.mjs"))).toHaveLength(roles().length);
    expect(new Set(wrapped.filter((line) => !line.includes("agent.mjs")))).toEqual(
      // The first is the trial of the sandbox.
      new Set(["true", "/bin/sh -c echo setting up", "/bin/sh -c echo checking"]),
    );
    expect(read(control, "deployed")).toBe("deployed\n");
  });
});
