import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const INTRODUCTION = `# Third-party notices

Routelock's built files contain code of the packages below, under these licences. \`npm run build\` writes this file.`;

/** Lists each package that has code in a bundle, by esbuild's metafiles, and each that is `copied` from. Packages with the same text share it. */
export function buildNotices(metafiles, copied) {
  const bundled = metafiles
    .flatMap(({ outputs }) => Object.values(outputs).flatMap(({ inputs }) => Object.entries(inputs)))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);

  const byLicence = new Map();
  for (const folder of [...new Set([...bundled, ...copied])].sort()) {
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const licence = licenceOf(folder);
    byLicence.set(licence, [...(byLicence.get(licence) ?? []), `${manifest.name} ${manifest.version}`]);
  }
  const sections = [...byLicence].map(([text, names]) => `## ${names.join(", ")}\n\n~~~~text\n${text}\n~~~~`);
  writeFileSync("THIRD-PARTY-NOTICES.md", `${[INTRODUCTION, ...sections].join("\n\n")}\n`);
}

/** From its licence and notice files or, where it has none, from the end of its README. */
function licenceOf(folder) {
  const textOf = (names) =>
    readdirSync(folder)
      .filter((name) => names.test(name))
      .sort()
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .join("\n");
  const text =
    textOf(/^(licen[cs]e|notice|third.party)/i) || /^#* *licen[cs]e\s*$.*/ims.exec(textOf(/^readme/i))?.[0];
  if (!text) throw new Error(`${folder} is bundled, and its licence cannot be found.`);
  return text.replace(/[ \t\r]+$/gm, "").trim();
}
