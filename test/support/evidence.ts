// A project whose second check stands for a scanner, a browser and a benchmark.
import { PNG } from "pngjs";
import { sample } from "./proof.ts";

/** White, but for `dots` pixels of that shade at its start. */
export function png({ dots = 0, shade = 0, width = 40, height = 30, ...options } = {}) {
  const picture = new PNG({ width, height });
  picture.data.fill(255);
  for (let dot = 0; dot < dots; dot += 1) picture.data.fill(shade, 4 * dot, 4 * dot + 3);
  return PNG.sync.write(picture, options);
}

export const sarif = (results, run = {}) =>
  JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: "ESLint" } }, results, ...run }] });

export const result = (ruleId, uri, startLine, more = {}) => ({
  ruleId,
  level: "error",
  message: { text: `${ruleId} is broken.` },
  locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }],
  ...more,
});

export const measures = (value, name = "bundle") => JSON.stringify([{ name, unit: "kB", value }]);

/** It leaves what the project has in `.left/`, whose files need no test. */
export const LEAVE = 'cp -RP .left/. "$ROUTELOCK_EVIDENCE_DIR"';

export const leaving = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`.left/${name}`, content]));

export const USUAL = { "scan.sarif": sarif([]), "home.png": png(), "size.bench.json": measures(100) };
export const project = (files = {}) => ({ ...sample.base, ...leaving({ ...USUAL, ...files }) });
