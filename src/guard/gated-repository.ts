import type { GuardRules } from "./layout.ts";

/** A repository that has a routelock.json. Its rules may still switch the gates off. */
export interface GatedRepository {
  /** Absolute, with links resolved. */
  readonly root: string;
  readonly rules: GuardRules;
  /** Where the folders of plans and changes really are, since either may be a link. */
  readonly aliases: readonly { readonly folder: string; readonly real: string }[];
  /** What is wrong with its routelock.json. The rules are then the defaults. */
  readonly configFault: string | undefined;
}
