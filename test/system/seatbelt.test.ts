// Only the profile that the library writes is looked at. Nothing here runs on macOS.
import { readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { policyOf } from "../../src/sandbox/policy.ts";
import { disk } from "../../src/system/file-view.ts";
import { inSeatbelt } from "../../src/system/seatbelt.ts";
import { newFolder, write } from "../support/repository.ts";

test.for([true, false])(
  "the profile denies the home folder, and the run's own leads to its tools (network: %j)",
  { tags: ["which"] },
  (network) => {
    const [home, scratch, tree] = ["user", "scratch", "tree"].map(newFolder);
    write(home, { ".nvm/nvm.sh": "" });
    const none = { read: [], write: [] };
    const replaced = new Map([[home, join(scratch, "home")]]);
    const policy = policyOf(
      {
        hidden: [],
        furnished: [],
        lent: new Map(),
        sealed: [],
        replaced,
        read: [join(home, ".nvm")],
        granted: none,
        own: { ...none, write: [tree] },
        network,
      },
      disk,
    );
    const { line, env } = inSeatbelt(policy, {
      argv: ["npm", "test"],
      home,
      variables: { HOME: home },
      scratch,
    });

    const rule = (start) => line.split(`(${start}\n`)[1].split("(with message")[0];
    expect(rule("deny file-read*")).toContain(`"${home}"`);
    expect(rule("allow file-read*")).toContain(`"${home}/.nvm"`);
    expect(rule("allow file-write*")).toContain(`"${tree}"`);
    expect(rule("allow file-write*")).not.toContain(home);
    expect(line.includes("(allow network*)")).toBe(network);
    expect(readlinkSync(join(env.HOME, ".nvm"))).toBe(join(home, ".nvm"));
  },
);
