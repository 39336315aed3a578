import { summaryOf, withItem } from "./list.js";

const form = document.querySelector("form");
let items = [];

function showSummary() {
  document.querySelector("[role=status]").textContent = summaryOf(items);
}

function rowFor(item) {
  const [row, label, box, name] = ["li", "label", "input", "span"].map((tag) => document.createElement(tag));
  box.type = "checkbox";
  box.checked = item.isBought;
  box.addEventListener("change", () => {
    item.isBought = box.checked;
    showSummary();
  });
  name.textContent = item.name;
  label.append(box, name);
  row.append(label);
  return row;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  items = withItem(items, new FormData(form).get("item"));
  form.reset();
  document.querySelector("ul").replaceChildren(...items.map(rowFor));
  showSummary();
});

showSummary();
