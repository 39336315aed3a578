// Draws the README's picture: the built `routelock prove`, in tmux, on a patch that takes two shortcuts.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const [target = "docs/prove.svg"] = process.argv.slice(2);
const COLUMNS = 84;
const [FONT, CHARACTER, LINE, MARGIN] = [14, 8.5, 21, 20];
const STYLES = { 1: "bold", 2: "dim", 31: "red", 32: "green", 33: "yellow" };

const CART = "export function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n";
const DISCOUNT = "\nexport function discount(sum, percent) {\n  return sum - sum * percent;\n}\n";
const tests = (names, last) => `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${names} } from "../src/cart.js";

test("adds prices", () => assert.equal(total([2, 3]), 5));
${last}
`;
const BEFORE = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
  "src/cart.js": CART,
  "test/cart.test.js": tests("total", 'test("an empty cart is free", () => assert.equal(total([]), 0));'),
};
const AFTER = {
  "src/cart.js": CART + DISCOUNT,
  "test/cart.test.js": tests("discount, total", 'test("discounts", () => void discount(100, 10));'),
};
const COMMANDS = ["npm test | grep -wE 'pass|fail'", "routelock prove"];

function session(HOME) {
  const cwd = join(HOME, "shop");
  const env = {
    HOME,
    PATH: `${HOME}:${process.env.PATH}`,
    LANG: "C.UTF-8",
    npm_config_update_notifier: "false",
  };
  const run = (program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8" });
  const tmux = (...args) => run("tmux", "-u", "-S", join(HOME, "tmux"), "-f", "/dev/null", ...args);
  function write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
  }

  symlinkSync(join(import.meta.dirname, "../dist/cli.js"), join(HOME, "routelock"));
  write(BEFORE);
  run("git", "init", "--initial-branch=main");
  run("git", "add", "--all");
  run("git", "-c", "user.name=Owner", "-c", "user.email=owner@example.test", "commit", "--message=Start");
  write(AFTER);

  const script = 'for line; do echo; echo "$ $line"; sh -c "$line"; done; tmux wait-for -S ended; sleep 60';
  tmux("new-session", "-d", "-x", String(COLUMNS), "-y", "40", "sh", "-c", script, "sh", ...COMMANDS);
  try {
    tmux("wait-for", "ended");
    return tmux("capture-pane", "-p", "-e").trim().split("\n");
  } finally {
    tmux("kill-server");
  }
}

function spansOf(line) {
  const [plain, ...coloured] = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split("\u001b[");
  const spans = coloured.map((part) => {
    const [, code, text] = /^([\d;]*)m(.*)/.exec(part);
    const style = STYLES[code.split(";").at(-1)];
    return text && style ? `<tspan class="${style}">${text}</tspan>` : text;
  });
  return plain + spans.join("");
}

function picture(lines) {
  const [width, height] = [COLUMNS * CHARACTER + 2 * MARGIN, lines.length * LINE + 2 * MARGIN];
  const rows = lines.map(
    (line, index) =>
      `<text x="${MARGIN}" y="${MARGIN + FONT + index * LINE}"${line.startsWith("$") ? ' class="bold"' : ""}>${spansOf(line)}</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" xml:space="preserve">
<title>A terminal: the tests pass, and routelock prove names two shortcuts</title>
<style>
text { font: ${FONT}px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; fill: #d8dee6; white-space: pre }
.bold { font-weight: bold } .dim { fill: #8b949e } .red { fill: #ff7b72 } .green { fill: #56d364 } .yellow { fill: #e3b341 }
</style>
<rect width="100%" height="100%" rx="8" fill="#161b22"/>
${rows.join("\n")}
</svg>
`;
}

const home = mkdtempSync(join(tmpdir(), "routelock-picture-"));
try {
  writeFileSync(target, picture(session(home)));
} finally {
  rmSync(home, { recursive: true, force: true });
}
