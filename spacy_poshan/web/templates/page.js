{% include "evidence.js" %}

const MAX_FILE = 16e6;
const TYPING_PAUSE = 350;
const byId = (id) => document.getElementById(id);
const [headline, body, transcript] = ["headline", "body", "transcript"].map(byId);

async function post(route, payload) {
  const request = { method: "POST", body: payload instanceof Blob ? payload : JSON.stringify(payload) };
  const response = await fetch(`page/${route}`, request).catch(() => {
    throw new Error("the server does not answer: is poshan serve still running?");
  });
  const answer = await response.json().catch(() => ({ error: `the server failed (${response.status})` }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

// One tab. It asks the server one thing at a time, and shows only the answer to the latest question.
class Panel {
  #latest = 0;
  #queue = Promise.resolve();

  constructor(id, { submit, open, clear }) {
    this.root = byId(id);
    this.answer = this.root.querySelector(".answer");
    this.clear = clear;
    this.open = (file) => {
      if (file.size <= MAX_FILE) return open(file);
      this.ask(() => Promise.reject(new Error(`the file is over ${MAX_FILE / 1e6} MB: use the poshan command`)));
    };
    const picker = this.root.querySelector("[type=file]");
    this.root.querySelector(".choose").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files.length) this.open(picker.files[0]);
      picker.value = "";
    });
    this.root.querySelector("form").addEventListener("submit", (event) => {
      event.preventDefault();
      submit().then(() => this.reveal());
    });
  }

  ask(question, show) {
    const turn = ++this.#latest;
    const alert = this.answer.querySelector(".alert");
    this.answer.setAttribute("aria-busy", true);
    this.#queue = this.#queue.then(async () => {
      if (turn !== this.#latest) return;
      const outcome = await question().then((answer) => ({ answer }), (error) => ({ error }));
      if (turn !== this.#latest) return;
      alert.textContent = outcome.error?.message ?? "";
      if (outcome.error) this.clear();
      else show(outcome.answer);
      this.answer.setAttribute("aria-busy", false);
    });
    return this.#queue;
  }

  // On a phone the answer is below the form.
  reveal() {
    if (this.answer.getBoundingClientRect().top > innerHeight / 2) this.answer.scrollIntoView();
  }
}

const verdict = byId("verdict");
const checkPanel = new Panel("check", { submit: checkStory, open: checkFile, clear: () => showVerdict({}) });
const rankPanel = new Panel("rank", { submit: rankTranscript, open: rankFile, clear: () => showClaims({}) });
let typing;

function showVerdict({ card = "", summary = "" }) {
  const wasOpen = verdict.querySelector("details")?.open;
  const hadHeat = verdict.querySelector(".heat")?.checked;
  verdict.innerHTML = card;
  verdict.querySelector("details")?.toggleAttribute("open", Boolean(wasOpen));
  verdict.querySelector(".heat")?.toggleAttribute("checked", Boolean(hadHeat));
  checkPanel.answer.querySelector(".status").textContent = summary;
}

function checkStory() {
  clearTimeout(typing);
  return checkPanel.ask(() => post("check", { headline: headline.value, body: body.value }), showVerdict);
}

function editStory(story) {
  headline.value = story.headline;
  body.value = story.body;
  return checkStory();
}

function checkFile(file) {
  clearTimeout(typing);
  byId("file-summary").textContent = "";
  byId("stories").replaceChildren();
  const question = () => post(`file?name=${encodeURIComponent(file.name)}`, file);
  checkPanel.ask(question, showStories).then(() => checkPanel.reveal());
}

function showStories({ entries, summary }) {
  if (entries.length === 1) {
    [headline.value, body.value] = [entries[0].headline, entries[0].body];
    return showVerdict({ card: entries[0].card, summary });
  }
  showVerdict({});
  byId("file-summary").textContent = summary;
  for (const entry of entries) {
    byId("stories").insertAdjacentHTML("beforeend", entry.card);
    if (!entry.headline) continue;
    const edit = Object.assign(document.createElement("button"), { className: "edit", textContent: "Edit" });
    edit.addEventListener("click", () => {
      editStory(entry);
      headline.focus();
    });
    byId("stories").lastElementChild.querySelector("header").append(edit);
  }
}

function showClaims({ cards = "", summary = "" }) {
  byId("claims").innerHTML = cards;
  byId("rank-summary").textContent = summary;
}

function rankTranscript() {
  return rankPanel.ask(() => post("rank", { text: transcript.value }), showClaims);
}

function rankFile(file) {
  const question = async () => {
    try {
      transcript.value = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      throw new Error(`the file ${file.name} is not UTF-8 text: paste its text instead`);
    }
    return post("rank", { text: transcript.value });
  };
  rankPanel.ask(question, showClaims).then(() => rankPanel.reveal());
}

for (const field of [headline, body]) {
  field.addEventListener("input", () => {
    clearTimeout(typing);
    if (headline.value.trim() && body.value.trim()) typing = setTimeout(checkStory, TYPING_PAUSE);
    else checkPanel.ask(async () => ({}), showVerdict);
  });
}
for (const field of [headline, body, transcript]) {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (field !== headline && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    field.form.requestSubmit();
  });
}
for (const button of document.querySelectorAll(".examples button")) {
  button.addEventListener("click", () => {
    for (const [name, field] of Object.entries({ headline, body, text: transcript })) {
      field.value = button.dataset[name] ?? field.value;
    }
    button.form.requestSubmit();
  });
}

const tabs = [...document.querySelectorAll("[role=tab]")];
function selectTab(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
}
for (const tab of tabs) {
  tab.addEventListener("click", () => selectTab(tab));
  tab.addEventListener("keydown", (event) => {
    if (["ArrowLeft", "ArrowRight"].includes(event.key)) selectTab(tabs.find((other) => other !== tab));
  });
}

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const panel = checkPanel.root.hidden ? rankPanel : checkPanel;
    const { files } = event.dataTransfer;
    if (files.length === 1) panel.open(files[0]);
    else panel.ask(() => Promise.reject(new Error("drop one file at a time")));
  });
}
