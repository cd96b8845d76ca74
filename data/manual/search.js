// The manual's search box. search-index.js has [title, noun, path, words] for each page.
(() => {
  const mostResults = 30;
  const form = document.querySelector("form[role=search]");
  const input = form.querySelector("input");
  const list = form.querySelector("ul");

  /** In lower case, without accents, and with spaces for underscores. */
  const fold = (text) =>
    text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();

  let pages;

  /** Lower is better. Undefined if some word of the query is missing. */
  function rank(page, query) {
    const words = query.split(/\s+/);
    const tests = [
      page.name === query,
      page.name.startsWith(query),
      words.every((word) => page.name.includes(word)),
      words.every((word) => page.name.includes(word) || page.words.includes(word)),
    ];
    return tests.includes(true) ? tests.indexOf(true) : undefined;
  }

  function element(tag, text) {
    const made = document.createElement(tag);
    made.textContent = text;
    return made;
  }

  function item(content) {
    const made = document.createElement("li");
    made.append(content);
    return made;
  }

  function link(page) {
    const made = element("a", `${page.title} `);
    made.href = form.dataset.root + page.path;
    made.append(element("small", page.noun));
    return made;
  }

  function show() {
    pages ??= window.manualIndex.map(([title, noun, path, words]) => ({
      title,
      noun,
      path,
      name: fold(title),
      words: fold(`${noun} ${words}`),
    }));
    const query = fold(input.value).trim();
    const links = pages
      .map((page) => ({ page, rank: rank(page, query) }))
      .filter((found) => found.rank !== undefined)
      .sort((a, b) => a.rank - b.rank)
      .slice(0, mostResults)
      .map((found) => link(found.page));
    const results = links.length > 0 ? links : [element("small", "Nothing was found.")];
    list.replaceChildren(...results.map(item));
    list.hidden = query === "";
  }

  input.addEventListener("input", show);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!list.hidden) list.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    } else if (event.key === "Escape") {
      list.hidden = true;
    }
  });
  document.addEventListener("click", (event) => {
    if (!form.contains(event.target)) list.hidden = true;
  });
})();
