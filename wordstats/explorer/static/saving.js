// A label or a value is saved as soon as it is given. Until the server confirms it, it waits in the
// browser's storage, where it outlasts the page and the server. Any page of its corpus sends it on.

import { act, meta, say } from "./changes.js";

const bar = document.getElementById("saving");
const inputs = [...document.querySelectorAll("[data-saves]")];
const lines = [...document.querySelectorAll(".labelling fieldset")];
const corpus = meta("corpus");
const keyOf = (input) => `${corpus} ${input.dataset.saves}&file_id=${meta("file_id")}`;
const unsaved = () => Object.keys(localStorage).filter((key) => key.startsWith(`${corpus} `));
const isCoding = location.pathname === "/label";
const problems = new Map();
let warnings = [];
let hasWaited = false;
let retrying;

function report() {
  const waiting = unsaved();
  const failed = waiting.filter((key) => problems.has(key));
  hasWaited ||= waiting.length > 0;
  for (const input of inputs) {
    (input.closest("fieldset") ?? input).ariaInvalid = failed.includes(keyOf(input)) ? "true" : null;
  }
  const done = lines.filter((line) => line.querySelector(":checked")?.value).length;
  const progress = lines.length ? `${done} of ${lines.length} ${isCoding ? "lines have a label" : "differences are settled"}.` : "";
  // The results show the other coders' labels.
  document.querySelector("[data-when-done]")?.toggleAttribute("hidden", done < lines.length);
  const causes = [...new Set(failed.map((key) => problems.get(key)))].join(" ");
  bar.querySelector("button").hidden = !failed.length;
  if (failed.length) {
    say(bar, `Not saved: ${waiting.length}. ${causes} This browser keeps them, and tries again.`, true);
  } else if (waiting.length) {
    say(bar, `Saving ${waiting.length}…`);
  } else {
    say(bar, [hasWaited ? "Saved." : "", progress, ...warnings].join(" ").trim());
  }
}

async function saveOne(key, value) {
  const [action, query] = key.slice(corpus.length + 1).split("?");
  const fields = new URLSearchParams(query);
  fields.set("value", value);
  fields.set("c", new URL(location).searchParams.get("c") ?? "");
  try {
    warnings.push(...(await act(action, fields)).warnings);
    problems.delete(key);
    if (localStorage.getItem(key) === value) localStorage.removeItem(key);
    return true;
  } catch (error) {
    problems.set(key, error.message);
    return false;
  }
}

// The lock keeps two tabs from sending two values of one line in the wrong order.
const saveAll = () => navigator.locks.request(corpus, async () => {
  let hasSaved = false;
  for (const key of unsaved()) {
    const value = localStorage.getItem(key);
    if (value !== null) hasSaved = (await saveOne(key, value)) || hasSaved;
    report();
  }
  clearTimeout(retrying);
  if (unsaved().length) retrying = setTimeout(saveAll, 2000);
  else if (hasSaved) document.dispatchEvent(new Event("saved"));
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.saves) return;
  if (!unsaved().length) warnings = [];
  try {
    localStorage.setItem(keyOf(target), target.value);
  } catch {
    return say(bar, "Not saved: this browser lets the page store nothing. Allow that for it.", true);
  }
  report();
  saveAll();
});

bar.querySelector("button").addEventListener("click", () => {
  if (!confirm("Give up what could not be saved?")) return;
  unsaved().filter((key) => problems.has(key)).forEach((key) => localStorage.removeItem(key));
  location.reload();
});

document.addEventListener("keydown", (event) => {
  const line = event.target.closest(".labelling fieldset");
  if (!line || event.ctrlKey || event.metaKey || event.altKey) return;
  const choice = [...line.querySelectorAll("input")].find((input) => input.dataset.key === event.key);
  const step = choice ? Number(event.key !== "0") : { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  // A key never labels a line that is out of sight, as one can be after Back.
  const { top, bottom } = line.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) return line.scrollIntoView({ block: "center" });
  choice?.click();
  const next = lines[lines.indexOf(line) + step];
  if (next) next.focus();
  else if (choice) line.blur();
});

for (const input of inputs) {
  const value = localStorage.getItem(keyOf(input));
  if (value !== null && input.type === "radio") input.checked = input.value === value;
  else if (value !== null) input.value = value;
}
if (isCoding) lines.find((line) => !line.querySelector(":checked")?.value)?.focus();
addEventListener("storage", report);
// On another page of the explorer the saving goes on, but the reader may be leaving for good.
addEventListener("beforeunload", (event) => {
  document.activeElement?.blur(); // a value is given when its box is left
  if (unsaved().length) event.preventDefault();
});
document.addEventListener("saved", () => location.pathname === "/samples" && location.reload());
report();
saveAll();
