// Runs on `npm ci`, `npm pack` and installs from git. As `prepare` it would do all three too, but npm then warns
// everyone who installs the built tarball that the script was not run.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// npm passes --global on to the install that prepares a git dependency, which then gets no dev tools.
const steps = existsSync("node_modules/esbuild") ? [] : ["ci --include=dev --ignore-scripts"];
for (const step of [...steps, "run build"]) execSync(`npm ${step} --global=false`, { stdio: "inherit" });
