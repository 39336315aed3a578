import { createHash } from "node:crypto";
import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import { asset } from "../system/package.ts";

const joined = (...names: string[]) => names.map((name) => asset(`web/${name}`)).join("\n");
export const STYLE = joined(
  "dashboard.css",
  "items.css",
  "review.css",
  "diff.css",
  "guard-log.css",
  "scopes.css",
);
const SCRIPT = joined("form-key.js", "update.js", "live.js", "typed.js", "review.js");
const hashOf = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** Our one style sheet and one script, by their hashes, and the pictures that we keep. Nothing else runs or loads. */
export const POLICY = {
  defaultSrc: ["'none'"],
  styleSrc: [hashOf(STYLE)],
  scriptSrc: [hashOf(SCRIPT)],
  imgSrc: ["'self'"],
  connectSrc: ["'self'"],
  formAction: ["'self'"],
  baseUri: ["'none'"],
  frameAncestors: ["'none'"],
};

interface FrameProps {
  readonly title: string;
  /** Absent for someone who is not let in. */
  readonly project?: { readonly name: string; readonly path: string; readonly hasPortal: boolean };
  readonly head?: Child;
}

export function Frame({ title, project, head, children }: FrameProps & { readonly children: Child }) {
  const links = {
    "/": "Inbox",
    "/board": "Board",
    "/log": "Guard log",
    ...(project?.hasPortal && { "/scopes": "Scopes" }),
  };
  return (
    <>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{`${title} · Routelock`}</title>
          <style>{raw(STYLE)}</style>
          {head}
        </head>
        <body>
          <header>
            <p class="brand">Routelock {project && <span class="quiet">{project.name}</span>}</p>
            {project && (
              <nav aria-label="Pages">
                {Object.entries(links).map(([path, name]) => (
                  <a href={path} aria-current={path === project.path ? "page" : undefined}>
                    {name}
                  </a>
                ))}
              </nav>
            )}
          </header>
          <main>
            {project && <ConnectionNotices />}
            {children}
          </main>
          <script>{raw(SCRIPT)}</script>
        </body>
      </html>
    </>
  );
}

/** A live page shows one of them while it gets no updates. */
function ConnectionNotices() {
  return (
    <div role="status">
      <p id="offline" class="notice" hidden>
        The server does not answer, so this page may be out of date.
      </p>
      <p id="signed-out" class="notice" hidden>
        Sign in again: open the link that <code>routelock serve</code> printed when it last started. Until
        then this page is out of date.
      </p>
    </div>
  );
}
