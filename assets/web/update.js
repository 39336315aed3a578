/**
 * Makes the content of `part` that of `html`, and touches only what differs. A node that stays keeps what the reader has
 * in it: a selection, the focus, typed text, a scroll place, a loaded picture. Nodes are paired by what they hold and not
 * by their place, since most lists here grow at the top.
 */
// biome-ignore lint/correctness/noUnusedVariables: live.js calls it, in the same script.
const changeContent = (() => {
  const CHOICES = ["open", "checked", "selected"];
  const EXACT_MATCH = 100;

  /** Nodes of different kinds never stand for each other, so what was typed for one form cannot end up in another. */
  function kindOf(node) {
    if (!(node instanceof Element)) return node.nodeName;
    const names = ["id", "href", "src", "action", "name", "type"];
    if (node.matches("option, [type=checkbox], [type=radio]")) names.push("value");
    return JSON.stringify([node.nodeName, ...names.map((name) => node.getAttribute(name))]);
  }

  /** What a node can be known by. An age changes by itself, so its moment counts instead. */
  function marksOf(node, marks = new Set()) {
    if (node instanceof HTMLTimeElement) return marks.add(node.dateTime);
    marks.add(node.nodeValue ?? kindOf(node));
    for (const child of node.childNodes) marksOf(child, marks);
    return marks;
  }

  function likeness(a, b) {
    if (a.kind !== b.kind) return 0;
    let shared = 0;
    for (const mark of a.marks) if (b.marks.has(mark)) shared += 1;
    const share = shared / (a.marks.size + b.marks.size - shared);
    return share === 1 ? EXACT_MATCH : share + 0.01;
  }

  /** The best pairing that keeps both lists in order, from each new node to its old one. */
  function pair(oldNodes, newNodes) {
    const [olds, news] = [oldNodes, newNodes].map((nodes) =>
      nodes.map((node) => ({ kind: kindOf(node), marks: marksOf(node) })),
    );
    const best = Array.from({ length: olds.length + 1 }, () => new Float64Array(news.length + 1));
    for (const [i, a] of olds.entries())
      for (const [j, b] of news.entries())
        best[i + 1][j + 1] = Math.max(best[i][j + 1], best[i + 1][j], best[i][j] + likeness(a, b));

    const pairs = new Map();
    for (let [i, j] = [olds.length, news.length]; i > 0 && j > 0; ) {
      if (best[i][j] === best[i - 1][j]) i -= 1;
      else if (best[i][j] === best[i][j - 1]) j -= 1;
      else pairs.set(newNodes[--j], oldNodes[--i]);
    }
    return pairs;
  }

  function patchChildren(parent, wanted) {
    const [olds, news] = [[...parent.childNodes], [...wanted.childNodes]];
    let after = null;
    // Spares a long list that has only grown at the top the pairing.
    while (olds.length > 0 && olds.at(-1).isEqualNode(news.at(-1) ?? null)) {
      after = olds.pop();
      news.pop();
    }
    const pairs = pair(olds, news);
    const kept = new Set(pairs.values());
    for (const node of olds) if (!kept.has(node)) node.remove();
    for (const node of news.reverse()) {
      const old = pairs.get(node);
      if (old) patchNode(old, node);
      after = old ?? parent.insertBefore(node, after);
    }
  }

  function patchNode(node, wanted) {
    if (node.isEqualNode(wanted)) return;
    if (!(node instanceof Element)) return patchText(node, wanted.data);
    patchAttributes(node, wanted);
    if (!node.matches("textarea")) patchChildren(node, wanted);
  }

  /** But for those that hold what the reader has chosen or typed. */
  function patchAttributes(node, wanted) {
    const readers = node.matches("input:not([type=hidden])") ? [...CHOICES, "value"] : CHOICES;
    for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
      const value = wanted.getAttribute(name);
      if (readers.includes(name) || value === node.getAttribute(name)) continue;
      if (value === null) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
  }

  /** Leaves the common beginning and end alone, where a selection may be. */
  function patchText(node, text) {
    const { data } = node;
    const shorter = Math.min(data.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && data[head] === text[head]) head += 1;
    while (head + tail < shorter && data.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
    node.replaceData(head, data.length - head - tail, text.slice(head, text.length - tail));
  }

  /** What has moved elsewhere, as a card does to another column, is made anew. This finds it again. */
  function successorIn(part, old) {
    const identity = (each) =>
      [kindOf(each), each.form?.getAttribute("action"), each.id || each.textContent].join();
    const wanted = identity(old);
    return [...part.querySelectorAll(old.localName)].find((each) => identity(each) === wanted);
  }

  return (part, html) => {
    const focused = document.activeElement;
    const opened = [...part.querySelectorAll("details[open]")];
    const fields = [...part.querySelectorAll("input:not([type=hidden]), select, textarea")];
    const isGone = (each) => !each.isConnected;

    patchChildren(part, Object.assign(document.createElement("template"), { innerHTML: html }).content);

    for (const details of opened.filter(isGone)) successorIn(part, details)?.setAttribute("open", "");
    for (const field of fields.filter(isGone)) successorIn(part, field)?.replaceWith(field);
    if (focused !== document.activeElement)
      (isGone(focused) ? successorIn(part, focused) : focused)?.focus({ preventScroll: true });
  };
})();
