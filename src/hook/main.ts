#!/usr/bin/env node
// This starts on every tool call, so it loads each part of the hook only when a call needs it.
import { partLoader } from "../system/cached-code.ts";

const load = partLoader(__dirname, process.getBuiltinModule);
(load("./hook-hook.respond.js") as typeof import("./respond.ts")).respond(process.argv.slice(2), __dirname);
