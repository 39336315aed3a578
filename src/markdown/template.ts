/** Fills `{{name}}` in one pass, so that a placeholder within a value stays as it was typed. */
export function fill(template: string, values: Readonly<Record<string, string>>): string {
  return template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) =>
    Object.hasOwn(values, name) ? (values[name] ?? "") : placeholder,
  );
}

/** Keeps the text within `{{#name}}…{{/name}}` only if `name` is on, and within `{{^name}}…{{/name}}` only if it is not. */
export function keepSections(template: string, on: readonly string[]): string {
  return template.replace(
    /\{\{([#^])(\w+)\}\}(.*?)\{\{\/\2\}\}/gs,
    (_, sign: string, name: string, text: string) =>
      on.includes(name) === (sign === "#") ? keepSections(text, on) : "",
  );
}
