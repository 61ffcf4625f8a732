// Discord's timestamps, in the reader's time zone and counting down.

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];
const relative = new Intl.RelativeTimeFormat("en");

function fromNow(at) {
  const seconds = at - Date.now() / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= 2 * length) ?? ["second", 1];
  return relative.format(Math.round(seconds / length), unit);
}

export function writeTimes(parent, selector = "time") {
  for (const time of parent.querySelectorAll(selector)) {
    const { at, style } = time.dataset;
    const text = style === "R" ? fromNow(at) : new Date(at * 1000).toLocaleString(undefined, STYLES[style]);
    if (time.textContent !== text) time.textContent = text;
  }
}

setInterval(() => writeTimes(document, "time[data-style=R]"), 1000);
