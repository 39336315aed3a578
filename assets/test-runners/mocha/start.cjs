exports.name = "mocha";
exports.program = /\/mocha\/bin\/_?mocha(\.js)?$/;

exports.withOurs = (args) => [...args, "--require", `${__dirname}/plugin.cjs`];
