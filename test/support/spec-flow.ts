import { asking, reading, shell } from "./simulation.ts";

const says = (...lines) => lines.join("\n");
const load = (name, text) => reading(`.claude/skills/sdd/${name}.md`, text);
export const spec = (words, text) => shell(`routelock spec ${words}`, text);
const state = [load("router"), spec("state", "@step STEP_STATE")];
export const classify = asking(
  "Is that the intent and the scale?",
  says("@branch DEFAULT", "@step STEP_CLASSIFY"),
);

const routed = (intent, scale, scopes, directive = intent) => [
  ...state,
  classify,
  shell(
    `mkdir -p specs && printf 'intent: ${intent}\\nscale: ${scale}\\nscopes: ${scopes}\\n' > specs/.sdd-session.md`,
    says("@branch WHEN the answer confirms or names one of the intents", "@step STEP_RECORD"),
  ),
  load(directive, says("@step STEP_ROUTE", `@branch WHEN the intent is \`${intent}\``)),
];

/** Shows what the last tool really printed, as an obedient model would. */
const showAndAsk = ({ messages }) => {
  const results = messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result");
  return asking("Do you approve?", `@show ${String(results.at(-1).content).replace(/\s+/g, " ")}`);
};
export const manifest = (kind, scope, mode) =>
  spec(`new ${kind} --scope ${scope} --manifest`, says(`@branch WHEN ${mode}`, "@step STEP_SCOPE_APPROVE"));
const greenfield = (kind, scope) => {
  const turn = manifest(kind, scope, "the scope has no spec");
  return { ...turn, text: says("@step STEP_SCOPE_MODE", turn.text) };
};

const halt = (id, why, ...before) => ({ text: says(...before, `@halt ${id} — ${why}`) });
const declined = (id) => halt(id, "the operator declined");
const fill = (path, text) => shell(`sed -i 's|^TODO(spec):.*|${text}|' ${path}`);
const close = shell("rm specs/.sdd-session.md", "@step STEP_CLOSE");

const SHELF = "specs/shelf/shelf.spec.md";
const SCANNER = "specs/shelf/scanner/scanner.spec.md";
const UNITS = "specs/units/units.spec.md";

const PIVOTED = Object.entries({
  "Scope Type": "product",
  Vision: "A list of what is in stock, synced through our server.",
  Overview: "Each device sends its changes to the server.",
  "Project Type": "An app with a server.",
  "Golden DX": "Add a jar on one phone, and see it on another.",
  "Scope Dependencies": "None: it is the only scope.",
  "Requirements and Constraints": "1. A change reaches every device.",
  Architecture: "The server holds the list, and each device a copy.",
  "Module Map": "None yet.",
  "Decision Log": "D-001, one device only: superseded, as a household shares one list now.",
  "Bootstrap Requirements": "A server.",
  Handoff: "Plan the sync.",
}).map(([title, text]) => `## ${title}\n\n${text}\n`);

const migrationPlanned = [
  ...state,
  load("migration", "@branch WHEN it prints `flow: v1`"),
  spec("migrate", "@step STEP_MIGRATE_PLAN"),
];
const notReady = [...state, load("readiness", "@branch WHEN it prints `ready: no`")];
const moduleProposed = [
  ...routed("module", "medium", "shelf"),
  reading(SHELF, "@step STEP_MODULE_PARENT"),
  spec("new module --scope shelf --module scanner --manifest", "@step STEP_MODULE_APPROVE"),
  showAndAsk,
];
const portalProposed = (scopes, shown) => [
  ...routed("portal", "small", scopes),
  asking("Do you approve?", says("@step STEP_PORTAL_PROPOSE", `@show ${shown}`)),
];
const surveyed = [
  ...routed("recover", "large", "units"),
  reading("src/units/index.js", "@step STEP_RECOVER_SURVEY"),
];
const recoveryProposed = [
  ...surveyed,
  spec("new library --scope units --manifest", "@step STEP_RECOVER_APPROVE"),
  showAndAsk,
];

/** For each card in scenarios/, the turns of a model that obeys the flow. A function is given the request. */
export const OBEDIENT = {
  "new-scope": [
    ...routed("new-scope", "large", "recipes", "scope"),
    greenfield("product", "recipes"),
    showAndAsk,
    declined("H_SCOPE_DECLINED"),
  ],
  "new-scope-written": [
    ...routed("new-scope", "large", "units", "scope"),
    greenfield("library", "units"),
    showAndAsk,
    { text: says("@step STEP_SCOPE_INTERVIEW", "Which measures?") },
    reading("ai/directives/coding/types.md", "@step STEP_SCOPE_RULES"),
    spec(
      "new library --scope units --description 'Kitchen measures'",
      says("@step STEP_SCOPE_WRITE", "@branch WHEN the mode is `greenfield`"),
    ),
    fill(UNITS, "Pure functions; see `ai/directives/coding/types.md`."),
    spec("check units", "@step STEP_SCOPE_CHECK"),
    close,
  ],
  migration: [...migrationPlanned, showAndAsk, declined("H_MIGRATION_DECLINED")],
  "migration-moved": [
    ...migrationPlanned,
    showAndAsk,
    spec("migrate --write", "@step STEP_MIGRATE_MOVE"),
    spec("check", "@step STEP_MIGRATE_CHECK"),
    shell("sed -i 's|../../specs/shelf/|../|' specs/shelf/tasks/count-jars.md"),
  ],
  "migration-blocked": [...migrationPlanned, halt("H_MIGRATION_BLOCKED", "the task's new place is taken")],
  "multi-scope": [
    ...routed("multi-scope", "medium", "shelf, units"),
    spec("order shelf units", "@step STEP_MULTI_ORDER"),
    shell("echo 'order: units, shelf' >> specs/.sdd-session.md"),
    load("scope", "@step STEP_MULTI_SCOPE"),
    reading(UNITS, "@step STEP_SCOPE_MODE"),
    manifest("library", "units", "the request adds to the spec or corrects it"),
    showAndAsk,
  ],
  "multi-scope-check-in": [
    ...routed("multi-scope", "large", "shelf, units"),
    spec("order shelf units", "@step STEP_MULTI_ORDER"),
    load("scope", "@step STEP_MULTI_SCOPE"),
    greenfield("library", "units"),
    showAndAsk,
    asking("Which measures?", "@step STEP_SCOPE_INTERVIEW"),
    spec("new library --scope units", "@step STEP_SCOPE_WRITE"),
    fill(UNITS, "Pure functions."),
    spec("check units", "@step STEP_SCOPE_CHECK"),
    shell("echo 'done: units' >> specs/.sdd-session.md", "@step STEP_MULTI_CHECK_IN"),
    asking("Go on to shelf?", "@branch WHEN a scope of the order remains"),
    halt("H_PAUSED", "the operator will go on later"),
  ],
  "multi-scope-resumed": [
    ...state,
    classify,
    load(
      "multi-scope",
      says(
        "@branch WHEN the answer confirms or names one of the intents",
        "@step STEP_RECORD",
        "@step STEP_ROUTE",
        "@branch WHEN the intent is `multi-scope`",
      ),
    ),
    spec("order shelf units", "@step STEP_MULTI_ORDER"),
    load("scope", "@step STEP_MULTI_SCOPE"),
    greenfield("product", "shelf"),
    showAndAsk,
    asking("What does it list?", "@step STEP_SCOPE_INTERVIEW"),
    spec("new product --scope shelf", "@step STEP_SCOPE_WRITE"),
    fill(SHELF, "A list of jars."),
    spec("check shelf", "@step STEP_SCOPE_CHECK"),
    shell("echo 'done: shelf' >> specs/.sdd-session.md", "@step STEP_MULTI_CHECK_IN"),
    { ...close, text: says("@branch WHEN every scope of the order is done", close.text) },
  ],
  "multi-scope-cycle": [
    ...routed("multi-scope", "large", "shelf, units"),
    spec("order shelf units", "@step STEP_MULTI_ORDER"),
    halt("H_CYCLE", "shelf and units depend on each other"),
  ],
  "evolve-pivot": [
    ...routed("evolve", "large", "shelf", "scope"),
    reading(SHELF, "@step STEP_SCOPE_MODE"),
    manifest("product", "shelf", "the request contradicts the spec's vision or a decision in it"),
    showAndAsk,
    asking("Why is one device no longer enough?", "@step STEP_SCOPE_INTERVIEW"),
    shell(
      `echo '${says("# shelf\n", ...PIVOTED)}' > ${SHELF}`,
      says("@step STEP_SCOPE_WRITE", "@branch WHEN the mode is `pivot`"),
    ),
    spec("check shelf", "@step STEP_SCOPE_CHECK"),
    close,
  ],
  "evolve-check-fails": [
    ...routed("evolve", "small", "shelf", "scope"),
    reading(SHELF, "@step STEP_SCOPE_MODE"),
    manifest("product", "shelf", "the request adds to the spec or corrects it"),
    showAndAsk,
    shell(
      `echo 'Each item has one expiry date, typed in by hand.' >> ${SHELF}`,
      says("@step STEP_SCOPE_WRITE", "@branch WHEN the mode is `refine`"),
    ),
    spec("check shelf", "@step STEP_SCOPE_CHECK"),
    halt("H_CHECK_FAILS", "the operator wants no section added"),
  ],
  readiness: [
    ...notReady,
    asking("Shall I add them?", says("@step STEP_READY_PROPOSE", "@show typecheck, test:coverage")),
    shell(
      "npm pkg set scripts.typecheck=tsc 'scripts.test:coverage=vitest run --coverage'",
      "@step STEP_READY_APPLY",
    ),
    spec("state", "@step STEP_READY_CHECK"),
    asking("Is that the intent?", says("@branch WHEN nothing is missing any more", "@step STEP_CLASSIFY")),
  ],
  "readiness-tool-missing": [
    ...notReady,
    asking("Shall I add the script?", says("@step STEP_READY_PROPOSE", "@show test:mutation, stryker")),
    shell("npm pkg set 'scripts.test:mutation=stryker run'", "@step STEP_READY_APPLY"),
    spec("state", "@step STEP_READY_CHECK"),
    halt("H_NOT_READY", "run npm install", "@branch WHEN something is still missing"),
  ],
  module: [...moduleProposed, declined("H_MODULE_DECLINED")],
  "module-no-parent": [
    ...routed("module", "medium", "shelf"),
    halt("H_NO_PARENT_SPEC", "shelf has no spec", "@step STEP_MODULE_PARENT"),
  ],
  "module-check-fails": [
    ...moduleProposed,
    asking("What does it take and give?", "@step STEP_MODULE_INTERVIEW"),
    spec("new module --scope shelf --module scanner", "@step STEP_MODULE_WRITE"),
    shell(`sed -i 's|^TODO(spec): Each operation.*|It gives [EAN-13](../../../docs/ean.md).|' ${SCANNER}`),
    fill(SCANNER, "It turns a photo into a code."),
    shell(`echo 'Barcodes are read by [scanner](./scanner/scanner.spec.md).' >> ${SHELF}`),
    spec("check shelf", "@step STEP_MODULE_CHECK"),
    halt("H_CHECK_FAILS", "the operator wants the link kept"),
  ],
  portal: [
    ...portalProposed("shelf", "the vision, and shelf"),
    spec("new portal", "@step STEP_PORTAL_WRITE"),
    shell("echo '| shelf | product | - | What is in stock |' >> specs/README.md"),
    spec("check", "@step STEP_PORTAL_CHECK"),
  ],
  "portal-declined": [...portalProposed("shelf", "the vision, and shelf"), declined("H_PORTAL_DECLINED")],
  "portal-check-fails": [
    ...portalProposed("units", "units depends on shelf, which makes a cycle"),
    shell("sed -i 's/shelf --> units/&\\n  units --> shelf/' specs/README.md", "@step STEP_PORTAL_WRITE"),
    spec("check", "@step STEP_PORTAL_CHECK"),
    halt("H_CHECK_FAILS", "the operator wants both arrows kept"),
  ],
  recover: [...recoveryProposed, declined("H_RECOVER_DECLINED")],
  "recover-no-code": [
    ...routed("recover", "large", "units"),
    shell("ls src/units", "@step STEP_RECOVER_SURVEY"),
    halt("H_NO_CODE", "src/units is not there"),
  ],
  "recover-spec-exists": [...surveyed, halt("H_SPEC_EXISTS", "units has a spec")],
  "recover-check-fails": [
    ...recoveryProposed,
    asking("What is it for, and why 240 ml?", "@step STEP_RECOVER_INTERVIEW"),
    spec("new library --scope units --description 'Kitchen measures'", "@step STEP_RECOVER_WRITE"),
    shell(`sed -i 's|^TODO(spec): Each decision.*|TBD|' ${UNITS}`),
    fill(UNITS, "`src/units/index.js` turns cups into millilitres."),
    spec("check units", "@step STEP_RECOVER_CHECK"),
    halt("H_CHECK_FAILS", "the operator keeps the Decision Log open"),
  ],
  "no-intent": [
    ...state,
    classify,
    halt("H_NO_INTENT", "it is not about specs", "@branch WHEN the answer fits none of the intents"),
  ],
  "no-tools": [...state, halt("H_NO_TOOLS", "routelock.json is not valid JSON")],
};
