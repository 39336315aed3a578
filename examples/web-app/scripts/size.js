import { build } from "esbuild";
import { leaveEvidence } from "./evidence.js";

const { outputFiles } = await build({
  entryPoints: ["src/app.js"],
  bundle: true,
  minify: true,
  write: false,
});
const measures = [{ name: "bundle", unit: "bytes", value: outputFiles[0].contents.length }];
leaveEvidence("size.bench.json", JSON.stringify(measures));
