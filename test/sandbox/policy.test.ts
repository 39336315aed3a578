import fc from "fast-check";
import { expect, test } from "vitest";
import { isShown, liesIn, placeOf, policyOf } from "../../src/sandbox/policy.ts";
import { pathsNamedIn } from "../../src/sandbox/programs.ts";
import { withoutCredentials } from "../../src/sandbox/user-files.ts";

/** Every path is a folder, but for one link. */
const view = {
  entry: (path) => (path === "/a/link" ? { is: "link", target: "../b" } : { is: "folder" }),
  list: () => new Map(),
};
const path = fc
  .array(fc.constantFrom("a", "b", "ab"), { minLength: 1, maxLength: 4 })
  .map((names) => `/${names.join("/")}`);
const paths = fc.array(
  fc.oneof(
    path,
    path.map((rest) => `/a/link${rest}`),
  ),
  { maxLength: 5 },
);

test("whatever is read or granted, through whatever link, what is sealed stays unseen, and only grants are written", () => {
  fc.assert(
    fc.property(path, paths, paths, paths, path, (secret, hidden, read, write, probe) => {
      const wishes = {
        hidden,
        furnished: [],
        sealed: [secret],
        replaced: new Map(),
        lent: new Map(),
        read,
        granted: { read, write },
        own: { read: [], write: [] },
      };
      const { places } = policyOf(wishes, view);
      for (const within of [secret, secret + probe]) expect(isShown(placeOf(places, within))).toBe(false);
      if (placeOf(places, probe)?.is === "write")
        expect(write.some((each) => liesIn(each.replace("/a/link", "/b"), probe))).toBe(true);
    }),
    { numRuns: 500 },
  );
});

test.for([
  ["node /opt/a.mjs --config=/etc/a.json", ["/opt/a.mjs", "/etc/a.json"]],
  ['sh "$HOME/my tools/a.sh" ~/b', ["/home/me/my tools/a.sh", "/home/me/b"]],
  ["curl https://a.test/b ./c src/d ../e", []],
])("the paths that %j names", ([line, named]) =>
  expect(pathsNamedIn([line], "/home/me", { entry: (path) => path.endsWith("a.sh") })).toEqual(named),
);

test.for([
  ["registry=https://me:pw@a.test/\r\n//a.test/:_authToken=x\r\n_auth = x\r\n", "registry=https://a.test/"],
  ['a = 1\n"@org" = { token = "x", url = "https://a.test" }\n#//a.test/:_authToken=x\n', "a = 1"],
  ["- https://a.test/t/x-123/channel", "- https://a.test/channel"],
  ['npmRegistryServer: "https://a.test"\nnpmAuthToken: "x"\n', 'npmRegistryServer: "https://a.test"'],
  ['[registries.a]\nindex = "https://a.test"\ntoken = "x"\n', '[registries.a]\nindex = "https://a.test"'],
])("a registry's address stays, and its credentials go (%#)", ([text, kept]) =>
  expect(withoutCredentials(text).trim()).toBe(kept),
);

test("a folder that is sealed, or that holds what is, is not lent at another path", () => {
  const none = { read: [], write: [] };
  const lent = new Map(
    Object.entries({ "/home/in": "/a/link/key/a", "/home/around": "/b", "/home/beside": "/a/link/browser" }),
  );
  const replaced = new Map([["/home", "/own"]]);
  const { places } = policyOf(
    { hidden: [], furnished: [], sealed: ["/b/key"], replaced, lent, read: [], granted: none, own: none },
    view,
  );
  expect(places.filter(isShown)).toEqual([{ is: "read", path: "/home/beside", source: "/b/browser" }]);
});
