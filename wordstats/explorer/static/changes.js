// Whatever changes something: uploads, forms that act, and work in the background.

export const meta = (name, page = document) => page.querySelector(`meta[name=${name}]`)?.content;
const fileId = meta("file_id");
let secret = meta("secret");
// The server takes one form that is sent twice from one page for a double click.
const visit = crypto.randomUUID();

async function send(method, address, body) {
  const request = () => fetch(address, { method, body, headers: { "X-Wordstats-Token": secret } });
  let response, text;
  try {
    response = await request();
    if (response.status === 403) {
      // After a restart, another tab may have been let in with the new secret.
      const start = await (await fetch("/start")).text();
      secret = meta("secret", new DOMParser().parseFromString(start, "text/html")) ?? secret;
      response = await request();
    }
    text = await response.text();
  } catch {
    throw new Error("The explorer has stopped. Start it again, as you did before.");
  }
  if (!response.headers.get("content-type")?.includes("json")) throw new Error(text);
  if (!response.ok) throw new Error(JSON.parse(text).problem);
  return JSON.parse(text);
}

export function act(action, fields) {
  if (fileId && !fields.has("file_id")) fields.set("file_id", fileId);
  fields.set("visit", visit);
  return send("POST", `/do/${action}`, fields);
}

export function say(place, text, isProblem = false) {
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
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const fields = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  try {
    if (files.length) fields.set(form.dataset.drop, await upload(form, files));
    if (!form.dataset.do) return location.assign(`${form.getAttribute("action")}?${fields}`);
    if ("returns" in form.dataset) fields.set("onward", location.pathname + location.search);
    const { go } = await act(form.dataset.do, fields);
    if (go) return location.assign(go);
  } catch (error) {
    say(form, error.message, true);
  }
  form.ariaBusy = null;
}

addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => (form.ariaBusy = null)));

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.do) return;
  event.preventDefault();
  const names = [...form.elements].flatMap((one) => [...(one.selectedOptions ?? (one.checked ? [one] : []))]);
  const chosen = names.map((one) => one.dataset.name).filter(Boolean).join(", ");
  const isEmpty = form.dataset.ask?.includes("{chosen}") && !chosen;
  if (!form.dataset.ask || isEmpty || confirm(form.dataset.ask.replace("{chosen}", () => chosen))) submit(form);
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

document.addEventListener("click", ({ target }) => {
  if (target.dataset.ticks) target.form.querySelectorAll(target.dataset.ticks).forEach((box) => (box.checked = true));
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
  // A control beside a message stands for the form's own.
  document.getElementById("preview").addEventListener("change", ({ target }) => {
    const own = choices.elements[target.dataset.sets];
    if (own.type === "checkbox") own.checked = target.checked;
    else own.value = target.value;
    preview();
  });
  preview();
}

const task = document.getElementById("task");
while (task && !task.querySelector("[data-over]")) {
  await new Promise((go) => setTimeout(go, 400));
  const response = await fetch(`${location.href}&part=1`, { signal: AbortSignal.timeout(30_000) }).catch(() => null);
  task.innerHTML = response?.ok ? await response.text() : document.getElementById("stopped").innerHTML;
}
if (task) {
  document.querySelector("[data-do=cancel]").remove();
  const onward = task.querySelector("[data-over] a");
  if (task.querySelector(".problem")) onward?.focus();
  else location.replace(onward.href);
}
