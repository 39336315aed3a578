import { known } from "../../core/fact.ts";
import { findingsOf } from "../../core/verdict.ts";
import { absolute } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { movedPaths, OPENCODE_PLUGIN, SHARED_SKILL } from "../host-files.ts";
import { launcher } from "../launcher.ts";
import { type HostSetUp, pluginSource, skill } from "../set-up.ts";
import { leavesPluginOut, OPENCODE_CONFIGS } from "./files.ts";

export const opencode: HostSetUp = {
  title: "opencode",
  tested: ["1.19.5", "2.2.5"],
  oldest: "1.18.29",
  markers: [".opencode", "opencode.json", "opencode.jsonc"],
  files: () => ({
    [OPENCODE_PLUGIN]: pluginSource("opencode-plugin.js", "opencode"),
    [SHARED_SKILL]: skill(),
  }),
  rehearsal: (filePath) => ({
    line: launcher("opencode"),
    event: { event: "call", tool: "write", input: { filePath, content: "" } },
  }),
  obstacles: async ({ root }) =>
    OPENCODE_CONFIGS.flatMap((path) => [path, ...movedPaths(path)])
      .filter((path) => leavesPluginOut(known(readText(absolute(path, root)))))
      .map((path) =>
        findingsOf("opencode-switch", path).block(
          "It switches Routelock's plugin off in opencode 2.",
          'Remove "-routelock" or "-*" from plugins.',
        ),
      ),
};
