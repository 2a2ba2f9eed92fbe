// What the overlays share.

/** For an overlay whose data has not come. */
export const BLANK = { ofNode: () => null };

/** Of several findings about one server, the one whose kind is listed first. */
export function worst(kinds, findings) {
  const order = Object.keys(kinds);
  const rank = ({ kind }) => order.indexOf(kind);
  return findings.filter(Boolean).sort((one, other) => rank(one) - rank(other))[0];
}
