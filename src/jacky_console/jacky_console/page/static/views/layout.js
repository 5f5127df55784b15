// Places a graph's nodes by stress majorisation: as far apart as their path is long. It always gives the same picture.

const ROUNDS = 120;

/** A map from each name to its `{x, y}` within the width and height. */
export function arranged(names, links, width, height) {
  const hops = names.map((a) => names.map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of links.map((link) => link.map((name) => names.indexOf(name))))
    if (a !== b) hops[a][b] = hops[b][a] = 1;
  for (const via of names.keys()) {
    for (const from of hops) for (const to of names.keys()) from[to] = Math.min(from[to], from[via] + hops[via][to]);
  }
  const apart = 1 + Math.max(0.5, Math.max(...hops.flat().filter(Number.isFinite)) / 2); // for those with no path
  const places = names.map((_, n) => ({ x: Math.sqrt(n) * Math.cos(2.4 * n), y: Math.sqrt(n) * Math.sin(2.4 * n) }));
  for (let round = 0; round < ROUNDS; round++) {
    places.forEach((place, n) => {
      let [x, y, total] = [0, 0, 0];
      places.forEach((other, m) => {
        if (m === n) return;
        const wanted = Number.isFinite(hops[n][m]) ? hops[n][m] : apart;
        const [weight, stretch] = [wanted ** -2, wanted / (Math.hypot(place.x - other.x, place.y - other.y) || 1)];
        x += weight * (other.x + stretch * (place.x - other.x));
        y += weight * (other.y + stretch * (place.y - other.y));
        total += weight;
      });
      Object.assign(place, { x: x / total, y: y / total });
    });
  }
  const fitted = (axis, size) => {
    const values = places.map((place) => place[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const scale = Math.min(size / (high - low || 1), 190);
    return values.map((value) => size / 2 + (value - (low + high) / 2) * scale);
  };
  const [xs, ys] = [fitted("x", width), fitted("y", height)];
  return new Map(names.map((name, n) => [name, { x: xs[n], y: ys[n] }]));
}
