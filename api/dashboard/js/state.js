// What the person has chosen, and the answers of questions.js. All else is in resources.js.

const FRESH = {
  token: null,
  user: null,
  signInError: null,
  outage: null,
  outerKey: null,
  innerKey: null,
  overlay: "",
  headroomKey: null,
  search: "",
  condition: null,
  highlightedSet: null,
  picked: null,
  blastKey: null,
  openedLog: null,
  setSearch: "",
  operationState: "",
  openedOperations: [],
  eventSearch: "",
  confirmation: null,
  notice: null,
  answers: {},
};

export const state = { ...FRESH };

let draw = () => {};
let due = false;

export function onChange(listener) {
  draw = listener;
}

export function update(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

export function reset(changes) {
  update({ ...FRESH, ...changes });
}

export function isOperator() {
  return ["operator", "admin"].includes(state.user?.role);
}

/** Whether the token may change what belongs to no team, such as a server. */
export function mayAct() {
  return mayActOn({});
}

/** For a set. */
export function mayActOn({ team }) {
  return isOperator() && (!state.user.team || state.user.team === team);
}
