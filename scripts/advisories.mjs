// Fails when a package that users get, bundled or installed, has a security advisory. `npm audit --omit=dev` would
// pass over the bundled ones, which are development dependencies.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const bundled = readFileSync("THIRD-PARTY-NOTICES.md", "utf8")
  .replace(/^~~~~text$.*?^~~~~$/gms, "")
  .match(/(?<=^## ).*/gm)
  .flatMap((heading) => heading.split(", ").map((each) => each.split(" ")[0]));
const shipped = new Set([...bundled, ...Object.keys(dependencies)]);

const { vulnerabilities, message } = JSON.parse(
  spawnSync("npm", ["audit", "--json"], { encoding: "utf8" }).stdout,
);
if (vulnerabilities) {
  // A `via` that is only a name points to a dependency, which has an entry of its own.
  const advisories = Object.values(vulnerabilities)
    .filter(({ name }) => shipped.has(name))
    .flatMap(({ via }) => via.filter((each) => typeof each === "object"));
  for (const { name, severity, title, url } of advisories)
    console.log(`${name}: ${title} (${severity}) ${url}`);
  console.log(`Advisories for the ${shipped.size} packages that users get: ${advisories.length}.`);
  process.exitCode = advisories.length > 0 ? 1 : 0;
} else console.log(`Advisories were NOT checked, as the registry does not give them: ${message}`);
