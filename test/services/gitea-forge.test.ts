import { afterAll, describe, expect, test } from "vitest";
import { giteaPulls } from "../../src/forges/gitea/pulls.ts";
import { onForge, pullsContract, settled } from "../support/forge-contract.ts";
import { PROTECTION, startGitea } from "../support/gitea.ts";
import { remoteLandingContract } from "../support/landing-contract.ts";

const EVENTS = { approve: "APPROVED", "request-changes": "REQUEST_CHANGES", comment: "COMMENT" };

const gitea = await startGitea();
afterAll(gitea.stop);

const ruleOf = ({ approvals, checks = [], isStrict = false, ...more }) => ({
  ...PROTECTION,
  required_approvals: approvals,
  enable_status_check: checks.length > 0,
  status_check_contexts: checks,
  block_on_outdated_branch: isStrict,
  ...more,
});

async function host(from, protection) {
  const { hosted, api, gitUrl } = await gitea.newRepository({
    from,
    protection: protection && ruleOf(protection),
  });
  return {
    ...{ api, gitUrl, bot: "bot", tokens: gitea.tokens },
    connect: (tokens, settings) => giteaPulls({ ...hosted, merge: "merge", ...settings }, tokens),
    review(pull, as, verdict, body, inline = []) {
      const comments = inline.map(({ line, ...comment }) => ({ ...comment, new_position: line }));
      return api(
        "POST",
        `/pulls/${pull}/reviews`,
        { event: EVENTS[verdict] ?? "PENDING", body, comments },
        as,
      );
    },
    dismiss: (pull, id) => api("POST", `/pulls/${pull}/reviews/${id}/dismissals`, { message: "Settled" }),
  };
}

pullsContract(host);
remoteLandingContract(host);

describe.concurrent("on Gitea alone", () => {
  const faults = async (pulls) =>
    (await pulls.examine()).filter(({ fix }) => fix).map(({ status, says }) => `${status}: ${says}`);

  test.for([
    [{ require_signed_commits: true }, /Gitea itself signs/],
    [{ protected_file_patterns: "a.txt" }, /changes a\.txt/],
    [{ block_on_official_review_requests: true }, /each reviewer who was asked/],
  ])("%j stops even a squash, and an admin's token is warned of it", async ([rule, words]) => {
    const { connect, propose, tokens, api } = await onForge(host, { approvals: 1, ...rule });
    const pulls = connect({}, { merge: "squash" });
    const { number, head } = await propose();
    await api("POST", `/pulls/${number}/requested_reviewers`, { reviewers: ["collaborator"] });
    await pulls.review(number, head, "approve", "Good");

    expect(
      await settled(() => pulls.merge(number, head, { title: "Merge" }), ["checking", "unapproved"]),
    ).toMatchObject({ is: "refused" });
    expect(await faults(connect({ bot: tokens.owner }, { merge: "squash" }))).toContainEqual(
      expect.stringMatching(words),
    );
  });

  test("a link to a file leads to it", async () => {
    const { pulls, push } = await onForge(host);
    const head = await push({ "docs/a b (é)#1.md": "The linked words\n" });

    const page = await fetch(pulls.fileLink(head, "docs/a b (é)#1.md"));

    expect(await page.text()).toContain("The linked words");
  });

  test("a base may have a slash in its name", async () => {
    const { pulls, push, draft } = await onForge(host);
    await push({ "b.txt": "b\n" }, { branch: "release/1" });
    await push({ "a.txt": "a\n" });
    const open = () => pulls.open({ ...draft(), base: "release/1" });

    expect(await open()).toEqual(await open());
  });

  test("a writer sees that it could push, may not merge, or may not merge that way", async () => {
    const rule = {
      approvals: 1,
      enable_push: true,
      enable_merge_whitelist: true,
      merge_whitelist_usernames: ["owner"],
    };
    const { pulls, api, propose } = await onForge(host, rule);
    await api("PATCH", "", {
      has_pull_requests: true,
      allow_merge_commits: false,
      default_merge_style: "squash",
    });
    const { number, head } = await propose();

    expect(await faults(pulls)).toEqual([
      'block: The repository does not allow the merge method "merge".',
      "block: The account of ROUTELOCK_FORGE_TOKEN may not merge into it.",
      "warn: The account of ROUTELOCK_FORGE_TOKEN may push to it.",
    ]);
    expect(await settled(() => pulls.merge(number, head, { title: "Merge" }))).toEqual({
      is: "refused",
      why: "User not allowed to merge PR",
    });
  });

  test("an admin also sees whose approvals count, and whether stale ones do", async () => {
    const listed = { enable_approvals_whitelist: true, approvals_whitelist_username: ["owner"] };
    const { connect, tokens } = await onForge(host, {
      approvals: 1,
      ignore_stale_approvals: false,
      ...listed,
    });

    expect(await faults(connect({ bot: tokens.owner }))).toEqual([
      "block: Approvals by reviewer do not count.",
      "warn: An approval of an earlier commit still counts.",
    ]);
  });

  test("a collaborator who may only read is not heard", async () => {
    const { connect, tokens, propose, api } = await onForge(host);
    await api("PUT", "/collaborators/outsider", { permission: "read" });
    const { number } = await propose();
    for (const as of ["outsider", "collaborator"])
      await api("POST", `/issues/${number}/comments`, { body: "Hm" }, as);

    for (const bot of [tokens.bot, tokens.owner])
      expect(await connect({ bot }).remarks(number)).toMatchObject([{ author: "collaborator" }]);
  });

  test("a reading team is not heard, even where the token cannot tell it from writers", async () => {
    const { api, tokens, url } = gitea;
    await api("POST", "/orgs", { username: "acme" });
    await api("POST", "/orgs/acme/repos", { name: "app", auto_init: true });
    for (const [name, permission, member] of [
      ["guests", "read", "outsider"],
      ["crew", "write", "bot"],
      ["mates", "write", "collaborator"],
    ]) {
      const team = { name, permission, includes_all_repositories: true, units: ["repo.code", "repo.pulls"] };
      await api("PUT", `/teams/${(await api("POST", "/orgs/acme/teams", team)).id}/members/${member}`);
    }
    await api("POST", "/repos/acme/app/contents/a.txt", { content: btoa("a"), new_branch: "work" });
    const pulls = () =>
      giteaPulls({ kind: "gitea", url, owner: "acme", repo: "app", merge: "merge" }, { bot: tokens.bot });
    const { number } = await pulls().open({ branch: "work", base: "main", title: "Work", text: "" });
    await api("POST", `/repos/acme/app/issues/${number}/comments`, { body: "Hm" }, "outsider");
    for (const as of ["outsider", "collaborator"])
      await api(
        "POST",
        `/repos/acme/app/pulls/${number}/reviews`,
        { event: "REQUEST_CHANGES", body: "No" },
        as,
      );
    const heard = [{ author: "collaborator", requestsChanges: true }];
    expect(await pulls().remarks(number)).toMatchObject(heard);
    expect(await faults(pulls())).toContainEqual(expect.stringMatching(/^warn: .* members of guests,/));

    await api("PUT", "/repos/acme/app/collaborators/bot", { permission: "admin" });

    expect(await faults(pulls())).not.toContainEqual(expect.stringContaining("guests"));
    expect(await pulls().remarks(number)).toMatchObject(heard);
  });

  test("a renamed repository is reported, since a redirected POST would do nothing", async () => {
    const { pulls, api, base } = await onForge(host);
    await api("PATCH", "", { name: "renamed" });

    await expect(pulls.setStatuses(base, [])).rejects.toMatchObject({
      findings: [{ fix: expect.stringContaining("url and repo") }],
    });
  });
});
