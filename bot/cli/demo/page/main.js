// Ties the page together: who is looking, at which channel, and whether the bot is at work.

import { startComposer } from "./composer.js";
import { $, el, tell } from "./dom.js";
import { beginAction, clearMessages, showMessages } from "./feed.js";
import { closeDialog, openForm } from "./forms.js";
import { get, post, where } from "./server.js";

const PAGE = 30; // messages
const read = new Map(); // the newest message that each player has seen in each place
let count = PAGE, known = "", places = [];
let pending = 0, acting = 0, working = false, lost = false;
let refreshing = Promise.resolve();

const report = (error) => tell($("#error"), error.message);

function showBusy() {
  document.body.dataset.busy = pending > 0 || working;
  for (const controls of document.querySelectorAll(".waits")) controls.disabled = pending > 0;
}

async function busyWith(work) {
  pending += 1;
  showBusy();
  try {
    return await work();
  } finally {
    await refresh();
    pending -= 1;
    showBusy();
  }
}

function showWelcome(welcome) {
  $("#welcome").hidden = !welcome;
  $("#feed").hidden = welcome;
}

/** Ask what has changed. Requests take turns, so that an older answer never follows a newer one. */
function refresh() {
  refreshing = refreshing.then(async () => {
    const asked = JSON.stringify(where);
    try {
      const feed = await get("feed", { count, known });
      if (lost) tell($("#error"));
      lost = false;
      working = feed.working;
      if (feed.version && asked === JSON.stringify(where)) draw(feed);
    } catch (error) {
      lost = true;
      working = false;
      report(error);
    }
    showBusy();
  });
  return refreshing;
}

function draw(feed) {
  if (!places.length) {
    $("#viewer").append(...feed.players.map((name, value) => el("option", { value }, name)));
    showWelcome(feed.places.length === 1 && !feed.messages.length);
  }
  ({ version: known, places } = feed);
  where.place = feed.place;
  drawPlaces();
  $("#earlier").hidden = !feed.earlier;
  showMessages(feed.messages, { acting: acting > 0, tap: (tap) => act("tap", tap).catch(report) });
}

function drawPlaces() {
  const seen = new Map();
  const buttons = places.map(({ id, name, thread, newest }) => {
    const key = `${where.viewer} ${id}`, current = id === where.place;
    if (current || newest === "0") read.set(key, newest);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const label = `${thread ? "↳" : "#"} ${name}${seen.get(name) > 1 ? ` (${seen.get(name)})` : ""}`;
    const className = read.get(key) === newest ? "" : "unread";
    return el("button", { className, ariaCurrent: String(current), dataset: { place: id } }, label);
  });
  const added = $("#places").children.length && buttons.length > $("#places").children.length;
  $("#places").replaceChildren(...buttons);
  (added ? buttons.at(-1) : $("#places [aria-current=true]")).scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Send a tap, a command or a form, and wait until the bot has done all that follows from it. */
async function act(path, body) {
  tell($("#error"));
  showWelcome(false);
  beginAction();
  acting += 1;
  try {
    await busyWith(async () => {
      const { form } = await post(path, body);
      if (path !== "tap") closeDialog();
      if (form) openForm(form, (values) => act("submit", { values }));
    });
  } finally {
    acting -= 1;
  }
}

function go(changes) {
  Object.assign(where, changes);
  $("#viewer").value = where.viewer;
  count = PAGE;
  known = "";
  clearMessages();
  tell($("#error"));
  return busyWith(() => {});
}

/** Begin the tutorial or a game, and go to where it is. */
async function begin(path, body = {}) {
  const { place } = await post(path, body);
  showWelcome(false);
  await go({ viewer: 0, place });
}

async function poll() {
  if (!document.hidden) await refresh();
  setTimeout(poll, pending || working ? 250 : 700);
}

document.addEventListener("click", (event) => {
  const { place, halves } = event.target.closest("[data-place], [data-halves]")?.dataset ?? {};
  const two_people = $("#opponent :checked").value === "person";
  if (halves) busyWith(() => begin("begin", { halves, two_people })).catch(report);
  if (!place) return;
  event.preventDefault();
  showWelcome(false);
  if (places.some(({ id }) => id === place)) go({ place });
});
$("#viewer").onchange = (event) => {
  const shared = places.find(({ id }) => id === where.place).shared;
  go({ viewer: Number(event.target.value), place: shared ? where.place : null });
};
$("#tutorial").onclick = () => busyWith(() => begin("tutorial")).catch(report);
$("#new-game").onclick = () => {
  showWelcome(true);
  go({ place: places[0].id }); // a game cannot be opened from another's thread
};
$("#opponent").onchange = (event) => ($("#two-people").hidden = event.target.value !== "person");
$("#earlier").onclick = async () => {
  const first = $(".message");
  count += PAGE;
  await busyWith(() => {});
  first.scrollIntoView();
};

startComposer(act, report);
poll();
