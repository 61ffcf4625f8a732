// Draw one message, with its pictures, files, buttons and selects.

import { choice, el, howMany, labelOf, ticked } from "./dom.js";
import { address } from "./server.js";
import { writeTimes } from "./times.js";
import { enlarge } from "./zoom.js";

const BUTTON = 2;
const STYLES = { 1: "primary", 3: "success", 4: "danger" };

/** `tap(custom_id, values)` is called for a button, and with the values for a select. */
export function drawMessage(message, tap) {
  const content = el("div", { className: "content", innerHTML: message.html }); // escaped by the server
  writeTimes(content);
  const author = el(
    "div",
    { className: "author" },
    message.bot && el("img", { src: "icon.svg", alt: "", width: 18, height: 18 }),
    el("b", {}, message.author),
    message.private && el("small", {}, "Only you can see this"),
  );
  const className = ["message", message.private && "private", message.pinged && "pinged"].filter(Boolean).join(" ");
  return el(
    "article",
    { className, dataset: { id: message.id, version: message.version } },
    author,
    content,
    ...message.files.map((file) => drawFile(message, file)),
    ...message.rows.map((row) => el("div", { className: "row" }, ...row.map((control) => drawControl(control, tap)))),
  );
}

function drawFile(message, { id, filename, description, size, width, height }) {
  const src = address(`files/${message.id}/${id}/${encodeURIComponent(filename)}`);
  if (!width) {
    const label = `⬇ ${filename} (${Math.ceil(size / 1000)} kB)`;
    return el("a", { className: "file button", href: src, download: filename }, label);
  }
  const picture = el("img", { className: "picture", loading: "lazy", src, width, height, alt: description ?? filename });
  return Object.assign(picture, {
    tabIndex: 0,
    onclick: enlarge,
    onkeyup: (event) => event.key === " " && enlarge(event),
  });
}

function drawControl(control, tap) {
  const { custom_id, disabled } = control;
  if (control.type === BUTTON) {
    const onclick = () => tap(custom_id);
    return el("button", { className: STYLES[control.style], disabled, onclick, dataset: { id: custom_id } }, labelOf(control));
  }
  const draw = (control.max_values ?? 1) > 1 || control.min_values === 0 ? selectSeveral : selectOne;
  return draw(control, (values) => tap(custom_id, values));
}

function selectOne({ custom_id, placeholder, options, disabled }, send) {
  const entries = options.map((option) => {
    const text = [labelOf(option), option.description].filter(Boolean).join(" · ");
    return el("option", { value: option.value, defaultSelected: option.default }, text);
  });
  const prompt = placeholder ?? "Choose";
  const first = el("option", { value: "", hidden: true }, prompt);
  const select = el("select", { disabled, ariaLabel: prompt, dataset: { id: custom_id } }, first, ...entries);
  select.onchange = async () => {
    await send([select.value]);
    select.value = options.find((option) => option.default)?.value ?? ""; // so that the same can be chosen again
  };
  return select;
}

function selectSeveral({ custom_id, placeholder, options, disabled, min_values = 1, max_values = 1 }, send) {
  const confirm = el("button", { className: "primary", onclick: () => send(ticked(list)) });
  const list = el(
    "details",
    { className: "several", dataset: { id: custom_id } },
    el("summary", {}, placeholder ?? "Choose"),
    ...options.map((option) => choice("checkbox", custom_id, option)),
    confirm,
  );
  list.onchange = () => {
    const count = ticked(list).length, fits = min_values <= count && count <= max_values;
    confirm.disabled = disabled || !fits;
    confirm.textContent = fits ? "Done" : `Choose ${howMany(min_values, max_values)}`;
  };
  list.onchange();
  list.ontoggle = () => list.open && list.scrollIntoView({ block: "nearest" });
  return list;
}
