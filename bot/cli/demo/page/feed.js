// Keep the list of messages in step with the server, and what has changed in view.

import { $ } from "./dom.js";
import { drawMessage } from "./message.js";

const feed = $("#feed"), list = $("#messages"), unread = $("#unread");
let shown = null; // the message that was last scrolled to, until the reader scrolls away
let shownAt = 0;
let arrived = false; // whether the reader's last action has brought a new message

const LEAST_PICTURE = 270; // pixels of width

/** Shrink a message's picture, within reason, until its words and buttons fit on the screen with it. */
function fit(element) {
  const picture = element.querySelector(".picture");
  if (!picture || element.offsetHeight <= feed.clientHeight) return;
  const room = feed.clientHeight - (element.offsetHeight - picture.offsetHeight);
  const shape = picture.getAttribute("width") / picture.getAttribute("height");
  picture.style.setProperty("--widest", `${Math.floor(Math.max(LEAST_PICTURE, (room - 2) * shape))}px`);
}

/** Scroll to a message. Of one that is still too tall, show its buttons, or else its beginning. */
function reveal(element) {
  shown = element;
  if (!element) return;
  fit(element);
  const fromTop = element.offsetHeight > feed.clientHeight && !element.querySelector(".row");
  feed.scrollTop = element.offsetTop + (fromTop ? 0 : element.offsetHeight - feed.clientHeight);
  shownAt = feed.scrollTop;
  if (element === list.lastElementChild) unread.hidden = true;
}

const atFoot = () => feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;

export function clearMessages() {
  list.replaceChildren();
}

export function beginAction() {
  arrived = false;
}

/** Redraw the messages that differ. `acting` says that the reader is waiting for the answer to a tap or command. */
export function showMessages(messages, { acting, tap }) {
  const following = acting || !list.children.length || atFoot() || (shown && feed.scrollTop === shownAt);
  const newest = BigInt(list.lastElementChild?.dataset.id ?? 0);
  const old = new Map([...list.children].map((element) => [element.dataset.id, element]));
  let next = null, added = false, edited = null, picture = null;
  for (const message of messages.toReversed()) {
    const before = old.get(message.id);
    let element = before;
    old.delete(message.id);
    if (before?.dataset.version !== message.version) {
      element = drawMessage(message, (custom_id, values) => tap({ message: message.id, custom_id, values }));
      before?.remove();
      list.insertBefore(element, next);
      if (before && before === shown) shown = element;
      if (before && message.private) edited ??= element;
      added ||= BigInt(message.id) > newest;
    }
    picture ??= element.querySelector(".picture");
    next = element;
  }
  for (const gone of old.values()) gone.remove();
  if (picture) Object.assign(picture, { fetchPriority: "high", loading: "eager" });

  arrived ||= added;
  if (!following) unread.hidden &&= !added;
  else if (added) reveal(list.lastElementChild);
  else if (edited && acting && !arrived) reveal(edited);
  else if (shown?.isConnected) reveal(shown);
}

unread.onclick = () => reveal(list.lastElementChild);
feed.onscroll = () => {
  if (atFoot()) unread.hidden = true;
  else if (Math.abs(feed.scrollTop - shownAt) > 40) shown = null;
};
const resizes = new ResizeObserver(() => shown?.isConnected && !shown.querySelector("details[open]") && reveal(shown));
resizes.observe(feed);
resizes.observe(list);
