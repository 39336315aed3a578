import { PRIORITIES, type Priority } from "../../core/priority.ts";
import { describeRoute, type Route } from "../../pipeline/routes.ts";
import { Form } from "../parts.tsx";

interface Props {
  readonly hasPipeline: boolean;
  readonly text: string;
  readonly priority: Priority | undefined;
  readonly route: string;
  readonly routes: readonly Route[];
}

export function NewRequest({ hasPipeline, text, priority = "medium", route, routes }: Props) {
  return (
    <section id="new-request" class="panel narrow">
      <h2>New request</h2>
      {hasPipeline ? (
        <Form action="/items">
          <label for="text">What do you want? The first line is the title.</label>
          <textarea id="text" name="text" rows={3} required>
            {text}
          </textarea>
          <div class="row">
            <div>
              <label for="route">Route</label>
              <select id="route" name="route" aria-describedby="routes">
                {routes.map(({ name }) => (
                  <option selected={name === route}>{name}</option>
                ))}
              </select>
            </div>
            <div>
              <label for="priority">Priority</label>
              <select id="priority" name="priority">
                {PRIORITIES.map((each) => (
                  <option selected={each === priority}>{each}</option>
                ))}
              </select>
            </div>
            <button type="submit" class="primary">
              Start
            </button>
          </div>
          <dl id="routes">
            {routes.map((each) => (
              <>
                <dt>{each.name}</dt>
                <dd>{describeRoute(each)}</dd>
              </>
            ))}
          </dl>
        </Form>
      ) : (
        <p>
          This repository uses only the approval gates. To run the pipeline too, set{" "}
          <code>pipeline.checks</code> in <code>routelock.json</code> and start the server again.
        </p>
      )}
    </section>
  );
}
