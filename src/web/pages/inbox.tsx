import type { Letter } from "../../app/dashboard/inbox.ts";
import { printable } from "../../core/render.ts";
import { Age, Badge, Code, Empty, Form, itemPath } from "../parts.tsx";
import { Words } from "../words.tsx";

function pathOf({ about, id, needs }: Letter): string {
  if (about === "change") return `/changes/${encodeURIComponent(id)}/${needs}`;
  return ["escalation", "answer", "pull-request"].includes(needs) ? itemPath(id) : `${itemPath(id)}/approval`;
}

export function Inbox({ letters, more }: { readonly letters: readonly Letter[]; readonly more: number }) {
  if (letters.length === 0)
    return (
      <Empty says="Nothing waits for you.">
        Questions, analyses, deliveries, designs, plans and escalations appear here. The{" "}
        <a href="/board">board</a> has the work under way.
      </Empty>
    );
  return (
    <>
      <ul class="letters panel">
        {letters.map((letter) => (
          <li>
            <Badge tone={letter.needs === "escalation" ? "bad" : "waiting"}>{letter.needs}</Badge>
            <div>
              <a href={pathOf(letter)}>{printable(letter.title)}</a>
              <p class="quiet">
                {letter.about === "item" ? letter.id : "Change"}
                {letter.says && ` · ${printable(letter.says)}`}
              </p>
              <Question {...letter} />
            </div>
            <span class="quiet">
              <Age since={letter.since} />
            </span>
          </li>
        ))}
      </ul>
      {more > 0 && <p class="quiet">{more} more wait behind these.</p>}
    </>
  );
}

function Question({ id, question }: Letter) {
  if (!question) return null;
  return (
    <Form action={`/answers/${encodeURIComponent(id)}`}>
      <Code text={question.text} label={`The ${question.role} asks`} />
      <Words id={`answer-${id}`} label={`Your answer to ${id}`} question={question.text} />
      <button type="submit" class="primary">
        Answer
      </button>
    </Form>
  );
}
