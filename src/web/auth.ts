import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";

export interface Access {
  readonly token: string;
  /** The address that the server listens on, as a URL has it. */
  readonly host: string;
  /** The origin that people use, behind a proxy. */
  readonly url: string | undefined;
}

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const COOKIE_DAYS = 30;

export type Auth = ReturnType<typeof authOf>;

/**
 * Who may come in. The cookie and the forms' key are derived from the token, and neither gives it away. Browsers send a
 * cookie to every port of its host, so it only lets its holder read. Acting takes the key, which the sign-in link
 * leaves in the storage of our own origin.
 */
export function authOf({ token, host, url }: Access) {
  const derived = (purpose: string) => createHmac("sha256", token).update(purpose).digest("base64url");
  const formKey = derived("form");
  const proxy = url?.startsWith("https:") ? new URL(url).hostname : undefined;
  // A secure cookie goes only to a server with this name's certificate. Browsers make an exception for loopback.
  const isCookiePrivate = (c: Context) => new URL(c.req.url).hostname === proxy && !LOOPBACK.includes(proxy);
  const sessionFor = (c: Context) => derived(isCookiePrivate(c) ? "session" : "reader");
  // Browsers share cookies between ports, and so between the servers of two repositories.
  const cookie = `routelock-${derived("name").slice(0, 8)}`;
  const hosts = [...LOOPBACK, host.toLowerCase(), url && new URL(url).hostname];
  const hasBearer = (c: Context) => isSame(c.req.header("authorization")?.replace(/^bearer +/i, ""), token);

  return {
    formKey,
    /** What a page's forms may hold. */
    keyInPage: (c: Context) => (isCookiePrivate(c) ? formKey : ""),
    /** A page elsewhere can point its own name at this address, and would then count as the same origin. */
    isOurHost: (c: Context) => hosts.includes(new URL(c.req.url).hostname),
    isSignedIn: (c: Context) => hasBearer(c) || isSame(getCookie(c, cookie), sessionFor(c)),

    /** A browser keeps a strict cookie from such a request, so it says nothing of who is signed in. */
    isLinkFromElsewhere(c: Context): boolean {
      if (c.req.method !== "GET") return false;
      const [site, referrer] = [c.req.header("sec-fetch-site"), c.req.header("referer")];
      if (site) return site === "cross-site";
      // Over plain HTTP, browsers send that header only to loopback names.
      return referrer !== undefined && URL.canParse(referrer) && !hosts.includes(new URL(referrer).hostname);
    },

    /** Exchanges the link's token for the cookie. */
    logIn(c: Context): boolean {
      if (!isSame(c.req.query("token"), token)) return false;
      setCookie(c, cookie, sessionFor(c), {
        httpOnly: true,
        sameSite: "Strict",
        secure: proxy !== undefined,
        maxAge: COOKIE_DAYS * 86_400,
      });
      return true;
    },

    /** Another port of this host is the same site, so the cookie alone proves nothing. */
    isOurForm(c: Context, key: unknown): boolean {
      const origin = c.req.header("origin");
      if (origin !== undefined && origin !== url && origin !== new URL(c.req.url).origin) return false;
      return hasBearer(c) || (typeof key === "string" && isSame(key, formKey));
    },
  };
}

function isSame(given: string | undefined, secret: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(secret));
}
