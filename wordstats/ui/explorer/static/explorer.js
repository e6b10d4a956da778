// The server writes and escapes all the HTML. This only fetches each part, and can give up on it.

function show(place, template, onClick) {
  place.replaceChildren(document.getElementById(template).content.cloneNode(true));
  place.querySelector("button").addEventListener("click", onClick);
}

async function load(place, address) {
  const request = new AbortController();
  place.setAttribute("aria-busy", "true");
  show(place, "loading", () => request.abort());
  try {
    const response = await fetch(address, { signal: request.signal });
    place.innerHTML = await response.text();
  } catch {
    show(place, "stopped", () => load(place, address));
    place.querySelector("span").textContent = request.signal.aborted
      ? "Cancelled."
      : "The explorer does not answer. Start it again with “wordstats explore”.";
    if (request.signal.aborted) place.querySelector("button").focus();
  }
  place.removeAttribute("aria-busy");
}

const [first, ...rest] = document.querySelectorAll("[data-panel]");
const start = (place) => load(place, place.dataset.panel);
if (first) {
  // The first table gets the processor to itself for a moment.
  rest.forEach((place) => place.setAttribute("aria-busy", "true"));
  Promise.race([start(first), new Promise((go) => setTimeout(go, 400))])
    .then(() => Promise.all(rest.map(start)))
    .then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());
}
document.querySelector("mark")?.scrollIntoView({ block: "center" });

document.addEventListener("toggle", ({ target }) => {
  const place = target.querySelector(":scope > [data-on-opening]:empty");
  if (target.open && place) load(place, place.dataset.onOpening);
}, true);

let suggesting;
document.addEventListener("input", async ({ target }) => {
  if (!target.list) return;
  suggesting?.abort();
  suggesting = new AbortController();
  const asked = new URLSearchParams({ typed: target.value, column: target.dataset.column ?? "" });
  try {
    const response = await fetch(`/suggest?${asked}`, { signal: suggesting.signal });
    target.list.replaceChildren(...(await response.json()).map((text) => new Option("", text)));
  } catch {
    // Searching works without suggestions.
  }
});

// Empty fields would only lengthen the address.
document.addEventListener("formdata", ({ formData }) => {
  const entries = [...formData];
  entries.forEach(([name]) => formData.delete(name));
  entries.forEach(([name, value]) => value && formData.append(name, value));
}, true);
