/** "Not there" and "could not look" lead to different verdicts, so they are different values. */
export type Fact<T> =
  | { readonly is: "present"; readonly value: T }
  | { readonly is: "absent" }
  | { readonly is: "unreadable"; readonly why: string };

export const present = <T>(value: T): Fact<T> => ({ is: "present", value });
export const absent: Fact<never> = { is: "absent" };
export const unreadable = (why: string): Fact<never> => ({ is: "unreadable", why });

/** `next` reads on, where there is something to read. */
export function andThen<A, B>(fact: Fact<A>, next: (value: A) => Fact<B>): Fact<B> {
  return fact.is === "present" ? next(fact.value) : fact;
}

export function known<T>(fact: Fact<T> | undefined): T | undefined {
  return fact?.is === "present" ? fact.value : undefined;
}
