import { proveCheckout } from "../../src/app/prove/prove-checkout.ts";
import { renderFindings } from "../../src/core/render.ts";
import { repository, write } from "./repository.ts";

/** `told` is the verdict as text, and `steps` what was run. */
export async function proveIn(cwd, options = {}) {
  const steps = [];
  const verdict = await proveCheckout({
    cwd,
    signal: new AbortController().signal,
    onProgress: (doing) => steps.push(doing),
    ...options,
  });
  return { ...verdict, steps, told: renderFindings(verdict.findings) };
}

/** Commits `base`, and proves `patch` on top of it, uncommitted. */
export function provePatch(base, patch, options = {}) {
  const root = repository(base);
  write(root, patch);
  return proveIn(root, options);
}

export const nodeTests = (...lines) =>
  `const assert = require("node:assert"), { test, describe } = require("node:test"), lib = require("../lib.js");\n${lines.join("\n")}\n`;

const CLAMP =
  'test("clamps", () => {\n  assert.equal(lib.clamp(5), 5);\n  assert.equal(lib.clamp(-3), 0);\n});';
const SIGN = 'test("signs", () => assert.equal(lib.sign(-2), -1));';
const library = (clamp, more = "") =>
  `exports.clamp = (n) => ${clamp};\nexports.sign = (n) => Math.sign(n);\n${more}`;

/** A small project on node:test, whose `clamp` lacks an upper bound. */
export const sample = {
  CLAMP,
  SIGN,
  library,
  base: {
    "package.json": '{ "version": "1.0.0", "scripts": { "test": "node --test" } }',
    "lib.js": library("Math.max(n, 0)"),
    "test/old.test.js": nodeTests(CLAMP, SIGN),
  },
  fix: {
    "lib.js": library("Math.min(Math.max(n, 0), 9)"),
    "test/new.test.js": nodeTests('test("TC-1 has a top", () => assert.equal(lib.clamp(50), 9));'),
  },
};
