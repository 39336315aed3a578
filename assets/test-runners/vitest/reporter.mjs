import ours from "../report.cjs";

function reportTask(file, { type, name, tasks, fails, result }, above) {
  const names = [...above, name];
  if (type === "suite") {
    for (const task of tasks) reportTask(file, task, names);
    // A hook of the suite's has failed.
    if (result?.errors?.length) ours.report(file, names, "failed");
    return;
  }
  const outcome = { pass: fails ? "skipped" : "passed", fail: "failed" }[result?.state];
  ours.report(file, names, outcome ?? "skipped");
}

export default class Reporter {
  isDone = false;

  /** Before version 3. */
  onFinished(files = []) {
    if (this.isDone) return;
    this.isDone = true;
    for (const { filepath, tasks, result } of files) {
      for (const task of tasks) reportTask(filepath, task, []);
      if (result?.errors?.length) ours.report(filepath, [], "failed");
    }
  }

  onTestRunEnd(modules) {
    this.onFinished(modules.map(({ task }) => task));
  }
}
