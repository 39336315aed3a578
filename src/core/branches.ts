export const branchOf = (item: string): string => `routelock/${item}`;

/** In the owner's repository, where their own commits to the item are made, and stay. */
export const editsBranchOf = (item: string): string => `routelock-edits/${item}`;

/** Undefined for a branch that is no work item's. */
export function itemOfBranch(branch: string): string | undefined {
  const prefix = branchOf("");
  return branch.startsWith(prefix) ? branch.slice(prefix.length) : undefined;
}
