import fc from "fast-check";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { agentSettings } from "../../src/config/roles.ts";
import { present } from "../../src/core/fact.ts";
import { Problem } from "../../src/core/problem.ts";
import { renderFindings } from "../../src/core/render.ts";

function complaint(config) {
  try {
    parseConfig(present(typeof config === "string" ? config : JSON.stringify(config)));
    return "";
  } catch (error) {
    if (error instanceof Problem) return renderFindings(error.findings);
    throw error;
  }
}

test.each([
  [{ pipeline: { chekcs: [] } }, /pipeline\.chekcs is not a known key.*Did you mean "checks"\?/s],
  [{ pipeline: { roles: { Reviewer: {} } } }, /pipeline\.roles\.Reviewer.*Did you mean "reviewer"\?/s],
  [{ checks: [] }, /Did you mean pipeline\.checks\?/],
  [
    { pipeline: { agent: { kind: "cluade" } } },
    /pipeline\.agent\.kind cannot be "cluade".*Did you mean "claude"\?/s,
  ],
  [{ pipeline: { checks: "npm test" } }, /pipeline\.checks is "npm test".*\["npm test"\]/s],
  [{ pipeline: { checks: ["ok", " "] } }, /pipeline\.checks\[1\] is " ": must not be empty/],
  [
    { pipeline: { maxReturns: 0, design: "yes" } },
    /pipeline\.design is "yes": expected boolean.*pipeline\.maxReturns is 0/s,
  ],
  [{ pipeline: { prompts: "../elsewhere" } }, /must be a relative path inside the repository/],
  ['{\n  "pipeline": {},\n}', /routelock\.json:3: It is not valid JSON/],
  [
    '{\n  // Why\n  "gates": {}\n}',
    /routelock\.json:2: It is not valid JSON: invalid comment token at `\/\/ Why`/,
  ],
  ['{\n  "gates": { "code": “yes” }\n}', /routelock\.json:2: .*invalid symbol at `“yes”`/],
  ['{ "gates": {', /close brace expected at its end/],
  [" \n", /It is empty.*\{\}/s],
  [
    '{\n"pipeline": { "checks": ["a"] },\n"pipeline": {}\n}',
    /routelock\.json:3: The key "pipeline" is given twice/,
  ],
  [`{ "sim": ${"[".repeat(20)}`, /nested more than 20 deep/],
  [
    { gates: { code: "true" }, pipeline: { maxReturns: "5" } },
    /without the quotes: true.*without the quotes: 5/s,
  ],
  [{ pipeline: { setup: null } }, /leave the key out/],
  [[], /The top level is \[\]/],
])("%j is explained", (config, expected) => {
  expect(complaint(config)).toMatch(expected);
});

test("any JSON is either taken or answered with a fix", () => {
  const key = fc.constantFrom("checks", "agent", "roles", "bot", "forge", "sensitive", "__proto__", "");
  fc.assert(
    fc.property(key, fc.jsonValue(), (name, value) => {
      expect(complaint({ pipeline: { [name]: value } })).toMatch(/^$|→/);
    }),
  );
});

test("any text is either taken or answered with a fix", () => {
  const piece = fc.constantFrom(...'{}[]:,"\\ \n\t\u00a0\u2028\v\f/*-.e01', '"gates"', '"code"', "true");
  fc.assert(
    fc.property(fc.array(piece), fc.nat(15), (pieces, at) => {
      const clean = '{ "gates": {} }';
      expect(complaint(clean.slice(0, at) + pieces.slice(0, 3).join("") + clean.slice(at))).toMatch(/^$|→/);
      expect(complaint(pieces.join(""))).toMatch(/^$|→/);
    }),
    { numRuns: 500 },
  );
});

test("a role inherits what it does not set, but not another CLI's program or model", () => {
  const agent = { model: "opus", tools: ["Read"], limits: { minutes: 5, turns: 9 } };
  const roles = {
    reviewer: { model: "haiku", limits: { turns: 2 } },
    tester: { kind: "command", command: ["t"] },
  };
  const { pipeline } = parseConfig(present(JSON.stringify({ pipeline: { agent, roles } })));
  const limits = { minutes: 5, silentMinutes: 15, turns: 9, costUsd: 25, tokens: 5_000_000 };

  expect(agentSettings(pipeline, "reviewer")).toEqual({
    kind: "claude",
    model: "haiku",
    tools: ["Read"],
    limits: { ...limits, turns: 2 },
  });
  expect(agentSettings(pipeline, "tester")).toEqual({ kind: "command", command: ["t"], limits });
});
