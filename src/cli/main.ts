#!/usr/bin/env node
import { partLoader } from "../system/cached-code.ts";

// Node 20 has none. pg then finds out where it runs by making a Response, which loads all of `fetch`.
if (!("navigator" in globalThis)) Object.assign(globalThis, { navigator: { userAgent: "Node.js/20" } });

const { createRequire } = process.getBuiltinModule("node:module");
const load = partLoader(`${import.meta.dirname}/cli`, createRequire(import.meta.url));
await (load("./execute.js") as typeof import("./execute.ts")).execute(process.argv.slice(2));
