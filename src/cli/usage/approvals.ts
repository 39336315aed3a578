import { Argument, type Command } from "commander";
import { APPROVAL_STAGES } from "../../pipeline/stages/stages.ts";
import { type Conclude, command, group, wholeNumber } from "./declare.ts";

const isChangeStage = (stage: string) => stage === "design" || stage === "plan";

export function addApprovalCommands(program: Command, conclude: Conclude): void {
  const changes = () => import("../commands/changes.ts");
  const items = () => import("../commands/item-approvals.ts");
  const stage = () =>
    new Argument("<stage>", "design or plan for a change; the others for a work item").choices([
      "design",
      "plan",
      ...APPROVAL_STAGES,
    ]);

  command(
    program,
    "approve",
    "Read what waits for you, and sign it",
    "approve add-login design",
    "approve RL-1 analysis",
  )
    .argument("<id>", "the change or work item")
    .addArgument(stage())
    .option("--confirm <code>", "without a terminal: the code that was printed with the content")
    .action((id, stage, options) =>
      conclude("approve", async () =>
        isChangeStage(stage)
          ? (await changes()).approve(id, stage, options)
          : (await items()).approve(id, stage, options),
      ),
    );

  command(program, "revoke", "Take an approval back", "revoke add-login plan")
    .argument("<id>", "the change or work item")
    .addArgument(stage())
    .action((id, stage) =>
      conclude("revoke", async () =>
        isChangeStage(stage) ? (await changes()).revoke(id, stage) : (await items()).revoke(id, stage),
      ),
    );

  command(
    program,
    "set-aside",
    "Keep a change that nobody works on from holding other work back",
    "set-aside add-login",
  )
    .argument("<id>", "the change")
    .option("--undo", "take it up again")
    .action((id, options) =>
      conclude("set-aside", async () => (await changes()).setChangeAside(id, options)),
    );

  command(program, "status", "Show each change, its stage and its next step", "status").action(() =>
    conclude("status", async () => (await import("../commands/status.ts")).status()),
  );

  command(
    program,
    "verify",
    "Check the approvals of active changes, new plans and work items",
    "verify --base origin/main",
  )
    .option("--base <ref>", "trust only this commit's signers and config, and check what is new since it")
    .action((options) =>
      conclude("verify", async () => (await import("../commands/verify.ts")).verify(options)),
    );

  command(
    program,
    "explain",
    "Show what a shell command would write, and the gates' verdict",
    "explain 'rm -r docs'",
  )
    .argument("<command>", "the command line, in quotes; it is not run")
    .action((line) => conclude("explain", async () => (await import("../commands/guard.ts")).explain(line)));

  command(program, "log", "Show the tool calls that were denied or not understood", "log --last 5")
    .option("--last <count>", "how many", wholeNumber(1, 1_000_000), 20)
    .option("--all", "of every repository")
    .action((options) => conclude("log", async () => (await import("../commands/guard.ts")).log(options)));

  const signer = group(program, "signer", "Say who may approve", "signer list");
  const signers = () => import("../commands/signer.ts");
  command(signer, "list", "List the allowed signers", "signer list").action(() =>
    conclude("signer", async () => (await signers()).list()),
  );
  command(signer, "add", "Allow a teammate's key", "signer add mate@example.com signing_key.pub")
    .argument("<email>", "their git user.email")
    .argument("<key>", "their SSH public key, or a file that holds it")
    .action((email, key) => conclude("signer", async () => (await signers()).add(email, key)));
}
