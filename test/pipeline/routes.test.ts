import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { present } from "../../src/core/fact.ts";
import { routeLabelled, routeNamed } from "../../src/pipeline/routes.ts";
import { landingMessage } from "../../src/pipeline/views/messages.ts";

const settings = (pipeline) => parseConfig(present(JSON.stringify({ pipeline }))).pipeline;
const gitea = { kind: "gitea", url: "http://forge.test", repo: "a/b" };

test.for([
  [{}, [], "full"],
  [{ forge: gitea }, ["bug"], "staged"],
  [{ forge: gitea, route: "quick" }, [], "quick"],
  [{ forge: gitea }, ["bug", "Route: Quick"], "quick"],
  [{ routes: { solo: ["development"] } }, ["route:solo"], "solo"],
])("with %j and the labels %j, the route is %s", ([pipeline, labels, name]) =>
  expect(routeLabelled(settings(pipeline), labels).name).toBe(name),
);

test("a route is never guessed", () => {
  expect(() => routeNamed(settings({}), "quik")).toThrow('There is no route "quik".');
  expect(() => routeNamed(settings({}), "constructor")).toThrow("There is no route");
  expect(() => routeNamed(settings({ route: "fast" }))).toThrow('pipeline.route is "fast"');
  expect(() => routeLabelled(settings({}), ["route:quick", "route:full"])).toThrow(
    "more than one route: quick, full",
  );
});

test("the design stage joins the built-in routes that have an architect", () => {
  const hasDesign = (name) => routeNamed(settings({ design: true }), name).stages.includes("design");
  expect(["full", "staged", "quick"].map(hasDesign)).toEqual([true, true, false]);
});

test.for([
  [{ mine: [] }, "pipeline.routes.mine lacks development."],
  [{ mine: ["review", "development"] }, "pipeline.routes.mine has development after review."],
  [{ mine: ["development", "development"] }, "pipeline.routes.mine has development twice."],
  [{ mine: ["development", "testing"] }, "pipeline.routes.mine lacks analysis, which testing needs."],
  [{ mine: ["develop"] }, 'pipeline.routes.mine[0] cannot be "develop".'],
  [{ Quick: ["development"] }, "pipeline.routes.Quick has the name of a built-in route."],
  [{ "a b": ["development"] }, "has more than letters"],
])("the routes %j are refused", ([routes, says]) => expect(() => settings({ routes })).toThrow(says));

test.for([
  [
    "word ".repeat(20).trim(),
    `${"word ".repeat(14).trim()}…`,
    `${"word ".repeat(20).trim()}\n\nRoutelock-Item: RL-1`,
  ],
  ["Fix the typo", "Fix the typo", "Routelock-Item: RL-1"],
  ["Fix the typo\n\nIn the README.", "Fix the typo", "In the README.\n\nRoutelock-Item: RL-1"],
  ["é".repeat(80), `${"é".repeat(71)}…`, `${"é".repeat(80)}\n\nRoutelock-Item: RL-1`],
])("the commit for %j says all that was asked", ([request, title, text]) =>
  expect(landingMessage({ id: "RL-1", text: request })).toEqual({ title, text }),
);

test("only the stage records, the migrations and a stage's own gate name a stage or a gate's number", () => {
  const NAME =
    /QG-\d|["'`](analysis|architecture|development|testing|analyst|architect|designer|developer|tester)["'`]/;
  const naming = readdirSync("src", { recursive: true }).filter(
    (path) => /\.tsx?$/.test(path) && NAME.test(readFileSync(`src/${path}`, "utf8")),
  );
  // The last has the spec flow's rule categories, two of which are the same words.
  expect(naming.sort()).toEqual(["pipeline/stages/stages.ts", "store/migrations.ts", "spec/rules.ts"].sort());
});
