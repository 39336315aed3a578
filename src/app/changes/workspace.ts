import { detectLayout } from "../../config/layouts.ts";
import { rulesOf } from "../../config/rules.ts";
import type { GuardRules } from "../../guard/layout.ts";
import { disk } from "../../system/file-view.ts";
import type { Trust } from "../approvals/signer.ts";
import { readConfig } from "../config.ts";

/** A checkout, with the rules and the signers that it is judged by. The hook's GatedRepository serves as one. */
export interface ChangeWorkspace extends Trust {
  readonly rules: GuardRules;
}

/** For commands, which unlike the hook refuse a broken config. */
export function openChangeWorkspace(root: string): ChangeWorkspace {
  return { root, rules: rulesOf(readConfig(root).gates, () => detectLayout(disk, root)) };
}
