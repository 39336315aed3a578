import type { Child } from "hono/jsx";

/** For a table that may be wider than the page. It scrolls sideways, so that no word has to be broken. */
export function Scrolling({ children }: { readonly children: Child }) {
  return (
    <div class="scrolling" tabindex={0}>
      {children}
    </div>
  );
}
