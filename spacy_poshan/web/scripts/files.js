// Files onto the desk, and the desk into a file.
import { html } from "./lit-html.js";
import { ask } from "./server.js";
import { makeStories, resultsOf, sorted, sourceOf } from "./stories.js";
import { newKey, PAGE_SIZE, save, setup, show, state, viewing, warn } from "./store.js";

// Files that come together are sorted together.
export async function openFiles(files, columns = []) {
  const added = Date.now();
  const problems = [];
  for (const file of files) {
    const query = new URLSearchParams([["name", file.name], ...columns]);
    const job = `file ${newKey()}`; // a later drop must not cancel this one
    function done(answer) {
      problems.push(...(answer.notices ?? []));
      received(file, added, answer);
    }
    await ask(job, `read?${query}`, file, { done });
    problems.push(state.alerts[job]);
    warn(job, "");
  }
  warn("files", problems);
}

function received(file, added, { stories: found, columns, problem }) {
  const unclear = state.unclear.filter((other) => other.file !== file);
  show({ unclear: columns ? [{ file, columns, problem }, ...unclear] : unclear });
  if (columns) return document.querySelector(".columns input").focus();
  const stories = makeStories(found, added);
  const isTyping = document.activeElement.matches("textarea") && state.stories.has(state.view.story);
  const story = isTyping && stories.length > 1 ? state.view.story : stories[0].key;
  save(
    ...stories.map((made) => ["stories", made.key, made]),
    viewing({ story, filter: "", search: "", paused: false }),
  );
  show({ isIdle: story === stories[0].key, rows: PAGE_SIZE });
}

export function columnChooser() {
  if (!state.unclear.length) return "";
  const [{ file, columns, problem }, ...others] = state.unclear;
  const choices = columns.map((name) => html`<option .value=${name}>${name}</option>`);
  function read(event) {
    event.preventDefault();
    const chosen = new FormData(event.target);
    if (chosen.has("headline")) openFiles([file], chosen);
    else warn("files", "tick the column that holds the headline");
  }
  return html`<form class="columns" aria-labelledby="columns-title" @submit=${read}>
    <h2 id="columns-title">Which columns of ${file.name} hold the stories?</h2>
    <p class="note">${problem}</p>
    <fieldset>
      <legend>Headline column <span class="note">(several are compared as candidates)</span></legend>
      ${columns.map((name) => html`<label><input type="checkbox" name="headline" .value=${name} /> ${name}</label>`)}
    </fieldset>
    <p class="actions">
      <label>Article column <select name="body" required><option value="">Choose…</option>${choices}</select></label>
      <label>Id column <select name="id"><option value="">Automatic</option>${choices}</select></label>
      <button type="submit">Read the file</button>
      <button type="button" @click=${() => show({ unclear: others })}>Skip it</button>
    </p>
  </form>`;
}

export function filePicker(open) {
  function chosen({ target }) {
    open([...target.files]);
    target.value = "";
  }
  return html`<button type="button" @click=${({ target }) => target.nextElementSibling.click()}>Open a file</button>
    <input type="file" multiple hidden @change=${chosen} />`;
}

export function download(format) {
  const stories = sorted()
    .sort((a, b) => a.added - b.added || a.position - b.position)
    .map((story) => {
      const results = resultsOf(story);
      const headlines = story.headlines.map(({ text, original, wrong, decision }, index) => {
        const result = results[index]?.result ?? (story.problem && { error: story.problem });
        return { text, original, wrong, decision, result };
      });
      const { id, body, meta, display } = story;
      return { id, source: sourceOf(story), body, meta, display, headlines };
    });
  function done(file) {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: `poshan-desk.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (format === "xlsx" && stories.some(({ body }) => body.length > setup.maxCell)) {
      show({ notice: { text: "Articles too long for Excel's cells were cut there. The CSV has them whole." } });
    }
  }
  ask("download", "download", { stories, format }, { done, form: "blob" });
}
