// The server sends the live part of the page again whenever it changes.
{
  const RETRY_MS = 2000;
  const live = document.getElementById("live");
  let source;
  let retry;
  let pending;
  let isPressed = false;

  const update = () => {
    // What is under the pointer must not move while a click has begun.
    if (pending === undefined || isPressed) return;
    changeContent(live, pending);
    pending = undefined;
  };

  /** Shows the notice with this id, or none. */
  const notify = (id) => {
    for (const each of ["offline", "signed-out"]) document.getElementById(each).hidden = each !== id;
  };

  const receive = ({ data }) => {
    pending = data;
    update();
    notify();
  };

  // An EventSource does not tell why it failed, and gives up for good at an error page, such as a proxy's.
  const recover = async ({ target: failed }) => {
    failed.close();
    const answer = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
    if (failed !== source) return;
    notify(answer?.status === 401 ? "signed-out" : "offline");
    retry = setTimeout(listen, RETRY_MS);
  };

  // A browser allows only a few connections to one server, so tabs in the background give theirs up.
  const listen = () => {
    clearTimeout(retry);
    source?.close();
    if (document.hidden) return;
    source = new EventSource(location.href);
    source.onmessage = receive;
    source.onerror = recover;
  };

  if (live) {
    // A page that answers a POST names the address at which it can be read again.
    if (live.dataset.source) history.replaceState(null, "", live.dataset.source);
    listen();
    document.addEventListener("visibilitychange", listen);
    document.addEventListener("pointerdown", ({ button }) => {
      isPressed = button === 0;
    });
    for (const end of ["pointerup", "pointercancel"])
      document.addEventListener(end, () => {
        isPressed = false;
        // The click comes after this event.
        setTimeout(update);
      });
  }
}
