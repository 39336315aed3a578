// The key that lets a form act is kept where only our own origin can read it. A cookie would go to every port.
{
  const given = document.querySelector("h1[data-key]")?.dataset.key;
  if (given) localStorage.setItem("form key", given);

  document.addEventListener("formdata", ({ target, formData }) => {
    const key = localStorage.getItem("form key");
    if (key && target.method === "post") formData.set("key", key);
  });
}
