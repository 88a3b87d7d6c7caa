// The stories on the desk: what is known of each, and what an editor can do to it.
//
// A story is { key, revision, added, position, headlines, body }, and perhaps `display`, its display text by field.
// One from a file also has { file, place, id, meta, original }, and perhaps the reader's `problem` and `standfirst`.
// A headline is { text }, and perhaps the file's `original`, a
// flagged wording that was replaced (`wrong`), the editor's `decision`, and what it was `before` a suggestion.
import { finder, fold } from "./search.js";
import { newKey, save, saveUndoable, setup, show, state, viewing } from "./store.js";

export const STANDINGS = new Map([
  ...setup.statuses,
  ["flagged", "Flagged by you"],
  ["dismissed", "Dismissed"],
  ["waiting", "Waiting"],
  ["draft", "Draft"],
]);

export function openStory() {
  const key = state.view.story;
  return state.stories.get(key) ?? { key, added: Date.now(), position: 0, headlines: [{ text: "" }], body: "" };
}

// What an answer depends on, beside the story.
export function conditions() {
  return JSON.stringify([setup.model, state.options]);
}

// One for each headline, or none if the story has not been checked as it stands.
export function resultsOf(story) {
  const answer = state.answers.get(story.key);
  return answer && answer.revision === story.revision && answer.conditions === conditions() ? answer.results : [];
}

export function isComplete(story) {
  return /\S/.test(story.body) && story.headlines.some(({ text }) => text.trim());
}

export function isWaiting(story) {
  return isComplete(story) && !resultsOf(story).length;
}

export function isEdited({ original, headlines, body, display }) {
  const texts = (list) => list.map(({ text }) => text).join("\n");
  const shown = (fields) => Object.values(fields ?? {}).filter(Boolean).join("\n");
  if (!original) return false;
  return original.body !== body || texts(original.headlines) !== texts(headlines) || shown(original.display) !== shown(display);
}

export function isFlagged(entry) {
  return entry?.result.label === "incongruent";
}

export function standingsOf(story) {
  if (!isComplete(story)) return [story.file ? "not_checked" : "draft"];
  const results = resultsOf(story);
  return story.headlines.map(({ decision }, index) => decision || (results[index]?.status ?? "waiting"));
}

export function sourceOf(story) {
  return [story.file, story.place].filter(Boolean).join(", ");
}

// The latest drop first, and its worst story first. A story keeps the place that its first verdict gave it.
export function sorted() {
  const severity = (story) => state.answers.get(story.key)?.severity ?? [isComplete(story) ? 9 : 1, 0];
  return [...state.stories.values()].sort((a, b) => {
    const [ours, theirs] = [severity(a), severity(b)];
    return b.added - a.added || ours[0] - theirs[0] || ours[1] - theirs[1] || a.position - b.position;
  });
}

export function tagsOf(story) {
  return new Set([...standingsOf(story), ...(isEdited(story) ? ["edited"] : [])]);
}

export function matches(story) {
  const { filter, search } = state.view;
  const words = () => [story.id, sourceOf(story), ...story.headlines.flatMap((h) => [h.text, h.original])].join(" ");
  return (!filter || tagsOf(story).has(filter)) && (!search || finder(search)(fold(words())));
}

// The listed story after the open one, or with -1 the one before. The open one may have left the filter.
export function neighbour(step) {
  const all = step > 0 ? sorted() : sorted().reverse();
  return all.slice(all.findIndex(({ key }) => key === state.view.story) + 1).find(matches);
}

export function open(key) {
  save(viewing({ story: key }));
}

export function makeStories(found, added = Date.now()) {
  return found.map((story, index) => {
    const position = state.stories.size + index;
    const headlines = story.headlines.map((headline) => ({ original: headline.text, ...headline }));
    const original = { headlines, body: story.body, display: story.display };
    return { ...story, key: newKey(), revision: newKey(), added, position, headlines, original, ...titleOf(story) };
  });
}

export function openExample({ name, headlines, body }) {
  const [made] = makeStories([{ place: `Example: ${name}`, body, headlines: headlines.map((text) => ({ text })) }]);
  const story = sorted().find((other) => other.place === made.place && !isEdited(other)) ?? made;
  save(["stories", story.key, story], viewing({ story: story.key }));
}

export function typeHeadline(index, text) {
  const story = openStory();
  const headline = story.headlines[index];
  // A headline that is still being written is flagged for nothing, so only a file's own counts as wrong.
  const isWrong = headline.text === headline.original && !headline.decision && isFlagged(resultsOf(story)[index]);
  const wrong = isWrong || headline.decision === "flagged" ? headline.text : headline.wrong;
  edit({ headlines: story.headlines.with(index, { text, original: headline.original, wrong }) });
}

export function useSuggestion(index, text) {
  const { headlines } = openStory();
  const before = headlines[index];
  const wrong = before.wrong ?? before.text;
  edit({ headlines: headlines.with(index, { text, original: before.original, wrong, before }) });
}

export function undoSuggestion(index) {
  const { headlines } = openStory();
  edit({ headlines: headlines.with(index, headlines[index].before) });
}

// What was said of the headlines was said of the old article.
export function typeBody(body) {
  edit({ body, headlines: openStory().headlines.map(({ text, original }) => ({ text, original })) });
}

export function typeDisplay(field, text) {
  edit({ display: { ...openStory().display, [field]: text } });
}

export function addCandidate() {
  edit({ headlines: [...openStory().headlines, { text: "" }] });
}

export function removeCandidate(index) {
  saveUndoable("The candidate was removed.", edited({ headlines: openStory().headlines.toSpliced(index, 1) }));
}

export function decide(index, decision) {
  const story = openStory();
  const headlines = story.headlines.with(index, { ...story.headlines[index], decision });
  endUndo(story);
  save(["stories", story.key, { ...story, headlines }]);
}

export function restoreOriginal() {
  saveUndoable("The story is as it first came.", edited({ display: undefined, ...openStory().original }));
}

export function removeStory() {
  const { key } = openStory();
  const next = (neighbour(1) ?? neighbour(-1))?.key ?? newKey();
  saveUndoable("The story was removed.", [["stories", key], ["answers", key], viewing({ story: next })]);
}

function edit(changes) {
  endUndo(openStory());
  save(...edited(changes));
}

function edited(changes) {
  const story = { ...openStory(), ...changes, revision: newKey(), problem: undefined };
  const texts = [story.body, story.headlines[0].text, ...Object.values(story.display ?? {})];
  const isBlank = !story.original && story.headlines.length === 1 && !texts.some(Boolean);
  if (isBlank)
    return [
      ["stories", story.key],
      ["answers", story.key],
    ];
  return [["stories", story.key, { ...story, ...titleOf(story) }], viewing({})];
}

// An undo would lose what was done to the story since.
function endUndo(story) {
  if (state.notice?.undo?.some(([, key]) => key === story.key)) show({ notice: null });
}

// A headline that was pasted with its article stays no evidence, however the headline is reworded.
function titleOf({ body, headlines }) {
  const [line] = body.trimStart().split("\n", 1);
  const title = line.slice(0, 1000).trim();
  const isHeadline = !title.endsWith(".") && headlines.some(({ text }) => fold(text.trim()) === fold(title));
  return isHeadline && title ? { title } : {};
}
