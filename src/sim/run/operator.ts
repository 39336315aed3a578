import type { AgentEvent, PendingCall, Reply } from "../../core/agent.ts";
import type { Changes, Ended, Recorder } from "./recorder.ts";
import { questionIn } from "./speech.ts";

/** What the operator sees of the run, and can do to it. */
interface Controls {
  readonly recorder: Recorder;
  readonly answers: readonly string[];
  changes(): Changes;
  /** Why the call must not run, if there is a reason. */
  objection(call: PendingCall): string | undefined;
  /** Ends the agent, and leaves whatever it waits for unanswered. */
  end(): void;
}

const BEGUN: Ended = { exit: 0, text: "" };
const NO_CHANGES: Changes = { paths: [], commits: [] };

/**
 * Plays the operator. It lets one call run at a time and keeps every other event waiting, so that each
 * change has one cause and no call starts once Stop has come.
 */
export function playOperator({ recorder, answers, changes, objection, end }: Controls) {
  const waiting: AgentEvent[] = [];
  const unused = [...answers];
  let running: PendingCall | undefined;
  let lastMessage = "";
  let isOver = false;

  function finish(): void {
    if (!isOver) end();
    isOver = true;
  }

  /** Undefined when the run ends here. */
  function answerTo(channel: string, title: string, question: string): string | undefined {
    recorder.asked(channel, title);
    const answer = recorder.isStopped() ? undefined : unused.shift();
    if (answer === undefined) recorder.noted("The Operator Script has run out, and the agent still asks.");
    else recorder.answered(question, answer);
    if (answer !== undefined && !recorder.isStopped()) return answer;
    finish();
    return undefined;
  }

  function onPending(call: PendingCall): Reply | undefined {
    const { id, does } = call;
    lastMessage = "";
    const why = objection(call);
    if (why) {
      recorder.called(call, { exit: 1, text: why }, NO_CHANGES);
      recorder.refused(why);
      return { is: "refusal", id, why };
    }
    // The calls that it makes come before its own end.
    if (does === "delegate") recorder.called(call, BEGUN, NO_CHANGES);
    else running = call;
    return recorder.isStopped() ? undefined : { is: "release", id };
  }

  function onIdle(): Reply | undefined {
    const question = questionIn(lastMessage);
    lastMessage = "";
    recorder.changed(changes());
    if (question === undefined) {
      recorder.finished();
      finish();
      return undefined;
    }
    const text = answerTo("QUESTION_FORMAT", question, question);
    return text === undefined ? undefined : { is: "message", text };
  }

  function replyTo(event: AgentEvent): Reply | undefined {
    if (event.type === "pending") return onPending(event.call);
    if (event.type === "idle") return onIdle();
    if (event.type === "question") {
      lastMessage = "";
      const text = answerTo("AskUserQuestion", event.title, event.text);
      return text === undefined ? undefined : { is: "answer", id: event.id, text };
    }
    if (event.type === "text") {
      lastMessage += `${event.text}\n`;
      recorder.said(event.text);
    }
    return undefined;
  }

  function take(event: AgentEvent): void {
    const isDone = event.type === "done" && event.id === running?.id;
    // A skill that runs as a subagent makes calls before its own end.
    if (running && (isDone || (event.type === "pending" && running.does === "skill"))) {
      recorder.called(running, isDone ? event : BEGUN, changes());
      running = undefined;
    }
    if (!isDone) waiting.push(event);
  }

  return {
    /** Whether it was the operator who ended the run. */
    isOver: () => isOver,

    onEvent(event: AgentEvent, reply: (reply: Reply) => void): void {
      take(event);
      while (!running && !isOver && !recorder.isStopped()) {
        const next = waiting.shift();
        if (!next) return;
        const answer = replyTo(next);
        if (answer) reply(answer);
      }
      if (recorder.isStopped()) finish();
    },
  };
}
