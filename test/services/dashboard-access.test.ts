// Signing in, and how an open page keeps up, in real Chromium.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, test } from "vitest";
import { json } from "../support/cli.ts";
import { newBrowser, serve, visit } from "../support/dashboard.ts";
import { png } from "../support/evidence.ts";
import { httpsProxy } from "../support/https-proxy.ts";
import { scriptedProject } from "../support/project.ts";

const TOKEN = { ROUTELOCK_DASHBOARD_TOKEN: "made-up-dashboard-token" };

/** For a browser, localhost is another site than 127.0.0.1. */
async function otherSite({ onTestFinished }, html) {
  const site = createServer((_, answer) => answer.writeHead(200, { "content-type": "text/html" }).end(html));
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => site.close().closeAllConnections());
  return `http://localhost:${(site.address() as AddressInfo).port}`;
}

describe.concurrent("signing in", () => {
  test("after a restart with a new token, a page asks to sign in again, and then goes on with what was typed", async (context) => {
    const { root } = await scriptedProject();
    const { server, page, context: browser, link, click, sees, isAccessible } = await visit(context, root);
    await click("link", "Board");
    await page.getByLabel("What do you want?").fill("Typed before");
    await server.stop();
    await sees("The server does not answer");

    const next = await serve(context, root, {}, ["--port", new URL(server.url).port, "--slots", "0"]);
    await sees("Sign in again");
    expect(await page.getByRole("status").innerText()).not.toContain("does not answer");
    await isAccessible();

    const tab = await browser.newPage();
    await tab.goto(link);
    expect(await tab.locator("main").innerText()).toContain("Sign in again");
    for (const each of [next.link, link]) {
      await tab.goto(each);
      await tab.getByRole("heading", { name: "Inbox" }).waitFor();
    }
    await tab.close();
    await page.getByText("Sign in again").waitFor({ state: "hidden" });
    await click("button", "Start");
    await page.getByRole("heading", { name: "Typed before" }).waitFor();
  });

  test("a link from another site shows the page to the owner alone, and a post from there does nothing", async (context) => {
    const { root } = await scriptedProject();
    const { server, page, click } = await visit(context, root);
    await click("link", "Board");
    const key = await page.evaluate('localStorage.getItem("form key")');
    const site = await otherSite(
      context,
      `<a href="${server.url}/board?list=closed" rel="noreferrer">Plain</a>
       <a href="${server.url}/login?token=old">Old</a>
       <form method="post" action="${server.url}/items">
         <input name="key" value="${key}"><input name="text" value="Forged"><button>Post</button>
       </form>`,
    );
    async function follow(tab, name, text) {
      await tab.goto(site);
      await tab.getByText(name).click();
      await tab.getByText(text).waitFor();
    }
    await follow(page, "Plain", "What do you want?");
    expect(page.url()).toBe(`${server.url}/board?list=closed`);
    await follow(page, "Old", "Nothing waits for you.");
    await follow(page, "Post", "You are not signed in.");
    await follow(await (await newBrowser(context)).newPage(), "Plain", "You are not signed in.");
    expect((await json(root, ["item", "list"])).data.items).toEqual([]);

    const onward = async (path, referer) =>
      /content="0; url=(.*?)"/.exec(
        await (await fetch(server.url + path, { headers: { referer } })).text(),
      )?.[1];
    expect([
      await onward("/board", site.replace("localhost", "tracker.test")),
      await onward("//tracker.test/a", "https://tracker.test/"),
      await onward("/board", server.url),
    ]).toEqual(["/board", "/tracker.test/a", undefined]);
  });

  test("behind an HTTPS proxy: a secure cookie, a form, and updates that outlast a restart", async (context) => {
    const { root } = await scriptedProject();
    const url = await httpsProxy(context, () => server.url);
    const start = () => serve(context, root, TOKEN, ["--port", "0", "--slots", "0", "--url", url]);
    let server = await start();
    const browser = await newBrowser(context, { ignoreHTTPSErrors: true });
    const [board, form] = [await browser.newPage(), await browser.newPage()];
    await board.goto(server.link);
    await board.getByRole("link", { name: "Board", exact: true }).click();
    expect(await browser.cookies()).toMatchObject([{ secure: true, httpOnly: true, sameSite: "Strict" }]);

    async function request(title) {
      await form.goto(`${url}/board`);
      await form.getByLabel("What do you want?").fill(title);
      await form.getByRole("button", { name: "Start" }).click();
      await form.getByRole("heading", { name: title }).waitFor();
      await board.getByRole("link", { name: title }).waitFor();
    }
    await request("Before the restart");
    expect([board.url(), form.url()]).toEqual([`${url}/board`, `${url}/items/RL-1`]);

    await server.stop();
    await Promise.all([
      board.waitForResponse(
        (answer) => answer.status() === 502 && answer.request().resourceType() === "eventsource",
      ),
      board.getByText("The server does not answer").waitFor(),
    ]);
    server = await start();
    await request("After the restart");
    expect(await board.getByText("The server does not answer").isVisible()).toBe(false);
  });
});

test("an update changes only what differs, and leaves the reader's state alone", async (context) => {
  const { server, page, complaints, requested } = await visit(context, (await scriptedProject()).root);
  // The page's own script, with a stream whose messages the test writes.
  await page.addInitScript(
    `EventSource = class { constructor(url) { window.stream = this; this.url = url; } }`,
  );
  await page.route("**/picture.png", (route) => route.fulfill({ body: png({ width: 4, height: 4 }) }));
  await page.route("**/?posted", async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace('id="live"', 'id="live" data-source="/?again"');
    await route.fulfill({ response, body });
  });
  await page.goto(`${server.url}/?posted`);
  expect([page.url(), await page.evaluate("stream.url")]).toEqual(Array(2).fill(`${server.url}/?again`));

  const send = (html) => page.evaluate(`stream.onmessage({ data: ${JSON.stringify(html)} })`);
  const form = (id) =>
    `<li><form action="/${id}"><textarea name="words" aria-label="${id}"></textarea></form></li>`;
  const view = ({ lines, forms, age, above = "" }) => `${above}
    <section><ol>${lines.map((line) => `<li><b>developer</b><span>${line}</span><time datetime="${line}">${age}</time></li>`).join("")}</ol></section>
    <section><img src="/picture.png" alt=""><details><summary>More</summary>${age}</details>
      <input type="checkbox" aria-label="Seen"><select aria-label="Way"><option>a<option>b</select>
      <div class="graph"><svg width="5000" height="9"></svg>${age}</div></section>
    <ul>${forms.map(form).join("")}</ul>`;
  const state = () =>
    page.evaluate(`({
      lines: [...document.querySelectorAll("#live ol li")].map((each) => each.textContent),
      typed: [...document.querySelectorAll("textarea")].map((each) => each.ariaLabel + ":" + each.value),
      focused: document.activeElement.ariaLabel,
      selected: String(getSelection()),
      kept: [document.querySelector("details").open, document.querySelector("[type=checkbox]").checked,
        document.querySelector("select").value, document.querySelector(".graph").scrollLeft],
    })`);

  await send(view({ lines: ["three", "two", "one"], forms: ["A", "B", "C"], age: " now" }));
  await page.getByText("More").click();
  await page.getByLabel("Seen").check();
  await page.getByLabel("Way").selectOption("b");
  await page.evaluate(`document.querySelector(".graph").scrollLeft = 300`);
  await page.getByLabel("A", { exact: true }).fill("for A");
  await page.getByLabel("C", { exact: true }).fill("for C");
  await send(view({ lines: ["three", "two", "one"], forms: ["C", "D", "B", "E"], age: " now" }));
  expect(await state()).toMatchObject({ typed: ["C:for C", "D:", "B:", "E:"], focused: "C" });
  await send(view({ lines: ["three", "two", "one"], forms: ["D", "B", "E", "C"], age: " now" }));
  expect(await state()).toMatchObject({ typed: ["D:", "B:", "E:", "C:for C"], focused: "C" });

  await page.evaluate(`getSelection().selectAllChildren(document.querySelectorAll("#live ol span")[1])`);
  await send(
    view({ lines: ["four", "three", "two"], forms: [], age: " then", above: "<section>New</section>" }),
  );
  expect(await state()).toMatchObject({
    lines: ["developerfour then", "developerthree then", "developertwo then"],
    selected: "two",
    kept: [true, true, "b", 300],
  });
  expect([requested.filter((url) => url.endsWith(".png")).length, complaints]).toEqual([1, []]);
});
