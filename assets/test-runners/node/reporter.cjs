const { existsSync, readFileSync } = require("node:fs");
const { basename } = require("node:path");
const { Transform } = require("node:stream");
const { report, started } = require("../report.cjs");

started("node:test");
const titlesByFile = new Map();

/** A file that asserts as it loads, and defines no tests, is one test. Any other is only reported when it fails. */
function reportFile(file, hasFailed) {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const isScript = /\bassert\b/.test(text) && !text.includes("node:test");
  if (isScript || hasFailed) report(file, isScript ? [basename(file)] : [], hasFailed ? "failed" : "passed");
}

function take({ type, data: { file, name, nesting, skip, todo, expectFailure, details } }) {
  const titles = titlesByFile.get(file) ?? [];
  if (type === "test:start") titlesByFile.set(file, [...titles.slice(0, nesting), name]);
  if (type !== "test:pass" && type !== "test:fail") return;

  const hasFailed = type === "test:fail";
  // The file itself is reported when it holds no test, or when its process fails.
  const isFile =
    nesting === 0 && (!file || file === name || file.endsWith(`/${name}`)) && /\.[cm]?[jt]sx?$/.test(name);
  if (isFile) return reportFile(file ?? name, hasFailed);
  if (details?.type === "suite" && (!hasFailed || details.error?.failureType === "subtestsFailed")) return;
  const isSkipped = [skip, todo, expectFailure].some((mark) => mark !== undefined && mark !== false);
  report(file, [...titles.slice(0, nesting), name], isSkipped ? "skipped" : hasFailed ? "failed" : "passed");
}

module.exports = new Transform({
  writableObjectMode: true,
  transform(event, _encoding, done) {
    if (event.data) take(event);
    done();
  },
});
