// Folding a patch's files, and comments on its lines. They are kept in the tab until they are sent.
{
  const patch = document.querySelector(".patch");
  const decision = document.querySelector("[data-draft]");
  const stored = `comments ${location.pathname}`;

  const placeOf = (row) => ({
    path: row.closest(".file").dataset.path,
    line: Number(row.firstChild.textContent),
    isRemoved: row.classList.contains("removed"),
  });

  const comments = () =>
    [...patch.querySelectorAll(".comment textarea")]
      .filter(({ value }) => value.trim())
      .map((field) => {
        const row = field.parentElement.previousElementSibling;
        return { ...placeOf(row), code: row.lastChild.textContent.slice(1), text: field.value };
      });

  const keep = (isSent) => {
    const all = comments();
    sessionStorage.setItem(stored, JSON.stringify({ draft: decision.dataset.draft, isSent, all }));
    decision.querySelector("output").value =
      all.length === 0 ? "" : `${all.length} comment${all.length === 1 ? " goes" : "s go"} with a rejection.`;
  };

  const fieldUnder = (row) => {
    if (!row.nextElementSibling?.matches(".comment")) {
      const { path, line } = placeOf(row);
      const label = Object.assign(document.createElement("label"), { className: "comment" });
      label.append(`Your comment on ${path}:${line}`, document.createElement("textarea"));
      row.after(label);
    }
    return row.nextElementSibling.lastChild;
  };

  const restore = ({ path, line, isRemoved, text }) => {
    const file = [...patch.querySelectorAll("[data-path]")].find(({ dataset }) => dataset.path === path);
    const row = [...(file?.querySelectorAll(".line") ?? [])].find(
      (each) => placeOf(each).line === line && placeOf(each).isRemoved === isRemoved,
    );
    if (!row) return;
    file.open = true;
    fieldUnder(row).value = text;
  };

  patch?.addEventListener("click", ({ target }) => {
    const { fold } = target.dataset;
    if (fold) for (const file of patch.querySelectorAll("details")) file.open = fold === "none";
    if (target.matches(".files a")) document.querySelector(target.hash).open = true;
    if (target.matches(".line button")) fieldUnder(target.parentElement).focus();
  });

  patch?.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Escape" && target.matches("textarea")) {
      const comment = target.parentElement;
      comment.previousElementSibling.firstChild.focus();
      if (!target.value.trim()) comment.remove();
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!step || !target.matches(".line button")) return;
    const numbers = [...target.closest(".file").querySelectorAll("button")];
    numbers[numbers.indexOf(target) + step]?.focus();
    event.preventDefault();
  });

  if (patch && decision) {
    const reason = decision.querySelector("textarea");
    const { draft, isSent, all = [] } = JSON.parse(sessionStorage.getItem(stored)) ?? {};
    if (draft === decision.dataset.draft) all.forEach(restore);
    else if (!isSent && all.length > 0) {
      // Their lines may have moved, so they are put where the owner will decide on them.
      const earlier = all.map(({ path, line, text }) => `${path}:${line}, in an earlier version\n${text}`);
      reason.value = [reason.value, ...earlier].join("\n\n").trim();
      reason.dispatchEvent(new Event("input", { bubbles: true }));
    }
    keep(false);
    patch.addEventListener("input", () => keep(false));
    for (const form of decision.querySelectorAll("form"))
      form.addEventListener("formdata", ({ formData }) => {
        formData.set("comments", JSON.stringify(comments()));
        formData.set("reason", reason.value);
        keep(true);
      });
  }
}
