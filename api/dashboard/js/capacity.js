// How many more machines a set has room for. It is asked only on request.

import { h } from "./dom.js";
import { answerTo, checker } from "./questions.js";
import { counted, sentence } from "./wording.js";

export function capacity(fleet, set) {
  const path = `capacity?${new URLSearchParams({ machine_set: set.name })}`;
  const { data, error } = answerTo(path);
  const answer = error ? h("p", sentence(error.message)) : data && room(data);
  return h(
    "section.capacity",
    { "aria-label": `Capacity of ${set.name}` },
    h("div", { "aria-live": "polite" }, answer),
    checker("capacity", [path], fleet),
  );
}

function room({ more, exact, reason }) {
  const found = more ? `Room for ${counted(more, "more machine")}` : "No room for another machine";
  return [
    h("strong", exact ? `${found}.` : `${found} was found, but more may fit.`),
    h("p", `Limit: ${reason}`),
  ];
}
