const Module = require("node:module");

exports.name = "Playwright";
exports.program = /\/(@playwright\/test|playwright)\/cli\.js$/;
exports.runsTests = ([command, ...rest]) =>
  command === "test" && !rest.some((word) => /^(--list|--help|-h)$/.test(word));

/**
 * A server that is already running serves the owner's checkout, and not the code that is being tried. No flag or
 * variable overrides `reuseExistingServer`, and Playwright has copied it before it loads a reporter. So the one place
 * that reads it is changed as it loads.
 */
function neverReuseServers() {
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, file, ...rest) {
    const isPlaywright = /\/(@playwright\/test|playwright)\/lib\//.test(file);
    const text = isPlaywright ? source.replaceAll("this._options.reuseExistingServer", "false") : source;
    return compile.call(this, text, file, ...rest);
  };
}

exports.prepare = () => {
  // Unlike --reporter, this keeps the reporters of the project's config.
  process.env.PW_TEST_REPORTER = `${__dirname}/reporter.cjs`;
  neverReuseServers();
};

exports.withOurs = ([command, ...rest], only) => [
  command,
  // First, since --project takes a list and would swallow them.
  ...(only ?? []).map((file) => `^${file.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`),
  // They may all be another runner's.
  ...(only ? ["--pass-with-no-tests"] : []),
  ...rest,
];
