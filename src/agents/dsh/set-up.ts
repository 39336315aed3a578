import { join } from "node:path";
import { known } from "../../core/fact.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { disk } from "../../system/file-view.ts";
import { absolute } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { SHARED_SKILL } from "../host-files.ts";
import { launcher } from "../launcher.ts";
import { type HostPlace, type HostSetUp, pluginSource, skill } from "../set-up.ts";
import { DSH_BUNDLE, DSH_BUNDLE_FILES, loadsBundle, switchesOff } from "./files.ts";

const addTo = (profile: string) => `dsh plugin --profile ${profile} add file:./${DSH_BUNDLE}`;

export const dsh: HostSetUp = {
  title: "DSH",
  tested: ["0.1.0-rc.8"],
  markers: [".dsh"],
  firstStep: `It loads plugins by profile, so add ours to each that you use: ${addTo("web")}`,
  lastStep: "For each profile that has the bundle: dsh plugin --profile web remove routelock-dsh",
  files: () => ({
    ...Object.fromEntries(
      DSH_BUNDLE_FILES.map((name) => [`${DSH_BUNDLE}/${name}`, pluginSource(`dsh-bundle/${name}`, "dsh")]),
    ),
    [SHARED_SKILL]: skill(),
  }),
  rehearsal: (file_path) => ({
    line: launcher("dsh"),
    event: { event: "call", tool: "write", input: { file_path, content: "" } },
  }),
  obstacles: async (place) => profileObstacles(place),
};

function profileObstacles({ root, hasProgram }: HostPlace): Finding[] {
  const home = absolute(process.env.DSH_HOME || "~/.dsh", root);
  const text = (...parts: string[]) => known(readText(join(home, ...parts)));
  const profiles = [...disk.list(join(home, "profiles")).keys()].filter((name) =>
    text("profiles", name, "package.json"),
  );
  if (profiles.length === 0) {
    const report = findingsOf("dsh-profile", home)[hasProgram ? "block" : "warn"];
    return [report("No profile loads Routelock's bundle.", addTo("web"))];
  }

  const unloaded = profiles
    .filter((name) => !loadsBundle(text("profiles", name, "package.json")))
    .map((name) =>
      findingsOf("dsh-profile", name).block("This profile does not load Routelock's bundle.", addTo(name)),
    );
  const switchedOff = [".", ...profiles.map((name) => join("profiles", name))]
    .map((folder) => join(folder, "cordis.patch.yml"))
    .filter((patch) => switchesOff(text(patch)))
    .map((patch) =>
      findingsOf("dsh-switch", join(home, patch)).block(
        "It switches Routelock's plugin off.",
        "Remove its row for routelock.",
      ),
    );
  return [...unloaded, ...switchedOff];
}
