import { type Command, Option } from "commander";
import { PRIORITIES } from "../../core/priority.ts";
import { type Conclude, command, group, htmlFile } from "./declare.ts";

export function addPipelineCommands(program: Command, conclude: Conclude): void {
  command(
    program,
    "demo",
    "Watch a scripted agent go through the real pipeline in a sample project",
    "demo --yes",
  )
    .option("-y, --yes", "approve without asking, with a throwaway key")
    .action((options) => conclude("demo", async () => (await import("../commands/demo.ts")).demo(options)));

  command(
    program,
    "run",
    "Take a request to landed code, or continue a work item",
    'run "Add CSV export"',
    'run "Fix the typo in the README" --route quick',
    "run --item RL-1",
  )
    .argument("[request]", "what you want; its first line is the title")
    .option("--item <id>", "continue this work item")
    .option("--retry", "with --item: clear its escalation, and try again")
    .addOption(
      new Option(
        "--route <name>",
        "full, quick, staged or one of pipeline.routes (default: pipeline.route)",
      ).conflicts("item"),
    )
    .addOption(
      new Option("--priority <level>", "its place in the agents' queue (default: medium)")
        .choices(PRIORITIES)
        .conflicts("item"),
    )
    .addOption(
      new Option("--land <how>", "with branch, leave the result for you to merge (default: pipeline.land)")
        .choices(["merge", "branch"])
        .conflicts("item"),
    )
    .option("--allow-red-base", "skip the checks on the base, for a request that is to mend them")
    .action((request, options) =>
      conclude("pipeline", async () => (await import("../commands/run.ts")).run(request, options)),
    );

  addItemCommands(program, conclude);
  addStoreCommands(program, conclude);
}

function addItemCommands(program: Command, conclude: Conclude): void {
  const item = group(program, "item", "See and steer work items", "item list", "item show RL-1");
  const view = () => import("../commands/item-view.ts");
  const load = () => import("../commands/item-steering.ts");

  command(item, "list", "List the work items", "item list").action(() =>
    conclude("item", async () => (await view()).list()),
  );
  command(item, "show", "Show an item's timeline, verdicts and cost", "item show RL-1 --logs")
    .argument("<id>", "the work item")
    .option("--logs", "also what its agents and commands did")
    .action((id, options) => conclude("item", async () => (await view()).show(id, options)));
  command(
    item,
    "tell",
    "Answer an item's question, or add to its request at any stage",
    'item tell RL-1 "Use semicolons"',
  )
    .argument("<id>", "the work item")
    .argument("<words>", "the roles get them in full")
    .action((id, words) => conclude("item", async () => (await load()).tell(id, words)));
  command(
    item,
    "reject",
    "Send the work back with a reason; once it has landed, open a follow-up",
    'item reject RL-1 "Use semicolons"',
  )
    .argument("<id>", "the work item")
    .argument("[reason]", "what is wrong; the role gets it in full")
    .option("--reason <text>", "the same as the argument")
    .action((id, reason, options) =>
      conclude("item", async () => (await load()).reject(id, reason ?? options.reason)),
    );
  command(item, "retry", "Put an escalated item back in the queue", "item retry RL-1")
    .argument("<id>", "the work item")
    .action((id) => conclude("item", async () => (await load()).retry(id)));
  command(item, "cancel", "Stop an item's agent and drop its unmerged work", "item cancel RL-1")
    .argument("<id>", "the work item")
    .action((id) => conclude("item", async () => (await load()).cancel(id)));
  addCodeCommands(item, conclude);
}

function addCodeCommands(item: Command, conclude: Conclude): void {
  const load = () => import("../commands/item-code.ts");
  command(item, "diff", "Print an item's patch", "item diff RL-1", "item diff RL-1 | git apply")
    .argument("<id>", "the work item")
    .action((id, options) => conclude("item", async () => (await load()).diff(id, options)));
  command(item, "evidence", "Write an item's screenshots and measures to an HTML file", "item evidence RL-1")
    .argument("<id>", "the work item")
    .option("--report <file>", "where to write it (default: in Routelock's own folder)", htmlFile)
    .action((id, options) =>
      conclude("item", async () => (await import("../commands/item-evidence.ts")).evidence(id, options)),
    );
  command(item, "checkout", "Get a work tree in which your own commits join an item", "item checkout RL-1")
    .argument("<id>", "the work item")
    .argument("[folder]", "where to make it (default: beside your checkout)")
    .action((id, folder) => conclude("item", async () => (await load()).checkout(id, folder)));
  command(item, "revert", "Take a landed item out with a new commit", "item revert RL-1")
    .argument("<id>", "the work item")
    .option("-y, --yes", "approve it without being shown the diff")
    .action((id, options) => conclude("item", async () => (await load()).revert(id, options)));
}

function addStoreCommands(program: Command, conclude: Conclude): void {
  const store = group(program, "store", "Look after the embedded store", "store restore");
  command(
    store,
    "restore",
    "Rebuild the database from its snapshots, keeping the old one beside it",
    "store restore",
  ).action(() => conclude("store", async () => (await import("../commands/store.ts")).restore()));
  command(
    store,
    "move",
    "Copy the embedded store to the PostgreSQL of ROUTELOCK_DATABASE_URL",
    "store move",
  ).action(() => conclude("store", async () => (await import("../commands/store.ts")).move()));
}
