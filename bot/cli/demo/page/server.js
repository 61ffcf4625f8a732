// Requests to the demo's server, each on behalf of the chosen player in the chosen channel.

export const where = { viewer: 0, place: null };

export function address(path, query = {}) {
  const given = Object.entries({ ...where, ...query }).filter(([, value]) => value !== null);
  return `${path}?${new URLSearchParams(given)}`;
}

async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The demo has stopped. Run allout demo again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const get = (path, query) => ask(address(path, query));

export const post = (path, body) => ask(address(path), { method: "POST", body: JSON.stringify(body) });
