import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { newFolder, read } from "./repository.ts";

/** On loopback, with a certificate of its own. It answers 502 while nothing listens at `target()`. */
export async function httpsProxy({ onTestFinished }, target: () => string) {
  const folder = newFolder("certificate");
  const making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
  execFileSync("openssl", making.split(" "), { cwd: folder, stdio: "pipe" });

  const proxy = createServer(
    { key: read(folder, "key.pem"), cert: read(folder, "cert.pem") },
    (asked, answer) => {
      const onward = request(
        target() + asked.url,
        { method: asked.method, headers: asked.headers },
        (given) => pipeline(given, answer.writeHead(given.statusCode ?? 502, given.headers), () => {}),
      );
      onward.on("error", () => (answer.headersSent ? answer.destroy() : answer.writeHead(502).end()));
      asked.pipe(onward);
    },
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `https://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}
