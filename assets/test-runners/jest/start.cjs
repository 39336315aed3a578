const { settings } = require("../report.cjs");

exports.name = "jest";
exports.program = /\/jest(-cli)?\/bin\/jest\.js$/;

exports.withOurs = (args, only = []) => [
  // First, since an option that takes a list would swallow them.
  ...only.map((file) =>
    args.includes("--runTestsByPath") ? file : file.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  ),
  ...(settings.isTrial
    ? [...args.filter((word) => !/^--(coverage|collectCoverage)(=true)?$/.test(word)), "--coverage=false"]
    : args),
  ...(args.some((word) => word.startsWith("--reporters")) ? [] : ["--reporters=default"]),
  `--reporters=${__dirname}/reporter.cjs`,
];
