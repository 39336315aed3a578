import type { Remark } from "../../core/pulls.ts";
import type { Accounts, InlineComment, Post, Review } from "./calls.ts";

export async function remarksOn({ bot, reviewer }: Accounts, pull: number): Promise<Remark[]> {
  const [allReviews, allComments, ...ours] = await Promise.all([
    bot.reviews(pull),
    bot.comments(pull),
    bot.login(),
    reviewer?.login(),
  ]);
  const official = new Set(allReviews.filter(({ isOfficial }) => isOfficial).map(({ author }) => author));
  const writers = new Set<string | undefined>();
  for (const author of new Set([...allReviews, ...allComments].map((post) => post.author)))
    if (author && !ours.includes(author) && (official.has(author) || (await bot.mayWrite(author))))
      writers.add(author);
  const isByWriter = <P extends Post>(post: P): post is P & { author: string } => writers.has(post.author);

  const reviews = allReviews.filter(isByWriter);
  const ids = reviews.map(({ id }) => id);
  const inline = ids.length > 0 ? await bot.inlineComments(pull, ids) : [];
  const remarks = [
    ...reviews.map((review, index) => ({
      ...review,
      id: `review-${review.id}`,
      requestsChanges: stillObjects(review, reviews.slice(index + 1)),
      text: textOf(review, inline),
    })),
    ...allComments
      .filter(isByWriter)
      .map((comment) => ({ ...comment, id: `comment-${comment.id}`, requestsChanges: false })),
  ];
  return remarks
    .filter(({ requestsChanges, text }) => requestsChanges || text.trim() !== "")
    .toSorted((one, other) => Date.parse(one.time) - Date.parse(other.time))
    .map(({ id, author, requestsChanges, text }) => ({ id, author, requestsChanges, text }));
}

// GitHub forgets what a dismissed review said. A push dismisses approvals, which must not bring the request back.
function stillObjects({ verdict, isDismissed, author }: Review, later: readonly Review[]): boolean {
  const withdraws = (review: Review) =>
    review.author === author && (review.verdict === "approve" || (review.isDismissed && !review.verdict));
  return verdict === "request-changes" && !isDismissed && !later.some(withdraws);
}

function textOf({ id, text }: Review, inline: readonly InlineComment[]): string {
  const notes = inline
    .filter(({ review }) => review === id)
    .map(({ path, line, text }) => `${line ? `${path}:${line}` : path}\n${text}`);
  return [text.trim(), ...notes].filter(Boolean).join("\n\n");
}
