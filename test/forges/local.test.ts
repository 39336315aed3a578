import { join } from "node:path";
import { expect, test } from "vitest";
import { localForge } from "../../src/forges/local/forge.ts";
import { inWorkTree } from "../../src/system/clone/work-tree.ts";
import { landingContract, newClone } from "../support/landing-contract.ts";
import { commit, git, newFolder, repository, write } from "../support/repository.ts";

landingContract(() => {
  const [root, clone] = [repository(), newClone()];
  return {
    clone,
    forge: localForge({ root, gitFolder: join(root, ".git") }, clone),
    tip: () => git(root, "rev-parse", "main"),
    advance: (files) => commit(root, files),
  };
});

test("what the owner ignores privately is ignored in any encoding that git reads, and another is named", async () => {
  const [root, clone] = [repository(), newClone()];
  const forge = localForge({ root, gitFolder: join(root, ".git") }, clone);
  async function committedWith(exclude) {
    write(root, { ".git/info/exclude": exclude });
    return inWorkTree(clone, await forge.fetch("main"), newFolder(), async ({ path, snapshot }) => {
      write(path, { "private.txt": "mine" });
      return git(clone.path, "--git-dir=.", "ls-tree", "--name-only", await snapshot());
    });
  }

  expect(await committedWith(Buffer.from("# café\nprivate.txt\n", "latin1"))).toBe("README.md");
  expect(await committedWith("\uFEFFprivate.txt\r\n")).toBe("README.md");
  await expect(committedWith(Buffer.from("\uFEFFprivate.txt\n", "utf16le"))).rejects.toThrow(
    /info\/exclude: it holds NUL bytes/,
  );
});
