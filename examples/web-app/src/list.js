export function withItem(items, name) {
  return [...items, { name, isBought: false }];
}

export function summaryOf(items) {
  const left = items.filter(({ isBought }) => !isBought).length;
  return left === 0 ? "Nothing to buy" : `${left} to buy`;
}
