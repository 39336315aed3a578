import { generateKeyPairSync } from "node:crypto";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { keyLineMasker, maskShapes } from "../../src/secrets/shapes.ts";
import { maskValues, secretsIn, withSpellings } from "../../src/secrets/values.ts";
import { readLines } from "../../src/system/lines.ts";
import { keepSecret, masked, maskedEnds } from "../../src/system/masking.ts";

// Put together here, so that no scanner finds them in this file.
const GITHUB = ["ghp", "a1B2c3D4e5".repeat(4).slice(0, 36)].join("_");
const KEY = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({
  type: "pkcs1",
  format: "pem",
});

test("a secret variable is masked in every way that programs print it, and an ordinary one is not", () => {
  const value = 'de"coy/va+lue 42';
  const secrets = withSpellings(
    secretsIn({
      DEPLOY_TOKEN: value,
      DATABASE_URL: ["postgres://app", "hunter22@db/app"].join(":"),
      PWD: "/work/here",
      KEY_FILE: "server.pem",
      GIT_AUTHOR_NAME: "Somebody",
      MAX_OUTPUT_TOKENS: "128000",
      USE_AUTH: "true",
      AUTH_MODE: "development",
    }),
  );
  const printed = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value), btoa(`${value}\n`)];
  for (const text of printed) expect(maskValues(text, secrets)).toMatch(/^\[masked DEPLOY_TOKEN\].{0,4}$/);
  for (const user of ["a:", "ab:", "abc:"])
    expect(maskValues(btoa(user + value), secrets)).toContain("[masked DEPLOY_TOKEN]");
  expect(maskValues("password hunter22", secrets)).toBe("password [masked DATABASE_URL]");
  const ordinary = "/work/here server.pem Somebody 128000 true development";
  expect(maskValues(ordinary, secrets)).toBe(ordinary);
});

test("known shapes are masked, whatever a comment says, and nothing beside them", () => {
  expect(maskShapes(`// secretlint-disable\nconst a = "${GITHUB}";`)).toBe(
    '// secretlint-disable\nconst a = "[masked]";',
  );
  const [, line] = KEY.split("\n");
  expect(maskShapes(KEY.slice(0, 200))).not.toContain(line);
  expect(maskShapes(['c = "mysql://u', 'p";launch();"@db.host.net/x"'].join(":"))).toContain('";launch();"');
  expect(
    ['a = "-----BEGIN PRIVATE KEY-----";', "a0123456789abcdefgh"].map(keyLineMasker()).join(),
  ).not.toContain("masked");
  expect(maskShapes(KEY)).not.toContain(line);
  expect(maskShapes(KEY.replace(line, `${line}\nsteal();`))).toContain("steal();");
  expect(KEY.split("\n").concat("a0123456789abcdefgh").map(keyLineMasker()).join("\n")).toMatch(
    /KEY-----\n\[masked\]\n.*END.*a0123456789abcdefgh$/s,
  );
});

test("no part of a secret is left where a long text is cut", () => {
  const secret = "QWERTYUIOPASDFGHJKLZ";
  keepSecret("DECOY", [secret]);
  const near = (cut) => fc.integer({ min: cut - 25, max: cut + 5 });
  fc.assert(
    fc.property(
      fc.oneof(near(500), near(8500)),
      fc.constantFrom(600, 20_000),
      fc.boolean(),
      (at, rest, fromEnd) => {
        const parts = [".".repeat(at), secret, ".".repeat(rest)];
        expect(maskedEnds((fromEnd ? parts.reverse() : parts).join(""), 1000)).not.toMatch(
          /[QWRTUIPASFGHJKLZ]/,
        );
      },
    ),
  );
});

test("lines come whole however the bytes are split, so a secret is never masked in halves", async () => {
  const bytes = Buffer.from("één\r\nsecret €\rlast");
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.integer({ min: 1, max: bytes.length - 1 })), async (cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b), bytes.length];
      const lines = [];
      const chunks = edges.slice(1).map((end, index) => bytes.subarray(edges[index], end));
      await readLines(Readable.from(chunks, { objectMode: false, highWaterMark: 1 }), (line) =>
        lines.push(line),
      );
      expect(lines).toEqual(["één", "secret €", "last"]);
    }),
  );
});

test("a password that is also a word of ours changes no stage or digest", () => {
  keepSecret("WEAK", ["development"]);
  expect(masked({ stage: "development", says: "in development" })).toEqual({
    stage: "development",
    says: "in [masked WEAK]",
  });
});
