import { isMarkdown, SPECS, TASKS } from "./layout.ts";
import { caseless } from "./words.ts";

export interface Move {
  readonly from: string;
  readonly to: string;
  /** Null for an orphan: a file that belongs to no scope. */
  readonly scope: string | null;
}

const TICKET = /\.task-\d+\.md$/i;
const README = /(^|\/)readme[^/]*$/i;
const ATTACHMENT = /\.(png|jpe?g|gif|svg|webp|pdf|txt)$|(^|\/)\.(gitkeep|DS_Store)$/i;

const isDocument = (file: string) => isMarkdown(file) || ATTACHMENT.test(file);
const topOf = (file: string) => file.replace(/\/.*/s, "");

/** `files` are the paths within `tasks/`. There are no moves when none of them is a task. */
export function planMoves(files: readonly string[], scopes: readonly string[]): Move[] {
  const scopeNamed = caseless(scopes);
  const scopeOf = (file: string) => (file.includes("/") && scopeNamed(topOf(file))) || null;
  return tasksAmong(files, (file) => scopeOf(file) !== null).map((file) => {
    const scope = scopeOf(file);
    const to = scope ? [SPECS, scope, TASKS, file.slice(file.indexOf("/") + 1)] : [SPECS, TASKS, file];
    return { from: `${TASKS}/${file}`, to: to.join("/"), scope };
  });
}

/** With their attachments. Beside code, Markdown may describe that code, so its name or place must mark it as a task. */
function tasksAmong(files: readonly string[], isInScope: (file: string) => boolean): readonly string[] {
  const markdown = files.filter(isMarkdown);
  if (files.every(isDocument))
    return markdown.some((file) => isInScope(file) || !README.test(file)) ? files : [];
  const tasks = markdown.filter((file) => TICKET.test(file) || (isInScope(file) && !README.test(file)));
  const folders = new Set(tasks.map(topOf));
  return files.filter((file) => isDocument(file) && folders.has(topOf(file)));
}
