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
    await Promise.all([...place.querySelectorAll("[data-figure]")].map((figure) => load(figure, figure.dataset.figure)));
  } catch {
    show(place, "stopped", () => load(place, address));
    place.querySelector("span").textContent = request.signal.aborted
      ? "Cancelled."
      : "The explorer has stopped. Start it again, as you did before.";
    if (request.signal.aborted) place.querySelector("button").focus();
  }
  place.removeAttribute("aria-busy");
}

// The secret is in a cookie by now, and need not stay in the address.
const address = new URL(location);
address.searchParams.delete("token");
history.replaceState(history.state, "", address);

// The tables arrive after the browser has tried to restore the reader's place, so this does it.
const scrolled = history.state?.scrolled;
let remembering;
addEventListener("scroll", () => {
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState({ scrolled: scrollY }, ""), 100);
});
function goToPlace() {
  if (scrolled !== undefined) scrollTo(0, scrolled);
  else if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  else document.querySelector(".text mark")?.scrollIntoView({ block: "center" });
}

const places = [...document.querySelectorAll("[data-panel]")];
const start = (place) => load(place, place.dataset.panel);
places.forEach((place) => place.setAttribute("aria-busy", "true"));
// A slow table would take the processor from the quick ones, so it waits for them.
const quick = Promise.all(places.filter((place) => !("last" in place.dataset)).map(start));
quick.then(goToPlace).then(() => places.filter((place) => "last" in place.dataset).forEach(start));
document.addEventListener("saved", () => location.pathname === "/sample" && places.forEach(start));

document.addEventListener("toggle", ({ target }) => {
  const place = target.querySelector(":scope > [data-on-opening]:empty");
  if (target.open && place) load(place, place.dataset.onOpening);
}, true);

// A mark's numbers follow the pointer.
const hover = document.getElementById("hover");
document.addEventListener("pointermove", ({ target, clientX, clientY }) => {
  const about = target.closest?.("[data-about]")?.dataset.about;
  if (!hover || (hover.hidden = !about)) return;
  hover.textContent = about;
  hover.style.left = `${Math.max(0, Math.min(clientX + 12, innerWidth - hover.offsetWidth - 20))}px`;
  hover.style.top = `${clientY + 16}px`;
});

document.addEventListener("click", async ({ target }) => {
  if (!("copies" in target.dataset)) return;
  await navigator.clipboard.writeText(target.closest("details").querySelector(".method").textContent);
  target.textContent = "Copied";
});

// What was typed into such a box is there again on the next visit.
for (const box of document.querySelectorAll("[data-kept]")) {
  const key = `kept:${box.name}:${document.querySelector("meta[name=corpus]").content}`;
  if (box.value) localStorage.setItem(key, box.value);
  box.value ||= localStorage.getItem(key) ?? "";
  box.addEventListener("input", () => localStorage.setItem(key, box.value));
}

let suggesting;
document.addEventListener("input", async ({ target }) => {
  if (!target.list) return;
  suggesting?.abort();
  suggesting = new AbortController();
  const asked = new URLSearchParams({ typed: target.value, column: target.dataset.column ?? "", c: address.searchParams.get("c") ?? "" });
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
