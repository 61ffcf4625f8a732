// A picture over the whole screen, with its buttons below it.

import { $ } from "./dom.js";

const dialog = $("#zoom"), view = $("#zoom-view"), image = $("#zoom img");

function fit(whole) {
  dialog.classList.toggle("fit", whole);
  $("#zoom-fit").textContent = whole ? "Enlarge" : "Fit";
}

/** Return where a tap fell on a picture, from 0 to 1 each way. A key press means the middle. */
function spot(event, picture) {
  if (!event.detail) return [0.5, 0.5];
  return [event.offsetX / picture.clientWidth, event.offsetY / picture.clientHeight];
}

function centre([x, y]) {
  view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
}

export function enlarge(event) {
  const picture = event.target;
  Object.assign(image, { src: picture.src, alt: picture.alt });
  image.style.aspectRatio = `${picture.width} / ${picture.height}`;
  $("#zoom-save").href = picture.src;
  fit(innerWidth > 900);
  dialog.showModal();
  centre(spot(event, picture));
}

function toggle(at) {
  fit(!dialog.classList.contains("fit"));
  centre(at);
}

image.onclick = (event) => toggle(spot(event, image));
$("#zoom-fit").onclick = () => toggle([0.5, 0.5]);
$("#zoom-close").onclick = () => dialog.close();
