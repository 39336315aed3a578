import type { PendingCall } from "../../core/agent.ts";
import { abridged, oneLine } from "../../core/text.ts";
import { shellWord } from "../../shell/quote.ts";
import type { Card } from "../card/card.ts";
import type { Directive } from "../directive/directive.ts";
import { skillDirective } from "../directive/names.ts";
import { commandsIn, fits, folderAfter, located, pathsRead } from "../rules/commands.ts";
import { stopEvent } from "../rules/evaluate.ts";
import { containsText, eventsOf } from "../rules/events.ts";
import { patternsOf } from "../rules/rule.ts";
import { NOTES, type TraceEntry } from "../trace.ts";
import { declarationsIn } from "./speech.ts";

/** What changed in the fixture since it was last looked at. */
export interface Changes {
  readonly paths: readonly string[];
  /** The subject of each new commit. */
  readonly commits: readonly string[];
}

export interface Ended {
  readonly exit: number | undefined;
  readonly text: string;
}

export type Recorder = ReturnType<typeof createRecorder>;

const OUTPUT_LENGTH = { read: 120, other: 1000 };

/** Writes the trace of one run, and knows when the card's Stop has come. After that it takes nothing more. */
export function createRecorder(card: Card, directives: readonly Directive[], fixtureRoot: string) {
  const entries: TraceEntry[] = [];
  const { rule } = card.stop;
  const looksFor = [...card.checkpoints.flatMap(({ rules }) => rules), ...(rule ? [rule] : [])]
    .flatMap(patternsOf)
    .flatMap(({ output }) => output);
  let isStopped = false;

  function add(source: TraceEntry["source"], lines: readonly Omit<TraceEntry, "source">[]): void {
    if (isStopped || lines.length === 0) return;
    for (const line of lines) entries.push({ ...line, source });
    if (!rule) return;
    const events = eventsOf(
      entries.map((entry, index) => ({ ...entry, number: index + 1 })),
      fixtureRoot,
    );
    if (stopEvent(rule, { events, length: entries.length, directives })) stop("observed");
  }

  function stop(source: TraceEntry["source"]): void {
    if (!isStopped)
      entries.push({ kind: "stop", text: `per-map — ${card.stop.text || rule?.written}`, source });
    isStopped = true;
  }

  const relative = (path: string) =>
    path.startsWith(`${fixtureRoot}/`) ? path.slice(fixtureRoot.length + 1) : path;
  const note = (text: string) => ({ kind: "note", text }) as const;
  const loaded = ({ path }: Directive) => ({ kind: "directive", text: path }) as const;

  function commandOf({ does, tool, target }: PendingCall): string {
    if (does === "shell") return target;
    return `${does === "read" || does === "edit" ? does : tool} ${shellWord(relative(target))}`;
  }

  /** A long directive is read in several parts, which are one load. */
  function loadsOf(call: PendingCall): Directive[] {
    if (call.does === "skill") return [skillDirective(`/${call.target}`, directives) ?? []].flat();
    let { cwd } = call;
    const paths = commandsIn(commandOf(call)).flatMap((words) => {
      cwd = folderAfter(words, cwd);
      return pathsRead(words, true).map((path) =>
        relative(located(path, call.does === "read" ? fixtureRoot : cwd)),
      );
    });
    const latest = entries.findLast(({ kind }) => kind === "directive" || kind === "step")?.text;
    return [
      ...new Set(
        paths.flatMap((read) => directives.filter(({ path }) => path !== latest && expandsTo(read, path))),
      ),
    ];
  }

  const linesOf = ({ paths, commits }: Changes) => [
    ...paths.map((text) => ({ kind: "write", text }) as const),
    ...commits.map((subject) => note(`${NOTES.commit} ${subject}`)),
  ];

  return {
    entries: entries as readonly TraceEntry[],
    isStopped: () => isStopped,

    began(): void {
      const skill = card.entry.skill && skillDirective(card.entry.skill, directives);
      if (skill) add("observed", [loaded(skill)]);
    },

    said(message: string): void {
      for (const { kind, text } of declarationsIn(message)) {
        // With a rule, the agent was never told where to stop.
        if (kind === "stop" && !rule) stop("declared");
        if (kind !== "stop" && kind !== "ask") add("declared", [{ kind, text }]);
      }
    },

    called(call: PendingCall, { exit, text }: Ended, changes: Changes): void {
      const length = OUTPUT_LENGTH[call.does === "read" ? "read" : "other"];
      const output = call.does === "edit" && exit === 0 ? "" : brief(text, length, looksFor);
      // A line's exit code says nothing of one `cat` in it, whose text may also go to a file or a pipe.
      const loads = loadsOf(call).filter((each) => (call.does === "shell" ? shows(text, each) : exit === 0));
      add("observed", [
        { kind: "tool", text: commandOf(call), ...(exit !== undefined && { exit }), output },
        ...loads.map(loaded),
        ...linesOf(changes),
      ]);
    },

    refused: (why: string) => add("observed", [note(`${NOTES.refused} ${why}`)]),
    changed: (changes: Changes) => add("observed", linesOf(changes)),
    asked: (channel: string, title: string) =>
      add("observed", [{ kind: "ask", text: `${channel} — ${title}` }]),
    answered: (question: string, answer: string) =>
      add("observed", [{ kind: "operator", text: `${question} ← ${answer}` }]),
    noted: (text: string) => add("observed", [note(text)]),

    /** The agent ended its turn, and asked nothing. */
    finished(): void {
      if (rule?.event.kind === "stop") stop("observed");
      else add("observed", [note("The agent ended its turn before Stop.")]);
    },
  };
}

/** In a shell, `*` stays within one folder. */
const expandsTo = (glob: string, path: string) =>
  glob.split("/").length === path.split("/").length && fits(path, glob);

const shows = (output: string, { text }: Directive) =>
  text.split("\n").some((line) => /\p{L}/u.test(line) && output.includes(line.trim()));

/** Short enough to read, but with every text that a rule looks for and the output holds. */
function brief(output: string, length: number, looksFor: readonly string[]): string {
  const short = oneLine(abridged(oneLine(output), length));
  const cut = looksFor.filter((text) => containsText(output, text) && !containsText(short, text));
  return cut.length > 0 ? `${short} [also: ${[...new Set(cut)].join(" … ")}]` : short;
}
