import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SCOPE_TYPES } from "../../src/spec/layout.ts";
import { readPortal } from "../../src/spec/portal.ts";
import { register } from "../../src/spec/register.ts";
import { arrowsOf, graph, portal } from "./portals.ts";

const SCOPES = { app: "product", lib: "library", "infra-base": "infrastructure" };
const drawn = (...statements) => readPortal(portal(SCOPES, statements));
const typesOf = ({ scopes }) => Object.fromEntries(scopes.map(({ name, type }) => [name, type]));
const faultsOf = ({ faults }) => faults.map(({ finding }) => `${finding.subject} ${finding.says}`);

describe("the graph", () => {
  test.each([
    [["app --> lib --> infra-base"]],
    [["app-->lib; lib-->infra-base;"]],
    [["app -.-> lib", "lib ==>|builds with| infra-base"]],
    [["app -- uses --> lib %% a remark", "%% lib --> app", "lib -. needs .-> infra-base"]],
    [['A["app"] --> L(lib<br/>shared)', "L --> I[(`Infra-Base`)]"]],
    [
      [
        "app[The web app] --> lib:::hot --> infra_base",
        "classDef hot fill:#f00",
        "style gone fill:#0f0",
        'click app "https://example.test"',
      ],
    ],
    [
      [
        "subgraph Shared things",
        "direction LR",
        "lib --> infra-base",
        "end",
        "app --> lib",
        "app ~~~ infra-base",
      ],
    ],
    [["subgraph base", "infra-base", "end", "app --> lib --> base"]],
  ])("reads %j", (statements) => {
    const read = drawn(...statements);
    expect([arrowsOf(read).sort(), [...read.drawn.keys()].sort(), read.faults]).toEqual([
      ["app>lib", "lib>infra-base"],
      ["app", "infra-base", "lib"],
      [],
    ]);
  });

  test("reads `&`, and a header in any letter case", () => {
    const text = portal(SCOPES, ["app & lib --> infra-base"]).replace("graph TD", "FlowChart lr");
    expect([arrowsOf(readPortal(text)), readPortal(text).faults]).toEqual([
      ["app>infra-base", "lib>infra-base"],
      [],
    ]);
  });

  test.each([
    "app -> lib",
    "app --- lib",
    "app <--> lib",
    "app <-- lib",
    "app --x lib",
    "app --o lib",
    "app depends on lib",
  ])("reports `%s` at its line", (line) => {
    const read = drawn("lib --> infra-base", line, "app --> infra-base");
    expect(faultsOf(read)).toEqual([expect.stringMatching(/^specs\/README.md:8 Cannot read/)]);
    expect(arrowsOf(read)).toContain("lib>infra-base");
  });

  test("is the one under its heading, not another diagram", () => {
    const text = `## Deployment\n\n${graph("graph TD", "cdn --> app")}\n\n${portal(SCOPES, ["app --> lib"])}`;
    expect(arrowsOf(readPortal(text))).toEqual(["app>lib"]);
  });

  test("is not one that is commented out", () => {
    const old = `<!--\n${graph("graph TD", "lib --> app")}\n-->\n\n`;
    const text = portal(SCOPES, ["app --> lib"]).replace("```mermaid", `${old}$&`);
    expect(arrowsOf(readPortal(text))).toEqual(["app>lib"]);
    expect(arrowsOf(readPortal(text.replace("Scope Graph", "Parts")))).toEqual(["app>lib"]);
  });

  test.each([
    ["X[app client]", "app client"],
    ['X["app (web)"]', "app"],
    ['X["📦 app"]', "app"],
  ])("takes %s for %s", (node, name) => expect(arrowsOf(drawn(`${node} --> lib`))).toEqual([`${name}>lib`]));

  test.each([
    ["subgraph lib", "infra-base", "end", "app --> lib"],
    ["subgraph S[lib]", "infra-base", "end", "S --> app"],
    ["subgraph S", "", "end", "app --> S"],
  ])("reports an arrow at `%s` with `%s` in it", (...statements) => {
    const read = drawn(...statements);
    expect([arrowsOf(read), faultsOf(read)]).toEqual([[], [expect.stringMatching(/:10 .*subgraph/)]]);
  });

  test("is refused past its limit", () => {
    const side = (letter) => Array.from({ length: 150 }, (_, index) => letter + index).join(" & ");
    expect(faultsOf(drawn(`${side("a")} --> ${side("b")}`))).toEqual([
      expect.stringContaining("20000 arrows"),
    ]);
  });
});

describe("the table", () => {
  test.each(["NFC", "NFD"])("names a scope as its folder does, whose accents are saved as %s", (form) => {
    const folder = "café".normalize(form);
    for (const written of ["café".normalize("NFC"), "café".normalize("NFD")]) {
      const read = readPortal(portal({ [written]: "product" }, [`A["${written}"]`]), [folder]);
      expect([typesOf(read), [...read.drawn.keys()], read.faults]).toEqual([
        { [folder]: "product" },
        [folder],
        [],
      ]);
    }
  });

  test("is read in Russian, without outer bars, and apart from other tables and a legend", () => {
    const text =
      "| Name | Type |\n|-|-|\n| PORT | number |\n\nСостав\n---\n\nТИП | Название\n:--|--:\nПродукт | 📦 **App**\ninfra | [Base tools](base/base.spec.md)\n\n✅ done | 🚧 begun\n";
    const read = readPortal(text, ["app"]);
    expect([typesOf(read), read.faults]).toEqual([{ app: "product", base: "infrastructure" }, []]);
  });

  test("reports a name that is no folder, and a repeated one", () => {
    const read = readPortal(
      "| Scope | Type |\n|-|-|\n| ../x | product |\n| a | product |\n| A | library |\n",
    );
    expect(faultsOf(read)).toEqual([
      'specs/README.md:3 "../x" cannot name a scope.',
      "specs/README.md:5 A is listed on line 4 too.",
    ]);
  });
});

const NAMES = ["app", "billing-api", "x", "o", "2fa", "end-user", "graph", "class-lib"];
const written = fc
  .record({
    types: fc.array(fc.constantFrom(...SCOPE_TYPES), { minLength: 1, maxLength: NAMES.length - 1 }),
    names: fc.shuffledSubarray(NAMES, { minLength: NAMES.length }),
    pairs: fc.array(
      fc.tuple(fc.nat(), fc.nat(), fc.constantFrom("-->", "-.->", "==>", "-->|uses|", "-- uses -->")),
      { maxLength: 8 },
    ),
    columns: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
    titles: fc.constantFrom(
      ["Scope", "Type", "Owner"],
      ["SCOPE", "type", "Spec"],
      ["Скоуп", "Тип", "Описание"],
    ),
    header: fc.constantFrom("graph TD", "flowchart LR"),
    tableFirst: fc.boolean(),
  })
  .map(({ types, names, pairs, columns, titles, header, tableFirst }) => {
    const line = (cells) => `| ${columns.map((column) => cells[column]).join(" | ")} |`;
    const table = [titles, ["-", "-", "-"], ...types.map((type, at) => [`\`${names[at]}\``, type, "text"])]
      .map(line)
      .join("\n");
    const edges = pairs.map(([from, to, arrow]) => [from % types.length, to % types.length, arrow]);
    const diagram = graph(
      header,
      ...types.map((_, at) => `n${at}["${names[at]}"]`),
      ...edges.map(([from, to, arrow]) => `n${from} ${arrow} n${to}`),
    );
    return {
      text: (tableFirst ? [table, diagram] : [diagram, table]).join("\n\n"),
      types: Object.fromEntries(types.map((type, at) => [names[at], type])),
      arrows: edges.map(([from, to]) => `${names[from]}>${names[to]}`),
      unused: names.at(-1),
    };
  });

test("any portal is read as it was meant", () => {
  fc.assert(
    fc.property(written, ({ text, types, arrows }) => {
      const read = readPortal(text);
      expect([typesOf(read), arrowsOf(read), read.faults]).toEqual([types, arrows, []]);
    }),
    { seed: 1 },
  );
});

test("any text in a graph is read without a crash, and its faults lie within the block", () => {
  const piece = fc.constantFrom(
    "a",
    "lib",
    " ",
    "-->",
    "--",
    "|",
    "[",
    "]",
    '"',
    "&",
    ";",
    "%%",
    "\n",
    "subgraph ",
    "end",
    "@{",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const lines = pieces.join("").split("\n");
      return drawn(...lines).faults.every(({ line }) => line >= 6 && line <= 6 + lines.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe("registering", () => {
  const entry = { name: "notes", type: "product", description: "", dependsOn: [] };

  test("adds the scope and its arrows to any portal, and changes no line", () => {
    fc.assert(
      fc.property(
        written,
        fc.constantFrom("\n", "\r\n"),
        fc.string(),
        ({ text, types, arrows, unused }, ending, description) => {
          const saved = `\uFEFF${text}`.replaceAll("\n", ending);
          const [needed] = Object.keys(types);
          const edited = register(saved, { name: unused, type: "library", description, dependsOn: [needed] });
          const read = readPortal(edited.slice(1).replaceAll(ending, "\n"));
          expect([typesOf(read), arrowsOf(read), read.faults]).toEqual([
            { ...types, [unused]: "library" },
            [...arrows, `${unused}>${needed}`],
            [],
          ]);
          expect(
            edited
              .split(ending)
              .filter((line) => !line.includes(`./${unused}/`) && !line.match(/^(?!n\d).* --> n0$/))
              .join(ending),
          ).toBe(saved);
        },
      ),
      { seed: 1 },
    );
  });

  test("writes in the portal's language, and draws the older scopes in a new graph", () => {
    const text = "## Скоупы\n\n| Тип | Имя |\n|-|-|\n| библиотека | core |\n";
    expect(register(text, entry)).toBe(
      `${text}| продукт | [\`notes\`](./notes/notes.spec.md) |\n\n## Граф скоупов\n\n${graph("graph TD", "  core", "  notes")}\n`,
    );
  });

  test("leaves the portal alone for a scope that is listed", () => {
    const text = portal({ notes: "product" }, []);
    expect(register(text, entry)).toBe(text);
  });
});

test.each(["\u00A0", "\u202F", "&nbsp;", " \u200B"])("%j is a space in the portal", (space) => {
  const text = portal(SCOPES, ["app --> lib --> infra-base"]).replace("|-|-|-|-|", "| - | - | - | - |");
  const found = readPortal(text.replaceAll(" ", space));
  expect([typesOf(found), arrowsOf(found), faultsOf(found)]).toEqual([
    SCOPES,
    ["app>lib", "lib>infra-base"],
    [],
  ]);
});
