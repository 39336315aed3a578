import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import type { Auth } from "./auth.ts";
import { Frame, POLICY } from "./frame.tsx";
import { Empty } from "./parts.tsx";

const MAX_FORM_BYTES = 1024 * 1024;

/** What every request to the dashboard must pass, in order. */
export function authRoutes(auth: Auth): Hono {
  return (
    new Hono()
      // With no referrer at all, browsers would post our own forms with the origin "null".
      .use(
        secureHeaders({
          contentSecurityPolicy: POLICY,
          referrerPolicy: "same-origin",
          strictTransportSecurity: false,
        }),
      )
      .use(async (c, next) => {
        c.header("cache-control", "no-store");
        if (auth.isOurHost(c)) return next();
        return turnAway(
          c,
          403,
          "This is not the dashboard's address.",
          "Behind a proxy, name the address with: routelock serve --url",
        );
      })
      .get("/login", (c, next) => {
        if (auth.logIn(c)) return c.html(<Onward title="Signed in" to="/" formKey={auth.formKey} />);
        // An old link does no harm to someone who has signed in since.
        if (auth.isSignedIn(c)) return c.html(<Onward title="Signed in" to="/" />);
        return next();
      })
      .use(async (c, next) => {
        if (auth.isSignedIn(c)) return next();
        if (auth.isLinkFromElsewhere(c)) return c.html(<Onward title="One moment" to={ownPath(c)} />, 401);
        return turnAway(
          c,
          401,
          "You are not signed in.",
          "Sign in again: open the link that routelock serve printed when it last started.",
        );
      })
      .post(
        "*",
        bodyLimit({
          maxSize: MAX_FORM_BYTES,
          onError: (c) =>
            turnAway(c, 413, "That is too much text.", "A form may hold 1 MiB. Go back and shorten it."),
        }),
      )
      .post("*", async (c, next) => {
        const form = await c.req.parseBody().catch(() => undefined);
        if (!form) return turnAway(c, 400, "That form cannot be read.", "Nothing was done. Send it again.");
        if (auth.isOurForm(c, form.key)) return next();
        return turnAway(
          c,
          403,
          "That form is not the dashboard's own.",
          "Nothing was done. Open the link that routelock serve printed, in a browser that runs scripts, and try again.",
        );
      })
  );
}

/** Goes on from a page of our own. After a redirect that began on another site, the browser would not send a strict cookie. */
function Onward({
  title,
  to,
  formKey,
}: {
  readonly title: string;
  readonly to: string;
  readonly formKey?: string;
}) {
  return (
    <Frame title={title} head={<meta http-equiv="refresh" content={`0; url=${to}`} />}>
      <h1 data-key={formKey}>{title}</h1>
      <p>
        <a href={to}>Go on to the dashboard</a>
      </p>
    </Frame>
  );
}

/** With one slash at its start, since two would name another host. */
function ownPath(c: Context): string {
  const { pathname, search } = new URL(c.req.url);
  return pathname.replace(/^\/+/, "/") + search;
}

/** Says nothing of the project. */
function turnAway(c: Context, status: 400 | 401 | 403 | 413, says: string, fix: string) {
  return c.html(
    <Frame title="No entry">
      <h1>No entry</h1>
      <Empty says={says}>{fix}</Empty>
    </Frame>,
    status,
  );
}
