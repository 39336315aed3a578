import * as z from "zod";
import type { Limits } from "../core/agent.ts";
import { BUILT_IN_ROUTES, ownRouteFaults } from "../pipeline/routes.ts";
import { STAGES, WORK_STAGES } from "../pipeline/stages/stages.ts";
import { AGENT_KINDS, PIPELINE_LIMITS, SIM_LIMITS, SIM_MODELS } from "./agent-defaults.ts";
import { INNER_PATH, PROMPTS_FOLDER } from "./files.ts";
import { CLEAR_DEFAULTS, GATE_DEFAULTS } from "./gate-defaults.ts";
import { LAYOUT_NAMES } from "./layouts.ts";

const commandLine = z.string().regex(/\S/, "must not be empty");
// Node's timers overflow at about 24 days.
const minutes = z.number().positive().max(10_080);
const innerPath = z.string().regex(INNER_PATH, "must be a relative path inside the repository");
const count = z.int().positive();
const dollars = z.number().positive();

const limitsOf = (usual: Limits) =>
  z.strictObject({
    minutes: minutes.optional().describe(`Wall time of one run. Default: ${usual.minutes}.`),
    silentMinutes: minutes.optional().describe(`Time without any output. Default: ${usual.silentMinutes}.`),
    turns: count.optional().describe(`Model turns in one run. Default: ${usual.turns}.`),
    costUsd: dollars.optional().describe(`Cost of one run in US dollars. Default: ${usual.costUsd}.`),
    tokens: count
      .optional()
      .describe(
        `Tokens of one run for which the CLI reports no cost. Cached input counts a tenth. Default: ${usual.tokens}.`,
      ),
  });

const agentWith = (usual: Limits, usualModel: string) =>
  z.strictObject({
    kind: z.enum(AGENT_KINDS).optional().describe("Which CLI does the work. Default: claude."),
    command: z
      .array(z.string())
      .min(1)
      .optional()
      .describe(
        "The program and its arguments. Required for the kind `command`; for another it replaces the CLI's name.",
      ),
    model: z.string().min(1).optional().describe(`Default: ${usualModel}.`),
    tools: z
      .array(z.string().min(1))
      .optional()
      .describe('What Claude Code may use, such as "Read" or "Bash(npm *)".'),
    passEnv: z
      .array(z.string())
      .optional()
      .describe("Variables that this agent alone gets, such as the key of a `command` agent's model."),
    limits: limitsOf(usual).optional(),
  });

const agent = agentWith(PIPELINE_LIMITS, "the CLI's own");

const SENSITIVE_PATHS = [
  "{.github,.gitea,.forgejo}/{workflows,actions}/**",
  "{.ci,.circleci,.buildkite,.woodpecker,.husky,.githooks}/**",
  "{.gitlab-ci.yml,.woodpecker.yml,.drone.yml,.travis.yml,azure-pipelines.yml,Jenkinsfile}",
  "**/{CLAUDE,CLAUDE.local,AGENTS,GEMINI}.md",
  "**/{.claude,.codex,.gemini,.opencode,.openclaw,.cursor,.agents}/**",
  "{.mcp.json,opencode.json,.cursorrules,.github/copilot-instructions.md}",
  "**/{.npmrc,.yarnrc.yml,.gitattributes}",
  "**/{jest,vitest,playwright,eslint,oxlint,stylelint}.{config,workspace}.*",
  "**/.{mocha,nyc,c8,eslint,oxlint,stylelint,coverage,pylint}rc{,.*}",
  "**/{.eslintignore,eslint-suppressions.json,biome.json,biome.jsonc,tsconfig*.json}",
  "**/{,.}{pytest.ini,pytest.toml,ruff.toml,mypy.ini,clippy.toml}",
  "**/{.flake8,pylintrc,pyrightconfig.json,.golangci.*,.rubocop.yml}",
];

const webUrl = z.url({ protocol: /^https?$/ });
const serviceUrl = webUrl.regex(/^[^@?#]*$/, "must hold no user name, token or query");
const repo = z.string().regex(/^[\w.-]+\/[\w.-]+$/, "must be owner/name");

const forge = z.strictObject({
  kind: z.enum(["local", "gitea", "github"]),
  url: serviceUrl.optional().describe("Default for github: https://github.com."),
  repo: repo.optional(),
  checks: z
    .array(z.string().min(1))
    .default([])
    .describe("For `ci: forge`: the names of the statuses or check runs that must pass."),
  merge: z.enum(["merge", "squash"]).default("merge").describe("How pull requests are merged."),
});

const tracker = z.strictObject({
  kind: z.enum(["local", "gitea", "github", "plane"]),
  url: serviceUrl.optional().describe("Default: that of a forge of the same kind."),
  repo: repo.optional().describe("Default: that of a forge of the same kind."),
  workspace: z
    .string()
    .regex(/^[\w-]+$/, "must be a slug")
    .optional()
    .describe("Plane: the workspace's slug."),
  project: z
    .string()
    .regex(/^[A-Za-z0-9]+$/, "must be an identifier, such as APP")
    .optional()
    .describe("Plane: the project's identifier."),
  label: z.string().min(1).default("routelock").describe("The label that makes a ticket a work item."),
  apps: z
    .array(z.string().min(1))
    .default([])
    .describe(
      "Apps whose label starts work, such as github-actions, on issues by them or by people who may label.",
    ),
  type: z
    .string()
    .min(1)
    .optional()
    .describe("Plane: the work item type that does so, in place of the label."),
});

// Absolute, below ~ or a $VARIABLE, or relative to the checkout.
const sandboxPaths = z.array(z.string().regex(/^[^\0*]+$/, "must be a path, and no pattern")).default([]);

const pipeline = z.strictObject({
  setup: commandLine
    .optional()
    .describe("Installs dependencies, before the checks and before a role that runs code."),
  checks: z
    .array(commandLine)
    .default([])
    .describe("Command lines that must all exit 0. `run` needs at least one."),
  land: z
    .enum(["merge", "branch"])
    .default("merge")
    .describe(
      "With `branch`, finished work is left for you to merge: on `routelock/<id>`, or as an open pull request.",
    ),
  deploy: commandLine.optional().describe("Runs in a checkout of the merged commit."),
  commandMinutes: minutes.default(30).describe("Time limit for each of setup, checks and deploy."),
  proofMinutes: minutes
    .default(10)
    .describe("How long a proof may go on after the checks have run. What is left is named as unproved."),
  tolerances: z
    .strictObject({
      measurePercent: z.number().nonnegative().default(10).describe("How much worse a measure may get."),
      pixels: z.int().nonnegative().default(0).describe("How many pixels of a screenshot may change."),
      colour: z
        .number()
        .min(0)
        .max(1)
        .default(0.01)
        .describe("How far a pixel's colour may drift and count as the same. From black to white is 1."),
    })
    .prefault({})
    .describe("What may differ between the base's evidence and a patch's before the owner is asked."),
  route: z
    .string()
    .min(1)
    .optional()
    .describe(
      `The route of a request that names none: ${BUILT_IN_ROUTES.join(", ")} or one of \`routes\`. Default: full with the local forge, else staged.`,
    ),
  routes: z
    .record(z.string(), z.array(z.enum(WORK_STAGES)))
    .superRefine((routes, context) => {
      for (const [name, stages] of Object.entries(routes))
        for (const message of ownRouteFaults(name, stages))
          context.addIssue({ code: "custom", path: [name], message, input: stages });
    })
    .default({})
    .describe(
      "Further routes: for each name, its stages in order. They ask for the delivery before they land.",
    ),
  agent: agent.default({}).describe("The agent for every role."),
  roles: z
    .strictObject(Object.fromEntries(Object.values(STAGES).map(({ role }) => [role, agent.optional()])))
    .default({})
    .describe("Settings that differ from `agent` for one role."),
  prompts: innerPath
    .default(PROMPTS_FOLDER)
    .describe("A <role>.md in this folder replaces that role's default prompt."),
  design: z
    .boolean()
    .default(false)
    .describe("Adds the UI design stage to the built-in routes that have an architect."),
  maxAttempts: count.default(3).describe("This many red gates in a row escalate."),
  maxReturns: count.default(3).describe("This many returns escalate."),
  concurrency: count.default(1).describe("How many agents run at once."),
  sensitive: z
    .strictObject({
      paths: z
        .array(z.string().min(1))
        .default(SENSITIVE_PATHS)
        .describe("Globs. Setting this replaces the defaults."),
      scripts: z
        .boolean()
        .default(true)
        .describe(
          "Also the scripts that setup, checks and deploy run, and checkers' settings in a manifest.",
        ),
    })
    .prefault({})
    .describe(
      "A patch that touches any of these is shown apart in the delivery, and on `staged` waits for a merge approval.",
    ),
  sandbox: z
    .union(
      [
        z.literal(false),
        z.strictObject({
          read: sandboxPaths.describe("What runs may also read."),
          write: sandboxPaths.describe("What runs may also write."),
          network: z.boolean().default(true).describe("False closes the network for the checks."),
        }),
      ],
      { error: "must be false, or an object with read, write and network" },
    )
    .prefault({})
    .describe("Confines every agent, `setup` and check. With false they run with all of your rights."),
  passEnv: z
    .array(z.string())
    .default([])
    .describe(
      "Variables that agents, `setup` and checks get, besides the locale, PATH, proxies, certificates and toolchain settings.",
    ),
  bot: z
    .strictObject({
      name: z
        .string()
        .regex(/\w|\P{ASCII}/u, "must hold a letter")
        .default("Routelock"),
      email: z.string().min(1).default("bot@routelock.invalid"),
      sign: z.boolean().default(false).describe("Signs them, as `git commit -S` would in your checkout."),
    })
    .prefault({})
    .describe("The author of Routelock's commits."),
  ci: z
    .enum(["local", "forge"])
    .default("local")
    .describe("Routelock always runs `checks`. With `forge` it also waits for the forge's."),
  forge: forge.prefault({ kind: "local" }).describe("Where the work lands."),
  tracker: tracker.prefault({ kind: "local" }).describe("Where people follow the work."),
  owners: z
    .array(z.string().min(1))
    .default([])
    .describe("Whose `:approved:` counts in the tracker: logins, or in Plane addresses or user ids."),
  pollSeconds: z
    .number()
    .min(1)
    .max(86_400)
    .default(30)
    .describe("How often `serve` reads the tracker and the forge, for what no webhook reported."),
  notify: z
    .strictObject({
      webhook: webUrl.optional().describe("Gets a POST with JSON."),
      command: commandLine.optional().describe("Gets that JSON on stdin."),
    })
    .default({})
    .describe("Where escalations are announced, beside the tracker."),
  wrap: z
    .array(z.string())
    .default([])
    .describe(
      "A command and its arguments, put before every agent, `setup` and check. {{tree}} is the work tree's path.",
    ),
});

const filesOfChange = z.union([innerPath, z.array(innerPath).min(1)]);

const gates = z.strictObject({
  enabled: z.boolean().default(GATE_DEFAULTS.enabled).describe("Whether the hook judges tool calls at all."),
  code: z
    .boolean()
    .default(GATE_DEFAULTS.code)
    .describe("Denies source edits while the change that is being worked on lacks its plan approval."),
  onUnknown: z
    .enum(["allow", "ask", "deny"])
    .default(GATE_DEFAULTS.onUnknown)
    .describe("What to do with a tool call that cannot be understood."),
  requireSpec: z
    .boolean()
    .default(GATE_DEFAULTS.requireSpec)
    .describe("Whether every plan must name its change on a **Spec:** line."),
  layout: z.enum(LAYOUT_NAMES).optional().describe("Where changes and plans are. Default: detected."),
  plans: innerPath.optional().describe("The plans folder, in place of the layout's."),
  planFile: filesOfChange
    .optional()
    .describe("The files in a change's folder that are its plans, in place of the layout's. Names or globs."),
  designFiles: filesOfChange
    .optional()
    .describe(
      "The files of a change that a design approval needs and covers, beside its specs. Names or globs.",
    ),
});

const clear = z.strictObject({
  handoff: z
    .array(innerPath)
    .optional()
    .describe("Files that say where the work stands, beside GSD's. One must be fresh."),
  vault: z
    .string()
    .min(1)
    .optional()
    .describe("The vault's folder: absolute, below ~, or relative to the repository."),
  staleReport: z
    .enum(["warn", "block"])
    .default(CLEAR_DEFAULTS.staleReport)
    .describe("For a passing report that GSD would call stale."),
  healthSeconds: z
    .number()
    .positive()
    .max(600)
    .default(CLEAR_DEFAULTS.healthSeconds)
    .describe("Time limit for GSD's health check."),
});

const sim = z.strictObject({
  cards: z
    .string()
    .min(1)
    .default("scenarios")
    .describe("The folder of cards, for a command that names none."),
  mount: z
    .record(z.string(), z.string().min(1))
    .optional()
    .describe("The flow under test: for each path in the fixture, the file or folder to copy there."),
  placeholders: z
    .record(z.string(), z.string())
    .default({})
    .describe("What `<NAME>` stands for in a card. A value that starts with ./ or ../ is made absolute."),
  executor: agentWith(
    SIM_LIMITS,
    `${SIM_MODELS.executor.claude} on Claude Code, ${SIM_MODELS.executor.gemini} on Gemini CLI, else the CLI's own`,
  )
    .default({})
    .describe("The agent under test."),
  verifier: agentWith(
    SIM_LIMITS,
    `${SIM_MODELS.verifier.claude} on Claude Code, ${SIM_MODELS.verifier.gemini} on Gemini CLI, else the CLI's own`,
  )
    .optional()
    .describe("Judges the checkpoints that have no rule. `sim verify` uses a model only when this is set."),
  concurrency: count.default(4).describe("How many cards run at once."),
  maxCostUsd: dollars
    .default(10)
    .describe(
      "The most that one `sim run` may spend, in US dollars. Tokens with no reported cost count too.",
    ),
});

const spec = z.strictObject({
  scripts: z
    .array(z.string().min(1))
    .optional()
    .describe(
      "The scripts that package.json must have. Default, if there is one: typecheck, test, test:coverage, lint and format.",
    ),
  tools: z
    .array(z.string().min(1))
    .default([])
    .describe("Programs that must be in node_modules/.bin or on PATH for the project to be ready."),
  rules: innerPath
    .default("ai/directives")
    .describe("The folder of rule files, with a subfolder per category."),
  flow: z
    .literal("v2")
    .optional()
    .describe("Says that a tasks/ folder is the project's own, and is not to be migrated."),
});

export const configSchema = z
  .strictObject({
    $schema: z.string().optional(),
    gates: gates.prefault({}),
    clear: clear.prefault({}),
    pipeline: pipeline.prefault({}),
    sim: sim.prefault({}),
    spec: spec.prefault({}),
  })
  .meta({ title: "routelock.json" });

export type Config = z.output<typeof configSchema>;
export type PipelineConfig = Config["pipeline"];
export type SimConfig = Config["sim"];
export type SpecConfig = Config["spec"];

/** What people write, before defaults: for editors, and for finding the keys that were meant. */
export function jsonSchema(): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(configSchema, { io: "input", target: "draft-7" });
}
