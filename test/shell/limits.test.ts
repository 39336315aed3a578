import { expect, test } from "vitest";
import { analyseShell } from "../../src/shell/analyse.ts";
import { placeWith, writesOf } from "./place.ts";

const place = placeWith({ [`${"a".repeat(100)}`]: "" });

/** Every folder holds ten more, without end. */
const endless = {
  entry: (path) => (/last$/.test(path) ? undefined : { is: "folder" }),
  list: () => new Map([..."0123456789"].map((name) => [name, "folder"])),
  read: () => undefined,
};

test("a 1 MB heredoc is given whole", () => {
  const text = "a line of a long plan, with some words in it\n".repeat(25_000);

  expect(analyseShell(`cat <<E | tee f\n${text}E`, place)).toMatchObject({
    writes: [{ content: text }],
    unknown: [],
  });
});

test.each([
  `echo ${"{a,b}".repeat(40)}`,
  "echo {1..999999999}",
  "for a in {1..999}; do for b in {1..999}; do for c in {1..999}; do :; done; done; done",
  "while true; do n=$((n + 1)); probe && break; done",
  `ls ${"*a".repeat(40)}b`,
  `echo ${"a".repeat(100)} | sed -E 's/(a+)+b//' > /dev/stdout | sh`,
  "f() { f; }; f",
  `${"probe && a=$a. || b=$b.; ".repeat(60)} true`,
])("the command after %s is still seen", (command) => {
  expect(writesOf(`${command}\ntouch last`, place)).toContain("write last");
});

test.each(["ls */*/*/*/*/*/*/*/*", "rm -r 0", "find . -exec rm {} +"])(
  "%s stops in an endless tree",
  (command) => {
    const { writes, unknown } = analyseShell(`${command}; touch /last`, {
      cwd: "/w",
      env: {},
      view: endless,
    });

    expect(unknown).not.toEqual([]);
    expect(writes.at(-1).path).toBe("/last");
  },
);

test.each([
  ["nested substitutions", `${"echo $(".repeat(2000)}x${")".repeat(2000)}`],
  ["nested subshells", `${"( ".repeat(2000)}x${" )".repeat(2000)}`],
  ["wrappers", `${"env ".repeat(2000)}x`],
  ["a fork bomb", "f() { f $1. | f $1.; }; f"],
  ["a doubling variable", `x=ab; ${"x=$x$x; ".repeat(60)}`],
  ["a doubling list", `set -- a b; ${'set -- "$@" "$@"; '.repeat(60)}`],
  ["many commands", "echo a b c\n".repeat(90_000)],
])("%s: the limit is reported, with the writes before it", (_, command) => {
  const { writes, unknown } = analyseShell(`touch first\n${command}`, place);

  expect(writes[0].path).toBe(`${place.cwd}/first`);
  expect(unknown.join()).toMatch(/too large|nest/);
});

test.each(["echo $(", 'echo "$(', "echo $((", "cat <(", "echo ${a:-"])(
  "a long command that nests %s without end is followed as far as that",
  (opening) => {
    const { writes, unknown } = analyseShell(`touch first; ${opening.repeat(200_000)}`, place);
    expect(writes.map(({ path }) => path)).toEqual([`${place.cwd}/first`]);
    expect(unknown).toContain("the command nests too deep to follow to its end");
  },
);

test.each([
  (text) => `cat > notes <<"EOF"\n${text}\nEOF`,
  (text) => `cat > notes <<-'END-1'\n${text}\n\tEND-1`,
  (text) => `echo '${text}' > notes`,
])("quoted text that only looks deeply nested hides nothing after it (%$)", (quoting) => {
  const command = `${quoting(`${"use $( to start\n".repeat(40)}${"x".repeat(40_000)}`)}\ntouch last`;
  expect(writesOf(command, place)).toEqual(["write notes", "write last"]);
});

test("ordinary commands look at little of the disk", () => {
  const asked = [];
  const view = {
    entry: (path) => void asked.push(path),
    list: (path) => asked.push(path) && new Map(),
    read: (path) => void asked.push(path),
  };

  analyseShell("git status && grep -rn TODO . | sort | head; find . -name '*.ts'; cat a; ls", {
    cwd: "/w",
    env: {},
    view,
  });

  expect(asked).toEqual([]);
});
