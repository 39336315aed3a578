import { nearest } from "../core/nearest.ts";
import { problem } from "../core/problem.ts";
import { folded } from "../core/text.ts";
import {
  type BuiltInRoute,
  CODE_STAGE,
  isApproved,
  isBefore,
  STAGES,
  WORK_STAGES,
  type WorkStage,
} from "./stages/stages.ts";

/** The way that an item takes. It is stored with the item, so that no later edit of the config changes it. */
export interface Route {
  readonly name: string;
  readonly stages: readonly WorkStage[];
  /** When the owner is asked for the delivery. */
  readonly delivery: "before-landing" | "after-deploy";
}

const DELIVERY: Record<BuiltInRoute, Route["delivery"]> = {
  full: "before-landing",
  quick: "before-landing",
  staged: "after-deploy",
};

export const BUILT_IN_ROUTES = Object.keys(DELIVERY) as BuiltInRoute[];

interface RouteSettings {
  readonly design: boolean;
  readonly routes: Readonly<Record<string, readonly WorkStage[]>>;
}

/** The built-in routes, and then the project's own. */
export function routesOf(settings: RouteSettings): Route[] {
  const isOn = (name: BuiltInRoute, stage: WorkStage) => {
    const { routes, setting } = STAGES[stage];
    return routes.includes(name) && (!setting || settings[setting]);
  };
  return [
    ...BUILT_IN_ROUTES.map((name) => ({
      name,
      stages: WORK_STAGES.filter((stage) => isOn(name, stage)),
      delivery: DELIVERY[name],
    })),
    ...Object.entries(settings.routes).map(
      ([name, stages]): Route => ({ name, stages, delivery: "before-landing" }),
    ),
  ];
}

interface RouteChoice extends RouteSettings {
  readonly route?: string | undefined;
  readonly forge: { readonly kind: string };
}

/** A team reads the code in the pull request. The owner of a local repository has only the delivery for that. */
export function usualRouteOf({ route, forge }: RouteChoice): string {
  return route ?? (forge.kind === "local" ? "full" : "staged");
}

/** The route of that name, or without one the project's usual route. Throws a Problem for an unknown name. */
export function routeNamed(settings: RouteChoice, asked?: string): Route {
  const routes = routesOf(settings);
  const name = asked ?? usualRouteOf(settings);
  const route =
    routes.find((each) => each.name === name) ??
    routes.find((each) => folded(each.name) === folded(name.trim()));
  if (route) return route;
  const names = routes.map((each) => each.name);
  throw problem(
    "route",
    asked === undefined
      ? `pipeline.route is "${name}", and there is no such route.`
      : `There is no route "${name}".`,
    `Did you mean "${nearest(name, names)}"? The routes are: ${names.join(", ")}.`,
  );
}

/** The routes that a ticket's labels ask for, as `route:quick` does. */
export function routesIn(labels: readonly string[]): string[] {
  return labels.flatMap((label) => /^route:(.*)$/i.exec(label)?.[1]?.trim() ?? []);
}

/** The route for a ticket with these labels. Throws a Problem unless that is clear. */
export function routeLabelled(settings: RouteChoice, labels: readonly string[]): Route {
  const asked = routesIn(labels);
  if (asked.length <= 1) return routeNamed(settings, asked[0]);
  throw problem("route", `Its labels ask for more than one route: ${asked.join(", ")}.`, "Keep one of them.");
}

/** What is wrong with a route in the config, each as the end of a sentence about it. */
export function ownRouteFaults(name: string, stages: readonly WorkStage[]): string[] {
  if (Object.hasOwn(DELIVERY, folded(name))) return ["has the name of a built-in route"];
  if (!/^[\p{L}\p{N}_.-]+$/u.test(name)) return ["has more than letters, digits and _ . - in its name"];
  const misplaced = stages.flatMap((stage, index) => {
    const previous = stages[index - 1];
    if (!previous || isBefore(previous, stage)) return [];
    return previous === stage ? `has ${stage} twice` : `has ${stage} after ${previous}`;
  });
  const unmet = stages.flatMap((stage) =>
    STAGES[stage].needs
      .filter((needed) => needed !== CODE_STAGE && !stages.includes(needed))
      .map((needed) => `lacks ${needed}, which ${stage} needs`),
  );
  return [...(stages.includes(CODE_STAGE) ? [] : [`lacks ${CODE_STAGE}`]), ...misplaced, ...unmet];
}

/** Undefined after the last, where landing begins. */
export function stageAfter({ stages }: Route, stage: WorkStage): WorkStage | undefined {
  return stages.find((later) => isBefore(stage, later));
}

/**
 * Documents land only beside an approval that signs for them. Those of any other route stay in the store and are on no
 * branch, so `verify` can demand that approval of every item that it finds, and need believe no claim of a route.
 */
export function landsDocuments({ stages }: Route): boolean {
  return stages.some(isApproved);
}

/** For example "development, review, your approval, land, deploy". */
export function describeRoute({ stages, delivery }: Route): string {
  const asked = "your approval";
  const work = stages.flatMap((stage) => (isApproved(stage) ? [stage, asked] : stage));
  return [
    ...work,
    ...(delivery === "before-landing" ? [asked, "land", "deploy"] : ["land", "deploy", asked]),
  ].join(", ");
}
