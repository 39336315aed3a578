const { settings } = require("../report.cjs");

exports.name = "vitest";
exports.program = /\/vitest\/vitest\.mjs$/;

exports.withOurs = (args, only) => {
  const filtersAt = /^(run|watch|dev)$/.test(args[0]) ? 1 : 0;
  const usual = args.some((word) => word.startsWith("--reporter")) ? [] : ["--reporter=default"];
  const own = settings.isTrial ? args.filter((word) => !word.startsWith("--coverage")) : args;
  return [
    ...own.toSpliced(filtersAt, 0, ...(only ?? [])),
    ...usual,
    `--reporter=${__dirname}/reporter.mjs`,
    ...(settings.isTrial ? ["--coverage.enabled=false"] : []),
  ];
};
