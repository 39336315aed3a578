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
        if (!auth.logIn(c)) return next();
        // After a redirect that began on another site, the browser would not send a strict cookie.
        const onward = <meta http-equiv="refresh" content="0; url=/" />;
        return c.html(
          <Frame title="Signed in" head={onward}>
            <h1>Signed in</h1>
            <p>
              <a href="/">Go to the inbox</a>
            </p>
          </Frame>,
        );
      })
      .use(async (c, next) =>
        auth.isSignedIn(c)
          ? next()
          : turnAway(
              c,
              401,
              "You are not signed in.",
              "Open the link that routelock serve printed when it last started.",
            ),
      )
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
          "Nothing was done. Load the page again.",
        );
      })
  );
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
