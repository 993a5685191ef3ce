// The search page, on lunr.js. Sphinx's own search ignores numbers, can't fetch excerpts for a page opened from disk,
// and turns highlighting off on every page that loads it. `search.py` writes the SECTIONS, and lunr with them.
const EXCERPT_BEFORE = 70;
const EXCERPT_LENGTH = 220;
const WEIGHTS = { heading: 4, title: 2, text: 1, output: 0.3, code: 0.1 };
const QUOTABLE = ["text", "output", "code"];

// A coin toss, a board's size, a pattern such as 1-2-1, a number, or a word. Anything else only parts them.
const WORD = /(?<toss>50 ?[-–/: ] ?50(?!\d)|fifty[- ]fifty)s?|(?<size>\d+ ?(?:[x×*]|by) ?\d+)|(?<pattern>\d(?:[-–]\d)+)(?!\d)|\d+(?:[.,]\d+)+|[\p{L}\d]+/giu;
const OUR_SPELLINGS = [
  [/^center(s?)$/, "centre$1"],
  [/^(col|neighb|behavi|fav)or/, "$1our"],
  [/^analyz/, "analys"],
  [/^license/, "licence"],
  [/^past(es?|ed|ing)$/, "pastein"], // Or it would have the stem of "past".
  [/^(cit)ations?$/, "$1e"],
  [/^(installation|setup)$/, "install"],
  [/^(safe|fast|slow|hard|strong|weak|small|big|large)(r|st|g?er|g?est)$/, "$1"],
];

function plainWord(match) {
  if (match.groups.toss) return "50/50";
  if (match.groups.size) return match[0].match(/\d+/g).sort().join("x");
  if (match.groups.pattern) return match[0].replace(/\D/g, "");
  const word = match[0].toLowerCase().normalize("NFKD").replace(/[\p{M},]/gu, "");
  return OUR_SPELLINGS.reduce((text, [theirs, ours]) => text.replace(theirs, ours), word);
}

function wordsOf(text) {
  return [...text.matchAll(WORD)].map((match) => new lunr.Token(plainWord(match), { position: [match.index, match[0].length] }));
}

// So that 36 finds 36.186.
function withWholePart(word) {
  return /^\d+\.\d+$/.test(word) ? [word, word.clone((text) => text.split(".")[0])] : [word];
}

function makeIndex() {
  return lunr(function () {
    this.tokenizer = (text) => wordsOf(text).flatMap(withWholePart);
    this.pipeline.remove(lunr.trimmer);
    this.pipeline.remove(lunr.stopWordFilter); // `find` drops such words, unless there are no others.
    this.metadataWhitelist = ["position"];
    for (const [field, boost] of Object.entries(WEIGHTS)) this.field(field, { boost });
    SECTIONS.forEach((section, id) => this.add({ ...section, id }));
  });
}

// The sections that have all the words that matter, or failing that any. A number may be the start of a longer one.
function find(query) {
  const words = wordsOf(query);
  const isTelling = (word) => word.toString() === "no" || lunr.stopWordFilter(word); // As in "no guess".
  const isNeeded = (word) => isTelling(word) || !words.some(isTelling);
  const index = makeIndex();
  const searchFor = (presence) =>
    index.query((search) => {
      for (const word of words) {
        const isRounded = /^\d+\.\d+$/.test(word);
        if (isNeeded(word)) search.term(isRounded ? `${word}*` : word, { presence });
      }
    });
  if (!words.length) return { hits: [], hasAll: true };
  const hits = searchFor(lunr.Query.presence.REQUIRED);
  return hits.length ? { hits, hasAll: true } : { hits: searchFor(lunr.Query.presence.OPTIONAL), hasAll: false };
}

// Where the words stand in one field of a hit, in order, and how they are written there.
function marksIn(hit, field) {
  const places = Object.values(hit.matchData.metadata).flatMap((fields) => fields[field]?.position ?? []);
  places.sort(([a], [b]) => a - b);
  return places.map(([start, length]) => ({ start, form: SECTIONS[hit.ref][field].slice(start, start + length) }));
}

// Around the place where most of the words stand together.
function excerpt(text, marks) {
  const isNear = (first) => (mark) => mark.start >= first.start && mark.start < first.start + EXCERPT_LENGTH - EXCERPT_BEFORE;
  const variety = (first) => new Set(marks.filter(isNear(first)).map(({ form }) => form.toLowerCase())).size;
  const place = marks.toSorted((a, b) => variety(b) - variety(a))[0]?.start ?? 0;
  const start = text.lastIndexOf(" ", place - EXCERPT_BEFORE) + 1;
  const end = text.indexOf(" ", start + EXCERPT_LENGTH);
  return `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
}

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function showHit(hit, list) {
  const section = SECTIONS[hit.ref];
  const marks = Object.keys(WEIGHTS).flatMap((field) => marksIn(hit, field));
  const forms = [...new Set(marks.map(({ form }) => form.toLowerCase()))].sort((a, b) => b.length - a.length);
  const item = add(list, "li");
  add(item, "a", {
    href: `${section.page}?highlight=${encodeURIComponent(forms.join(" "))}#${section.anchor}`,
    textContent: section.heading === section.title ? section.title : `${section.title} › ${section.heading}`,
  });
  const quoted = QUOTABLE.find((field) => marksIn(hit, field).length) ?? "text";
  add(item, "p", { className: "context", textContent: excerpt(section[quoted], marksIn(hit, quoted)) });
  for (const form of forms) _highlightText(item, form, "highlighted");
}

function isInCodeAlone(hit) {
  return Object.keys(WEIGHTS).every((field) => field === "code" || marksIn(hit, field).length === 0);
}

function showResults(query, place) {
  if (!query) return;
  const { hits, hasAll } = find(query);
  const count = hits.length === 1 ? "1 section has" : `${hits.length || "No"} sections have`;
  const summary = `${count} ${hasAll || !hits.length ? "" : "some words of "}“${query}”.`;
  add(place, "p", { className: "search-summary", textContent: summary });
  const list = add(place, "ul", { className: "search" });
  for (const hit of hits.toSorted((a, b) => isInCodeAlone(a) - isInCodeAlone(b))) showHit(hit, list);
}

// Sphinx marks the words of `?highlight=` once the page is ready. Go to the first in the section that was chosen.
function goToFirstMark() {
  const section = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const marks = [...(section?.querySelectorAll(".highlighted") ?? [])];
  marks.find((mark) => !mark.closest("details, [hidden]"))?.scrollIntoView({ block: "center" });
}

if (new URLSearchParams(location.search).has("highlight")) {
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise; // Setting the maths moves the text.
    setTimeout(goToFirstMark, 50);
  });
}

addEventListener("DOMContentLoaded", () => {
  const place = document.querySelector(".bd-search-container #search-results");
  if (!place) return;
  const query = new URLSearchParams(location.search).get("q") ?? "";
  for (const field of document.querySelectorAll("input[name=q]")) field.value = query;
  showResults(query.trim(), place);
});
