#!/usr/bin/env node
import { partLoader } from "../system/cached-code.ts";

const { createRequire } = process.getBuiltinModule("node:module");
const load = partLoader(`${import.meta.dirname}/cli`, createRequire(import.meta.url));
await (load("./execute.js") as typeof import("./execute.ts")).execute(process.argv.slice(2));
