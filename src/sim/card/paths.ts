import { posix } from "node:path";
import { type Fact, known, present, unreadable } from "../../core/fact.ts";

const MAX_NAME_BYTES = 255;

/** The path in its plain form, which is `.` for the fixture itself. */
export function fixturePath(written: string): Fact<string> {
  const path = posix.normalize(written.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  const names = path.split("/");
  if (leavesFixture(path)) return unreadable("it leaves the fixture");
  if (names.some((name) => name.toLowerCase() === ".git")) return unreadable("it goes into .git");
  if (/\p{Cc}/u.test(path)) return unreadable("it holds a control character");
  if (names.some((name) => new TextEncoder().encode(name).length > MAX_NAME_BYTES)) {
    return unreadable(`it holds a name of more than ${MAX_NAME_BYTES} bytes`);
  }
  return present(path);
}

export const leavesFixture = (path: string) => /^(\/|(~|\.\.)(\/|$)|[a-z]:\/)/i.test(posix.normalize(path));

export const plainPath = (written: string) => known(fixturePath(written)) ?? written;
