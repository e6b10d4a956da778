// Whatever changes something: uploads, forms that act, labelling, and work in the background.

const secret = document.querySelector("meta[name=secret]")?.content;

async function send(method, address, body) {
  let response;
  try {
    response = await fetch(address, { method, body, headers: { "X-Wordstats-Token": secret } });
  } catch {
    throw new Error("The explorer does not answer. Start it again with “wordstats explore”.");
  }
  if (response.status === 403) throw new Error(await response.text());
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.problem);
  return answer;
}

function say(place, text, isProblem = false) {
  const status = place.querySelector("[role=status]");
  status.textContent = text;
  status.className = isProblem ? "problem" : "note";
}

async function upload(form, files) {
  const drop = crypto.randomUUID().slice(0, 8);
  for (const [number, [name, file]] of files.entries()) {
    say(form, `Copying file ${number + 1} of ${files.length}…`);
    await send("PUT", `/upload?${new URLSearchParams({ drop, name })}`, file);
  }
  return drop;
}

// A form with data-do posts to that action. Any other goes to its page, with its files' id.
async function submit(form, files = []) {
  const fields = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  try {
    if (files.length) fields.set(form.dataset.drop, await upload(form, files));
    if (!form.dataset.do) return location.assign(`${form.getAttribute("action")}?${fields}`);
    if ("returns" in form.dataset) fields.set("onward", location.pathname + location.search);
    const { go } = await send("POST", `/do/${form.dataset.do}`, fields);
    if (go) location.assign(go);
  } catch (error) {
    say(form, error.message, true);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.do) return;
  event.preventDefault();
  if (!form.dataset.ask || confirm(form.dataset.ask)) submit(form);
});

async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((...ends) => entry.file(...ends))]];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of some) found.push(...(await filesUnder(inner)));
  }
  return found;
}

for (const form of document.querySelectorAll("form[data-drop]")) {
  form.addEventListener("change", ({ target }) => {
    if (target.files?.length) submit(form, [...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
  });
  form.addEventListener("dragover", (event) => event.preventDefault());
  form.addEventListener("drop", async (event) => {
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const files = await Promise.all(found.map(([entry, file]) => (entry ? filesUnder(entry) : [[file.name, file]])));
    if (files.flat().length) submit(form, files.flat());
  });
}

// A value or a label is saved as soon as it is given, one after the other.
let saving = Promise.resolve();
let unsaved = 0;
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
document.addEventListener("change", ({ target }) => {
  const place = target.closest("[data-saves]");
  if (!place || !target.dataset.fields) return;
  const fields = new URLSearchParams(target.dataset.fields);
  fields.set(target.dataset.as, target.value);
  unsaved += 1;
  say(place, "Saving…");
  saving = saving.then(async () => {
    try {
      const { warnings } = await send("POST", `/do/${place.dataset.saves}`, fields);
      target.removeAttribute("aria-invalid");
      const failed = place.querySelectorAll("[aria-invalid]").length;
      if (!failed) say(place, ["Saved.", ...warnings].join(" "));
    } catch (error) {
      target.setAttribute("aria-invalid", "true");
      if (target.type === "radio") target.checked = false;
      say(place, `Not saved. ${error.message}`, true);
    }
    unsaved -= 1;
    if (!unsaved && place.dataset.saves === "label") document.dispatchEvent(new Event("saved"));
  });
});

const lines = [...document.querySelectorAll(".labelling fieldset")];
lines.find((line) => !line.querySelector(":checked"))?.focus();
document.addEventListener("keydown", (event) => {
  const line = event.target.closest(".labelling fieldset");
  if (!line || event.ctrlKey || event.metaKey || event.altKey) return;
  const choice = line.querySelectorAll("input")[Number(event.key) - 1];
  const step = choice ? 1 : { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  choice?.click();
  (lines[lines.indexOf(line) + step] ?? line).focus();
});

const choices = document.querySelector("form[data-preview]");
let previewing;
async function preview() {
  const place = document.getElementById("preview");
  const fields = new URLSearchParams(new FormData(choices));
  history.replaceState(null, "", `?${fields}`);
  previewing?.abort();
  previewing = new AbortController();
  place.setAttribute("aria-busy", "true");
  try {
    place.innerHTML = await (await fetch(`/preview?${fields}`, { signal: previewing.signal })).text();
    place.removeAttribute("aria-busy");
  } catch {
    // A newer preview has taken its place.
  }
}
if (choices) {
  choices.addEventListener("change", preview);
  preview();
}

const task = document.getElementById("task");
while (task && !task.querySelector("[data-over]")) {
  await new Promise((go) => setTimeout(go, 400));
  task.innerHTML = await (await fetch(`${location.href}&part=1`)).text();
}
if (task) {
  document.querySelector("[data-do=cancel]").remove();
  const onward = task.querySelector("a");
  if (task.querySelector(".problem")) onward.focus();
  else location.replace(onward.href);
}
