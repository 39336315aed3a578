const { leaveTestsAlone, settings } = require("../report.cjs");

/** `node --test` starts a process for each file. */
exports.enterTestFile = (file) => {
  if (settings.only && !settings.only.includes(file)) process.exit(0);
  leaveTestsAlone();
};
