import type { Card } from "../card/card.ts";
import type { Directive } from "../directive/directive.ts";

/** A card with the instructions that its fixture will hold. */
export interface MountedCard {
  readonly path: string;
  readonly card: Card;
  readonly directives: readonly Directive[];
  /** Where a directive is kept, by its path in the fixture. */
  readonly fileOf: (path: string) => string;
}
