// What the owner has typed outlives a reload, the post of another form, and the form that it was typed in.
{
  const keyOf = ({ form, id }) => `typed ${form.getAttribute("action")} ${id}`;
  const watched = new Set();

  for (const field of document.querySelectorAll("form textarea")) {
    field.value ||= sessionStorage.getItem(keyOf(field)) ?? "";
    watched.add(field);
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("form textarea")) return;
    sessionStorage.setItem(keyOf(target), target.value);
    watched.add(target);
  });

  // If the server refuses them, it hands them back.
  document.addEventListener("submit", ({ target }) => {
    for (const field of target.querySelectorAll("textarea")) sessionStorage.removeItem(keyOf(field));
  });

  const live = document.getElementById("live");
  const rescue = () => {
    for (const field of [...watched].filter(({ isConnected }) => !isConnected)) {
      watched.delete(field);
      if (field.form) sessionStorage.removeItem(keyOf(field));
      if (!field.value.trim()) continue;
      const notice = Object.assign(document.createElement("div"), { className: "notice", role: "alert" });
      const words = Object.assign(document.createElement("pre"), { textContent: field.value });
      notice.append("That has moved on while you were typing. Your words were not sent:", words);
      live.before(notice);
    }
  };
  if (live) new MutationObserver(rescue).observe(live, { childList: true, subtree: true });
}
