// The page of someone who is signed out.

import { h } from "../dom.js";
import { signIn } from "../session.js";
import { state } from "../state.js";
import { callout } from "../widgets.js";
import { sentence } from "../wording.js";

export function signInPage() {
  const onsubmit = (event) => {
    event.preventDefault();
    signIn(event.target.elements.token.value.trim());
  };
  const input = { name: "token", type: "password", required: true, autofocus: true };
  return h(
    "main.sign-in",
    h(
      "form.card",
      { onsubmit },
      h("h1.brand", h("img", { src: "dashboard/icon.svg", alt: "" }), "Rackspread"),
      h("div", { role: "alert" }, state.signInError && callout("bad", sentence(state.signInError))),
      h("label", "Token", h("input", { ...input, autocomplete: "off" })),
      h("button.button", { "data-kind": "primary" }, "Sign in"),
      h(
        "p.muted",
        "Use the admin token, or one from ",
        h("code", "rackspread token create"),
        ". It is kept only until this tab closes.",
      ),
    ),
  );
}
