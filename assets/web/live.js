// The server sends the live part of the page again whenever it changes.
{
  const live = document.getElementById("live");
  const offline = document.getElementById("offline");
  let source;
  let pending;
  let isPressed = false;

  const swap = () => {
    const { activeElement: focused } = document;
    // Replacing the page would swallow a click that has begun, or drop a selection.
    if (pending === undefined || isPressed || !getSelection().isCollapsed) return;
    const alike = () =>
      [...live.querySelectorAll("a, button, summary")].filter(
        (each) => each.textContent === focused.textContent && each.href === focused.href,
      );
    const nth = alike().indexOf(focused);
    const opened = [...live.querySelectorAll("details[open]")].map(({ id }) => id);
    const typed = [...live.querySelectorAll("textarea")];
    live.innerHTML = pending;
    pending = undefined;
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    for (const field of typed) document.getElementById(field.id)?.replaceWith(field);
    (typed.includes(focused) ? focused : alike()[nth])?.focus({ preventScroll: true });
  };

  // A browser allows only a few connections to one server, so tabs in the background give theirs up.
  const listen = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(location.href);
    source.onopen = () => offline.toggleAttribute("hidden", true);
    source.onerror = () => offline.toggleAttribute("hidden", false);
    source.onmessage = ({ data }) => {
      pending = data;
      swap();
    };
  };

  if (live) {
    listen();
    document.addEventListener("visibilitychange", listen);
    document.addEventListener("selectionchange", swap);
    document.addEventListener("pointerdown", ({ button }) => {
      isPressed = button === 0;
    });
    for (const end of ["pointerup", "pointercancel"])
      document.addEventListener(end, () => {
        isPressed = false;
        // The click comes after this event.
        setTimeout(swap);
      });
  }
}
