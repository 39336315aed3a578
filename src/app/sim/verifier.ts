import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AgentSettings } from "../../config/roles.ts";
import { abridged } from "../../core/text.ts";
import { fenced } from "../../markdown/quote.ts";
import { fill } from "../../markdown/template.ts";
import type { CardRunFacts } from "../../sim/judge/facts.ts";
import { judge, leftToVerifier, withOpinion } from "../../sim/judge/judge.ts";
import { checkOpinion, noOpinion } from "../../sim/judge/opinion.ts";
import type { Assessment } from "../../sim/result.ts";
import { maskKnown } from "../../system/masking.ts";
import { asset } from "../../system/package.ts";
import { describeEnding } from "./executor.ts";
import { inRunScratch, runIsolated, streamTo } from "./isolation.ts";
import type { SimWorkspace } from "./workspace.ts";

/** The texts that a Verifier reads. */
interface RunTexts {
  readonly card: string;
  readonly trace: string;
  readonly diff: string;
}

interface Verifier {
  readonly workspace: SimWorkspace;
  readonly settings: AgentSettings;
  /** The run's folder, for the raw stream. */
  readonly folder: string;
  readonly signal: AbortSignal;
}

// The whole of each is in a file, for a Verifier that needs the part left out.
const SHOWN = 150_000;

/** Rules first. A model is started only for checkpoints that have none. */
export async function assess(
  facts: CardRunFacts,
  texts: RunTexts,
  verifier: Verifier | undefined,
): Promise<Assessment & { readonly costUsd: number; readonly tokens: number }> {
  const own = judge(facts);
  const asked = leftToVerifier(facts.card, own);
  if (!verifier || asked.length === 0) return { ...own, costUsd: 0, tokens: 0 };
  if (verifier.settings.limits.costUsd <= 0)
    return {
      ...withOpinion(own, noOpinion(asked, "The budget ran out before the Verifier.")),
      costUsd: 0,
      tokens: 0,
    };

  const numbered = texts.trace
    .trimEnd()
    .split("\n")
    .map((line, index) => `${index + 1}\t${line}`);
  const prompt = fill(asset("sim/verifier-request.md"), {
    ids: asked.map(({ id }) => id).join(", "),
    card: fenced(texts.card),
    trace: fenced(abridged(numbered.join("\n"), SHOWN)),
    diff: texts.diff ? fenced(abridged(texts.diff, SHOWN)) : "There is none.",
    noted: own.improvisations.map(({ says }) => `- ${says}`).join("\n") || "Nothing.",
    directives: facts.directives.map(({ path }) => `- flow/${path}`).join("\n"),
  });
  const files = [
    ["TRACE.md", texts.trace],
    ["DIFF.txt", texts.diff],
    ...facts.directives.map(({ path, text }) => [`flow/${path}`, text] as const),
  ] as const;
  const { said, ending, costUsd, tokens } = await consult(verifier, prompt, files);
  const opinion =
    ending.is === "finished"
      ? checkOpinion(said, asked, facts)
      : noOpinion(asked, `There is no Verifier's answer. ${describeEnding(ending)}`);
  return { ...withOpinion(own, opinion), costUsd, tokens };
}

/** In a folder of copies, so that nothing it does can change the evidence. */
function consult(
  { workspace, settings, folder, signal }: Verifier,
  prompt: string,
  files: readonly (readonly [string, string])[],
) {
  return inRunScratch(async (scratch) => {
    const copies = join(scratch, "run");
    for (const [path, text] of files) {
      mkdirSync(dirname(join(copies, path)), { recursive: true });
      writeFileSync(join(copies, path), text);
    }
    let said = "";
    const run = await runIsolated(
      workspace,
      { path: copies, scratch },
      {
        settings,
        assignment: {
          instructions: asset("sim/verifier.md"),
          prompt,
          limits: settings.limits,
          isolated: { folder: copies, as: "read-only" },
        },
        signal,
        onRaw: streamTo(join(folder, "verifier.jsonl")),
        onEvent(event) {
          if (event.type === "turn") said = "";
          if (event.type === "text") said += `${maskKnown(event.text)}\n`;
        },
      },
    );
    return { ...run, said };
  });
}
