import { UNKNOWN } from "../text.ts";

const NAMED: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  E: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\\": "\\",
  c: UNKNOWN,
};

/** Backslash escapes, which `echo -e` and `printf` read alike but for octal numbers and quotes. */
export function decodeEscapes(text: string, builtin: "echo" | "printf"): string {
  const escapes =
    builtin === "echo"
      ? /\\(0[0-7]{0,3}|x\p{AHex}{1,2}|u\p{AHex}{1,4}|.)/gsu
      : /\\([0-7]{1,3}|x\p{AHex}{1,2}|u\p{AHex}{1,4}|.)/gsu;
  return text.replace(escapes, (whole, code: string) => {
    if (builtin === "printf" && `"'?`.includes(code)) return code;
    const isOctal = builtin === "echo" ? code.startsWith("0") : /^[0-7]/.test(code);
    if (!isOctal && !/^[xu]./.test(code)) return NAMED[code] ?? whole;
    const value = isOctal ? Number.parseInt(code, 8) : Number.parseInt(code.slice(1), 16);
    // A byte above 127 is only a part of a character.
    return value < 128 || code.startsWith("u") ? String.fromCharCode(value) : UNKNOWN;
  });
}
